//! Markdown links to files that are not there.

use std::path::Path;

use percent_encoding::percent_decode_str;

use super::context::{Context, RuleFile};
use super::finding::{Cause, Evidence, Finding, Identity, Remedy};
use super::lint::Lint;
use crate::plan::Item;
use crate::scan::{Origin, View, paths};
use crate::syntax::text;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let with_links = context
        .files()
        .iter()
        .filter(|rule| rule.file.holds("](") || rule.file.holds("]:"));
    with_links
        .filter_map(|rule| report(context.view, rule))
        .collect()
}

/// An imported source file has links for other readers.
fn is_page(item: &Item) -> bool {
    item.loads() && (item.details.importer.is_none() || paths::name(&item.path).ends_with(".md"))
}

fn report(view: &View, rule: &RuleFile) -> Option<Finding> {
    let (item, file) = (
        rule.seen.iter().find(|seen| is_page(seen.item))?.item,
        rule.file,
    );
    if view.place().is_global(&item.path) {
        return None;
    }
    let outline = file.outline(item.body()?.start);
    let mut dead = outline
        .links
        .iter()
        .filter(|(_, target)| is_dead(view, target, [&item.path, &file.real]));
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

/// The path in a link's target, unless that is an address, a placeholder or a page of a site.
fn file_path(target: &str) -> Option<&str> {
    let path = target
        .strip_prefix("mdc:")
        .unwrap_or(target)
        .split(['#', '?'])
        .next()?;
    let is_address = path.contains(':') || path.starts_with("//") || path.starts_with("www.");
    let is_placeholder =
        path.contains(['{', '<', '$', '*']) || path.contains("path/to") || path.contains("...");
    let is_on_site = path.starts_with('/') && text::extension(path.rsplit('/').next()?).is_none();
    let is_path = path.contains(['.', '/']) && !path.starts_with(['~', '@']);
    (is_path && !is_address && !is_placeholder && !is_on_site).then_some(path)
}

/// A model tries a path from the rule's folder and from the root, so a link is alive if it works from any folder between.
fn is_dead(view: &View, target: &str, files: [&Path; 2]) -> bool {
    let Some(path) = file_path(target) else {
        return false;
    };
    let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let folders = files
        .iter()
        .flat_map(|file| paths::chain(&view.place().project, paths::parent(file)));
    let tried: Vec<_> = folders.map(|folder| paths::join(folder, &*path)).collect();
    !tried.iter().any(|path| view.exists(path))
        && !tried.iter().any(|path| view.origin(path) == Origin::Absent)
        && !view.is_personal(&paths::join(paths::parent(files[0]), &*path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_path_to_a_file_can_be_dead() {
        assert_eq!(file_path("mdc:docs/a.md#top"), Some("docs/a.md"));
        for target in [
            "https://a.example/b.md",
            "/docs/intro",
            "path/to/a.md",
            "#top",
            "url",
        ] {
            assert_eq!(file_path(target), None, "{target}");
        }
    }
}
