//! The report as Markdown, for a job summary or a comment.

use super::{Report, safe, summary};
use crate::lints::Finding;
use crate::syntax::text::grouped;

/// GitHub takes 1 MiB of summary for a step, and the diff goes there too.
pub(super) const MOST_BYTES: usize = 400 * 1024;

pub(super) fn render(report: &Report) -> String {
    let mut out = format!("## rulelint\n\n{}\n\n", summary::counts(report));
    if report.analysis.plans.is_empty() {
        return out + "No rule files were found, so nothing was examined.\n";
    }
    out.push_str("| agent | rules | tokens at launch | more as files are read |\n| --- | ---: | ---: | ---: |\n");
    for plan in &report.analysis.plans {
        let totals = plan.totals(report.tokenizer);
        let figures = [totals.rules, totals.launch_tokens, totals.on_demand_tokens]
            .map(grouped)
            .join(" | ");
        out.push_str(&format!("| {} | {figures} |\n", summary::title(plan)));
    }
    out.push_str(&format!("\n{}\n", summary::estimates(report.tokenizer)));
    if !report.analysis.findings.is_empty() {
        out.push_str("\n| level | lint | place | finding |\n| --- | --- | --- | --- |\n");
        push_rows(
            &mut out,
            report
                .analysis
                .findings
                .iter()
                .map(|finding| row(report, finding)),
        );
    }
    out
}

/// Adds rows while there is room, and says how many there was none for.
pub(super) fn push_rows(out: &mut String, mut rows: impl ExactSizeIterator<Item = String>) {
    while out.len() < MOST_BYTES
        && let Some(row) = rows.next()
    {
        out.push_str(&row);
    }
    if rows.len() > 0 {
        out.push_str(&format!(
            "\n{} more rows are left out for size.\n",
            grouped(rows.len())
        ));
    }
}

fn row(report: &Report, finding: &Finding) -> String {
    let place = finding.site.as_ref().map(|site| {
        safe::markdown_path(&format!(
            "{}:{}",
            report.view.show(&site.path),
            site.start().line
        ))
    });
    let help = finding
        .help
        .as_ref()
        .map(|help| format!(" — {}", safe::markdown(help)));
    format!(
        "| {} | `{}` | {} | {}{} |\n",
        finding.level.name(),
        finding.lint,
        place.unwrap_or_default(),
        safe::markdown(&finding.message()),
        help.unwrap_or_default()
    )
}
