//! The lines of a gitignore file, of which the last that fits decides.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::index::{Index, LazyIndex};
use crate::syntax::glob::{Dialect, Glob};

#[derive(Clone, Debug, Default, Hash)]
pub struct IgnoreList {
    lines: Vec<Line>,
    dialect: Dialect,
    index: LazyIndex,
}

#[derive(Clone, Debug, Hash)]
struct Line {
    glob: Glob,
    negated: bool,
    folders_only: bool,
    /// Tested against the last name alone, so it fits at any depth.
    bare: bool,
}

impl IgnoreList {
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a str>, dialect: Dialect) -> Self {
        let lines = lines
            .into_iter()
            .filter_map(|line| Line::new(line, dialect));
        Self {
            lines: lines.collect(),
            dialect,
            index: LazyIndex::default(),
        }
    }

    /// What the last line that fits says of this very path, leaving its folders aside.
    pub fn verdict(&self, names: &[&str], is_folder: bool) -> Option<bool> {
        let line = match self.index.get(self.lines.len(), || self.build_index()) {
            Some(index) => {
                let number = index.last_fit(names, |at| self.lines[at].fits(names, is_folder))?;
                &self.lines[number]
            }
            None => self
                .lines
                .iter()
                .rfind(|line| line.fits(names, is_folder))?,
        };
        Some(!line.negated)
    }

    fn build_index(&self) -> Option<Index> {
        let literals: Vec<Vec<String>> =
            self.lines.iter().map(|line| line.glob.literals()).collect();
        Index::new(&literals, self.dialect == Dialect::GitAnyCase)
    }

    /// Whether the file at `path`, or a folder on the way to it, is ignored.
    pub fn covers(&self, path: &str) -> bool {
        let path = match self.dialect {
            Dialect::NpmIgnore => Cow::Owned(path.to_lowercase()),
            _ => Cow::Borrowed(path),
        };
        let names: Vec<&str> = path.split('/').collect();
        (1..=names.len())
            .any(|depth| self.verdict(&names[..depth], depth < names.len()) == Some(true))
    }

    pub(super) fn fingerprints(&self) -> Option<Vec<u64>> {
        self.lines
            .iter()
            .map(|line| (!line.negated).then(|| FxBuildHasher.hash_one((line, self.dialect))))
            .collect()
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = &Glob> {
        self.lines
            .iter()
            .filter(|line| !line.negated)
            .map(|line| &line.glob)
    }
}

impl Line {
    /// `None` for a comment, and for a line that can match nothing.
    fn new(line: &str, dialect: Dialect) -> Option<Self> {
        let line = without_trailing_spaces(line, dialect);
        if line.is_empty() || line.starts_with('#') {
            return None;
        }
        let negated = line.starts_with('!');
        let line = line.strip_prefix('!').unwrap_or(line);
        let folders_only = line.ends_with('/');
        let mut line = line.strip_suffix('/').unwrap_or(line);
        let bare = !line.contains('/');
        if dialect == Dialect::NpmIgnore && folders_only {
            line = line.strip_suffix("/**").unwrap_or(line);
        }
        Some(Self {
            glob: Glob::new(line.strip_prefix('/').unwrap_or(line), dialect)?,
            negated,
            folders_only,
            bare,
        })
    }

    #[inline]
    fn fits(&self, names: &[&str], is_folder: bool) -> bool {
        let (Some(segment), Some(name)) = (self.glob.segments.last(), names.last()) else {
            return false;
        };
        // The last name alone rejects most paths.
        (is_folder || !self.folders_only)
            && segment.matches(name)
            && (self.bare || self.glob.matches(names))
    }
}

/// A space stays if a backslash escapes it. Only git asks whether that backslash is itself escaped.
fn without_trailing_spaces(line: &str, dialect: Dialect) -> &str {
    let is_git = matches!(dialect, Dialect::Git | Dialect::GitAnyCase);
    let trimmed = if is_git {
        line.strip_suffix('\r')
            .unwrap_or(line)
            .trim_end_matches(' ')
    } else {
        line.trim_end_matches([' ', '\r'])
    };
    let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
    let escapes = if is_git {
        backslashes % 2 == 1
    } else {
        backslashes > 0
    };
    if escapes && line[trimmed.len()..].starts_with(' ') {
        &line[..=trimmed.len()]
    } else {
        trimmed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_line_that_fits_decides() {
        let list = IgnoreList::new(["*.log", "!keep.log"], Dialect::Git);
        assert_eq!(list.verdict(&["a", "keep.log"], false), Some(false));
        assert_eq!(list.verdict(&["a", "b.log"], false), Some(true));
        assert_eq!(list.verdict(&["a"], true), None);
    }

    #[test]
    fn nothing_comes_back_from_an_ignored_folder() {
        assert!(IgnoreList::new(["out/", "!out/a"], Dialect::Git).covers("out/a"));
    }

    #[test]
    fn git_keeps_only_an_escaped_space() {
        for (line, kept) in [("a  ", "a"), ("a\\  \r", "a\\ "), ("a\\\\ ", "a\\\\")] {
            assert_eq!(
                without_trailing_spaces(line, Dialect::Git),
                kept,
                "{line:?}"
            );
        }
    }
}
