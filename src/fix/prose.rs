//! The words of a rule that an agent gets, as a safe fix must leave them.

use crate::plan::Item;
use crate::syntax::{Span, header, text};

/// The letters and digits that are sent, without frontmatter and without the paths of imports. Spaces and backticks
/// may come and go.
pub(super) fn letters(item: &Item) -> String {
    let Some(file) = &item.file else {
        return String::new();
    };
    let frontmatter = frontmatter(&file.text);
    let mut letters = String::new();
    for span in item.spans() {
        let before = span.start..span.end.min(frontmatter.start).max(span.start);
        let after = span.start.max(frontmatter.end).min(span.end)..span.end;
        for part in [before, after] {
            push_letters(&file.text[part], &mut letters);
        }
    }
    letters
}

/// Wherever it stands, and whether or not the agent takes it for frontmatter.
fn frontmatter(source: &str) -> Span {
    let top = text::after_bom(source);
    if let Some(rest) = source[top..].strip_prefix("---")
        && let Some(length) = rest.find("\n---")
        && !header::fields(source, top + 3..top + 3 + length).is_empty()
    {
        return top..top + 3 + length;
    }
    let stray = header::stray(source).filter(|stray| !stray.holds_prose);
    stray
        .and_then(|stray| Some(stray.fence.start..stray.end?))
        .unwrap_or(0..0)
}

fn push_letters(source: &str, letters: &mut String) {
    let mut rest = source;
    while !rest.is_empty() {
        let length = rest
            .find(|end: char| !end.is_ascii_graphic() || "(:`".contains(end))
            .unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        let is_path = word.contains('@') || word.to_ascii_lowercase().contains(".md");
        if !is_path {
            letters.extend(word.chars().filter(char::is_ascii_alphanumeric));
        }
        let mut others = after.chars();
        letters.extend(others.next().filter(|other| other.is_alphanumeric()));
        rest = others.as_str();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters_of(source: &str) -> String {
        let mut letters = String::new();
        push_letters(source, &mut letters);
        letters
    }

    #[test]
    fn mending_an_import_changes_none() {
        assert_eq!(
            letters_of("詳細は@docs/A.mdを参照"),
            letters_of("詳細は @../docs/a.md を参照")
        );
        assert_eq!(letters_of("See(@a.md)"), letters_of("See( @a.md )"));
    }

    #[test]
    fn a_word_that_goes_is_missed() {
        assert_ne!(letters_of("Never push"), letters_of("push"));
    }
}
