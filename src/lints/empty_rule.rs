//! Rules with no body.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Context, Finding};
use crate::plan::Reason;
use crate::scan::paths;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    // An empty file that hides another is reported on the hidden one.
    let hiders: FxHashSet<&Path> = context
        .unsent()
        .filter_map(|(.., reason)| {
            if let Reason::Shadowed { by, .. } = reason {
                Some(&**by)
            } else {
                None
            }
        })
        .collect();
    let empty = context.unsent().filter(|(_, candidate, reason)| {
        let is_placeholder = paths::name(&candidate.path).starts_with(".keep")
            || paths::name(&candidate.path).starts_with(".git");
        matches!(reason, Reason::Empty) && !is_placeholder && !hiders.contains(&*candidate.path)
    });
    empty
        .map(|(plan, candidate, reason)| Finding::never(context.view, plan, candidate, reason))
        .collect()
}
