//! Lists of patterns: the lines of a gitignore file, or plain alternatives.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::braces::{self, Nesting};
use super::glob::{Dialect, Glob};

/// The most patterns that the braces of one pattern may stand for.
pub const MAX_EXPANSION: usize = 1000;

#[derive(Clone, Debug, Hash)]
struct Line {
    glob: Glob,
    negated: bool,
    folders_only: bool,
    /// Tested against the last name alone, so it fits at any depth.
    bare: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct IgnoreList {
    lines: Vec<Line>,
    folds_case: bool,
}

impl IgnoreList {
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a str>, dialect: Dialect) -> Self {
        let parse = |line: &str| {
            let trimmed = line.trim_end_matches([' ', '\r']);
            let line = if trimmed.ends_with('\\') && line[trimmed.len()..].starts_with(' ') {
                &line[..=trimmed.len()]
            } else {
                trimmed
            };
            if line.is_empty() || line.starts_with('#') {
                return None;
            }
            let (negated, line) = line
                .strip_prefix('!')
                .map_or((false, line), |rest| (true, rest));
            let (folders_only, mut line) = line
                .strip_suffix('/')
                .map_or((false, line), |rest| (true, rest));
            let bare = !line.contains('/');
            if dialect == Dialect::NpmIgnore && folders_only {
                line = line.strip_suffix("/**").unwrap_or(line);
            }
            let glob = Glob::new(line.strip_prefix('/').unwrap_or(line), dialect)?;
            Some(Line {
                glob,
                negated,
                folders_only,
                bare,
            })
        };
        Self {
            lines: lines.into_iter().filter_map(parse).collect(),
            folds_case: dialect == Dialect::NpmIgnore,
        }
    }

    /// What the last line that fits says of this very path, leaving its folders aside.
    pub fn verdict(&self, names: &[&str], is_folder: bool) -> Option<bool> {
        let last = names.last()?;
        let fits = |line: &&Line| match line.glob.segments.last() {
            Some(segment) if (is_folder || !line.folders_only) && segment.matches(last) => {
                line.bare || line.glob.matches(names)
            }
            _ => false,
        };
        self.lines.iter().rev().find(fits).map(|line| !line.negated)
    }

    /// Whether the file at `path`, or a folder on the way to it, is ignored.
    pub fn covers(&self, path: &str) -> bool {
        let folded = self.folds_case.then(|| path.to_lowercase());
        let names: Vec<&str> = folded.as_deref().unwrap_or(path).split('/').collect();
        (1..=names.len())
            .any(|depth| self.verdict(&names[..depth], depth < names.len()) == Some(true))
    }
}

/// Patterns with braces, of which one must fit.
#[derive(Clone, Debug, Default, Hash)]
pub struct Alternatives {
    globs: Vec<(Glob, bool)>,
    bare_names: bool,
}

impl Alternatives {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a str>) -> Self {
        let mut list = Self::default();
        patterns
            .into_iter()
            .for_each(|pattern| list.add(pattern, false));
        list
    }

    /// A pattern may also fit the file's name alone.
    pub fn or_bare_names(self) -> Self {
        Self {
            bare_names: true,
            ..self
        }
    }

    /// A negated pattern is one more alternative, which fits where the pattern does not.
    pub fn add(&mut self, pattern: &str, negated: bool) {
        // The budget is shared, so that many patterns cannot multiply it.
        let most = (MAX_EXPANSION * 4)
            .saturating_sub(self.globs.len())
            .min(MAX_EXPANSION);
        let expanded = braces::expand(pattern, Nesting::PairedVerbatim, most)
            .unwrap_or_else(|| vec![pattern.to_owned()]);
        self.globs.extend(
            expanded
                .iter()
                .filter_map(|one| Glob::new(one, Dialect::Standard))
                .map(|glob| (glob, negated)),
        );
    }

    pub fn matches(&self, path: &str) -> bool {
        let names: Vec<&str> = path.split('/').collect();
        let fits = |names: &[&str]| {
            self.globs
                .iter()
                .any(|(glob, negated)| glob.matches(names) != *negated)
        };
        fits(&names) || (self.bare_names && fits(&names[names.len() - 1..]))
    }
}

#[derive(Clone, Debug, Hash)]
pub enum Matcher {
    Ignore(IgnoreList),
    Any(Alternatives),
}

impl Matcher {
    /// `path` is relative to the patterns' base, with `/`.
    pub fn matches(&self, path: &str) -> bool {
        match self {
            Self::Ignore(list) => list.covers(path),
            Self::Any(list) => list.matches(path),
        }
    }

    /// A number for each of the `sources`, which is the same in any matcher where that source means the same.
    /// `None` if a pattern takes matches away again.
    pub fn fingerprints(&self) -> Option<Vec<u64>> {
        match self {
            Self::Ignore(list) => list
                .lines
                .iter()
                .map(|line| {
                    (!line.negated).then(|| FxBuildHasher.hash_one((line, list.folds_case)))
                })
                .collect(),
            Self::Any(list) => Some(
                list.globs
                    .iter()
                    .map(|glob| FxBuildHasher.hash_one((list.bare_names, glob)))
                    .collect(),
            ),
        }
    }

    /// Every matching path, or a folder of it, fits one of these. `None` stands for any path.
    pub fn sources(&self) -> Vec<Option<&Glob>> {
        match self {
            Self::Ignore(list) => list
                .lines
                .iter()
                .filter(|line| !line.negated)
                .map(|line| Some(&line.glob))
                .collect(),
            Self::Any(list) => list
                .globs
                .iter()
                .map(|(glob, negated)| (!negated).then_some(glob))
                .collect(),
        }
    }
}
