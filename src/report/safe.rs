//! Users' text stays text: secrets are masked, invisible characters are shown, and nothing is a command to a
//! terminal, a CI runner or a Markdown renderer.

use std::fmt::Write;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use crate::syntax::secrets;

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{e0000}'..='\u{e007f}')
}

/// Appends one character. GitHub's runner obeys `##[` anywhere in a line.
pub(super) fn push(out: &mut String, character: char) {
    match character {
        '[' if out.ends_with("##") => out.push_str("\\["),
        hidden if is_invisible(hidden) => out.extend(hidden.escape_default()),
        other => out.push(other),
    }
}

fn escaped(text: &str, keeps: impl Fn(&str, char) -> bool) -> String {
    let (text, mut out) = (secrets::mask(text), String::with_capacity(text.len()));
    for (at, character) in text.char_indices() {
        if keeps(&text[at..], character) {
            out.push(character)
        } else {
            push(&mut out, character)
        }
    }
    out
}

/// Text that must stay within one line.
pub fn line(text: &str) -> String {
    escaped(text, |_, _| false)
}

/// Text whose line ends and tabs are its own.
pub fn block(text: &str) -> String {
    for_log(escaped(text, |rest, character| {
        matches!(character, '\n' | '\t') || rest.starts_with("\r\n")
    }))
}

/// The last pass over a report. GitHub's runner obeys `::` after leading blanks.
pub fn for_log(text: String) -> String {
    if !text.contains("::") {
        return text;
    }
    text.split_inclusive('\n').map(disarmed).collect()
}

fn disarmed(line: &str) -> String {
    let plain = anstream::adapter::strip_str(line).to_string();
    match plain.trim_start().strip_prefix("::") {
        Some(rest) if !rest.starts_with(':') => line.replacen("::", "\\::", 1),
        _ => line.to_owned(),
    }
}

/// One line for Markdown. Pairs of backticks stay code spans, in which nothing is live; all else is escaped.
pub fn markdown(text: &str) -> String {
    let text = line(text);
    let parts: Vec<&str> = text.split('`').collect();
    let mut out = String::new();
    for (index, part) in parts.iter().enumerate() {
        // Two spans that touch would make one run of backticks.
        let is_code = index % 2 == 1
            && index + 1 < parts.len()
            && !part.trim().is_empty()
            && !part.contains('|')
            && !out.ends_with('`');
        if is_code {
            let _ = write!(out, "`{part}`");
            continue;
        }
        for (at, character) in part.char_indices() {
            match character {
                // A forge makes links of addresses, mentions and issue numbers even when they are escaped.
                '@' | '#' => out.extend(['\\', character, '\u{2060}']),
                ':' if part[at..].starts_with("://") => out.push_str(":\u{2060}"),
                '.' if part[..at].ends_with("www") => out.push_str("\u{2060}."),
                '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '!' | '$' => {
                    out.extend(['\\', character])
                }
                other => out.push(other),
            }
        }
    }
    out
}

/// A path for Markdown.
pub fn markdown_path(path: &str) -> String {
    markdown(&format!("`{}`", path.replace('`', "\\u{60}")))
}

/// A path for a URI.
pub fn uri_path(path: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_');
    utf8_percent_encode(&secrets::mask(path), ESCAPED).to_string()
}

/// One JSON document. Its strings keep their values but for secrets; what a log could obey is written as an escape.
pub fn json(document: &impl Serialize) -> String {
    fn mask(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::String(text) => *text = secrets::mask(text).into_owned(),
            serde_json::Value::Array(items) => items.iter_mut().for_each(mask),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(mask),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(document).unwrap_or_default();
    mask(&mut value);
    let mut out = String::new();
    for character in format!("{value:#}\n").chars() {
        if (character == '[' && out.ends_with("##"))
            || (character != '\n' && is_invisible(character))
        {
            for unit in character.encode_utf16(&mut [0; 2]) {
                let _ = write!(out, "\\u{unit:04x}");
            }
        } else {
            out.push(character);
        }
    }
    out
}
