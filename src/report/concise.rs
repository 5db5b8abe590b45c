//! One line for each finding, as editors and `grep` like it.

use super::check::Report;
use super::{lines, safe, summary};
use crate::lints::Finding;
use crate::scan::View;

pub(super) fn render(report: &Report) -> String {
    let mut out = String::new();
    for finding in report.shown() {
        out += &line(report.view, finding);
        out.push('\n');
    }
    out + &summary::render(report, None)
}

pub(super) fn line(view: &View, finding: &Finding) -> String {
    let place = finding.site.as_ref().map(|site| {
        let start = site.start();
        format!(
            "{}:{}:{}: ",
            safe::line(&view.show(&site.path)),
            start.line,
            start.column
        )
    });
    let (level, lint) = (finding.level.code(), finding.lint.name());
    format!(
        "{}{level}[{lint}]: {}",
        place.unwrap_or_default(),
        lines::message(view, finding)
    )
}
