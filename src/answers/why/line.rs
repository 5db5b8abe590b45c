//! What becomes of one line of a file that is sent, and which lines hold some words.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::places;

use crate::agents::conversation::When;
use crate::plan::{Item, Plan};
use crate::scan::{File, Kind, View};
use crate::syntax::{Span, text};

/// The part of a line that is asked about.
#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub span: Span,
}

pub(crate) struct Match {
    pub path: PathBuf,
    pub line: Line,
}

/// Why a line is left out of a file that is sent.
#[derive(Clone, Copy)]
pub enum Gap {
    PastCut,
    Frontmatter,
    Comment,
    /// The file that it names stands in its place.
    Import,
    Other,
}

impl Line {
    /// `number` counts from 1.
    pub fn numbered(file: &File, number: usize) -> Option<Self> {
        let (start, line) = text::lines(&file.text, file.whole()).nth(number.checked_sub(1)?)?;
        let span = text::trimmed(&file.text, start..start + line.len());
        Some(Self { number, span })
    }

    pub fn fate<'a>(&self, item: &'a Item) -> Result<&'a When, Gap> {
        for delivery in item.deliveries() {
            if delivery.extract.spans.iter().any(|sent| self.touches(sent)) {
                return Ok(&delivery.when);
            }
        }
        let source = item.file.as_ref().map_or("", |file| &file.text);
        let before = source.get(..self.span.end).unwrap_or_default();
        let open_comment = before
            .rfind("<!--")
            .filter(|&at| !source[at..self.span.start.max(at)].contains("-->"));
        Err(
            if item
                .cut
                .as_ref()
                .is_some_and(|cut| cut.at <= self.span.start)
            {
                Gap::PastCut
            } else if item
                .imports()
                .iter()
                .any(|import| self.touches(&import.span))
            {
                Gap::Import
            } else if open_comment.is_some() {
                Gap::Comment
            } else if self.is_in_frontmatter(source) {
                Gap::Frontmatter
            } else {
                Gap::Other
            },
        )
    }

    /// A blank line goes with the text around it.
    fn touches(&self, span: &Span) -> bool {
        span.start < self.span.end.max(self.span.start + 1) && self.span.start < span.end
    }

    fn is_in_frontmatter(&self, source: &str) -> bool {
        let above = source
            .get(text::after_bom(source)..self.span.start)
            .unwrap_or_default();
        source[text::after_bom(source)..].starts_with("---") && !above.contains("\n---")
    }
}

/// The lines that hold `words`, in any letter case: in the agents' files, else in any Markdown file.
pub(crate) fn holding(view: &View, plans: &[Plan], words: &str) -> Vec<Match> {
    let words = text::trim(words).to_ascii_lowercase();
    let mut files: BTreeMap<&Path, (&Path, &Arc<File>)> = BTreeMap::new();
    for item in plans.iter().flat_map(|plan| plan.items.iter()) {
        if let Some(file) = &item.file {
            files.entry(&file.real).or_insert((&item.path, file));
        }
    }
    let found: Vec<Match> = files
        .values()
        .flat_map(|(path, file)| matches_in(path, file, &words))
        .collect();
    if found.is_empty() {
        in_pages(view, &words)
    } else {
        found
    }
}

fn in_pages(view: &View, words: &str) -> Vec<Match> {
    let (tree, mut found) = (view.tree(), Vec::new());
    for folder in &tree.folders {
        for (name, kind) in folder.listing.iter() {
            if kind == Kind::File && matches!(text::extension(name), Some("md" | "mdc")) {
                let path = tree.path(folder).join(name);
                found.extend(
                    view.read(&path)
                        .iter()
                        .flat_map(|file| matches_in(&path, file, words)),
                );
            }
        }
    }
    for path in places::pages_outside(view) {
        found.extend(
            view.read(&path)
                .iter()
                .flat_map(|file| matches_in(&path, file, words)),
        );
    }
    found.sort_by(|one, other| one.path.cmp(&other.path));
    found
}

/// How much of `text` the `words` take, if it begins with them. Any spaces will do, as nobody can see which they are.
fn length_of(words: &str, text: &str) -> Option<usize> {
    let is_space = |character: char| character.is_whitespace() && character != '\n';
    let mut rest = text;
    for (number, word) in words.split_whitespace().enumerate() {
        if number > 0 {
            rest = rest.strip_prefix(is_space)?.trim_start_matches(is_space);
        }
        rest = rest.strip_prefix(word)?;
    }
    Some(text.len() - rest.len())
}

/// Secrets are masked first, so that no guess at one is confirmed.
fn matches_in(path: &Path, file: &File, words: &str) -> Vec<Match> {
    let mut found: Vec<Match> = Vec::new();
    let source = file.masked().to_ascii_lowercase();
    let first = words.split_whitespace().next().unwrap_or(words);
    for (at, _) in source.match_indices(first) {
        let Some(length) = length_of(words, &source[at..]) else {
            continue;
        };
        let (number, span) = (file.line(at).0, at..at + length);
        if found.last().is_none_or(|last| last.line.number != number) {
            found.push(Match {
                path: path.to_owned(),
                line: Line { number, span },
            });
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::length_of;

    #[test]
    fn any_spaces_within_a_line_part_the_words() {
        assert_eq!(length_of("a b", "a\u{a0}b."), Some(4));
        assert_eq!(length_of("a b", "a\u{3000} b."), Some(6));
        assert_eq!(length_of("a b", "a\nb"), None);
        assert_eq!(length_of("a b", "ab"), None);
    }
}
