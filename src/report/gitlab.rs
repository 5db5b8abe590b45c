//! GitLab's Code Quality report. Findings on global files have no place there and are left out.

use serde_json::json;

use super::{Report, safe};
use crate::lints::Level;

pub(super) fn render(report: &Report) -> String {
    let issues = report.fingerprinted().filter_map(|(finding, fingerprint)| {
        let (site, path) = report.in_repository(finding)?;
        let severity = match finding.level {
            Level::Error => "major",
            Level::Warning => "minor",
            Level::Note => "info",
        };
        Some(json!({
            "description": safe::line(&finding.message()),
            "check_name": finding.lint,
            "fingerprint": fingerprint,
            "severity": severity,
            "location": {"path": path, "lines": {"begin": site.start().line}},
        }))
    });
    safe::json(&issues.collect::<Vec<_>>())
}
