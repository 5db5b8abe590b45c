//! Would-be rules whose names the agent does not read.

use super::{Context, Finding};
use crate::plan::Reason;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let findings = context.unsent().filter_map(|(plan, candidate, reason)| {
        let Reason::Extension { right, .. } = reason else {
            return None;
        };
        let renamed = candidate.path.with_file_name(right);
        let finding = || Finding::never(context.view, plan, candidate, reason);
        match context.is_used_otherwise(candidate) {
            true => None,
            // Beside a rule of the same name it is more likely that rule's source, or a copy for another tool.
            false if context.view.exists(&renamed) => Some(
                finding()
                    .help(format!("move what it adds into `{right}`"))
                    .minor_if(true),
            ),
            false => Some(finding().moving([(candidate.path.clone(), renamed)])),
        }
    });
    findings.collect()
}
