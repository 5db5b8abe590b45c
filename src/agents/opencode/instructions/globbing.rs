//! The files that patterns lead to, in ignored folders too.
//!
//! The folders below a `**` are listed once for all patterns. Each then goes only to those that hold a name with
//! the text that it needs next, so the time grows with the sum of patterns and folders, and not their product.

use std::path::{Path, PathBuf};

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::scan::{Kind, View, paths};
use crate::syntax::glob::{Glob, Segment};

pub(super) struct Globber<'a> {
    view: &'a View,
    /// In order, in lower case.
    needles: Vec<String>,
    finder: Option<AhoCorasick>,
    below: FxHashMap<PathBuf, Below>,
}

/// A folder and all that lie in it.
#[derive(Default)]
struct Below {
    folders: Vec<PathBuf>,
    /// By the number of a needle, the numbers of the folders with a name that holds it.
    holders: FxHashMap<usize, Vec<usize>>,
}

/// Text that each name which fits `segment` holds, on any disk.
fn needle(segment: &Segment) -> Option<String> {
    let segments = vec![segment.clone()];
    let literals = Glob { segments }.literals();
    let parts = literals
        .iter()
        .flat_map(|literal| literal.split(|letter: char| !letter.is_ascii()));
    let longest = parts
        .filter(|part| !matches!(*part, "" | "." | ".."))
        .max_by_key(|part| part.len())?;
    Some(longest.to_ascii_lowercase())
}

impl<'a> Globber<'a> {
    /// `globs` are all that it will be asked for.
    pub(super) fn new<'g>(view: &'a View, globs: impl Iterator<Item = &'g Glob>) -> Self {
        let mut needles = Vec::new();
        for pair in globs.flat_map(|glob| glob.segments.array_windows()) {
            if let [Segment::AnyDepth, next] = pair {
                needles.extend(needle(next));
            }
        }
        needles.sort_unstable();
        needles.dedup();
        let mut finder = None;
        if !needles.is_empty() {
            finder = AhoCorasick::builder()
                .ascii_case_insensitive(true)
                .prefilter(false)
                .build(&needles)
                .ok();
        }
        Self {
            view,
            needles,
            finder,
            below: FxHashMap::default(),
        }
    }

    pub(super) fn files(&mut self, base: &Path, glob: &Glob) -> Vec<PathBuf> {
        let (view, segments) = (self.view, &glob.segments);
        let mut found = Vec::new();
        let mut tried = FxHashSet::default();
        // Each path with the number of segments that led to it.
        let mut pending = vec![(base.to_owned(), 0)];
        while let Some((path, at)) = pending.pop() {
            if !tried.insert((path.clone().into_os_string(), at)) {
                continue;
            }
            match segments.get(at) {
                None => found.extend(view.is_file(&path).then_some(path)),
                Some(Segment::Literal(name)) => pending.push((paths::join(&path, name), at + 1)),
                Some(Segment::AnyDepth) => {
                    for folder in self.folders_for(path, segments.get(at + 1)) {
                        pending.push((folder, at + 1));
                    }
                }
                Some(segment) => {
                    let takes_files = at + 1 == segments.len();
                    for (name, kind) in view.list(&path).unwrap_or_default().iter() {
                        if (kind == Kind::Folder || takes_files)
                            && name != ".git"
                            && segment.matches(name)
                        {
                            pending.push((path.join(name), at + 1));
                        }
                    }
                }
            }
        }
        found
    }

    /// The folders at or below `top` in which `next` may find something.
    fn folders_for(&mut self, top: PathBuf, next: Option<&Segment>) -> Vec<PathBuf> {
        let below = self
            .below
            .entry(top)
            .or_insert_with_key(|top| Below::list(self.view, top, self.finder.as_ref()));
        let needle = next.and_then(needle).filter(|_| self.finder.is_some());
        let Some(number) = needle.and_then(|needle| self.needles.binary_search(&needle).ok())
        else {
            return below.folders.clone();
        };
        let holders = below.holders.get(&number).into_iter().flatten();
        holders
            .map(|&holder| below.folders[holder].clone())
            .collect()
    }
}

impl Below {
    fn list(view: &View, top: &Path, finder: Option<&AhoCorasick>) -> Self {
        let mut below = Self::default();
        let mut pending = vec![top.to_owned()];
        while let Some(folder) = pending.pop() {
            let listing = view.list(&folder).unwrap_or_default();
            for (name, kind) in listing.iter() {
                if kind == Kind::Folder && name != ".git" {
                    pending.push(paths::join(&folder, name));
                }
                for hit in finder
                    .iter()
                    .flat_map(|finder| finder.find_overlapping_iter(name))
                {
                    below.hold(hit.pattern().as_usize());
                }
            }
            below.folders.push(folder);
        }
        below
    }

    /// The folder that is being listed holds this needle.
    fn hold(&mut self, needle: usize) {
        let holders = self.holders.entry(needle).or_default();
        if holders.last() != Some(&self.folders.len()) {
            holders.push(self.folders.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::glob::Dialect;

    fn needle_of(name: &str) -> Option<String> {
        needle(&Glob::new(name, Dialect::Standard).unwrap().segments[0])
    }

    #[test]
    fn a_needle_is_the_longest_text_that_no_disk_spells_otherwise() {
        assert_eq!(needle_of("a*.Rules.md").as_deref(), Some(".rules.md"));
        assert_eq!(needle_of("ガイド.md").as_deref(), Some(".md"));
        assert_eq!(needle_of("*"), None);
        assert_eq!(needle_of(".."), None);
    }
}
