//! Rules that load only when the agent starts in another folder.

use super::context::{Context, Group};
use super::finding::{Finding, Remedy};
use super::lint::Lint;
use super::mentions::Pointers;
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
        .filter(|group| !is_folder_pointed_to(context, group))
        .map(|group| report(context.view, group))
        .collect()
}

/// Whether a rule that the agent loads names the whole rules folder.
fn is_folder_pointed_to(context: &Context, group: &Group) -> bool {
    let Reason::OtherStart {
        rules: Some(rules), ..
    } = group.reason
    else {
        return false;
    };
    let loaded = group.plan.rules().filter_map(|rule| rule.file.as_deref());
    Pointers::find(context.view, loaded, std::slice::from_ref(rules)).lead_to(rules)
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
