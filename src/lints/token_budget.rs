//! Launch totals over the budget.

use std::cmp::Reverse;

use super::context::Context;
use super::finding::{Cause, Evidence, Excess, Finding, Identity, Remedy, Site, Spending, Weight};
use super::lint::Lint;
use crate::agents::conversation::Aside;
use crate::plan::{Plan, Share};

const USUAL_BUDGET: usize = 5000;
const LARGEST_NAMED: usize = 3;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for finding in context
        .plans
        .iter()
        .filter_map(|plan| check_plan(context, plan))
    {
        match findings.iter_mut().find(|other| can_share(other, &finding)) {
            Some(other) => other.agents.extend(finding.agents),
            None => findings.push(finding),
        }
    }
    findings
}

/// Agents that get the same files share a note. A limit that the user has set is each agent's own.
fn can_share(one: &Finding, other: &Finding) -> bool {
    let ([Evidence::Spending(ones)], [Evidence::Spending(others)]) =
        (&one.evidence[..], &other.evidence[..])
    else {
        return false;
    };
    matches!(
        one.cause,
        Cause::OverBudget(Excess {
            is_set_by_user: false,
            ..
        })
    ) && one.cause == other.cause
        && ones == others
}

fn check_plan(context: &Context, plan: &Plan) -> Option<Finding> {
    let (view, budget) = (context.view, &context.house_rules.budget);
    let limit = budget
        .by_agent
        .get(plan.agent.id)
        .copied()
        .or(budget.for_all);
    let mut shares = Share::all(&plan.launch, context.tokenizer);
    if limit.is_some() {
        // So that every machine comes to the same figure.
        shares.retain(|share| {
            !view.is_personal(&share.piece.path) && !view.place().is_global(&share.piece.file.real)
        });
    } else {
        // Listings have budgets of their own, and many skills are no fault.
        shares.retain(|share| !share.piece.is_entry());
    }
    let tokens: usize = shares.iter().map(|share| share.tokens).sum();
    let budget = limit.unwrap_or(USUAL_BUDGET);
    if tokens <= budget {
        return None;
    }
    shares.sort_by_key(|share| Reverse(share.tokens));
    let largest = shares.iter().take(LARGEST_NAMED).map(|share| Weight {
        path: share.piece.path.clone(),
        amount: share.tokens,
    });
    let in_listings: usize = shares
        .iter()
        .filter(|share| share.piece.is_entry())
        .map(|share| share.tokens)
        .sum();
    let is_set_by_user = limit.is_some();
    let mut finding = Finding::new(
        Lint::TokenBudget,
        [plan.agent],
        Cause::OverBudget(Excess {
            tokens,
            budget,
            is_set_by_user,
        }),
    )
    .identified(Identity::Code(plan.agent.id.to_owned()))
    .with(Evidence::Spending(Spending::Largest(largest.collect())))
    .with((in_listings > 0).then_some(Evidence::Aside(Aside::ListingTokens(in_listings))))
    .advise(Remedy::ShortenLargest);
    let in_project = shares
        .iter()
        .find(|share| !view.place().is_global(&share.piece.path));
    finding
        .related
        .extend(in_project.map(|share| Site::new(&share.piece.path, None)));
    finding.extent = is_set_by_user.then_some(tokens);
    Some(finding)
}
