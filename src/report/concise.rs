//! One line for each finding, as editors and `grep` like it.

use super::{Report, safe, summary};
use crate::lints::Finding;
use crate::scan::View;

pub(super) fn render(report: &Report) -> String {
    report
        .analysis
        .findings
        .iter()
        .map(|finding| line(report.view, finding) + "\n")
        .collect::<String>()
        + &summary::render(report)
}

pub(super) fn line(view: &View, finding: &Finding) -> String {
    let place = finding.site.as_ref().map(|site| {
        format!(
            "{}:{}:{}: ",
            view.show(&site.path),
            site.start().line,
            site.start().column
        )
    });
    safe::line(&format!(
        "{}{}[{}]: {}",
        place.unwrap_or_default(),
        finding.level.name(),
        finding.lint,
        finding.message()
    ))
}
