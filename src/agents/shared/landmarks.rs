//! The few entries of the walked tree whose names concern any agent, so that no loader scans it again.

use std::path::{Path, PathBuf};

use crate::agents::ALL;
use crate::scan::{Kind, View, paths};
use crate::syntax::text;

pub struct Landmark {
    pub folder: PathBuf,
    pub name: String,
}

/// In the tree's order, so a folder's come before those of the folders in it.
pub struct Landmarks(Vec<Landmark>);

impl Landmarks {
    pub fn find(view: &View) -> Self {
        let mut initials = [false; 256];
        stems().for_each(|stem| initials[usize::from(stem[0])] = true);
        let is_landmark = |name: &str, kind: Kind| {
            let rest = name.strip_prefix('.').unwrap_or(name).as_bytes();
            rest.first()
                .is_some_and(|first| initials[usize::from(first.to_ascii_lowercase())])
                && (kind == Kind::Folder
                    || text::extension(name).is_none_or(|end| {
                        end.eq_ignore_ascii_case("md") || end.starts_with("json")
                    }))
                && has_stem(name)
        };
        let tree = view.tree();
        let mut found = Vec::new();
        for folder in tree
            .folders
            .iter()
            .filter(|folder| !folder.in_other_repository)
        {
            let names = folder
                .listing
                .iter()
                .filter(|&(name, kind)| is_landmark(name, kind));
            found.extend(names.map(|(name, _)| Landmark {
                folder: tree.path(folder),
                name: name.to_owned(),
            }));
        }
        // The walk cannot reach a start folder whose path is not UTF-8.
        let start = &view.place().start;
        if let Some(listing) = paths::below(start, &tree.root)
            .filter(|way| way.contains(char::REPLACEMENT_CHARACTER))
            .and_then(|_| view.list(start).ok())
        {
            let names = listing
                .iter()
                .filter(|&(name, kind)| is_landmark(name, kind));
            found.extend(names.map(|(name, _)| Landmark {
                folder: start.clone(),
                name: name.to_owned(),
            }));
        }
        Self(found)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Landmark> {
        self.0.iter()
    }

    /// The folders that hold an entry whose name `fits`. An agent's own dot folder is no such folder:
    /// what lies there is part of its parent's rules, or misplaced.
    pub fn folders_with(&self, fits: impl Fn(&str) -> bool) -> Vec<&Path> {
        let mut folders: Vec<&Path> = self
            .iter()
            .filter(|mark| fits(&mark.name))
            .map(|mark| &*mark.folder)
            .collect();
        folders.dedup();
        folders.retain(|folder| !is_agent_folder(paths::name(folder)));
        folders
    }

    /// The folders that hold one of `names`, which settings may have chosen freely.
    pub fn folders_holding(&self, view: &View, names: &[&str]) -> Vec<PathBuf> {
        let firsts: Vec<&str> = names
            .iter()
            .filter_map(|name| name.split('/').next())
            .collect();
        if firsts
            .iter()
            .all(|name| name.ends_with(".md") && has_stem(name))
        {
            return self
                .folders_with(|name| firsts.contains(&name))
                .into_iter()
                .map(Path::to_owned)
                .collect();
        }
        let tree = view.tree();
        let holding = tree.folders.iter().filter(|folder| {
            !folder.in_other_repository
                && firsts.iter().any(|name| folder.listing.get(name).is_some())
        });
        holding
            .map(|folder| tree.path(folder))
            .filter(|folder| !is_agent_folder(paths::name(folder)))
            .collect()
    }

    pub(in crate::agents) fn is_agents_md(&self, view: &View, mark: &Landmark) -> bool {
        let is_near_miss =
            || mark.name.eq_ignore_ascii_case(super::AGENTS_MD) || mark.name == "AGENT.md";
        mark.name == super::AGENTS_MD
            || (is_near_miss() && super::near_misses::is_top(view, &mark.folder))
    }
}

fn stems() -> impl Iterator<Item = &'static [u8]> {
    ALL.iter()
        .flat_map(|agent| agent.stems)
        .map(|stem| stem.as_bytes())
}

fn has_stem(name: &str) -> bool {
    let rest = name.strip_prefix('.').unwrap_or(name).as_bytes();
    stems().any(|stem| {
        rest.get(..stem.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(stem))
    })
}

pub fn is_agent_folder(name: &str) -> bool {
    // `.github` has work of its own, and so may have instructions of its own.
    name.starts_with('.') && name != ".github" && has_stem(name)
}

/// Whether `path` lies among examples, templates, fixtures or vendored files that the user did not start in.
pub fn is_sample(view: &View, path: &Path) -> bool {
    const WORDS: &[&str] = &[
        "example",
        "template",
        "fixture",
        "sample",
        "starter",
        "boilerplate",
        "scaffold",
    ];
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
    let place = view.place();
    let shared = place
        .start
        .ancestors()
        .find(|folder| paths::within(path, folder))
        .filter(|_| !place.is_global(path));
    let Some(way) = shared.and_then(|shared| paths::below(path, shared)) else {
        return false;
    };
    let is_sample_folder = |name: &str| {
        let name = name.to_ascii_lowercase();
        let last_word = name
            .trim_matches('_')
            .rsplit(['-', '_', '.'])
            .next()
            .unwrap_or_default();
        NAMES.contains(&&*name) || WORDS.contains(&last_word.trim_end_matches('s'))
    };
    // In a folder of rules, `templates/` holds the rules about templates.
    let before_rules = [
        "/.claude/rules/",
        "/.cursor/rules/",
        "/.github/instructions/",
    ];
    let way = format!("/{way}");
    let end = before_rules
        .iter()
        .filter_map(|folder| way.find(folder))
        .min()
        .unwrap_or(way.len());
    way[..end].split('/').any(is_sample_folder)
}
