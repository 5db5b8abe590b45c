//! Launch totals over the budget.

mod joining;
mod spending;

use std::cmp::Reverse;

pub(super) use self::joining::join;
use super::context::Context;
use super::finding::{Cause, Evidence, Excess, Finding, Identity, Remedy, Site, Spending, Weight};
use super::lint::Lint;
use crate::agents::conversation::Aside;
use crate::plan::{Plan, Share};

const USUAL_BUDGET: usize = 5000;
const LARGEST_NAMED: usize = 3;

/// One agent's launch, which is over its budget.
struct Launch<'a> {
    plan: &'a Plan,
    excess: Excess,
    /// Those that count, the largest first.
    shares: Vec<Share<'a>>,
}

/// A baseline knows these findings one by one. [`join`] then makes one note of those that are left.
pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut launches: Vec<Launch> = Vec::new();
    let mut findings: Vec<Finding> = Vec::new();
    for launch in context
        .plans
        .iter()
        .filter_map(|plan| over_budget(context, plan))
    {
        match launches.iter().position(|other| launch.can_share(other)) {
            Some(at) => findings[at].agents.push(launch.plan.agent),
            None => {
                findings.push(launch.finding(context));
                launches.push(launch);
            }
        }
    }
    findings
}

fn over_budget<'a>(context: &Context, plan: &'a Plan) -> Option<Launch<'a>> {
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
    let excess = Excess {
        tokens: shares.iter().map(|share| share.tokens).sum(),
        budget: limit.unwrap_or(USUAL_BUDGET),
        is_set_by_user: limit.is_some(),
        is_highest: false,
    };
    if excess.tokens <= excess.budget {
        return None;
    }
    shares.sort_by_key(|share| Reverse(share.tokens));
    Some(Launch {
        plan,
        excess,
        shares,
    })
}

fn weight(share: &Share) -> Weight {
    Weight {
        path: share.piece.path.clone(),
        amount: share.tokens,
    }
}

impl Launch<'_> {
    fn largest(&self) -> Vec<Weight> {
        self.shares.iter().take(LARGEST_NAMED).map(weight).collect()
    }

    /// Agents that get the same files share a finding. A limit that the user has set is each agent's own.
    fn can_share(&self, other: &Self) -> bool {
        !self.excess.is_set_by_user
            && self.excess == other.excess
            && self.largest() == other.largest()
    }

    fn finding(&self, context: &Context) -> Finding {
        let agent = self.plan.agent;
        let cause = Cause::OverBudget(self.excess.clone());
        let mut finding = Finding::new(Lint::TokenBudget, [agent], cause)
            .identified(Identity::Code(agent.id.to_owned()))
            .advise(Remedy::ShortenLargest);
        let mut largest = self.largest();
        let least = largest.first().map_or(0, |first| first.amount / 20);
        largest.retain(|file| file.amount >= least);
        let spent = [
            Some(Spending::Largest(largest)),
            spending::sections(context, self),
            spending::twice(context, self),
            spending::scopable(context, self),
        ];
        finding
            .evidence
            .extend(spent.into_iter().flatten().map(Evidence::Spending));
        let mut paths = self.shares.iter().map(|share| &share.piece.path);
        let in_project = paths.find(|path| !context.view.place().is_global(path));
        finding
            .related
            .extend(in_project.map(|path| Site::new(path, None)));
        finding.extent = self.excess.is_set_by_user.then_some(self.excess.tokens);
        let entries = self.shares.iter().filter(|share| share.piece.is_entry());
        let in_listings: usize = entries.map(|share| share.tokens).sum();
        finding
            .with((in_listings > 0).then_some(Evidence::Aside(Aside::ListingTokens(in_listings))))
    }
}
