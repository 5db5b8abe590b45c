//! The project's folders, as the walk found them.

use std::any::Any;
use std::hash::Hash;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::cache::Memo;
use super::{Fault, Kind, Listing, paths};

pub struct Tree {
    pub root: PathBuf,
    /// In byte order of their paths, so that each folder is followed by all that lie in it.
    pub folders: Vec<Folder>,
    /// The folders that could not be listed, in order.
    pub unreadable: Vec<(PathBuf, Fault)>,
    /// What searches have found, by a hash of the question. A keystroke or a trial of a fix asks the same again.
    pub(super) answers: Mutex<FxHashMap<u64, Option<String>>>,
    pub(super) memo: Memo,
}

#[derive(Clone)]
pub struct Folder {
    /// From the root, with a final `/`; empty for the root.
    pub way: String,
    /// In a folder that was entered for the sake of tracked files, only those.
    pub listing: Arc<Listing>,
    /// It belongs to a submodule, a worktree or another inner repository.
    pub in_other_repository: bool,
}

impl Tree {
    /// Works `T` out once for each `key`. The views that share this tree share the result.
    pub fn memo<T: Any + Send + Sync>(&self, key: impl Hash, work: impl FnOnce() -> T) -> Arc<T> {
        self.memo.get_or(key, work)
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

    /// The symbolic links in all folders.
    pub fn links(&self) -> Vec<PathBuf> {
        struct Links(Vec<PathBuf>);
        self.memo((), || Links(self.find_links())).0.clone()
    }

    fn find_links(&self) -> Vec<PathBuf> {
        let mut links = Vec::new();
        for folder in &self.folders {
            for name in folder.listing.names_of(Kind::Link) {
                links.push(self.path(folder).join(name));
            }
        }
        links
    }
}
