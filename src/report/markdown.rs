//! The report as Markdown, for a job summary or a comment.

use super::check::Report;
use super::safe;
use crate::lints::Finding;
use crate::scan::View;
use crate::words::grammar::grouped;
use crate::words::{estimate, findings, summary as words};

/// GitHub takes 1 MiB of summary for a step, and the diff goes there too.
const MOST_BYTES: usize = 400 * 1024;

pub(super) fn render(report: &Report) -> String {
    let analysis = report.analysis;
    let mut out = format!("## rulelint\n\n{}\n\n", words::counts(analysis));
    if analysis.plans.is_empty() && analysis.findings.is_empty() {
        return format!("{out}{}\n", words::NOTHING_EXAMINED);
    }
    out += &heading(&words::totals_columns(), "<>>>");
    for plan in &analysis.plans {
        let totals = plan.totals(report.tokenizer);
        out += &row(&[
            words::title(plan),
            grouped(totals.rules),
            grouped(totals.launch_tokens),
            grouped(totals.on_demand_tokens),
        ]);
    }
    out += &format!("\n{}\n", estimate::caveat(report.tokenizer));
    let findings = report.shown();
    if !findings.is_empty() {
        out += &format!("\n{}", heading(&words::finding_columns(), "<<<<"));
        push_rows(
            &mut out,
            findings
                .iter()
                .map(|finding| finding_row(report.view, finding)),
        );
    }
    out
}

/// `aligns` has `<` or `>` for each column.
pub(super) fn heading(names: &[&str], aligns: &str) -> String {
    let rules: Vec<&str> = aligns
        .chars()
        .map(|align| if align == '>' { "---:" } else { "---" })
        .collect();
    format!("| {} |\n| {} |\n", names.join(" | "), rules.join(" | "))
}

pub(super) fn row(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

/// Adds rows while there is room, and says how many there was none for.
pub(super) fn push_rows(out: &mut String, mut rows: impl ExactSizeIterator<Item = String>) {
    while out.len() < MOST_BYTES
        && let Some(row) = rows.next()
    {
        out.push_str(&row);
    }
    if rows.len() > 0 {
        out.push_str(&format!("\n{}\n", words::rows_left_out(rows.len())));
    }
}

fn finding_row(view: &View, finding: &Finding) -> String {
    let place = finding.site.as_ref().map(|site| {
        safe::markdown_path(&format!("{}:{}", view.show(&site.path), site.start().line))
    });
    let mut text = safe::markdown(&findings::message(view, finding));
    if let Some(help) = findings::help(view, finding) {
        text += &format!(" — {}", safe::markdown(&help));
    }
    row(&[
        finding.level.code().to_owned(),
        format!("`{}`", finding.lint.name()),
        place.unwrap_or_default(),
        text,
    ])
}
