//! Finds the few lines of a long list that can fit a path, so that a path does not cost every line.
//!
//! Each line is filed under a piece of text that every path that it fits must hold.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::FxHashMap;

/// Trying fewer lines than this is as fast as a search.
const MIN_LINES: usize = 64;
/// Building costs about as much as trying every line on this many paths.
const MIN_QUESTIONS: usize = 512;

#[derive(Debug)]
pub(super) struct Index {
    searcher: AhoCorasick,
    /// The numbers of the lines under each of the searcher's patterns, rising.
    filed: Vec<Vec<usize>>,
    /// Lines of wildcards alone, which are tried on every path.
    unfiled: Vec<usize>,
}

impl Index {
    /// `literals` holds those of each line. `None` if they are more than the searcher can hold.
    pub(super) fn new(literals: &[Vec<String>], folds_ascii: bool) -> Option<Self> {
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        for literal in literals.iter().flatten() {
            *uses.entry(literal).or_default() += 1;
        }
        let mut by_literal: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        let mut unfiled = Vec::new();
        for (number, own) in literals.iter().enumerate() {
            // What few lines share tells them apart, and what is long occurs in few paths.
            let rarest = own
                .iter()
                .min_by_key(|literal| (uses[literal.as_str()], std::cmp::Reverse(literal.len())));
            match rarest {
                Some(literal) => by_literal.entry(literal).or_default().push(number),
                None => unfiled.push(number),
            }
        }
        let (patterns, filed): (Vec<&str>, Vec<Vec<usize>>) = by_literal.into_iter().unzip();
        let searcher = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .ascii_case_insensitive(folds_ascii)
            .build(patterns)
            .ok()?;
        Some(Self {
            searcher,
            filed,
            unfiled,
        })
    }

    /// The number of the last line that `fits` the path of these `names`.
    pub(super) fn last_fit(&self, names: &[&str], fits: impl Fn(usize) -> bool) -> Option<usize> {
        let mut last = self.unfiled.iter().copied().rfind(|&number| fits(number));
        for name in names {
            for found in self.searcher.find_overlapping_iter(name) {
                let later_fit = self.filed[found.pattern()]
                    .iter()
                    .copied()
                    .rev()
                    .take_while(|&number| Some(number) > last)
                    .find(|&number| fits(number));
                last = later_fit.or(last);
            }
        }
        last
    }
}

/// An index that is built only once it would have paid for itself. It is no part of a list's value.
#[derive(Debug, Default)]
pub(super) struct LazyIndex {
    questions: AtomicUsize,
    built: OnceLock<Option<Box<Index>>>,
}

impl LazyIndex {
    #[inline]
    pub(super) fn get(
        &self,
        lines: usize,
        build: impl FnOnce() -> Option<Index>,
    ) -> Option<&Index> {
        if lines < MIN_LINES {
            return None;
        }
        if self.built.get().is_none()
            && self.questions.fetch_add(1, Ordering::Relaxed) < MIN_QUESTIONS
        {
            return None;
        }
        self.built.get_or_init(|| build().map(Box::new)).as_deref()
    }
}

impl Clone for LazyIndex {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Hash for LazyIndex {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_path_costs_only_the_lines_that_can_fit_it() {
        let literals: Vec<Vec<String>> = (0..10_000)
            .map(|number| vec!["src".to_owned(), format!("part{number}")])
            .collect();
        let index = Index::new(&literals, false).unwrap();
        let tried = Cell::new(0);
        let last = index.last_fit(&["src", "part1234"], |number| {
            tried.set(tried.get() + 1);
            number == 1234
        });
        assert_eq!((last, tried.get()), (Some(1234), 4));
    }

    #[test]
    fn a_short_list_is_never_indexed() {
        let lazy = LazyIndex::default();
        for _ in 0..2 * MIN_QUESTIONS {
            lazy.get(MIN_LINES - 1, || panic!("it was built"));
        }
    }
}
