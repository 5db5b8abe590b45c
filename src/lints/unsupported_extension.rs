//! Would-be rules whose names the agent does not read.

use super::context::Context;
use super::finding::{Edit, Finding, Remedy, Safety};
use super::lint::Lint;
use crate::agents::conversation::Reason;
use crate::plan::Item;
use crate::syntax::header;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        let Reason::Extension { right, .. } = reason else {
            continue;
        };
        let from = seen.item.path.clone();
        if context.is_sent_by_any(seen.item)
            || (context.is_pointed_to(&from) && !has_frontmatter(seen.item))
        {
            continue;
        }
        let finding = seen.unsent(Lint::UnsupportedExtension, reason);
        let to = from.with_file_name(right);
        // Beside a rule of the same name it is more likely that rule's source, or a copy for another tool.
        findings.push(if context.view.exists(&to) {
            finding.advise(Remedy::MergeInto(to)).minor_if(true)
        } else {
            let remedy = Remedy::Rename {
                from: from.clone(),
                to: to.clone(),
            };
            finding.fixed_by(remedy, Safety::Unsafe, [Edit::Move { from, to }])
        });
    }
    findings
}

/// A page that a rule points to needs none, so a file that has some was written as a rule.
fn has_frontmatter(item: &Item) -> bool {
    item.file
        .as_ref()
        .is_some_and(|file| header::stray(&file.text).is_some())
}
