//! Byte offsets as LSP's positions. Unlike in reports, a lone CR ends a line here.

use super::messages::{Position, Range};
use crate::syntax::{Span, text};

/// Where each line of one text starts.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub(super) fn new(text: &str) -> Self {
        // An editor's text has no BOM.
        let mut starts = vec![text::after_bom(text)];
        for at in memchr::memchr2_iter(b'\r', b'\n', text.as_bytes()) {
            if !text[at..].starts_with("\r\n") {
                starts.push(at + 1);
            }
        }
        Self(starts)
    }

    pub(super) fn range(&self, text: &str, span: Span) -> Range {
        Range {
            start: self.position(text, span.start),
            end: self.position(text, span.end),
        }
    }

    fn position(&self, text: &str, offset: usize) -> Position {
        let offset = text.floor_char_boundary(offset).max(self.0[0]);
        let line = self.0.partition_point(|&start| start <= offset) - 1;
        let before = text[self.0[line]..offset].trim_end_matches('\r');
        Position {
            line,
            character: before.encode_utf16().count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The line and character of the `|` in `marked`.
    fn position(marked: &str) -> [usize; 2] {
        let text = marked.replace('|', "");
        let found = Lines::new(&text).position(&text, marked.find('|').unwrap());
        [found.line, found.character]
    }

    #[test]
    fn cr_lf_and_crlf_each_end_one_line() {
        assert_eq!(position("a\rb\nc\r\nd|"), [3, 1]);
        assert_eq!(position("a\r\r\n|"), [2, 0]);
    }

    #[test]
    fn no_position_lies_inside_a_crlf() {
        assert_eq!(position("a\r|\nb"), [0, 1]);
    }

    #[test]
    fn characters_count_in_utf16() {
        assert_eq!(position("🚀詳|"), [0, 3]);
    }

    #[test]
    fn a_bom_takes_no_room() {
        assert_eq!(position("|\u{feff}a"), [0, 0]);
        assert_eq!(position("\u{feff}a|"), [0, 1]);
    }
}
