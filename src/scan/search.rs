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

struct Query<'a> {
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

/// For each base and matcher, the way from that base to a file that matches.
pub fn first_matches(tree: &Tree, wanted: &[(&Path, &Matcher)]) -> Vec<Option<String>> {
    let keys: Vec<u64> = wanted
        .iter()
        .map(|(base, matcher)| FxBuildHasher.hash_one((base.as_os_str(), matcher)))
        .collect();
    let mut known = lock(&tree.answers);
    let (new_keys, new): (Vec<u64>, Vec<_>) = keys
        .iter()
        .zip(wanted)
        .filter(|(key, _)| !known.contains_key(key))
        .unzip();
    known.extend(new_keys.into_iter().zip(search_all(tree, &new)));
    keys.iter().map(|key| known[key].clone()).collect()
}

fn search_all(tree: &Tree, wanted: &[(&Path, &Matcher)]) -> Vec<Option<String>> {
    let query = |&(base, matcher): &(&Path, _)| {
        let base = paths::below(base, &tree.root)?;
        Some(Query {
            base: if base.is_empty() { base } else { base + "/" },
            matcher,
        })
    };
    let queries: Vec<Option<Query>> = wanted.iter().map(query).collect();
    let mut answers: Vec<Option<String>> = queries
        .iter()
        .map(|query| query.as_ref()?.try_quickly(tree))
        .collect();
    let open: Vec<_> = queries
        .iter()
        .zip(&mut answers)
        .filter(|(_, answer)| answer.is_none())
        .filter_map(|(query, answer)| Some((query.as_ref()?, answer)))
        .collect();
    if !open.is_empty() {
        let globs = open
            .iter()
            .flat_map(|(query, _)| query.matcher.sources())
            .flatten();
        let index = Index::new(tree, globs.flat_map(needles));
        // Rules often share a pattern, and one that has matched nothing is not looked for again.
        let mut fruitless = FxHashSet::default();
        for (query, answer) in open {
            let prints = query.matcher.fingerprints().unwrap_or_default();
            let is_open = |number: usize| {
                prints
                    .get(number)
                    .is_none_or(|print| !fruitless.contains(&(&query.base, *print)))
            };
            *answer = query.search(tree, &index, is_open);
            if answer.is_none() {
                fruitless.extend(prints.iter().map(|print| (&query.base, *print)));
            }
        }
    }
    answers
}

/// A glob's literals, less the letters whose case the index cannot fold.
fn needles(glob: &Glob) -> Vec<String> {
    let is_cased =
        |letter: char| !letter.is_ascii() && (letter.is_lowercase() || letter.is_uppercase());
    let literals = glob.literals();
    literals
        .iter()
        .flat_map(|literal| literal.split(is_cased))
        .filter(|part| !part.is_empty())
        .map(str::to_ascii_lowercase)
        .collect()
}

impl Query<'_> {
    fn first_of<'t>(&self, mut files: impl Iterator<Item = (&'t str, &'t str)>) -> Option<String> {
        files.find_map(|(way, name)| {
            Some([way.strip_prefix(&self.base)?, name].concat())
                .filter(|path| self.matcher.matches(path))
        })
    }

    fn try_quickly(&self, tree: &Tree) -> Option<String> {
        self.matcher
            .sources()
            .into_iter()
            .take(QUICK_TRIES)
            .find_map(|glob| {
                let fixed: String = glob
                    .iter()
                    .flat_map(|glob| glob.fixed_names())
                    .flat_map(|name| [name, "/"])
                    .collect();
                self.first_of(
                    tree.files(tree.range(&format!("{}{fixed}", self.base)))
                        .take(QUICK_TRIES),
                )
            })
    }

    fn search(
        &self,
        tree: &Tree,
        index: &Index,
        is_open: impl Fn(usize) -> bool,
    ) -> Option<String> {
        let range = tree.range(&self.base);
        let rarest = |glob: Option<&Glob>| {
            let known = glob
                .map(needles)
                .unwrap_or_default()
                .into_iter()
                .filter_map(|needle| index.0.get_key_value(&needle));
            known
                .min_by_key(|(_, (weight, _))| *weight)
                .map(|(needle, (_, hits))| (needle, hits))
        };
        // Each try is of the whole matcher, so a place that several of its globs lead to is tried once.
        let mut tried = FxHashSet::default();
        let mut places = self
            .matcher
            .sources()
            .into_iter()
            .enumerate()
            .filter(|(number, _)| is_open(*number))
            .map(|(_, glob)| rarest(glob))
            .filter(|place| tried.insert(place.map(|(needle, _)| needle)));
        places.find_map(|place| {
            let Some((_, hits)) = place else {
                return self.first_of(tree.files(range.clone()));
            };
            let from = hits.partition_point(|hit| hit.folder < range.start);
            hits[from..]
                .iter()
                .take_while(|hit| hit.folder < range.end)
                .find_map(|hit| match &hit.inside {
                    Some(inside) => self.first_of(tree.files(inside.clone())),
                    None => {
                        self.first_of(std::iter::once((&*tree.folders[hit.folder].way, hit.name)))
                    }
                })
        })
    }
}

/// For each needle, about how many files it leads to, and its hits in the tree's order.
struct Index<'a>(FxHashMap<String, (usize, Vec<Hit<'a>>)>);

impl<'a> Index<'a> {
    fn new(tree: &'a Tree, needles: impl Iterator<Item = String>) -> Self {
        let mut needles: Vec<String> = needles.collect();
        needles.sort_unstable();
        needles.dedup();
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).prefilter(false);
        if tree.folders.len() < 200 {
            builder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
        }
        // Without an index, every query falls back on all files.
        let Ok(finder) = builder.build(&needles) else {
            return Self(FxHashMap::default());
        };
        let mut places: Vec<(usize, Vec<Hit>)> = needles.iter().map(|_| (0, Vec::new())).collect();
        for (number, folder) in tree.folders.iter().enumerate() {
            for (name, kind) in folder.listing.iter() {
                for found in finder.find_overlapping_iter(name) {
                    let inside = (kind == Kind::Folder)
                        .then(|| tree.range(&[&folder.way, name, "/"].concat()));
                    let (weight, hits) = &mut places[found.pattern()];
                    *weight += inside
                        .as_ref()
                        .map_or(1, |inside| inside.len() * FOLDER_WEIGHT);
                    hits.push(Hit {
                        folder: number,
                        name,
                        inside,
                    });
                }
            }
        }
        Self(needles.into_iter().zip(places).collect())
    }
}
