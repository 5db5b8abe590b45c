//! Columns that line up under Japanese text and colour.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::wrap::{self, width};

/// A last column with less room than this goes under its row.
const NARROWEST_PROSE: usize = 28;

pub(super) fn widest(rows: &[Vec<String>], column: usize) -> usize {
    let cells = rows.iter().filter_map(|row| row.get(column));
    cells.map(|cell| width(cell)).max().unwrap_or(0)
}

/// `aligns` has `<` or `>` for each column. Cells are safe text already. The last column wraps.
pub(super) fn render(indent: &str, aligns: &str, rows: &[Vec<String>]) -> String {
    let widths: Vec<usize> = (0..aligns.len())
        .map(|column| widest(rows, column))
        .collect();
    let mut out = String::new();
    for row in rows {
        let mut line = indent.to_owned();
        let mut last_start = 0;
        for ((cell, align), &room) in row.iter().zip(aligns.chars()).zip(&widths) {
            let padding = " ".repeat(room - width(cell));
            last_start = line.len();
            match align {
                _ if room == 0 => {}
                '>' => line.extend([&padding, cell, "  "]),
                _ => line.extend([cell, &padding, "  "]),
            }
        }
        out += &fitted(indent, line.trim_end(), last_start);
    }
    out
}

/// A row whose last cell starts at the byte `last_start`.
fn fitted(indent: &str, line: &str, last_start: usize) -> String {
    match (wrap::columns(), line.split_at_checked(last_start)) {
        (Some(columns), Some((lead, last))) if width(line) > columns => {
            let wrapped = wrap::hanging(lead, last);
            let fits = wrapped.lines().all(|line| width(line) <= columns);
            if lead == indent || (fits && width(lead) + NARROWEST_PROSE <= columns) {
                return wrapped;
            }
            let under = wrap::hanging(&format!("{indent}    "), last);
            format!("{}\n{under}", lead.trim_end())
        }
        _ => format!("{line}\n"),
    }
}

/// The end of a path, which tells more than its start, within `room` columns.
pub(super) fn clip_start(path: &str, room: usize) -> String {
    if path.width() <= room {
        return path.to_owned();
    }
    format!("…{}", last_columns(path, room.saturating_sub(1)))
}

/// As much of the end of `text` as fits in `room` columns.
pub(super) fn last_columns(text: &str, room: usize) -> &str {
    let mut columns = 0;
    for (at, character) in text.char_indices().rev() {
        columns += character.width().unwrap_or(1).max(1);
        if columns > room {
            return &text[at + character.len_utf8()..];
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_character_takes_two_columns() {
        assert_eq!(clip_start("docs/設計.md", 7), "…計.md");
    }
}
