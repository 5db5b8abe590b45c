//! Candidates that cannot be read, or are past one of rulelint's limits.

use super::{Context, Finding, Site};
use crate::plan::Reason;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let unreadable = context
        .unsent()
        .filter(|(.., reason)| matches!(reason, Reason::Unreadable(_) | Reason::PastLimit(_)));
    let findings = unreadable.map(|(plan, candidate, reason)| {
        let cause = format!(
            "rulelint cannot check this file: {}",
            reason.cause(context.view)
        );
        Finding {
            help: reason.remedy(context.view),
            ..Finding::new(&[plan], "", cause).on(Site::of(candidate))
        }
    });
    findings.collect()
}
