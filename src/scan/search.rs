//! Finds a matching file for each of many patterns, in time that grows with their sum and not their product.
//!
//! Most patterns are answered by the first few files under their fixed folders. For the others, one pass over
//! all names finds where their literal parts occur, and each is tried only where its rarest part does.

use std::hash::BuildHasher;
use std::ops::Range;
use std::path::Path;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Kind, Tree, lock, paths};
use crate::syntax::glob::Glob;
use crate::syntax::matcher::Matcher;

const QUICK_TRIES: usize = 24;
/// About how many files a folder stands for, when places are compared.
const FOLDER_WEIGHT: usize = 8;
/// With fewer folders, a faster automaton takes longer to build than it saves.
const SMALL_TREE: usize = 200;

struct Query<'a> {
    /// Under which the tree remembers the answer.
    key: u64,
    /// The base's way from the root, with a final `/`.
    base: String,
    matcher: &'a Matcher,
}

/// A name in which a literal occurs.
struct Hit<'a> {
    folder: usize,
    name: &'a str,
    /// For a folder's name, that folder and those in it.
    inside: Option<Range<usize>>,
}

/// Where a needle occurs.
#[derive(Default)]
struct Occurrences<'a> {
    /// About how many files it leads to.
    weight: usize,
    /// In the tree's order.
    hits: Vec<Hit<'a>>,
}

/// The occurrences of each needle.
struct Index<'a>(FxHashMap<String, Occurrences<'a>>);

/// For each base and matcher, the way from that base to a file that matches.
pub fn first_matches(tree: &Tree, wanted: &[(&Path, &Matcher)]) -> Vec<Option<String>> {
    let mut known = lock(&tree.answers);
    let mut keys = Vec::new();
    let mut open = Vec::new();
    for &(base, matcher) in wanted {
        let key = FxBuildHasher.hash_one((base.as_os_str(), matcher));
        keys.push(key);
        if known.contains_key(&key) {
            continue;
        }
        let query = Query::new(tree, key, base, matcher);
        let answer = query.as_ref().and_then(|query| query.try_quickly(tree));
        if answer.is_none() {
            open.extend(query);
        }
        known.insert(key, answer);
    }
    if !open.is_empty() {
        search_all(tree, &open, &mut known);
    }
    keys.iter().map(|key| known[key].clone()).collect()
}

fn search_all(tree: &Tree, queries: &[Query], known: &mut FxHashMap<u64, Option<String>>) {
    let globs = queries
        .iter()
        .flat_map(|query| query.matcher.sources())
        .flatten();
    let index = Index::new(tree, globs.flat_map(needles).collect());
    // Rules often share a pattern, and one that has matched nothing is not looked for again.
    let mut fruitless: FxHashMap<&str, FxHashSet<u64>> = FxHashMap::default();
    for query in queries {
        let fruitless = fruitless.entry(&query.base).or_default();
        let prints = query.matcher.fingerprints().unwrap_or_default();
        let mut globs = Vec::new();
        for (number, glob) in query.matcher.sources().into_iter().enumerate() {
            if prints
                .get(number)
                .is_none_or(|print| !fruitless.contains(print))
            {
                globs.push(glob);
            }
        }
        let answer = query.search(tree, &index, &globs);
        if answer.is_none() {
            fruitless.extend(prints);
        }
        known.insert(query.key, answer);
    }
}

/// A glob's literals, less the letters whose case the index cannot fold.
fn needles(glob: &Glob) -> Vec<String> {
    glob.literals()
        .iter()
        .flat_map(|literal| literal.split(has_case_beyond_ascii))
        .filter(|part| !part.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}

fn has_case_beyond_ascii(letter: char) -> bool {
    !letter.is_ascii() && (letter.is_lowercase() || letter.is_uppercase())
}

impl<'a> Query<'a> {
    /// `None` for a base outside the tree.
    fn new(tree: &Tree, key: u64, base: &Path, matcher: &'a Matcher) -> Option<Self> {
        let mut base = paths::below(base, &tree.root)?;
        if !base.is_empty() {
            base.push('/');
        }
        Some(Self { key, base, matcher })
    }

    fn first_of<'t>(&self, mut files: impl Iterator<Item = (&'t str, &'t str)>) -> Option<String> {
        files.find_map(|(way, name)| {
            Some([way.strip_prefix(&self.base)?, name].concat())
                .filter(|path| self.matcher.matches(path))
        })
    }

    fn try_quickly(&self, tree: &Tree) -> Option<String> {
        for glob in self.matcher.sources().into_iter().take(QUICK_TRIES) {
            let mut way = self.base.clone();
            for name in glob.iter().flat_map(|glob| glob.fixed_names()) {
                way.extend([name, "/"]);
            }
            let found = self.first_of(tree.files(tree.range(&way)).take(QUICK_TRIES));
            if found.is_some() {
                return found;
            }
        }
        None
    }

    fn search(&self, tree: &Tree, index: &Index, globs: &[Option<&Glob>]) -> Option<String> {
        let range = tree.range(&self.base);
        // Each try is of the whole matcher, so a place that several of its globs lead to is tried once.
        let mut tried = FxHashSet::default();
        for glob in globs {
            let Some(needle) = glob.and_then(|glob| index.rarest_needle(glob)) else {
                return self.first_of(tree.files(range));
            };
            if !tried.insert(needle) {
                continue;
            }
            let found = self.first_among(tree, &index.0[needle].hits, &range);
            if found.is_some() {
                return found;
            }
        }
        None
    }

    fn first_among(&self, tree: &Tree, hits: &[Hit], folders: &Range<usize>) -> Option<String> {
        let from = hits.partition_point(|hit| hit.folder < folders.start);
        hits[from..]
            .iter()
            .take_while(|hit| hit.folder < folders.end)
            .find_map(|hit| match &hit.inside {
                Some(inside) => self.first_of(tree.files(inside.clone())),
                None => self.first_of(std::iter::once((&*tree.folders[hit.folder].way, hit.name))),
            })
    }
}

impl<'a> Index<'a> {
    fn new(tree: &'a Tree, mut needles: Vec<String>) -> Self {
        needles.sort_unstable();
        needles.dedup();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).prefilter(false);
        if tree.folders.len() < SMALL_TREE {
            builder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
        }
        // Without an index, every query falls back on all files.
        let Ok(finder) = builder.build(&needles) else {
            return Self(FxHashMap::default());
        };
        let mut all: Vec<Occurrences> = needles.iter().map(|_| Occurrences::default()).collect();
        for (number, folder) in tree.folders.iter().enumerate() {
            for (name, kind) in folder.listing.iter() {
                for found in finder.find_overlapping_iter(name) {
                    let inside = (kind == Kind::Folder)
                        .then(|| tree.range(&[&folder.way, name, "/"].concat()));
                    all[found.pattern()].add(Hit {
                        folder: number,
                        name,
                        inside,
                    });
                }
            }
        }
        Self(needles.into_iter().zip(all).collect())
    }

    fn rarest_needle(&self, glob: &Glob) -> Option<&str> {
        needles(glob)
            .iter()
            .filter_map(|needle| self.0.get_key_value(needle))
            .min_by_key(|(_, occurrences)| occurrences.weight)
            .map(|(needle, _)| needle.as_str())
    }
}

impl<'a> Occurrences<'a> {
    fn add(&mut self, hit: Hit<'a>) {
        self.weight += match &hit.inside {
            Some(inside) => inside.len() * FOLDER_WEIGHT,
            None => 1,
        };
        self.hits.push(hit);
    }
}
