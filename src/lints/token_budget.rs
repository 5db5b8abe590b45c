//! Launch totals over the budget.

use super::{Context, Finding, Level, Site};
use crate::plan::Plan;
use crate::syntax::text;

const USUAL_BUDGET: usize = 5000;
const LARGEST_NAMED: usize = 3;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for finding in context
        .plans
        .iter()
        .filter_map(|plan| check_plan(context, plan))
    {
        // Agents that get the same files share a note. A limit is each agent's own.
        let is_alike = |other: &&mut Finding| {
            finding.raised.is_none()
                && (&other.cause, &other.notes) == (&finding.cause, &finding.notes)
        };
        match findings.iter_mut().find(is_alike) {
            Some(other) => other.agents.extend(finding.agents),
            None => findings.push(finding),
        }
    }
    findings
}

fn check_plan(context: &Context, plan: &Plan) -> Option<Finding> {
    let (view, budget) = (context.view, &context.policy.budget);
    let limit = budget
        .by_agent
        .get(plan.profile.id)
        .copied()
        .or(budget.for_all);
    let mut files = plan.launch_files(context.tokenizer);
    if limit.is_some() {
        // So that every machine comes to the same figure.
        files.retain(|(piece, _)| {
            !view.is_personal(&piece.path) && !view.place().is_global(&piece.file.real)
        });
    }
    let total: usize = files.iter().map(|(_, tokens)| tokens).sum();
    if total <= limit.unwrap_or(USUAL_BUDGET) {
        return None;
    }
    files.sort_by_key(|(_, tokens)| std::cmp::Reverse(*tokens));
    let largest = files
        .iter()
        .take(LARGEST_NAMED)
        .map(|(piece, tokens)| format!("{} ({})", view.show(&piece.path), text::grouped(*tokens)));
    let cause = match limit {
        Some(limit) => {
            format!(
                "{} tokens from the project, over the limit of {}",
                text::grouped(total),
                text::grouped(limit)
            )
        }
        None => format!(
            "{} tokens, over {}",
            text::grouped(total),
            text::grouped(USUAL_BUDGET)
        ),
    };
    let mut finding = Finding::new(&[plan], "send{s} a lot of rule text at launch", cause)
        .note(format!(
            "the largest: {}",
            text::listed(largest, LARGEST_NAMED)
        ))
        .help("shorten those, or let them load on demand; `rulelint list` shows every file's share")
        .anchored(plan.profile.id);
    finding.related.extend(
        files
            .iter()
            .find(|(piece, _)| !view.place().is_global(&piece.path))
            .map(|(piece, _)| Site::new(&piece.path, None)),
    );
    Some(Finding {
        raised: limit.map(|_| Level::Error),
        extent: limit.map(|_| total),
        ..finding
    })
}
