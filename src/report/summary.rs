//! The lines under the findings: each agent's totals, and the counts.

use owo_colors::OwoColorize;

use super::check::Report;
use super::{safe, table, wrap};
use crate::agents;
use crate::plan::{Plan, Totals};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;
use crate::words::grammar::grouped;
use crate::words::{estimate, summary as words};

/// With less room than this beside the counts, the tokens follow them in one column.
const ROOM_FOR_TOKENS: usize = 50;

/// It is wrapped to `columns`.
pub(super) fn render(report: &Report, columns: Option<usize>) -> String {
    let plans = &report.analysis.plans;
    if plans.iter().all(|plan| plan.items.is_empty()) && report.analysis.findings.is_empty() {
        return looked_within(columns, report.view, plans);
    }
    let estimates = estimate::caveat(report.tokenizer).dimmed().to_string();
    totals(report, columns)
        + &wrap::within(columns, "", "", &estimates)
        + &wrap::within(columns, "", "", &words::counts(report.analysis))
}

fn totals(report: &Report, columns: Option<usize>) -> String {
    let plans = &report.analysis.plans;
    let totals: Vec<Totals> = plans
        .iter()
        .map(|plan| plan.totals(report.tokenizer))
        .collect();
    let most_rules = totals.iter().map(|totals| totals.rules).max();
    let most_tokens = totals.iter().map(|totals| totals.launch_tokens).max();
    let mut rows = Vec::new();
    for (plan, totals) in plans.iter().zip(totals) {
        let tokens = words::tokens(plan, totals, claude_estimate(plan, report.tokenizer));
        rows.push(vec![
            plan.agent.title.bold().to_string(),
            padding(totals.rules, most_rules) + &words::rules(totals),
            padding(totals.launch_tokens, most_tokens) + &tokens,
        ]);
    }
    let [titles, counts, tokens] = [0, 1, 2].map(|column| table::widest(&rows, column));
    let needed = titles + counts + tokens.min(ROOM_FOR_TOKENS) + 4;
    if columns.is_none_or(|columns| needed <= columns) {
        return table::each_row(columns, "", "<<<", &rows).concat();
    }
    for row in &mut rows {
        let tokens = row.remove(2);
        row[1] = words::joined(row[1].trim_start(), tokens.trim_start());
    }
    table::each_row(columns, "", "<<", &rows).concat()
}

/// The line under a view that shows tokens.
pub(super) fn caveat(tokenizer: Tokenizer) -> String {
    wrap::paragraph(&estimate::caveat(tokenizer).dimmed().to_string())
}

/// What Claude Code's launch costs its own models, unless the totals say that already.
pub(super) fn claude_estimate(plan: &Plan, tokenizer: Tokenizer) -> Option<usize> {
    let pieces = plan.launch.iter();
    (plan.agent.id == "claude-code" && tokenizer != Tokenizer::Claude)
        .then(|| pieces.map(|piece| piece.tokens(Tokenizer::Claude)).sum())
        .filter(|&tokens| tokens > 0)
}

/// The spaces that line a number up with the largest.
fn padding(number: usize, largest: Option<usize>) -> String {
    " ".repeat(grouped(largest.unwrap_or(number)).len() - grouped(number).len())
}

/// For a project without rule files. `plans` are those of the agents that were asked for, if any.
pub(super) fn looked_in(view: &View, plans: &[Plan]) -> String {
    looked_within(wrap::columns(), view, plans)
}

fn looked_within(columns: Option<usize>, view: &View, plans: &[Plan]) -> String {
    let mut rows = Vec::new();
    for &agent in agents::ALL {
        if plans.is_empty() || plans.iter().any(|plan| plan.agent == agent) {
            rows.push(vec![agent.title.to_owned(), words::places(agent)]);
        }
    }
    let project = safe::line(&view.place().project.display().to_string());
    let mut out = wrap::within(columns, "", "", &words::no_rules_in(&project));
    out.extend(table::each_row(columns, "  ", "<<", &rows));
    if plans.is_empty() {
        out += &wrap::within(columns, "", "", words::NAME_AN_AGENT.get());
    }
    out
}
