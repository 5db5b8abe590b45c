//! The few entries of the walked tree whose names concern any agent, so that nothing scans it again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::agents::{self, Agent};
use crate::scan::{Listing, View, paths};

pub(super) struct Landmark {
    pub folder: PathBuf,
    pub name: String,
}

/// In the tree's order, so a folder's come before those of the folders in it.
pub struct Landmarks(Vec<Landmark>);

/// The first name of every path in the agents' descriptions, in any letter case.
struct Names {
    all: Vec<&'static str>,
    /// For each first byte, a bit for each length. It settles nearly all of a tree's names.
    lengths: [u64; 256],
}

pub(super) fn first_name(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

impl Names {
    fn new() -> Self {
        let mut all = Vec::new();
        for agent in agents::ALL {
            all.extend(agent.places.iter().map(|place| first_name(place.path)));
            all.extend(
                agent
                    .libraries
                    .iter()
                    .map(|library| first_name(library.path)),
            );
            all.extend(agent.signs.iter().map(|sign| first_name(sign)));
        }
        all.sort_unstable();
        all.dedup();
        let mut lengths = [0; 256];
        for name in &all {
            let first = name.as_bytes()[0];
            lengths[usize::from(first.to_ascii_lowercase())] |= 1 << name.len();
            lengths[usize::from(first.to_ascii_uppercase())] |= 1 << name.len();
        }
        Self { all, lengths }
    }

    fn hold(&self, name: &str) -> bool {
        let lengths = name
            .bytes()
            .next()
            .map_or(0, |first| self.lengths[usize::from(first)]);
        name.len() < 64
            && lengths >> name.len() & 1 == 1
            && self
                .all
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
    }
}

impl Landmarks {
    pub fn find(view: &View) -> Arc<Self> {
        view.tree().memo((), || Self::search(view))
    }

    fn search(view: &View) -> Self {
        let (tree, names) = (view.tree(), Names::new());
        let mut found = Self(Vec::new());
        for folder in tree
            .folders
            .iter()
            .filter(|folder| !folder.in_other_repository)
        {
            found.add(&folder.listing, &names, || tree.path(folder));
        }
        // The walk cannot reach a start folder whose path is not UTF-8.
        let start = &view.place().start;
        if paths::below(start, &tree.root)
            .is_some_and(|way| way.contains(char::REPLACEMENT_CHARACTER))
            && let Ok(listing) = view.list(start)
        {
            found.add(&listing, &names, || start.clone());
        }
        found
    }

    fn add(&mut self, listing: &Listing, names: &Names, folder: impl Fn() -> PathBuf) {
        for (name, _) in listing.iter().filter(|(name, _)| names.hold(name)) {
            self.0.push(Landmark {
                folder: folder(),
                name: name.to_owned(),
            });
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Landmark> {
        self.0.iter()
    }

    pub(super) fn folders_with(&self, names: &[&str]) -> Vec<&Path> {
        let mut folders = Vec::new();
        for mark in self.iter().filter(|mark| {
            names
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&mark.name))
        }) {
            folders.push(&*mark.folder);
        }
        folders.dedup();
        folders
    }

    /// The folders that may hold one of the agent's places, or one of the `more` names that its settings add.
    pub(super) fn folders_for(&self, view: &View, agent: &Agent, more: &[String]) -> Vec<PathBuf> {
        let mut names: Vec<&str> = agent
            .places
            .iter()
            .map(|place| first_name(place.path))
            .collect();
        let described = names.len();
        for name in more.iter().map(|name| first_name(name)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if names.len() == described {
            return self
                .folders_with(&names)
                .into_iter()
                .map(Path::to_owned)
                .collect();
        }
        let tree = view.tree();
        let mut folders = Vec::new();
        for folder in tree
            .folders
            .iter()
            .filter(|folder| !folder.in_other_repository)
        {
            if names
                .iter()
                .any(|name| folder.listing.spellings(name).next().is_some())
            {
                folders.push(tree.path(folder));
            }
        }
        folders
    }
}
