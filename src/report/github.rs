//! Workflow commands that GitHub Actions shows as annotations. It shows ten of each level, so the worst come first.

use super::{Report, safe, summary};
use crate::lints::{Finding, Level};

pub(super) fn render(report: &Report) -> String {
    report
        .analysis
        .findings
        .iter()
        .map(|finding| annotation(report, finding))
        .collect::<String>()
        + &safe::for_log(summary::render(report))
}

fn in_message(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn annotation(report: &Report, finding: &Finding) -> String {
    let command = if finding.level == Level::Note {
        "notice"
    } else {
        finding.level.name()
    };
    let mut message = super::full_message(finding);
    let mut properties = String::new();
    if let Some((site, path)) = report.in_repository(finding) {
        let (start, end) = (site.start(), site.end());
        let columns = if start.line == end.line {
            format!("col={},endColumn={}", start.column, end.column)
        } else {
            format!("endLine={}", end.line)
        };
        let file = in_message(&safe::line(&path))
            .replace(':', "%3A")
            .replace(',', "%2C");
        properties = format!("file={file},line={},{columns},", start.line);
    } else if let Some(site) = &finding.site {
        message = format!("{}: {message}", safe::line(&report.view.show(&site.path)));
    }
    format!(
        "::{command} {properties}title=rulelint {}::{}\n",
        finding.lint,
        in_message(&message)
    )
}
