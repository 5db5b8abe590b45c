//! Columns that line up under Japanese text and colour.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text)
        .map(UnicodeWidthStr::width)
        .sum()
}

/// `aligns` has `<` or `>` for each column. Cells are safe text already.
pub fn render(indent: &str, aligns: &str, rows: &[Vec<String>]) -> String {
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| width(cell))
            .max()
            .unwrap_or(0)
    };
    let columns: Vec<(char, usize)> = aligns
        .chars()
        .enumerate()
        .map(|(column, align)| (align, widest(column)))
        .collect();
    let mut out = String::new();
    for row in rows {
        let mut line = indent.to_owned();
        for (cell, (align, room)) in row.iter().zip(&columns).filter(|(_, (_, room))| *room > 0) {
            let padding = " ".repeat(room - width(cell));
            line.extend(if *align == '>' {
                [&padding, cell, "  "]
            } else {
                [cell, &padding, "  "]
            });
        }
        out.extend([line.trim_end(), "\n"]);
    }
    out
}

/// The end of a path, which tells more than its start, within `room` columns.
pub fn clip_start(path: &str, room: usize) -> String {
    if path.width() <= room {
        return path.to_owned();
    }
    let mut left = room.saturating_sub(1);
    let fits = |(_, character): &(usize, char)| {
        left.checked_sub(character.width().unwrap_or(0))
            .map(|rest| left = rest)
            .is_some()
    };
    format!(
        "…{}",
        &path[path
            .char_indices()
            .rev()
            .take_while(fits)
            .last()
            .map_or(path.len(), |(at, _)| at)..]
    )
}
