//! Frontmatter as its author meant it, read line by line so that it works on broken YAML too.
//! Where a header really begins and ends is each agent's own business.

use super::yaml::{self, Dialect, Value};
use super::{Span, braces, text};

/// An unindented `key: value` line and the lines under it.
pub struct Field<'a> {
    pub name: &'a str,
    pub key: Span,
    /// The rest of the key's line, trimmed.
    pub inline: Span,
    /// From the key to the end of the last line that belongs to it.
    pub whole: Span,
}

impl Field<'_> {
    /// The patterns that the author most likely meant, in any of the usual spellings.
    pub fn patterns<'t>(&self, source: &'t str) -> Vec<&'t str> {
        let inline = without_comment(&source[self.inline.clone()]);
        let below = text::lines(source, self.inline.end..self.whole.end)
            .map(|(_, line)| without_comment(line.trim()));
        let is_list =
            inline.starts_with('[') && (inline.ends_with(']') || self.whole.end > self.inline.end);
        let rows = std::iter::once(inline)
            .chain(below)
            .map(|row| row.strip_prefix("- ").unwrap_or(row).trim());
        let rows = rows.map(|row| {
            if is_list {
                row.trim_start_matches('[').trim_end_matches(']')
            } else {
                row
            }
        });
        let parts = rows
            .flat_map(braces::split_at_commas)
            .map(|part| part.trim_matches(['"', '\'', '“', '”', ' ']));
        parts
            .filter(|part| !matches!(*part, "" | "-" | "|" | ">" | ">-" | "null" | "~"))
            .collect()
    }
}

fn without_comment(value: &str) -> &str {
    if value.starts_with('#') {
        ""
    } else {
        value
            .split_once(" #")
            .map_or(value, |(before, _)| before.trim_end())
    }
}

fn key_of(line: &str) -> Option<&str> {
    let (key, _) = line.split_once(':')?;
    let is_word = key
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    (is_word && key.starts_with(|first: char| first.is_ascii_alphabetic())).then_some(key)
}

pub fn fields(source: &str, header: Span) -> Vec<Field<'_>> {
    let mut fields: Vec<Field> = Vec::new();
    for (start, line) in text::lines(source, header) {
        let end = start + line.trim_end().len();
        if let Some(name) = key_of(line) {
            let key = start..start + name.len();
            fields.push(Field {
                name,
                inline: text::trimmed(source, key.end + 1..end),
                key,
                whole: start..end,
            });
        } else if let Some(field) = fields.last_mut()
            && line.starts_with([' ', '\t', '-', ']', '"', '\'', '\u{3000}'])
            && end > start
        {
            field.whole.end = end;
        }
    }
    fields
}

/// Something that looks like a header, in a file where the agent found none.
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
}

/// Only keys that tools really read tell a header from a line of prose between two horizontal rules.
const USUAL_KEYS: &[&str] = &[
    "paths",
    "path",
    "globs",
    "applyTo",
    "alwaysApply",
    "description",
    "name",
    "enabled",
    "disabled",
    "excludeAgent",
    "trigger",
    "inclusion",
    "tags",
];

/// Looks near the top: below blank lines, comments and at most one other line, such as a title.
pub fn stray(source: &str) -> Option<Stray> {
    let is_fence = |line: &str| {
        line.len() >= 3
            && line
                .trim_end_matches("yaml")
                .bytes()
                .all(|byte| byte == b'-')
            && line.starts_with('-')
    };
    let mut lines = text::lines(source, text::after_bom(source)..source.len());
    let (mut in_comment, mut others) = (false, 0);
    let (fence, first) = loop {
        let (start, raw) = lines.next()?;
        let line = text::trim(raw);
        if in_comment || line.starts_with("<!--") {
            in_comment = !line.contains("-->");
        } else if is_fence(line) {
            break (
                text::trimmed(source, start..start + raw.len()),
                start + raw.len(),
            );
        } else if line.starts_with("```")
            || line.starts_with("~~~")
            || (!line.is_empty() && others == 1)
        {
            return None;
        } else if !line.is_empty() {
            others += 1;
        }
    };
    let (mut inner, mut end) = (first..first, None);
    for (start, line) in lines {
        if is_fence(text::trim(line)) {
            end = Some(start + line.len());
            break;
        }
        if key_of(line).is_none()
            && !line.is_empty()
            && !line.starts_with([' ', '\t', '-', ']', '#'])
        {
            break;
        }
        inner.end = start + line.len();
    }
    let may_be_rule = others > 0 && source[inner.clone()].lines().nth(1) == Some("");
    let found = fields(source, inner.clone());
    let opens_with_key = found.first()?.key.start == text::trimmed(source, inner.clone()).start;
    (opens_with_key && found.iter().any(|field| USUAL_KEYS.contains(&field.name))).then_some(
        Stray {
            fence,
            inner,
            end,
            may_be_rule,
        },
    )
}

/// Each full-width colon after a usual key, which a Japanese input method types, and its replacement.
pub fn wide_colons(source: &str, header: Span) -> Vec<(Span, String)> {
    let colon = |(start, line): (usize, &str)| {
        let (key, value) = line
            .split_once('：')
            .filter(|(key, _)| USUAL_KEYS.contains(key))?;
        let value = value.trim_start();
        Some((
            start + key.len()..start + line.len() - value.len(),
            if value.is_empty() { ":" } else { ": " }.to_owned(),
        ))
    };
    text::lines(source, header).filter_map(colon).collect()
}

/// `value` as a YAML string.
pub fn quoted(value: &str) -> String {
    if value.contains(['"', '\\']) {
        format!("'{}'", value.replace('\'', "''"))
    } else {
        format!("\"{value}\"")
    }
}

/// Edits that make a broken header valid: values get quotes, and tabs that indent become spaces.
/// Empty if they would not be enough.
pub fn repairs(source: &str, header: Span) -> Vec<(Span, String)> {
    let mut edits = Vec::new();
    let mut block_indent = None;
    for (start, line) in text::lines(source, header.clone()) {
        let content = line.trim_start_matches([' ', '\t', '\u{3000}']);
        let margin = &line[..line.len() - content.len()];
        if content.is_empty() || block_indent.is_some_and(|indent| margin.len() > indent) {
            continue;
        }
        if margin.contains(['\t', '\u{3000}']) {
            edits.push((
                start..start + margin.len(),
                margin.replace(['\t', '\u{3000}'], "  "),
            ));
        }
        let key = key_of(content).filter(|key| content[key.len() + 1..].starts_with([' ', '\t']));
        let value = key
            .map(|key| &content[key.len() + 1..])
            .or_else(|| content.strip_prefix("- "));
        let value = value.map_or("", str::trim);
        block_indent =
            matches!(value, "|" | "|-" | "|+" | ">" | ">-" | ">+").then_some(margin.len());
        edits.extend(requoted(value, key).map(|(old, new)| (text::span_of(source, old), new)));
    }
    let mut mended = source[header.clone()].to_owned();
    for (span, new) in edits.iter().rev() {
        mended.replace_range(span.start - header.start..span.end - header.start, new);
    }
    if yaml::parse(&mended, 0..mended.len(), Dialect::default()).is_ok() {
        edits
    } else {
        Vec::new()
    }
}

/// The part of a one-line value that YAML cannot read, and its quoted form. `key` is absent for a list item.
fn requoted<'a>(value: &'a str, key: Option<&str>) -> Option<(&'a str, String)> {
    let trial = format!("{} {value}\n", if key.is_some() { "k:" } else { "-" });
    let parsed = yaml::parse(
        &trial,
        0..trial.len(),
        Dialect {
            strict_tags: true,
            ..Dialect::default()
        },
    );
    let is_tagged = value.starts_with('!') && !value.starts_with("!!");
    if value.is_empty()
        || matches!(value, "[" | "{")
        || (parsed.is_ok_and(|node| !matches!(node.value, Value::Null)) && !is_tagged)
    {
        return None;
    }
    let holds_patterns =
        key.is_none_or(|key| matches!(key, "paths" | "globs" | "applyTo" | "tags"));
    if !holds_patterns {
        return Some((value, quoted(value)));
    }
    let value = without_comment(value);
    let bracketed = value
        .strip_prefix('[')
        .filter(|_| key.is_some())
        .map(|rest| rest.strip_suffix(']').unwrap_or(rest));
    let item = |item: &str| quoted(item.trim_matches(['"', '\'']));
    if bracketed.is_some() || (key.is_some() && value.starts_with(['"', '\''])) {
        let items: Vec<String> = braces::split_at_commas(bracketed.unwrap_or(value))
            .map(item)
            .collect();
        return Some((value, format!("[{}]", items.join(", "))));
    }
    Some((value, item(value)))
}
