//! What `id-collision` and `truncated-rule` say of skills, commands and subagents.

use super::context::Context;
use super::finding::Finding;

pub(super) fn collisions(_: &Context) -> Vec<Finding> {
    Vec::new()
}

pub(super) fn cuts(_: &Context) -> Vec<Finding> {
    Vec::new()
}
