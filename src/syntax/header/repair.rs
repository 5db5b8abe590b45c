//! Edits that make broken frontmatter valid, and keep its comments.

use super::{USUAL_KEYS, edited, line, quoted};
use crate::syntax::yaml::{self, Dialect};
use crate::syntax::{Span, braces, text};

/// What people indent with, and YAML does not.
const ODD_INDENTS: [char; 2] = ['\t', '\u{3000}'];

/// Each full-width colon after a usual key, which a Japanese input method types, and its replacement.
pub fn wide_colons(source: &str, header: Span) -> Vec<(Span, String)> {
    let mut edits = Vec::new();
    for (start, line) in text::lines(source, header) {
        if let Some((key, value)) = line.split_once('：')
            && USUAL_KEYS.contains(&key)
        {
            let value = value.trim_start();
            let colon = start + key.len()..start + line.len() - value.len();
            let new = if value.is_empty() { ":" } else { ": " };
            edits.push((colon, new.to_owned()));
        }
    }
    edits
}

/// Edits that make broken frontmatter valid: values get quotes, and tabs that indent become spaces.
/// Empty if they would not be enough.
pub fn repairs(source: &str, header: Span) -> Vec<(Span, String)> {
    let mut edits = Vec::new();
    // The indentation of the line that opened a block of text, while that block lasts.
    let mut block_indent = None;
    for (start, line) in text::lines(source, header.clone()) {
        let content = line.trim_start_matches([' ', '\t', '\u{3000}']);
        let margin = &line[..line.len() - content.len()];
        if content.is_empty() || block_indent.is_some_and(|indent| margin.len() > indent) {
            continue;
        }
        if margin.contains(ODD_INDENTS) {
            edits.push((
                start..start + margin.len(),
                margin.replace(ODD_INDENTS, "  "),
            ));
        }
        block_indent = None;
        let Some(entry) = Entry::of(content) else {
            continue;
        };
        if line::opens_block(entry.value) {
            block_indent = Some(margin.len());
        } else if entry.needs_quotes() {
            edits.push((text::span_of(source, entry.value), entry.requoted()));
        }
    }
    let mended = edited(source, header, &edits);
    match yaml::parse(&mended, 0..mended.len(), Dialect::default()) {
        Ok(_) => edits,
        Err(_) => Vec::new(),
    }
}

/// A line that is `key: value` or `- value`.
struct Entry<'a> {
    key: Option<&'a str>,
    /// Without its comment.
    value: &'a str,
}

impl<'a> Entry<'a> {
    fn of(content: &'a str) -> Option<Self> {
        let key =
            line::key(content).filter(|key| content[key.len() + 1..].starts_with([' ', '\t']));
        let written = match key {
            Some(key) => content[key.len() + 1..].trim(),
            None => content.strip_prefix("- ")?.trim(),
        };
        let split = line::split_comment(written);
        let mut entry = Self {
            key,
            value: split.value,
        };
        // In a sentence that gets quotes anyway, `#12` is more likely part of it than a comment.
        let is_tight = split
            .comment
            .is_some_and(|comment| comment[1..].starts_with(|first: char| first.is_ascii_digit()));
        if is_tight && !entry.holds_patterns() && entry.needs_quotes() {
            entry.value = written;
        }
        Some(entry)
    }

    fn holds_patterns(&self) -> bool {
        matches!(
            self.key,
            None | Some("paths" | "globs" | "applyTo" | "tags")
        )
    }

    fn needs_quotes(&self) -> bool {
        if matches!(self.value, "" | "[" | "{") {
            return false;
        }
        if self.value.starts_with('!') && !self.value.starts_with("!!") {
            return true;
        }
        let opening = if self.key.is_some() { "k:" } else { "-" };
        let alone = format!("{opening} {}\n", self.value);
        let dialect = Dialect {
            strict_tags: true,
            ..Dialect::default()
        };
        yaml::parse(&alone, 0..alone.len(), dialect).is_err()
    }

    fn requoted(&self) -> String {
        if !self.holds_patterns() {
            return quoted(self.value);
        }
        let is_list = self.key.is_some() && self.value.starts_with(['[', '"', '\'']);
        if !is_list {
            return quoted_pattern(self.value);
        }
        let inside = match self.value.strip_prefix('[') {
            Some(rest) => rest.strip_suffix(']').unwrap_or(rest),
            None => self.value,
        };
        let items: Vec<String> = braces::split_at_commas(inside)
            .map(quoted_pattern)
            .collect();
        format!("[{}]", items.join(", "))
    }
}

fn quoted_pattern(pattern: &str) -> String {
    quoted(pattern.trim_matches(['"', '\'']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repaired(source: &str) -> String {
        edited(source, 0..source.len(), &repairs(source, 0..source.len()))
    }

    #[test]
    fn values_get_quotes() {
        for (broken, mended) in [
            ("description: API: rules", "description: \"API: rules\""),
            ("paths: *.ts", "paths: \"*.ts\""),
            ("paths: [*.ts, 'b']", "paths: [\"*.ts\", \"b\"]"),
            ("paths:\n\t- !a", "paths:\n  - \"!a\""),
        ] {
            assert_eq!(repaired(broken), mended);
        }
    }

    #[test]
    fn comments_stay_comments() {
        for (broken, mended) in [
            ("name: a: b # c", "name: \"a: b\" # c"),
            ("paths: [*.ts] # c", "paths: [\"*.ts\"] # c"),
            (
                "paths: # c\n  # d\n  - *.ts #e",
                "paths: # c\n  # d\n  - \"*.ts\" #e",
            ),
            ("a: *b\npaths: [ # c\n  d]", "a: \"*b\"\npaths: [ # c\n  d]"),
        ] {
            assert_eq!(repaired(broken), mended);
        }
    }

    #[test]
    fn a_number_sign_in_a_sentence_stays_in_it() {
        assert_eq!(repaired("name: Fix: see #12"), "name: \"Fix: see #12\"");
    }

    #[test]
    fn a_block_of_text_is_left_alone() {
        let mended = repaired("a: | # c\n  b: c: d\ne: *f");
        assert_eq!(mended, "a: | # c\n  b: c: d\ne: \"*f\"");
    }

    #[test]
    fn half_a_repair_is_none() {
        assert!(repairs("a: *b\na: c", 0..10).is_empty());
    }
}
