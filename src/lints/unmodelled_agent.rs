//! Rules for agents of which rulelint has no model.

use super::context::Context;
use super::finding::{Cause, Evidence, Finding, Identity, Remedy, Site};
use super::lint::Lint;
use crate::agents::unmodelled::{self, Rule};

/// One finding tells of them all, since there is nothing to do about each.
pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut rules = unmodelled::rules(context.view);
    rules
        .retain(|rule| !is_examined(context, rule) && !context.house_rules.is_excluded(&rule.path));
    let Some(first) = rules.first() else {
        return Vec::new();
    };
    let mut agents: Vec<&str> = rules.iter().map(|rule| rule.agent).collect();
    agents.dedup();
    let files = rules.iter().map(|rule| rule.path.clone()).collect();
    let finding = Finding::new(Lint::UnmodelledAgent, [], Cause::Unmodelled { agents })
        .on(Site::new(&first.path, Some(&first.file)))
        .identified(Identity::Single)
        .with(Evidence::UnmodelledFiles(files));
    vec![finding.advise(Remedy::TurnOff(Lint::UnmodelledAgent))]
}

/// It is a link to a rule of a modelled agent, or imported by one.
fn is_examined(context: &Context, rule: &Rule) -> bool {
    context
        .file(&rule.file.real)
        .is_some_and(|rule| !rule.senders().is_empty())
}
