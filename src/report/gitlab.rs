//! GitLab's Code Quality report. Findings on global files have no place there and are left out.

use serde_json::json;

use super::check::Report;
use super::{lines, safe};
use crate::lints::Level;

pub(super) fn render(report: &Report) -> String {
    let mut issues = Vec::new();
    for placed in report.placed() {
        let severity = match placed.finding.level {
            Level::Error => "major",
            Level::Warning => "minor",
            Level::Note => "info",
        };
        issues.push(json!({
            "description": lines::message(report.view, placed.finding),
            "check_name": placed.finding.lint.name(),
            "fingerprint": placed.fingerprint,
            "severity": severity,
            "location": {"path": placed.path, "lines": {"begin": placed.site.start().line}},
        }));
    }
    safe::json(&issues)
}
