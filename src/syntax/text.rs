//! Small text helpers that keep spans, and JavaScript's idea of white space and length.

use super::Span;

pub const BOM: char = '\u{feff}';

/// White space as JavaScript's `trim` and `\s` see it.
pub fn is_blank(character: char) -> bool {
    character == BOM || (character.is_whitespace() && character != '\u{85}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// `span` without the white space at its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let start = span.end - text[span.clone()].trim_start_matches(is_blank).len();
    start..start + text[start..span.end].trim_end_matches(is_blank).len()
}

/// The offset of the first character that is no byte-order mark.
pub fn after_bom(text: &str) -> usize {
    if text.starts_with(BOM) {
        BOM.len_utf8()
    } else {
        0
    }
}

/// The lines of `span` with their offsets, without LF or CRLF.
pub fn lines(text: &str, span: Span) -> impl Iterator<Item = (usize, &str)> {
    Lines { text, rest: span }
}

struct Lines<'a> {
    text: &'a str,
    rest: Span,
}

impl<'a> Iterator for Lines<'a> {
    type Item = (usize, &'a str);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let start = self.rest.start;
        let rest = &self.text.as_bytes()[self.rest.clone()];
        let end = start + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        self.rest.start = end + 1;
        let line = &self.text[start..end];
        Some((start, line.strip_suffix('\r').unwrap_or(line)))
    }
}

/// The line that holds `offset`, without its line end.
pub fn line_around(text: &str, offset: usize) -> Span {
    let start = memchr::memrchr(b'\n', &text.as_bytes()[..offset]).map_or(0, |at| at + 1);
    let (_, line) = lines(text, start..text.len()).next().unwrap_or_default();
    start..start + line.len()
}

/// The first line that is not blank, trimmed.
pub fn first_line(text: &str) -> Span {
    let whole = trimmed(text, 0..text.len());
    if whole.is_empty() {
        0..0
    } else {
        trimmed(text, line_around(text, whole.start))
    }
}

/// The line end that the first line has.
pub fn line_end(text: &str) -> &'static str {
    let first = text.split('\n').next().unwrap_or_default();
    if first.ends_with('\r') { "\r\n" } else { "\n" }
}

/// The byte offset at which `text` passes `limit` UTF-16 code units, if it does.
pub fn utf16_overflow(text: &str, limit: usize) -> Option<usize> {
    if text.len() <= limit {
        return None;
    }
    let mut units = 0;
    for (at, character) in text.char_indices() {
        units += character.len_utf16();
        if units > limit {
            return Some(at);
        }
    }
    None
}

/// The extension as Node's `extname` finds it: a leading dot starts none.
pub fn extension(name: &str) -> Option<&str> {
    name.rsplit_once('.')
        .filter(|(stem, _)| !stem.is_empty())
        .map(|(_, extension)| extension)
}

pub fn stem(name: &str) -> &str {
    extension(name).map_or(name, |extension| &name[..name.len() - extension.len() - 1])
}

pub fn ends_with_any_case(text: &str, suffix: &str) -> bool {
    let start = text.len().checked_sub(suffix.len());
    start.is_some_and(|start| text.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes()))
}

/// `text` less one pair of enclosing quote marks.
pub fn unquoted(text: &str) -> &str {
    ['"', '\'']
        .iter()
        .find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark))
        .unwrap_or(text)
}

/// The offset in `whole` of `part`, which is a slice of it.
pub fn span_of(whole: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// The entry of `known` that `typed` most likely misspells.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).clamp(1, 4);
    let mut near = Vec::new();
    for name in known {
        // A character has up to three bytes.
        if name.len().abs_diff(typed.len()) > allowed * 3 {
            continue;
        }
        let distance = strsim::osa_distance(&typed, &name.to_lowercase());
        if distance <= allowed || (typed.len() > 3 && name.starts_with(&typed)) {
            near.push((distance, name));
        }
    }
    near.into_iter().min().map(|(_, name)| name)
}
