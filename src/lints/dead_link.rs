//! Markdown links to files that are not there.

use std::path::Path;

use super::citations::{self, is_page};
use super::context::{Context, RuleFile};
use super::finding::{Cause, Evidence, Finding, Identity, Remedy};
use super::lint::Lint;
use crate::scan::{View, paths};
use crate::syntax::markdown;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    context
        .files()
        .iter()
        .filter_map(|rule| report(context.view, rule))
        .collect()
}

fn report(view: &View, rule: &RuleFile) -> Option<Finding> {
    let (item, file) = (
        rule.seen.iter().find(|seen| is_page(seen.item))?.item,
        rule.file,
    );
    if view.place().is_global(&item.path) {
        return None;
    }
    let is_dead = |target: &str| is_dead(view, target, [&item.path, &file.real]);
    if !markdown::may_link_to(&file.text, is_dead) {
        return None;
    }
    let outline = file.outline(item.body()?.start);
    let mut dead = outline.links.iter().filter(|(_, target)| is_dead(target));
    let (span, target) = dead.next()?;
    let others: Vec<_> = dead
        .map(|(span, target)| (view.quote(file, target), file.line(span.start).0))
        .collect();
    let finding = Finding::new(
        Lint::DeadLink,
        rule.senders(),
        Cause::DeadLink(view.quote(file, target)),
    )
    .on(rule.site().at(span.clone()))
    .identified(Identity::Single)
    .of_extent(1 + others.len())
    .with((!others.is_empty()).then_some(Evidence::OtherDeadLinks(others)));
    Some(finding.advise(Remedy::PointLink))
}

/// A model tries a path from the rule's folder and from the root, so a link is alive if it works from any folder between.
fn is_dead(view: &View, target: &str, files: [&Path; 2]) -> bool {
    let Some(path) = citations::linked_path(target) else {
        return false;
    };
    if citations::is_in_tree(view, &path) {
        return false;
    }
    let path = path.trim_start_matches('/');
    let folders = files
        .iter()
        .flat_map(|file| paths::chain(&view.place().project, paths::parent(file)));
    let tried: Vec<_> = folders.map(|folder| paths::join(folder, path)).collect();
    !tried.iter().any(|path| view.exists(path))
        && !tried.iter().any(|path| view.is_absent(path))
        && !view.is_personal(&paths::join(paths::parent(files[0]), path))
}
