//! Patterns with braces, of which one must fit.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::syntax::braces::{self, Nesting};
use crate::syntax::glob::{Dialect, Glob};

/// The most patterns that the braces of one pattern may stand for.
pub const MAX_EXPANSION: usize = 1000;
/// The most for a whole list, so that many patterns cannot multiply the limit.
const MAX_LIST_EXPANSION: usize = 4 * MAX_EXPANSION;

#[derive(Clone, Debug, Default, Hash)]
pub struct Alternatives {
    choices: Vec<Choice>,
    bare_names: bool,
    dialect: Dialect,
}

#[derive(Clone, Debug, Hash)]
struct Choice {
    glob: Glob,
    negated: bool,
}

impl Alternatives {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Self {
        let mut list = Self::default();
        for pattern in patterns {
            list.add(pattern, false);
        }
        list
    }

    /// A pattern may also fit the file's name alone.
    pub fn or_bare_names(self) -> Self {
        Self {
            bare_names: true,
            ..self
        }
    }

    /// For the patterns that are added from now on.
    pub fn in_dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// A negated pattern is one more alternative, which fits where the pattern does not.
    pub fn add(&mut self, pattern: &str, negated: bool) {
        let room = MAX_LIST_EXPANSION.saturating_sub(self.choices.len());
        let expanded = braces::expand(pattern, Nesting::PairedVerbatim, room.min(MAX_EXPANSION));
        for pattern in expanded.unwrap_or_else(|| vec![pattern.to_owned()]) {
            if let Some(glob) = Glob::new(&pattern, self.dialect) {
                self.choices.push(Choice { glob, negated });
            }
        }
    }

    pub fn matches(&self, path: &str) -> bool {
        let names: Vec<&str> = path.split('/').collect();
        self.fits(&names) || (self.bare_names && self.fits(&names[names.len() - 1..]))
    }

    fn fits(&self, names: &[&str]) -> bool {
        self.choices
            .iter()
            .any(|choice| choice.glob.matches(names) != choice.negated)
    }

    pub(super) fn fingerprints(&self) -> Vec<u64> {
        self.choices
            .iter()
            .map(|choice| FxBuildHasher.hash_one((self.bare_names, choice)))
            .collect()
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = Option<&Glob>> {
        self.choices
            .iter()
            .map(|choice| (!choice.negated).then_some(&choice.glob))
    }
}
