//! SARIF 2.1.0, as GitHub's code scanning takes it. Findings on global files have no place there and are left out.

use serde_json::{Value, json};

use super::check::{Placed, Report};
use super::explain::Page;
use super::{lines, safe};
use crate::lints::{Level, Lint, Site};

const MOST_DESCRIPTION_CHARACTERS: usize = 1024;

pub(super) fn render(report: &Report) -> String {
    let results: Vec<Value> = report
        .placed()
        .iter()
        .map(|placed| result(report, placed))
        .collect();
    let rules: Vec<Value> = Lint::ALL.iter().copied().map(rule).collect();
    let driver = json!({"name": "rulelint", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    safe::json(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    }))
}

fn result(report: &Report, placed: &Placed) -> Value {
    let finding = placed.finding;
    let mut related = Vec::new();
    for site in finding.sites().skip(1) {
        if let Some(path) = report.path_in_repository(site) {
            related.push(json!({"id": related.len(), "physicalLocation": location(site, &path)}));
        }
    }
    // Square brackets would make a link, and braces a placeholder.
    let text = lines::full_message(report.view, finding)
        .replace('[', "\\[")
        .replace(']', "\\]")
        .replace('{', "{{")
        .replace('}', "}}");
    json!({
        "ruleId": finding.lint.name(),
        "level": finding.level.code(),
        "message": {"text": text},
        "locations": [{"physicalLocation": location(placed.site, &placed.path)}],
        "relatedLocations": related,
        "partialFingerprints": {"rulelint/v1": placed.fingerprint},
    })
}

fn rule(lint: Lint) -> Value {
    let page = Page::of(lint);
    let level = lint.level().unwrap_or(Level::Note);
    json!({
        "id": lint.name(),
        "shortDescription": {"text": page.summary()},
        "fullDescription": {"text": page.opening(MOST_DESCRIPTION_CHARACTERS)},
        "help": {"text": page.markdown, "markdown": page.markdown},
        "defaultConfiguration": {"enabled": lint.level().is_some(), "level": level.code()},
    })
}

fn location(site: &Site, path: &str) -> Value {
    let (start, end) = (site.start(), site.end());
    json!({
        "artifactLocation": {"uri": safe::uri_path(path)},
        "region": {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        },
    })
}
