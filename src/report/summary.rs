//! The lines under the findings: each agent's totals, and the counts.

use owo_colors::OwoColorize;

use super::check::Report;
use super::{safe, table};
use crate::agents;
use crate::plan::{Plan, Totals};
use crate::scan::View;
use crate::words::english::grouped;
use crate::words::summary as words;

pub(super) fn render(report: &Report) -> String {
    let plans = &report.analysis.plans;
    if plans.iter().all(|plan| plan.items.is_empty()) && report.analysis.findings.is_empty() {
        return looked_in(report.view, plans);
    }
    let totals: Vec<Totals> = plans
        .iter()
        .map(|plan| plan.totals(report.tokenizer))
        .collect();
    let [most_rules, most_tokens] = [
        totals.iter().map(|totals| totals.rules).max(),
        totals.iter().map(|totals| totals.launch_tokens).max(),
    ];
    let mut rows = Vec::new();
    for (plan, totals) in plans.iter().zip(totals) {
        rows.push(vec![
            plan.agent.title.bold().to_string(),
            padding(totals.rules, most_rules) + &words::rules(totals),
            padding(totals.launch_tokens, most_tokens) + &words::tokens(plan, totals),
        ]);
    }
    let estimates = words::estimates(report.tokenizer);
    format!(
        "{}{}\n{}\n",
        table::render("", "<<<", &rows),
        estimates.dimmed(),
        words::counts(report.analysis)
    )
}

/// The spaces that line a number up with the largest.
fn padding(number: usize, largest: Option<usize>) -> String {
    " ".repeat(grouped(largest.unwrap_or(number)).len() - grouped(number).len())
}

/// For a project without rule files. `plans` are those of the agents that were asked for, if any.
pub(super) fn looked_in(view: &View, plans: &[Plan]) -> String {
    let mut rows = Vec::new();
    for &agent in agents::ALL {
        if plans.is_empty() || plans.iter().any(|plan| plan.agent == agent) {
            rows.push(vec![agent.title.to_owned(), words::places(agent)]);
        }
    }
    let project = safe::line(&view.place().project.display().to_string());
    let mut out = format!(
        "{}\n{}",
        words::no_rules_in(&project),
        table::render("  ", "<<", &rows)
    );
    if plans.is_empty() {
        out += &format!("{}\n", words::NAME_AN_AGENT);
    }
    out
}
