//! Rules of indentation that the agents' libraries enforce and granit-parser does not.
//! Spans here are offsets into the document.

use super::Dialect;
use crate::syntax::{Span, text};

/// The indentation before `start`, if it holds a tab.
pub(super) fn tabbed_indent(source: &str, start: usize) -> Option<Span> {
    let before = source[..start].trim_end_matches([' ', '\t']);
    let indent = before.len()..start;
    let begins_line = before.is_empty() || before.ends_with('\n');
    (begins_line && source[indent.clone()].contains('\t')).then_some(indent)
}

/// A value that is closed by a mark, and so may run over several lines.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Enclosure {
    Quotes,
    Brackets,
}

/// The first line of `value` that does not go on to the right of its key, which is in column `indent`.
/// Only a closing bracket may line up with the key.
pub(super) fn unindented_line(
    source: &str,
    value: Span,
    enclosure: Enclosure,
    indent: usize,
    dialect: Dialect,
) -> Option<Span> {
    if dialect.any_margin {
        return None;
    }
    for (start, line) in text::lines(source, value.clone()).skip(1) {
        let content = line.trim_start_matches([' ', '\t']);
        let column = line.len() - line.trim_start_matches(' ').len();
        if column > indent || content.is_empty() {
            continue;
        }
        if enclosure == Enclosure::Brackets {
            let closes = column == indent && start + column + 1 == value.end;
            let is_refused =
                dialect.no_comma_before_margin && source[..start].trim_end().ends_with(',');
            if content.starts_with('#') || (closes && !is_refused) {
                continue;
            }
        }
        return Some(start..start + line.len());
    }
    None
}
