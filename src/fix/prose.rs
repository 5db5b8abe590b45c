//! The words of a rule that an agent gets, as a safe fix must leave them.

use crate::plan::Item;
use crate::syntax::{Span, header, text};

/// Whether the same letters and digits are sent, apart from frontmatter and the paths of imports. Spaces and
/// backticks may come and go.
pub(super) fn is_same(one: &Item, other: &Item) -> bool {
    let (ones, others) = (parts(one), parts(other));
    ones == others || letters(&ones) == letters(&others)
}

/// What is sent, without frontmatter.
fn parts(item: &Item) -> Vec<&str> {
    let Some(file) = &item.file else {
        return Vec::new();
    };
    let frontmatter = frontmatter(&file.text);
    let mut parts = Vec::new();
    for span in item.spans() {
        let before = span.start..span.end.min(frontmatter.start).max(span.start);
        let after = span.start.max(frontmatter.end).min(span.end)..span.end;
        parts.extend([before, after].map(|part| file.text[part].trim_ascii()));
    }
    parts.retain(|part| !part.is_empty());
    parts
}

fn letters(parts: &[&str]) -> String {
    let mut letters = String::new();
    for part in parts {
        push_letters(part, &mut letters);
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
            .find(|end: char| !end.is_ascii_graphic() || matches!(end, '(' | ':' | '`'))
            .unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        let is_path = word.as_bytes().contains(&b'@')
            || word
                .as_bytes()
                .windows(3)
                .any(|three| three.eq_ignore_ascii_case(b".md"));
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
        letters(&[source])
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
