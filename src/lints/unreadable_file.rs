//! Files and folders that cannot be read, or are past one of rulelint's limits.

use super::context::Context;
use super::finding::{Cause, Finding, Remedy, Site};
use super::lint::Lint;
use crate::agents::conversation::Reason;

const LINT: Lint = Lint::UnreadableFile;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        if matches!(reason, Reason::Unreadable(_) | Reason::PastLimit(_)) {
            findings.push(
                seen.finding(LINT, Cause::Unexamined(reason.clone()))
                    .advise(Remedy::Undo(reason.clone())),
            );
        }
    }
    // Whether such a folder holds a rule is not known.
    for (folder, fault) in &context.view.tree().unreadable {
        let reason = Reason::Unreadable(fault.clone());
        let finding =
            Finding::new(LINT, [], Cause::Unexamined(reason.clone())).on(Site::new(folder, None));
        findings.push(finding.advise(Remedy::Undo(reason)).minor_if(true));
    }
    findings
}
