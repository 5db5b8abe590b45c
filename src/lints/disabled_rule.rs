//! Rules that their own frontmatter switches off.

use super::context::Context;
use super::finding::{Finding, Site};
use super::lint::Lint;
use crate::agents::conversation::Reason;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        if let Reason::Disabled(span) = reason {
            findings.push(
                seen.unsent(Lint::DisabledRule, reason)
                    .on(Site::of(seen.item).at(span.clone())),
            );
        }
    }
    findings
}
