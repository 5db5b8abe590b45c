//! Rules that their own header switches off.

use super::{Context, Finding, Site};
use crate::plan::Reason;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let findings = context
        .unsent()
        .filter_map(|(plan, candidate, reason)| match reason {
            Reason::Disabled(span) => Some(
                Finding::never(context.view, plan, candidate, reason)
                    .on(Site::of(candidate).at(span.clone())),
            ),
            _ => None,
        });
    findings.collect()
}
