//! The one walk: every folder of the project that git does not ignore.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::ignored::Ignores;
use super::{Kind, Listing, View, paths};
use crate::parallel;

/// Never entered, with or without a `.gitignore`.
const SKIPPED: &[&str] = &[".git", "node_modules"];
/// A level of the tree with fewer folders is listed faster than a thread starts.
const WIDE_LEVEL: usize = 48;

pub struct Tree {
    pub root: PathBuf,
    /// In byte order of their paths, so that each folder is followed by all that lie in it.
    pub folders: Vec<Folder>,
    /// What searches have found, by a hash of the question. A keystroke or a trial of a fix asks the same again.
    pub(super) answers: Mutex<FxHashMap<u64, Option<String>>>,
}

pub struct Folder {
    /// From the root, with a final `/`; empty for the root.
    pub way: String,
    pub listing: Arc<Listing>,
    /// It belongs to a submodule, a worktree or another inner repository.
    pub in_other_repository: bool,
}

struct Pending {
    way: String,
    ignores: Ignores,
    in_other_repository: bool,
    /// Git ignores it, and it is entered only for a named file's sake.
    is_ignored: bool,
}

impl Tree {
    pub(super) fn walk(view: &View) -> Self {
        let place = view.place();
        let named = place
            .named
            .iter()
            .chain([&place.start])
            .filter_map(|path| paths::below(path, &place.project));
        let named: Vec<String> = named.map(|way| way + "/").collect();
        let mut folders = Vec::new();
        let mut level = vec![Pending {
            way: String::new(),
            ignores: Ignores::outermost(view),
            in_other_repository: false,
            is_ignored: false,
        }];
        while !level.is_empty() {
            let visited = parallel::map(&level, level.len() >= WIDE_LEVEL, |pending| {
                visit(view, pending, &named)
            });
            level.clear();
            for (folder, inner) in visited.into_iter().flatten() {
                folders.push(folder);
                level.extend(inner);
            }
        }
        folders.sort_by(|one, other| one.way.cmp(&other.way));
        Self {
            root: place.project.clone(),
            folders,
            answers: Mutex::default(),
        }
    }

    /// The indexes of the folder at `way` and of all that lie in it.
    pub fn range(&self, way: &str) -> Range<usize> {
        let start = self.folders.partition_point(|folder| *folder.way < *way);
        start..start + self.folders[start..].partition_point(|folder| folder.way.starts_with(way))
    }

    pub fn path(&self, folder: &Folder) -> PathBuf {
        paths::join(&self.root, &folder.way)
    }

    /// Each file in the folders of `range`, as its folder's way and its name.
    pub fn files(&self, range: Range<usize>) -> impl Iterator<Item = (&str, &str)> {
        self.folders[range].iter().flat_map(|folder| {
            folder
                .listing
                .iter()
                .filter(|(_, kind)| *kind != Kind::Folder)
                .map(|(name, _)| (&*folder.way, name))
        })
    }
}

fn visit(view: &View, pending: &Pending, named: &[String]) -> Option<(Folder, Vec<Pending>)> {
    let path = paths::join(&view.place().project, &pending.way);
    let listing = view.source.list(&path).ok()?;
    let is_named = |way: &str| named.iter().any(|named| named.starts_with(way));
    let in_other_repository =
        (pending.in_other_repository || listing.get(".git").is_some()) && !is_named(&pending.way);
    let mut inner = Vec::new();
    let mut subfolders = listing
        .iter()
        .filter(|(_, kind)| *kind == Kind::Folder)
        .peekable();
    if subfolders.peek().is_some() {
        let mut names: Vec<&str> = pending.way.split_terminator('/').collect();
        let mut ignores = pending.ignores.clone();
        if listing.get(".gitignore").is_some() {
            ignores = ignores.with(view, &path.join(".gitignore"), names.len());
        }
        for (name, _) in subfolders {
            names.push(name);
            let is_ignored =
                pending.is_ignored || SKIPPED.contains(&name) || ignores.ignore(&names, true);
            names.pop();
            let way = [&pending.way, name, "/"].concat();
            if (view.place().walks_all && !is_ignored) || is_named(&way) {
                inner.push(Pending {
                    way,
                    ignores: ignores.clone(),
                    in_other_repository,
                    is_ignored,
                });
            }
        }
    }
    Some((
        Folder {
            way: pending.way.clone(),
            listing: listing.clone(),
            in_other_repository,
        },
        inner,
    ))
}
