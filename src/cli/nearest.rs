//! The file that was most likely meant by a path that does not exist.

use std::path::{Path, PathBuf};

use crate::plan::Plan;
use crate::scan::{View, paths};
use crate::syntax::text;

/// A rule of that name, else a like name in the same folder or among the rules, else any file of that name.
pub(super) fn nearest(view: &View, plans: &[Plan], path: &Path) -> Option<PathBuf> {
    let name = paths::name(path);
    let rules: Vec<&Path> = plans
        .iter()
        .flat_map(|plan| plan.items.iter())
        .map(|item| &*item.path)
        .collect();
    if let Some(&rule) = rules.iter().find(|rule| paths::name(rule) == name) {
        return Some(rule.to_owned());
    }
    beside(view, path)
        .or_else(|| like_named(&rules, name))
        .or_else(|| anywhere(view, name))
}

fn beside(view: &View, path: &Path) -> Option<PathBuf> {
    let (name, listing) = (paths::name(path), view.list(paths::parent(path)).ok()?);
    let names: Vec<&str> = listing.iter().map(|(name, _)| name).collect();
    let same_stem = names
        .iter()
        .copied()
        .find(|other| text::stem(other) == text::stem(name));
    Some(path.with_file_name(same_stem.or_else(|| text::closest(name, names))?))
}

fn like_named(rules: &[&Path], name: &str) -> Option<PathBuf> {
    let stems: Vec<&str> = rules
        .iter()
        .map(|rule| text::stem(paths::name(rule)))
        .collect();
    let closest = text::closest(text::stem(name), stems.iter().copied())?;
    Some(rules[stems.iter().position(|&stem| stem == closest)?].to_owned())
}

fn anywhere(view: &View, name: &str) -> Option<PathBuf> {
    let tree = view.tree();
    let folder = tree
        .folders
        .iter()
        .find(|folder| folder.listing.get(name).is_some())?;
    Some(tree.path(folder).join(name))
}
