//! Columns that line up under Japanese text and colour, and fit the terminal.

use std::cmp::Reverse;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::wrap::{self, width};

const GAP: usize = 2;
/// What the last column gets at least, if it needs that much.
const NARROWEST_PROSE: usize = 30;
/// No column is squeezed below this.
const NARROWEST_COLUMN: usize = 8;

pub(super) fn widest(rows: &[Vec<String>], column: usize) -> usize {
    let cells = rows.iter().filter_map(|row| row.get(column));
    cells.map(|cell| width(cell)).max().unwrap_or(0)
}

/// `aligns` has `<` or `>` for each column. Cells are safe text already. The last column wraps.
pub(super) fn render(indent: &str, aligns: &str, rows: &[Vec<String>]) -> String {
    each_row(wrap::columns(), indent, aligns, rows).concat()
}

/// The lines of each row, in so many columns.
pub(super) fn each_row(
    columns: Option<usize>,
    indent: &str,
    aligns: &str,
    rows: &[Vec<String>],
) -> Vec<String> {
    let mut widths: Vec<usize> = (0..aligns.len())
        .map(|column| widest(rows, column))
        .collect();
    if let Some(columns) = columns {
        squeeze(&mut widths, columns.saturating_sub(indent.len()));
    }
    let layout = Layout {
        columns,
        indent,
        aligns,
        widths,
    };
    rows.iter().map(|row| layout.row(row)).collect()
}

/// Makes room for the last column at the cost of the widest other, which is mostly that of the paths.
fn squeeze(widths: &mut [usize], room: usize) {
    let Some((last, others)) = widths.split_last_mut() else {
        return;
    };
    let needed = taken(others) + NARROWEST_PROSE.min(*last);
    if let Some(widest) = others.iter_mut().min_by_key(|width| Reverse(**width)) {
        let squeezed = widest.saturating_sub(needed.saturating_sub(room));
        *widest = squeezed.max(NARROWEST_COLUMN.min(*widest));
    }
}

/// With the gap after each. An empty column has none.
fn taken(widths: &[usize]) -> usize {
    let present = widths.iter().filter(|&&width| width > 0);
    present.map(|width| width + GAP).sum()
}

struct Layout<'a> {
    columns: Option<usize>,
    indent: &'a str,
    aligns: &'a str,
    widths: Vec<usize>,
}

impl Layout<'_> {
    /// After a cell that is wider than its column, the row goes on in the next line.
    fn row(&self, cells: &[String]) -> String {
        let mut out = String::new();
        let mut line = self.indent.to_owned();
        for (column, (cell, align)) in cells.iter().zip(self.aligns.chars()).enumerate() {
            let room = self.widths[column];
            let padding = " ".repeat(room.saturating_sub(width(cell)));
            match align {
                _ if room == 0 => {}
                '>' => line.extend([&padding, cell, "  "]),
                _ if column + 1 == self.widths.len() && !cell.is_empty() => {
                    return out + &self.ending_in(&line, cell);
                }
                _ if width(cell) > room => {
                    out += &self.overlong(&line, cell);
                    // A number would stand alone in its line.
                    if cells.len() > column + 2 {
                        return out + &self.under(cells[column + 1..].join("  ").trim_end());
                    }
                    line = " ".repeat(self.indent.len() + taken(&self.widths[..=column]));
                }
                _ => line.extend([cell, &padding, "  "]),
            }
        }
        if out.is_empty() || !line.trim_end().is_empty() {
            out.extend([line.trim_end(), "\n"]);
        }
        out
    }

    /// A cell for which even the rest of the line is too short starts the next one.
    fn overlong(&self, lead: &str, cell: &str) -> String {
        let fits = |start| {
            self.columns
                .is_none_or(|columns| start + width(cell) <= columns)
        };
        if fits(width(lead)) || !fits(self.indent.len() + GAP) {
            return format!("{lead}{cell}\n");
        }
        format!("{}\n{}  {cell}\n", lead.trim_end(), self.indent)
    }

    /// Lines that start a little to the right of the widest column before the last.
    fn under(&self, text: &str) -> String {
        let others = &self.widths[..self.widths.len() - 1];
        let widest = (0..others.len()).min_by_key(|&at| Reverse(others[at]));
        let start = self.indent.len() + taken(&others[..widest.unwrap_or(0)]);
        let indent = " ".repeat(start + GAP);
        wrap::within(self.columns, &indent, &indent, text)
    }

    /// A cell with a word that its column has no room for goes under the row.
    fn ending_in(&self, lead: &str, cell: &str) -> String {
        let Some(columns) = self.columns else {
            return format!("{lead}{cell}\n");
        };
        let wrapped = wrap::within(self.columns, lead, &" ".repeat(width(lead)), cell);
        if wrapped.lines().all(|line| width(line) <= columns) {
            return wrapped;
        }
        let under = self.under(cell);
        match lead.trim_end() {
            "" => under,
            lead => format!("{lead}\n{under}"),
        }
    }
}

/// A table of short cells. Columns for which there is no room go into a further table, with the first column again.
pub(super) fn grid(aligns: &str, rows: &[Vec<String>]) -> String {
    let room = wrap::columns().unwrap_or(usize::MAX);
    let mut bands: Vec<Vec<usize>> = Vec::new();
    let mut used = 0;
    for column in 1..aligns.len() {
        let needed = GAP + widest(rows, column);
        match bands.last_mut() {
            Some(band) if used + needed <= room => band.push(column),
            _ => {
                bands.push(vec![0, column]);
                used = widest(rows, 0);
            }
        }
        used += needed;
    }
    let mut tables = Vec::new();
    for band in bands {
        let aligns: String = band.iter().map(|&at| &aligns[at..=at]).collect();
        let mut cells = Vec::new();
        for row in rows {
            cells.push(band.iter().map(|&at| row[at].clone()).collect());
        }
        tables.push(each_row(None, "", &aligns, &cells).concat());
    }
    tables.join("\n")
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

    #[test]
    fn a_long_cell_takes_a_line_and_leaves_the_others_their_room() {
        let text = "when a file is read that matches a pattern";
        let rows = [["a.md", text], ["a/very/long/path/to/a/rule.md", "never"]];
        let rows = rows.map(|row| row.map(str::to_owned).to_vec());
        assert_eq!(
            each_row(Some(42), "", "<<", &rows),
            [
                "a.md        when a file is read that\n            matches a pattern\n",
                "a/very/long/path/to/a/rule.md\n            never\n"
            ]
        );
    }
}
