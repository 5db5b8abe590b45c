//! Files that an agent's docs promise to read, and that it does not.

use super::{Context, Finding};
use crate::plan::Reason;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let groups = context.groups(|candidate, reason| {
        matches!(reason, Reason::Foreign { .. }).then_some(&candidate.path)
    });
    groups
        .into_iter()
        .map(|(plan, reason, files)| Finding::never(context.view, plan, files[0], reason))
        .collect()
}
