//! Near misses of a real name or place.

use super::{Context, Finding};
use crate::plan::{Candidate, Reason};
use crate::scan::paths;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let groups = context.groups(|candidate, reason| match reason {
        Reason::Misplaced { wrong, right, .. } => {
            // A mention of the right name is no sign that the wrong place is meant.
            let is_sent = candidate.file.as_ref().is_some_and(|file| {
                context
                    .plans
                    .iter()
                    .any(|plan| plan.sender_of(&file.real).is_some())
            });
            let is_meant = is_sent
                || (wrong.file_name() != right.file_name() && context.is_used_otherwise(candidate))
                || context.mentions_folder(wrong);
            (!is_meant).then_some(wrong)
        }
        _ => None,
    });
    let finding = |(plan, reason, files): (_, &Reason, Vec<&Candidate>)| {
        let Reason::Misplaced {
            wrong,
            right,
            maybe_meant,
        } = reason
        else {
            return None;
        };
        let finding = Finding::never(view, plan, files[0], reason)
            .for_all(view, &files, "never send{s} these rules")
            .minor_if(*maybe_meant)
            .known_by(wrong);
        let moves: Vec<_> = files
            .iter()
            .map(|file| {
                (
                    file.path.clone(),
                    paths::join(right, paths::below(&file.path, wrong).unwrap_or_default()),
                )
            })
            .collect();
        Some(if moves.iter().any(|(_, to)| view.exists(to)) {
            finding
        } else {
            finding.moving(moves)
        })
    };
    groups.into_iter().filter_map(finding).collect()
}
