//! A field that holds patterns: what they are, and how to spell them for another agent.

use std::borrow::Cow;

use super::line::{self, Commented};
use super::{Field, quoted};
use crate::syntax::{Span, braces, text, yaml};

/// One line of a field. The first is the key's.
struct Row<'a> {
    patterns: Vec<&'a str>,
    comment: Option<&'a str>,
}

impl Field<'_> {
    /// The patterns that the author most likely meant, in any of the usual spellings.
    pub fn patterns<'t>(&self, source: &'t str) -> Vec<&'t str> {
        let rows = self.rows(source);
        rows.into_iter().flat_map(|row| row.patterns).collect()
    }

    /// Edits that make this field a YAML list of quoted patterns under `key`.
    /// Each comment stays with its pattern, or on its own line.
    pub fn as_list(&self, source: &str, key: &str) -> Vec<(Span, String)> {
        let rows = self.rows(source);
        let is_empty = rows.iter().all(|row| row.patterns.is_empty());
        let mut new = format!("{key}:{}", if is_empty { " []" } else { "" });
        let line_end = text::line_end(source);
        for (number, row) in rows.iter().enumerate() {
            for pattern in &row.patterns {
                new += &format!("{line_end}  - {}", quoted(&unescaped(source, pattern)));
            }
            match row.comment {
                Some(comment) if number > 0 && row.patterns.is_empty() => {
                    new += &format!("{line_end}  {comment}");
                }
                Some(comment) => new += &format!(" {comment}"),
                None => {}
            }
        }
        self.replaced_by(source, new)
    }

    /// Edits that make this field `key: a,b`, or `key: "a,b"` if `quoted`.
    /// Comments go above the key, since Cursor would take one beside it for part of a pattern.
    pub fn as_one_line(&self, source: &str, key: &str, quoted: bool) -> Vec<(Span, String)> {
        let mut new = String::new();
        let mut patterns = Vec::new();
        for row in self.rows(source) {
            if let Some(comment) = row.comment {
                new += comment;
                new += text::line_end(source);
            }
            patterns.extend(
                row.patterns
                    .iter()
                    .map(|pattern| unescaped(source, pattern)),
            );
        }
        let joined = patterns.join(",");
        let value = if quoted {
            super::quoted(&joined)
        } else {
            joined
        };
        new += format!("{key}: {value}").trim_end();
        self.replaced_by(source, new)
    }

    fn replaced_by(&self, source: &str, new: String) -> Vec<(Span, String)> {
        if source[self.whole.clone()] == new {
            return Vec::new();
        }
        vec![(self.whole.clone(), new)]
    }

    fn rows<'t>(&self, source: &'t str) -> Vec<Row<'t>> {
        let mut lines = vec![line::split_comment(&source[self.inline.clone()])];
        for (_, below) in text::lines(source, self.inline.end..self.whole.end) {
            if !below.trim().is_empty() {
                lines.push(line::split_comment(below.trim()));
            }
        }
        let is_bracketed = strip_brackets(&mut lines);
        let rows = lines.iter().map(|line| Row {
            patterns: patterns_in(line.value, is_bracketed),
            comment: line.comment,
        });
        rows.collect()
    }
}

/// Takes the brackets off a `[…]` list, and says if it was one. A pattern can begin with `[` too.
fn strip_brackets(lines: &mut [Commented]) -> bool {
    let Some(first) = lines.iter().position(|line| !line.value.is_empty()) else {
        return false;
    };
    let last = lines
        .iter()
        .rposition(|line| !line.value.is_empty())
        .unwrap_or(first);
    let opening = lines[first].value;
    if !opening.starts_with('[') || (first == last && !opening.ends_with(']')) {
        return false;
    }
    lines[first].value = &opening[1..];
    let closing = lines[last].value;
    lines[last].value = closing.strip_suffix(']').unwrap_or(closing);
    true
}

fn patterns_in(value: &str, is_bracketed: bool) -> Vec<&str> {
    let value = value.strip_prefix("- ").unwrap_or(value);
    let mut patterns = Vec::new();
    for mut part in braces::split_at_commas(value) {
        if is_bracketed {
            part = without_inner_brackets(part);
        }
        let pattern = part.trim_matches(['"', '\'', '“', '”', ' ']);
        if !matches!(pattern, "" | "-" | "null" | "~") && !line::opens_block(pattern) {
            patterns.push(pattern);
        }
    }
    patterns
}

/// Takes off the brackets of a list within a list, but not those of a pattern such as `app/[id]`.
fn without_inner_brackets(part: &str) -> &str {
    let opened = part.matches('[').count();
    let closed = part.matches(']').count();
    if opened != closed || part.starts_with("[\"") || part.starts_with("['") {
        part.trim_start_matches('[').trim_end_matches(']')
    } else {
        part
    }
}

/// What YAML makes of the escapes in `pattern`, a slice of `source`, if it stands in quotes.
fn unescaped<'a>(source: &str, pattern: &'a str) -> Cow<'a, str> {
    let span = text::span_of(source, pattern);
    let beside = [
        source[..span.start].chars().next_back(),
        source[span.end..].chars().next(),
    ];
    if beside.contains(&Some('\'')) {
        return pattern.replace("''", "'").into();
    }
    if beside.contains(&Some('"')) && pattern.contains("\\\\") {
        let alone = format!("\"{pattern}\"");
        if let Ok(node) = yaml::parse(&alone, 0..alone.len(), yaml::Dialect::default())
            && let Some(meant) = node.as_str()
        {
            return meant.to_owned().into();
        }
    }
    pattern.into()
}

#[cfg(test)]
mod tests {
    use crate::syntax::header::{edited, fields};

    const SPELLINGS: &[&str] = &[
        "globs: *.ts,src/{a,b}/[id]",
        "globs: \"*.ts, src/{a,b}/[id]\"",
        "globs: [\"*.ts\", 'src/{a,b}/[id]']",
        "globs: [*.ts, src/{a,b}/[id]]",
        "globs: [\n  \"*.ts\",\n  src/{a,b}/[id]\n]",
        "globs:\n  [\"*.ts\", \"src/{a,b}/[id]\"]",
        "globs:\n- *.ts\n\n- \"src/{a,b}/[id]\"",
        "globs: |-\n  *.ts\n  src/{a,b}/[id]",
    ];
    const COMMENTED: &str =
        "globs: # one\n  # two\n  - a/** # three\n# four\n  - b\n  # - five\nx: y";

    fn as_list(source: &str) -> String {
        let whole = 0..source.len();
        let edits = fields(source, whole.clone())[0].as_list(source, "paths");
        edited(source, whole, &edits)
    }

    fn as_one_line(source: &str, quoted: bool) -> String {
        let whole = 0..source.len();
        let edits = fields(source, whole.clone())[0].as_one_line(source, "to", quoted);
        edited(source, whole, &edits)
    }

    #[test]
    fn every_spelling_gives_the_same_list() {
        for source in SPELLINGS {
            let list = "paths:\n  - \"*.ts\"\n  - \"src/{a,b}/[id]\"";
            assert_eq!(as_list(source), list, "{source}");
        }
    }

    #[test]
    fn every_spelling_gives_the_same_line() {
        for source in SPELLINGS {
            assert_eq!(
                as_one_line(source, false),
                "to: *.ts,src/{a,b}/[id]",
                "{source}"
            );
            assert_eq!(
                as_one_line(source, true),
                "to: \"*.ts,src/{a,b}/[id]\"",
                "{source}"
            );
        }
    }

    #[test]
    fn a_list_keeps_comments_in_place() {
        assert_eq!(
            as_list(COMMENTED),
            "paths: # one\n  # two\n  - \"a/**\" # three\n  # four\n  - \"b\"\n  # - five\nx: y"
        );
    }

    #[test]
    fn a_line_has_its_comments_above_it() {
        assert_eq!(
            as_one_line(COMMENTED, false),
            "# one\n# two\n# three\n# four\n# - five\nto: a/**,b\nx: y"
        );
    }

    #[test]
    fn line_ends_are_kept() {
        let source = "globs: a # b\r\nx: y\r\n";
        assert_eq!(as_list(source), "paths:\r\n  - \"a\" # b\r\nx: y\r\n");
        assert_eq!(as_one_line(source, false), "# b\r\nto: a\r\nx: y\r\n");
    }

    #[test]
    fn escapes_keep_their_meaning() {
        assert_eq!(as_list(r#"globs: "\\[id\\]""#), "paths:\n  - '\\[id\\]'");
        assert_eq!(as_list("globs: 'it''s'"), "paths:\n  - \"it's\"");
    }

    #[test]
    fn a_field_without_patterns_stays_valid() {
        assert_eq!(as_list("globs: # none"), "paths: [] # none");
        assert_eq!(as_one_line("globs: []", false), "to:");
    }

    #[test]
    fn a_field_that_is_right_needs_no_edit() {
        let source = "paths:\n  - \"a\"";
        assert!(
            fields(source, 0..source.len())[0]
                .as_list(source, "paths")
                .is_empty()
        );
    }
}
