//! Places where a text names a file by its path, in a link, an import, a code span or plain words.

use std::path::{Path, PathBuf};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use rustc_hash::FxHashSet;

use crate::scan::{File, View, paths};
use crate::syntax::Span;

/// What a link's target must escape.
pub const IN_LINK: &AsciiSet = &CONTROLS.add(b' ');
/// No path is longer, so the search for its start is bounded.
const LONGEST_PATH: usize = 300;

/// Finds the paths of some files in texts.
pub struct Finder<'a> {
    view: &'a View,
    targets: FxHashSet<&'a Path>,
    names: Option<AhoCorasick>,
}

pub struct Mention<'a> {
    /// The path as it is written.
    pub span: Span,
    pub target: &'a Path,
    /// The folder from which it leads there.
    pub base: PathBuf,
}

/// The unsent files and folders that loaded rules name.
pub(super) struct Pointers(FxHashSet<PathBuf>);

impl<'a> Finder<'a> {
    pub fn new(view: &'a View, targets: impl IntoIterator<Item = &'a Path>) -> Self {
        let targets: FxHashSet<&Path> = targets.into_iter().collect();
        let mut names = Vec::new();
        for name in targets
            .iter()
            .map(|target| paths::name(target))
            .filter(|name| !name.is_empty())
        {
            names.push(name.to_owned());
            names.push(name.replace(' ', "\\ "));
            names.push(utf8_percent_encode(name, IN_LINK).to_string());
        }
        names.sort_unstable();
        names.dedup();
        let names = AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(names)
            .ok();
        Self {
            view,
            targets,
            names,
        }
    }

    /// In the order of their ends.
    pub fn mentions(&self, file: &File) -> Vec<Mention<'a>> {
        let mut found = Vec::new();
        for hit in self
            .names
            .iter()
            .flat_map(|names| names.find_overlapping_iter(&file.text))
        {
            if let Some(span) = path_around(&file.text, hit.range()) {
                found.extend(self.resolve(file, span));
            }
        }
        found
    }

    /// A model tries a path from the file's folder and from the root, and so do the agents that import.
    fn resolve(&self, file: &File, span: Span) -> Option<Mention<'a>> {
        let written = file.text[span.clone()].replace("\\ ", " ");
        let way = percent_decode_str(written.trim_start_matches('/')).decode_utf8_lossy();
        let place = self.view.place();
        let mut bases = paths::chain(&place.project, paths::parent(&file.real));
        bases.reverse();
        bases.push(&place.start);
        for base in bases {
            let path = place.locate(base, &way);
            if let Some(&target) = self.targets.get(&*path) {
                let base = base.to_owned();
                return Some(Mention { span, target, base });
            }
            if self.view.exists(&path) {
                break;
            }
        }
        None
    }
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-".contains(character)
}

/// The whole path that ends in the name at `name`. `None` if that is only a part of another name.
fn path_around(source: &str, name: Span) -> Option<Span> {
    let (before, after) = (&source[..name.start], &source[name.end..]);
    let goes_on = after
        .strip_prefix(['/', '.'])
        .unwrap_or(after)
        .starts_with(is_in_name);
    if goes_on || before.ends_with(|last| is_in_name(last) || last == '.') {
        return None;
    }
    if !before.ends_with('/') {
        return Some(name);
    }
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_PATH))..];
    let rest =
        near.trim_end_matches(|inner: char| inner.is_alphanumeric() || "_-./~%".contains(inner));
    let start = name.start - (near.len() - rest.len());
    // An address is no path.
    (!source[start..].starts_with("//")).then_some(start..name.end)
}

impl Pointers {
    pub(super) fn find<'f>(
        view: &View,
        rules: impl Iterator<Item = &'f File>,
        targets: &[PathBuf],
    ) -> Self {
        let finder = Finder::new(view, targets.iter().map(PathBuf::as_path));
        let mut found = FxHashSet::default();
        for file in rules {
            for mention in finder.mentions(file) {
                // A folder's name by itself is just a word.
                let is_path = file.text[mention.span.clone()].contains(['/', '.'])
                    || file.text[mention.span.end..].starts_with('/');
                if is_path {
                    found.insert(mention.target.to_owned());
                }
            }
        }
        Self(found)
    }

    pub(super) fn lead_to(&self, path: &Path) -> bool {
        self.0.contains(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path_in(source: &str) -> Option<&str> {
        let start = source.find("a.md").unwrap();
        Some(&source[path_around(source, start..start + 4)?])
    }

    #[test]
    fn a_path_reaches_back_over_its_folders() {
        assert_eq!(path_in("See [x](../設計/a.md#top)."), Some("../設計/a.md"));
        assert_eq!(path_in("@./a.md."), Some("./a.md"));
        assert_eq!(path_in("(mdc:docs/a.md)"), Some("docs/a.md"));
    }

    #[test]
    fn a_part_of_another_name_or_of_an_address_is_none() {
        for source in [
            "data.md",
            "a.mdc",
            "a.md.bak",
            "x.a.md",
            "https://example.com/a.md",
        ] {
            assert_eq!(path_in(source), None, "{source}");
        }
    }
}
