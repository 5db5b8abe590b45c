//! Rules that load only when the agent starts in another folder.

use super::context::{Context, Group};
use super::finding::{Finding, Remedy};
use super::lint::Lint;
use crate::agents::conversation::Reason;
use crate::agents::unmodelled;
use crate::plan::is_sample;
use crate::scan::View;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    // A rules folder is one finding, and all single files together are one.
    let groups = context.groups(|item, reason| {
        let Reason::OtherStart { rules, folder } = reason else {
            return None;
        };
        let is_sample = rules.is_none() && is_sample(context.view, folder);
        let is_anothers = is_sample || unmodelled::owns(context.view, &item.path);
        (!is_anothers && !context.is_pointed_to(&item.path)).then_some(rules)
    });
    groups
        .iter()
        .map(|group| report(context.view, group))
        .collect()
}

fn report(view: &View, group: &Group) -> Finding {
    let finding = group.finding(Lint::NestedWorkspace);
    match group.reason {
        Reason::OtherStart {
            rules: Some(rules), ..
        } => finding.known_by(rules),
        _ if group.items.len() > 1 => finding
            .known_by(&view.place().project)
            .advise(Remedy::StartThereOrPoint),
        _ => finding.known_by(&view.place().project),
    }
}
