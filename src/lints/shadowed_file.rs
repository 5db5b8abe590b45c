//! Files that another file hides.

use super::{Context, Finding, broken_symlink};
use crate::plan::{Candidate, Hider, Reason};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let groups = context.groups(|candidate, reason| {
        let Reason::Shadowed { by, .. } = reason else {
            return None;
        };
        let (hidden, hiding) = (candidate.file.as_ref()?, view.read(by).ok());
        // Nothing is lost if the hidden file is blank or the same, and a flattened link is a finding of its own.
        let is_covered = hiding.is_some_and(|hiding| {
            hiding.text.trim() == hidden.text.trim()
                || broken_symlink::flattened_target(view, by, &hiding).is_some()
        });
        (!is_covered && !hidden.trimmed().is_empty()).then_some(by)
    });
    let finding = |(plan, reason, files): (_, &Reason, Vec<&Candidate>)| {
        let Reason::Shadowed { by, hider, .. } = reason else {
            return None;
        };
        let mut finding = Finding::never(view, plan, files[0], reason).for_all(
            view,
            &files,
            "never send{s} these rules",
        );
        if files.len() > 1 {
            finding.cause = format!("{} hides them", view.show(by));
        }
        Some(
            finding
                .known_by(by)
                .caused_by(by)
                .minor_if(*hider == Hider::Shared),
        )
    };
    groups.into_iter().filter_map(finding).collect()
}
