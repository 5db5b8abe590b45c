//! The rules that are meant for a source file or for the files of a folder, and the pattern that says so.

use std::path::{Path, PathBuf};

use crate::agents::conversation::{Pattern, Scope, When};
use crate::plan::{Item, Plan};
use crate::scan::{View, paths, search};

/// A rule that waits for a file, and applies here.
pub struct Applying<'a> {
    pub item: &'a Item,
    /// `None` for a rule that covers a whole folder.
    pub pattern: Option<&'a Pattern>,
    /// For a question about a folder: a file in it that matches.
    pub example: Option<PathBuf>,
}

pub(super) fn to<'a>(view: &View, plan: &'a Plan, path: &Path) -> Vec<Applying<'a>> {
    let is_folder = view.is_folder(path);
    let mut all = Vec::new();
    for item in plan.loaded().filter(|item| item.is_rule()) {
        let (pattern, example) = match item.when() {
            Some(When::Below(folder)) if paths::within(path, folder) => (None, None),
            Some(When::Matching(scope)) if is_folder => match match_in(view, scope, path) {
                Some(file) => (pattern_for(scope, &file), Some(file)),
                None => continue,
            },
            Some(When::Matching(scope)) if scope.matches(path) => (pattern_for(scope, path), None),
            _ => continue,
        };
        all.push(Applying {
            item,
            pattern,
            example,
        });
    }
    all
}

/// The first that matches by itself.
fn pattern_for<'a>(scope: &'a Scope, file: &Path) -> Option<&'a Pattern> {
    let ways: Vec<String> = scope
        .bases()
        .filter_map(|base| paths::below(file, base))
        .collect();
    for pattern in scope
        .patterns
        .list
        .iter()
        .filter(|pattern| !pattern.is_negation())
    {
        let alone = (scope.patterns.compile)(&[&pattern.text]);
        if ways.iter().any(|way| alone.matches(way)) {
            return Some(pattern);
        }
    }
    None
}

/// Any file in the project that matches.
pub(super) fn first_match(view: &View, scope: &Scope) -> Option<PathBuf> {
    let queries: Vec<_> = scope
        .bases()
        .map(|base| (base, &scope.patterns.matcher))
        .collect();
    let examples = search::first_matches(view.tree(), &queries);
    let mut found = examples.into_iter().zip(scope.bases());
    found.find_map(|(example, base)| Some(paths::join(base, example?)))
}

/// The indexed search comes first, which spares most scopes the walk through the folder.
fn match_in(view: &View, scope: &Scope, folder: &Path) -> Option<PathBuf> {
    let first = first_match(view, scope)?;
    if paths::within(&first, folder) {
        return Some(first);
    }
    let tree = view.tree();
    let way = paths::below(folder, &tree.root)? + "/";
    tree.files(tree.range(&way))
        .map(|(way, name)| paths::join(&tree.root, way).join(name))
        .find(|file| scope.matches(file))
}
