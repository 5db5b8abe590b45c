//! What looks like frontmatter, in a file where the agent found none.

use super::{USUAL_KEYS, fields, line};
use crate::syntax::{Span, braces, text};

/// Keys that are too common in prose to show that a block is frontmatter, but belong in one that is.
const OTHER_KEYS: &[&str] = &[
    "allowed-tools",
    "argument-hint",
    "author",
    "license",
    "model",
    "title",
    "tools",
    "version",
];

#[derive(Clone, Debug)]
pub struct Stray {
    /// The opening fence.
    pub fence: Span,
    /// The lines of keys.
    pub inner: Span,
    /// The end of the closing fence's line, if there is one.
    pub end: Option<usize>,
    /// It follows other text and opens with a blank line, just as a horizontal rule does.
    pub may_be_rule: bool,
    /// Some line in it may be meant for the model, which would lose it if this became frontmatter.
    pub holds_prose: bool,
}

struct Opening {
    /// Without its line end.
    line: Span,
    follows_text: bool,
}

/// Looks near the top: below blank lines, comments and at most one other line, such as a title.
pub fn stray(source: &str) -> Option<Stray> {
    let opening = opening_fence(source)?;
    let mut inner = opening.line.end..opening.line.end;
    let mut end = None;
    for (start, line) in text::lines(source, opening.line.start..source.len()).skip(1) {
        if is_fence(text::trim(line)) {
            end = Some(start + line.len());
            break;
        }
        if !may_be_yaml(line) {
            break;
        }
        inner.end = start + line.len();
    }
    let found = fields(source, inner.clone());
    let opens_with_key = found.first()?.key.start == text::trimmed(source, inner.clone()).start;
    if !opens_with_key || !found.iter().any(|field| USUAL_KEYS.contains(&field.name)) {
        return None;
    }
    let lines = &source[inner.clone()];
    Some(Stray {
        fence: text::trimmed(source, opening.line),
        inner,
        end,
        may_be_rule: opening.follows_text && lines.lines().nth(1) == Some(""),
        holds_prose: holds_prose(lines),
    })
}

fn opening_fence(source: &str) -> Option<Opening> {
    let mut in_comment = false;
    let mut follows_text = false;
    for (start, raw) in text::lines(source, text::after_bom(source)..source.len()) {
        let line = text::trim(raw);
        if in_comment || line.starts_with("<!--") {
            in_comment = !line.contains("-->");
        } else if is_fence(line) {
            return Some(Opening {
                line: start..start + raw.len(),
                follows_text,
            });
        } else if !line.is_empty() {
            if follows_text || line.starts_with("```") || line.starts_with("~~~") {
                return None;
            }
            follows_text = true;
        }
    }
    None
}

fn is_fence(line: &str) -> bool {
    let dashes = line.trim_end_matches("yaml");
    line.len() >= 3 && line.starts_with('-') && dashes.bytes().all(|byte| byte == b'-')
}

fn may_be_yaml(line: &str) -> bool {
    line.is_empty() || line::key(line).is_some() || line.starts_with([' ', '\t', '-', ']', '#'])
}

/// What the lines under a key can be, if they are its value.
#[derive(Clone, Copy, PartialEq)]
enum Below {
    Nothing,
    Items,
    /// The rest of a value that began on the key's line.
    Continuation,
    Block,
}

/// YAML and Markdown share `#`, `-` and `Word:`, so whatever could be either counts as prose.
fn holds_prose(lines: &str) -> bool {
    let mut below = Below::Nothing;
    for line in lines.lines() {
        let content = line.trim();
        let is_indented = line.starts_with([' ', '\t']);
        if below == Below::Block && (is_indented || content.is_empty()) {
            continue;
        }
        if content.is_empty() {
            below = Below::Nothing;
        } else if let Some(key) = line::key(line) {
            let value = line::split_comment(line[key.len() + 1..].trim()).value;
            if !is_setting(key, value) {
                return true;
            }
            below = what_follows(value);
        } else if !belongs(content, is_indented, below) {
            return true;
        }
    }
    false
}

fn is_setting(key: &str, value: &str) -> bool {
    let is_known = USUAL_KEYS.contains(&key) || OTHER_KEYS.contains(&key);
    is_known || (key.starts_with(|first: char| first.is_ascii_lowercase()) && is_data(value))
}

fn what_follows(value: &str) -> Below {
    if line::opens_block(value) {
        Below::Block
    } else if value.is_empty() || (value.starts_with('[') && !value.ends_with(']')) {
        Below::Items
    } else {
        Below::Continuation
    }
}

/// Whether a line without a key is plainly part of the value above it.
fn belongs(content: &str, is_indented: bool, below: Below) -> bool {
    if content.starts_with('#') {
        // At the margin it may be a heading.
        return is_indented && below != Below::Nothing;
    }
    match below {
        Below::Nothing | Below::Block => false,
        Below::Continuation => is_indented && content.starts_with(char::is_lowercase),
        Below::Items => {
            let item = content.strip_prefix("- ").unwrap_or(content);
            is_data(line::split_comment(item.trim()).value)
        }
    }
}

/// Whether `value` is made of patterns and single words. Japanese prose has no spaces either.
fn is_data(value: &str) -> bool {
    braces::split_at_commas(value.trim_matches(['[', ']'])).all(|part| {
        let is_path = part.contains('/') || part.trim_matches(['"', '\'']).starts_with("*.");
        let is_quoted = text::unquoted(part) != part;
        if part.contains(char::is_whitespace) {
            is_quoted && is_path
        } else {
            part.is_ascii() || is_path
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn below_title(inner: &str) -> Stray {
        stray(&format!("# Title\n---\n{inner}\n---\nRule.\n")).expect(inner)
    }

    #[test]
    fn rule_text_between_the_fences_is_prose() {
        for inner in [
            "description: API\n\n# Musts",
            "description: API\n- Never commit secrets",
            "description: API\n  - Never commit secrets",
            "description: API\n  Never commit secrets.",
            "description: API\nImportant: test",
            "description: API\nnote: never push to main",
            "paths:\n  - src/**\n  - Always test",
            "paths:\n  - src/**\n\n- Test",
            "paths:\n- 秘密をコミットしない",
            "description: |\n  API\n- Test",
        ] {
            assert!(below_title(inner).holds_prose, "{inner}");
        }
    }

    #[test]
    fn settings_are_no_prose() {
        for inner in [
            "description: Rules for the API\nalwaysApply: true",
            "description: Rules for\n  the API",
            "description: >\n  Rules.\n\n  - More",
            "paths: # why\n  # - old/**\n  - src/** # why\n  - \"my docs/**\"\n  - 設計/**",
            "paths: [\n  \"a\", \"b\"\n]\n\npriority: 1",
        ] {
            assert!(!below_title(inner).holds_prose, "{inner}");
        }
    }

    #[test]
    fn only_a_usual_key_near_the_top_makes_frontmatter() {
        for source in [
            "---\nNote: a\n---\n",
            "One\nTwo\n---\npaths: a\n---\n",
            "```\n---\npaths: a\n",
        ] {
            assert!(stray(source).is_none(), "{source}");
        }
    }
}
