//! Files further down whose paths end in one that a rule names. "Each package has a `src/index.ts`" is not stale.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::citations::{Page, parts};
use crate::scan::{View, paths};

/// A name that more folders hold says nothing of where one file has gone.
const MOST_TO_TELL_APART: usize = 32;

pub struct Namesakes<'a> {
    view: &'a View,
    /// For each last name, the ways of the folders that hold it.
    folders: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Namesakes<'a> {
    /// One pass over the tree, unless there are no paths.
    pub fn find(view: &'a View, written: impl Iterator<Item = &'a str>) -> Self {
        let mut folders: FxHashMap<&str, Vec<&str>> =
            written.map(|path| (parts(path).1, Vec::new())).collect();
        if !folders.is_empty() {
            for folder in &view.tree().folders {
                for (name, _) in folder.listing.iter() {
                    if let Some(ways) = folders.get_mut(name) {
                        ways.push(&folder.way);
                    }
                }
            }
        }
        Self { view, folders }
    }

    /// All that have its last name, unless they are many.
    pub fn paths_named_like(&self, written: &str) -> impl Iterator<Item = PathBuf> {
        let name = parts(written).1;
        let ways = self
            .folders
            .get(name)
            .filter(|ways| ways.len() <= MOST_TO_TELL_APART)
            .into_iter()
            .flatten();
        ways.map(move |way| paths::join(&self.view.place().project, way).join(name))
    }

    /// A bare name finds its file anywhere. A longer path finds the place that it has moved to only if the rule
    /// says where to begin.
    pub fn may_be_meant(&self, page: &Page, written: &str, new_path: Option<&Path>) -> bool {
        let (inner, name) = parts(written);
        for way in self.folders.get(name).into_iter().flatten() {
            let Some(outer) = way
                .strip_suffix(inner)
                .and_then(|outer| outer.strip_suffix('/'))
            else {
                continue;
            };
            let path = paths::join(&self.view.place().project, [way, name].concat());
            if inner.is_empty() || new_path != Some(&path) || page.file.holds(outer) {
                return true;
            }
        }
        false
    }
}
