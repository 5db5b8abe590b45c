//! Rules with no body.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::context::{Context, Seen};
use super::finding::{Edit, Finding, Remedy, Safety};
use super::lint::Lint;
use crate::agents::conversation::Reason;
use crate::agents::description::Role;
use crate::scan::paths;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    // An empty file that hides another is reported on the hidden one.
    let mut hiders: FxHashSet<&Path> = FxHashSet::default();
    for (_, reason) in context.unsent() {
        if let Reason::Shadowed { by, .. } = reason {
            hiders.insert(by);
        }
    }
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        let path = &seen.item.path;
        if *reason != Reason::Empty || hiders.contains(&**path) || is_placeholder(seen) {
            continue;
        }
        let edit = is_blank(seen).then(|| Edit::Delete { path: path.clone() });
        let finding = seen.unsent(Lint::EmptyRule, reason);
        findings.push(finding.fixed_by(Remedy::Undo(Reason::Empty), Safety::Unsafe, edit));
    }
    findings
}

/// It has no frontmatter and no comment either.
fn is_blank(seen: Seen) -> bool {
    seen.item
        .file
        .as_ref()
        .is_some_and(|file| file.trimmed().is_empty())
}

/// It keeps a folder in git, or waits for its owner's own notes.
fn is_placeholder(seen: Seen) -> bool {
    let name = paths::name(&seen.item.path);
    let is_personal = seen
        .plan
        .agent
        .place_of(&seen.item.path)
        .is_some_and(|place| place.role == Role::Personal);
    name.starts_with(".keep") || name.starts_with(".git") || (is_personal && is_blank(seen))
}
