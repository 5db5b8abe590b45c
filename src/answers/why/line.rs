//! What becomes of one line of a file that is sent, and which lines hold some words.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::places;

use crate::agents::conversation::When;
use crate::plan::{Item, Plan};
use crate::scan::{File, Kind, View};
use crate::syntax::{Span, header, text};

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

    /// The earliest time at which any of it is sent.
    pub fn fate<'a>(&self, item: &'a Item) -> Result<&'a When, Gap> {
        let mut deliveries = Vec::from_iter(item.deliveries());
        deliveries.retain(|delivery| delivery.extract.spans.iter().any(|sent| self.touches(sent)));
        let at_launch = deliveries
            .iter()
            .find(|delivery| matches!(delivery.when, When::Launch));
        match at_launch.or(deliveries.first()) {
            Some(delivery) => Ok(&delivery.when),
            // The model can ask for a rule by its description only if it has that.
            None if matches!(item.when(), Some(When::Described)) && self.is_description(item) => {
                Ok(&When::Launch)
            }
            None => Err(self.gap(item)),
        }
    }

    /// Why a part of a line that is sent is not.
    pub fn partial_gap(&self, item: &Item) -> Option<Gap> {
        let source = &item.file.as_ref()?.text;
        let mut sent: Vec<&Span> = item
            .deliveries()
            .iter()
            .flat_map(|delivery| &delivery.extract.spans)
            .collect();
        sent.sort_by_key(|span| span.start);
        let end = self.span.end..self.span.end;
        let mut from = self.span.start;
        for next in sent
            .into_iter()
            .filter(|span| self.touches(span))
            .chain([&end])
        {
            let span = text::trimmed(source, from..next.start.max(from));
            if !span.is_empty()
                && let gap @ (Gap::Comment | Gap::PastCut) = (Self { span, ..*self }).gap(item)
            {
                return Some(gap);
            }
            from = from.max(next.end).min(self.span.end);
        }
        None
    }

    fn is_description(&self, item: &Item) -> bool {
        let source = item.file.as_ref().map_or("", |file| &file.text);
        let fields = header::fields(source, 0..text::line_around(source, self.span.start).end);
        let field = fields.last().filter(|field| self.touches(&field.whole));
        self.is_in_frontmatter(source) && field.is_some_and(|field| field.name == "description")
    }

    fn gap(&self, item: &Item) -> Gap {
        let source = item.file.as_ref().map_or("", |file| &file.text);
        let before = source.get(..self.span.end).unwrap_or_default();
        let open_comment = before
            .rfind("<!--")
            .filter(|&at| !source[at..self.span.start.max(at)].contains("-->"));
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
        }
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

/// The lines that hold `words`, in any ASCII letter case: in the agents' files, else in any Markdown file.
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

/// How much of `text` the `words` take, if it begins with them. Any spaces or line ends between them will do.
fn length_of(words: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for (number, word) in words.split_whitespace().enumerate() {
        if number > 0 {
            rest = rest.strip_prefix(char::is_whitespace)?.trim_start();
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
    fn any_spaces_part_the_words() {
        assert_eq!(length_of("a b", "a\u{a0}b."), Some(4));
        assert_eq!(length_of("a b", "a\u{3000} b."), Some(6));
        assert_eq!(length_of("a b", "a\r\n  b"), Some(6));
        assert_eq!(length_of("a b", "ab"), None);
    }
}
