//! A reading is a text as a person would make it out: without the escapes, colour codes and NULs
//! that break up a key for a search and leave it legible.

use crate::syntax::Span;

#[derive(Default)]
pub(super) struct Reading {
    text: String,
    pieces: Vec<Piece>,
}

/// Where a stretch of the original that was kept begins.
struct Piece {
    in_reading: usize,
    in_original: usize,
}

#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

impl Reading {
    /// The readings that differ from `text`. Most texts have none.
    pub(super) fn all(text: &str) -> Vec<Self> {
        let mut readings = Vec::from_iter(Self::without_noise(text));
        if !readings.is_empty() && text.contains('\0') {
            readings.push(Self::of_utf16(text, ByteOrder::Little));
            readings.push(Self::of_utf16(text, ByteOrder::Big));
        }
        readings
    }

    /// `None` if `text` has no noise.
    pub(super) fn without_noise(text: &str) -> Option<Self> {
        let mut reading = Self::default();
        let mut kept_from = 0;
        for start in suspects(text.as_bytes()) {
            let length = noise_length(&text.as_bytes()[start..]);
            if length > 0 {
                reading.keep(text, kept_from..start);
                kept_from = start + length;
            }
        }
        if kept_from == 0 {
            return None;
        }
        reading.keep(text, kept_from..text.len());
        Some(reading)
    }

    /// The ASCII characters of UTF-16 that was decoded as UTF-8, where each has a NUL beside it.
    /// The halves of other characters can look like letters too, and would run into a key.
    fn of_utf16(text: &str, order: ByteOrder) -> Self {
        let mut reading = Self::default();
        let mut previous = 0;
        for nul in memchr::memchr_iter(0, text.as_bytes()) {
            let at = match order {
                ByteOrder::Little => nul.saturating_sub(1),
                ByteOrder::Big => nul + 1,
            };
            if !matches!(text.as_bytes().get(at), Some(1..=127)) {
                continue;
            }
            if at > previous + 2 {
                reading.text.push(' ');
            }
            reading.keep(text, at..at + 1);
            previous = at;
        }
        reading
    }

    fn keep(&mut self, original: &str, span: Span) {
        if span.is_empty() {
            return;
        }
        self.pieces.push(Piece {
            in_reading: self.text.len(),
            in_original: span.start,
        });
        self.text.push_str(&original[span]);
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Where `span`, which is not empty, lies in the original.
    pub(super) fn original(&self, span: &Span) -> Span {
        self.original_offset(span.start)..self.original_offset(span.end - 1) + 1
    }

    fn original_offset(&self, offset: usize) -> usize {
        let after = self
            .pieces
            .partition_point(|piece| piece.in_reading <= offset);
        let piece = &self.pieces[after.saturating_sub(1)];
        piece.in_original + offset.saturating_sub(piece.in_reading)
    }
}

const ESCAPE: u8 = 0x1b;
/// The first byte of each character of no width.
const PUNCTUATION_LEAD: u8 = 0xe2;

/// The places at which noise may begin, in order.
fn suspects(bytes: &[u8]) -> Vec<usize> {
    let mut places: Vec<usize> = memchr::memchr3_iter(0, b'\\', ESCAPE, bytes).collect();
    places.extend(memchr::memchr_iter(PUNCTUATION_LEAD, bytes));
    places.sort();
    places
}

/// The length of the noise that `bytes` begin with, or 0.
fn noise_length(bytes: &[u8]) -> usize {
    match bytes {
        [0, ..] => 1,
        // Markdown's escape, which is doubled inside a JSON string.
        [b'\\', b'_' | b'-' | b'.' | b'+' | b'/', ..] | [b'\\', b'\\', b'_' | b'-', ..] => 1,
        // U+200B to U+200D, and U+2060.
        [PUNCTUATION_LEAD, 0x80, 0x8b..=0x8d, ..] | [PUNCTUATION_LEAD, 0x81, 0xa0, ..] => 3,
        [ESCAPE, b'[', rest @ ..] => {
            let parameters = rest.iter().take_while(|byte| is_parameter(**byte)).count();
            match rest.get(parameters) {
                Some(b'm' | b'K') => parameters + 3,
                _ => 0,
            }
        }
        _ => 0,
    }
}

/// Whether `byte` can stand between the `[` and the `m` of a colour code.
pub(super) fn is_parameter(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b';'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_is_left_out() {
        for text in [
            "a\\_b",
            "a\\\\_b",
            "a\0_b",
            "a\u{200b}_b",
            "\u{1b}[1;31ma\u{1b}[m\u{1b}[K_b",
        ] {
            assert_eq!(
                Reading::without_noise(text).unwrap().text(),
                "a_b",
                "{text:?}"
            );
        }
    }

    #[test]
    fn plain_text_has_no_other_reading() {
        assert!(Reading::all("C:\\dir — \\n \u{1b}[").is_empty());
    }

    #[test]
    fn a_span_maps_back_over_the_noise_within_it() {
        let reading = Reading::without_noise("\0a\\_b\0c").unwrap();
        assert_eq!(reading.original(&(0..3)), 1..5);
    }
}
