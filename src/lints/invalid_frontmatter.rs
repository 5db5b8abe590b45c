//! Headers that the agent's own parser refuses or misreads.

use super::{Context, Finding, Site};
use crate::plan::{Reason, RemarkKind};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let dropped = context
        .unsent()
        .filter_map(|(plan, candidate, reason)| match reason {
            Reason::BadHeader(flaw) => Some(Finding::of_flaw(
                plan,
                "never send{s} this rule",
                Site::of(candidate),
                flaw,
            )),
            _ => None,
        });
    let misread = context
        .remarks()
        .filter_map(|(plan, candidate, remark)| match remark.kind {
            RemarkKind::LostScope => Some(
                Finding::of_remark(plan, "lose{s} this rule's scope", candidate, remark)
                    .note(context.cost(candidate)),
            ),
            RemarkKind::MisreadHeader => Some(Finding::of_remark(
                plan,
                "do{es} not read this header as it was meant",
                candidate,
                remark,
            )),
            _ => None,
        });
    dropped.chain(misread).collect()
}
