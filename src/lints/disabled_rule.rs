//! Rules that their own frontmatter switches off.

use super::context::Context;
use super::finding::{Finding, Site};
use super::lint::Lint;
use crate::agents::conversation::Reason;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        // A rule that another agent gets is not off, but meant for that one.
        if let Reason::Disabled(span) = reason
            && !context.is_sent_by_any(seen.item)
        {
            findings.push(
                seen.unsent(Lint::DisabledRule, reason)
                    .on(Site::of(seen.item).at(span.clone())),
            );
        }
    }
    findings
}
