//! Private keys in PEM's armour.

use super::randomness::looks_random;
use super::{Kind, Secret, is_base64_digit};
use crate::syntax::{Span, text};

const LABEL: &str = "PRIVATE KEY";
const DASHES: &str = "-----";
/// No armoured key fits in a shorter text.
const SHORTEST_TEXT: usize = 65;
const LONGEST_KEY: usize = 16 * 1024;
const SHORTEST_FULL_LINE: usize = 40;
/// Lines such as `Proc-Type: …` may stand between the `BEGIN` line and the key.
const LONGEST_PREAMBLE: usize = 256;

pub(super) fn find(text: &str) -> Vec<Secret> {
    if text.len() < SHORTEST_TEXT {
        return Vec::new();
    }
    memchr::memmem::find_iter(text.as_bytes(), LABEL)
        .filter_map(|label| key_at(text, label))
        .collect()
}

fn key_at(text: &str, label: usize) -> Option<Secret> {
    let opening = begin_line(text, label)?;
    let rest = &text[opening.end..text.floor_char_boundary(label + LONGEST_KEY)];
    let body = rest.split_once(DASHES).map_or(rest, |(body, _)| body);
    let encoded = encoded_part(body)?;
    Some(Secret {
        kind: Kind::PrivateKey,
        hidden: opening.end + encoded.start..opening.end + encoded.end,
        span: opening,
    })
}

/// The `-----BEGIN … PRIVATE KEY …-----` around `label`.
fn begin_line(text: &str, label: usize) -> Option<Span> {
    let from = text.ceil_char_boundary(label.saturating_sub(32));
    let to = text.floor_char_boundary(label + 28);
    let start = from + text[from..label].rfind("-----BEGIN ")?;
    let end = label + text[label..to].find(DASHES)? + DASHES.len();
    Some(start..end)
}

/// A real key has long lines of base64, which a sample leaves out.
fn encoded_part(body: &str) -> Option<Span> {
    let mut full_lines = body
        .split(|character| !is_base64(character))
        .filter(|run| run.len() >= SHORTEST_FULL_LINE && looks_random(run));
    let first = full_lines.next()?;
    let last = full_lines.next_back().unwrap_or(first);
    let start = text::span_of(body, first).start;
    // The last line of a key is short.
    let after = body[text::span_of(body, last).end..]
        .trim_start_matches(|character: char| character.is_whitespace() || character == '\\')
        .trim_start_matches(is_base64);
    (start < LONGEST_PREAMBLE).then_some(start..body.len() - after.len())
}

fn is_base64(character: char) -> bool {
    is_base64_digit(character) || character == '='
}
