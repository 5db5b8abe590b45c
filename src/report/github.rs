//! Workflow commands that GitHub Actions shows as annotations. It shows ten of each level, so the worst come first.

use super::check::Report;
use super::{lines, safe, summary};
use crate::lints::{Finding, Level, Site};

pub(super) fn render(report: &Report) -> String {
    let mut out = String::new();
    for finding in report.shown() {
        out += &annotation(report, finding);
    }
    out + &safe::for_log(summary::render(report, None))
}

fn annotation(report: &Report, finding: &Finding) -> String {
    let command = match finding.level {
        Level::Note => "notice",
        level => level.code(),
    };
    let mut message = lines::full_message(report.view, finding);
    let mut place = String::new();
    if let Some(site) = finding.sites().next() {
        match report.path_in_repository(site) {
            Some(path) => place = properties(site, &path),
            None => message = format!("{}: {message}", safe::line(&report.view.show(&site.path))),
        }
    }
    format!(
        "::{command} {place}title=rulelint {}::{}\n",
        finding.lint.name(),
        escaped(&message)
    )
}

fn properties(site: &Site, path: &str) -> String {
    let (start, end) = (site.start(), site.end());
    let extent = if start.line == end.line {
        format!("col={},endColumn={}", start.column, end.column)
    } else {
        format!("endLine={}", end.line)
    };
    let file = escaped(&safe::line(path))
        .replace(':', "%3A")
        .replace(',', "%2C");
    format!("file={file},line={},{extent},", start.line)
}

fn escaped(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
