//! SARIF 2.1.0, as GitHub's code scanning takes it. Findings on global files have no place there and are left out.

use serde_json::{Value, json};

use super::{Report, safe};
use crate::lints::{self, Level, Lint, Site};
use crate::scan::paths;

pub(super) fn render(report: &Report) -> String {
    let results = report.fingerprinted().filter_map(|(finding, fingerprint)| {
        let (site, path) = report.in_repository(finding)?;
        let others = finding.related.iter().filter(|_| finding.site.is_some());
        let related = others.filter_map(|site| {
            Some((
                site,
                paths::below(site.real_path(report.view), &report.view.place().project)?,
            ))
        });
        let related = related
            .enumerate()
            .map(|(id, (site, path))| json!({"id": id, "physicalLocation": location(site, &path)}));
        // Square brackets would make a link, and braces a placeholder.
        let text = super::full_message(finding)
            .replace('[', "\\[")
            .replace(']', "\\]")
            .replace('{', "{{")
            .replace('}', "}}");
        Some(json!({
            "ruleId": finding.lint,
            "level": finding.level.name(),
            "message": {"text": text},
            "locations": [{"physicalLocation": location(site, &path)}],
            "relatedLocations": related.collect::<Vec<_>>(),
            "partialFingerprints": {"rulelint/v1": fingerprint},
        }))
    });
    let driver = json!({"name": "rulelint", "version": env!("CARGO_PKG_VERSION"), "rules": lints::ALL.iter().map(rule).collect::<Vec<_>>()});
    safe::json(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results.collect::<Vec<_>>()}],
    }))
}

fn rule(lint: &Lint) -> Value {
    let description = lint
        .text
        .split("\n## ")
        .next()
        .unwrap_or_default()
        .lines()
        .skip(2)
        .collect::<Vec<_>>()
        .join(" ");
    json!({
        "id": lint.name,
        "shortDescription": {"text": lint.summary()},
        "fullDescription": {"text": description[..description.floor_char_boundary(1024)].trim()},
        "help": {"text": lint.text, "markdown": lint.text},
        "defaultConfiguration": {"enabled": lint.level.is_some(), "level": lint.level.unwrap_or(Level::Note).name()},
    })
}

fn location(site: &Site, path: &str) -> Value {
    let (start, end) = (site.start(), site.end());
    json!({
        "artifactLocation": {"uri": safe::uri_path(path)},
        "region": {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column},
    })
}
