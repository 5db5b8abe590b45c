//! Files that a project shows or ships, and does not use itself.

use std::path::Path;

use crate::agents;
use crate::agents::conversation::Kind;
use crate::scan::{View, paths};

const NAMES: &[&str] = &[
    "testdata",
    "test-data",
    "test_data",
    "vendor",
    "vendored",
    "third_party",
    "third-party",
    "skills",
    "node_modules",
];
const WORDS: &[&str] = &[
    "example",
    "template",
    "fixture",
    "sample",
    "starter",
    "boilerplate",
    "scaffold",
];
/// `project-templates` holds projects, and `email-templates` is a part of this one.
const QUALIFIERS: &[&str] = &["app", "code", "e2e", "project", "repo", "starter", "test"];

/// Whether `folder` lies among examples, templates, fixtures or vendored files that the user did not start in.
pub fn is_sample(view: &View, folder: &Path) -> bool {
    let place = view.place();
    if place.is_global(folder) {
        return false;
    }
    let mut is_sample = false;
    for outer in paths::ancestors(folder).take_while(|outer| !paths::within(&place.start, outer)) {
        // In a folder of rules, `templates/` holds the rules about templates.
        if is_sample && holds_rules_at_any_depth(outer) {
            is_sample = false;
        }
        is_sample |= is_sample_name(paths::name(outer));
    }
    is_sample
}

/// The folder by which to tell whether a file is a sample. A library is called `skills` without being one, and so
/// may a skill be called `templates`.
pub fn home_folder(kind: Kind, path: &Path) -> &Path {
    if kind == Kind::Rule {
        return paths::parent(path);
    }
    match agents::library_of(path).and_then(|library| library.around(path)) {
        Some(library) => paths::parent(library),
        None => paths::ancestors(path)
            .find(|folder| agents::is_agent_folder(paths::name(folder)))
            .unwrap_or(paths::parent(path)),
    }
}

fn holds_rules_at_any_depth(folder: &Path) -> bool {
    let mut places = agents::ALL.iter().flat_map(|agent| agent.places);
    places.any(|place| place.has_subfolders && paths::ends_with(folder, place.path))
}

fn is_sample_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let mut words = name.split(['-', '_', '.']).filter(|word| !word.is_empty());
    let last = words.next_back().unwrap_or_default();
    let is_collection = last
        .strip_suffix('s')
        .is_some_and(|word| WORDS.contains(&word));
    NAMES.contains(&&*name)
        || WORDS.contains(&last)
        || (is_collection && words.all(|word| QUALIFIERS.contains(&word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn collections_of_projects_are_samples() {
        for name in [
            "examples",
            "__fixtures__",
            "project-templates",
            "nextjs-starter",
            "vendor",
        ] {
            assert!(is_sample_name(name), "{name}");
        }
    }

    #[test]
    fn parts_of_a_product_are_none() {
        for name in ["email-templates", "template-engine", "audio_samples"] {
            assert!(!is_sample_name(name), "{name}");
        }
    }
}
