//! Files that an agent's docs promise to read, and that it does not.

use super::context::Context;
use super::finding::Finding;
use super::lint::Lint;
use crate::agents::conversation::Reason;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let groups = context
        .groups(|item, reason| matches!(reason, Reason::Foreign { .. }).then_some(&item.path));
    groups
        .iter()
        .map(|group| group.finding(Lint::ForeignRules))
        .collect()
}
