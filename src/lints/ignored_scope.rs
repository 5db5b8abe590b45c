//! Rules that the author scoped and the agent loads regardless.

use super::{Context, Finding};
use crate::plan::{Candidate, Fate, Plan, RemarkKind, Trigger};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let findings = context
        .remarks()
        .filter_map(|(plan, candidate, remark)| match &remark.kind {
            RemarkKind::IgnoredScope if !is_honoured_elsewhere(context, plan, candidate) => {
                let effect = if matches!(candidate.fate, Fate::Launch) {
                    "always send{s} this rule"
                } else {
                    "ignore{s} this rule's scope"
                };
                Some(
                    Finding::of_remark(plan, effect, candidate, remark)
                        .note(context.cost(candidate)),
                )
            }
            RemarkKind::UnscopedImport(target) => {
                let cost = plan
                    .candidates
                    .get(target)
                    .map(|imported| context.cost(imported));
                let finding = Finding::of_remark(
                    plan,
                    "send{s} this import without the rule's scope",
                    candidate,
                    remark,
                );
                Some(cost.into_iter().fold(finding, Finding::note))
            }
            _ => None,
        });
    findings.collect()
}

/// A file that two agents share may carry a scope for the one that reads it.
fn is_honoured_elsewhere(context: &Context, plan: &Plan, candidate: &Candidate) -> bool {
    let others = context
        .plans
        .iter()
        .filter(|other| other.profile.id != plan.profile.id);
    let mut fates =
        others.filter_map(|other| Some(&other.sender_of(&candidate.file.as_ref()?.real)?.fate));
    fates.any(|fate| {
        matches!(
            fate,
            Fate::Triggered(Trigger::Matching(_) | Trigger::Described | Trigger::Manual)
        )
    })
}
