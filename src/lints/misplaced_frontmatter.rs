//! Headers that the agent does not take for headers, and text that it does.

use super::{Context, Finding, Site};
use crate::plan::{Reason, RemarkKind};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let misread = context
        .remarks()
        .filter_map(|(plan, candidate, remark)| match remark.kind {
            RemarkKind::HeaderAsText => Some(Finding::of_remark(
                plan,
                "send{s} this header as text and ignore{s} its keys",
                candidate,
                remark,
            )),
            RemarkKind::TextAsHeader => Some(Finding::of_remark(
                plan,
                "never send{s} this text",
                candidate,
                remark,
            )),
            _ => None,
        });
    let absent = context
        .unsent()
        .filter_map(|(plan, candidate, reason)| match reason {
            Reason::NoHeader(flaw) => Some(
                Finding::of_flaw(plan, "skip{s} this rule", Site::of(candidate), flaw)
                    .note("that a header is required is known from third parties' reports")
                    .minor_if(true),
            ),
            _ => None,
        });
    misread.chain(absent).collect()
}
