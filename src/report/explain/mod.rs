//! The lint reference, from the lints' own pages.

mod page;

use owo_colors::OwoColorize;

use self::page::Block;
pub(super) use self::page::Page;
use super::{table, wrap};
use crate::lints::Lint;
use crate::words::findings as words;

pub fn all() -> String {
    let mut rows = Vec::new();
    for &lint in Lint::ALL {
        rows.push(vec![
            lint.name().to_owned(),
            words::default_level(lint).to_owned(),
            Page::of(lint).summary().to_owned(),
        ]);
    }
    let more = wrap::paragraph(words::MORE_ON_LINTS.get());
    format!("{}\n{more}", table::render("", "<<<", &rows))
}

pub fn one(lint: Lint) -> String {
    let mut parts = vec![heading(&words::heading(lint))];
    for block in &Page::of(lint).blocks {
        parts.push(match block {
            Block::Heading(text) => heading(text),
            Block::Paragraph(text) => prose("", text),
            Block::List(items) => items.iter().map(|item| prose("- ", item)).collect(),
            Block::Table(rows) => with_bold_head(rows),
            Block::Code(code) => code.lines().map(|line| format!("    {line}\n")).collect(),
        });
    }
    parts.join("\n")
}

fn heading(text: &str) -> String {
    format!("{}\n", text.bold())
}

/// A page is wrapped in a pipe too, which most likely leads to a pager.
fn prose(lead: &str, text: &str) -> String {
    wrap::within(Some(wrap::room()), lead, &" ".repeat(lead.len()), text)
}

fn with_bold_head(rows: &[Vec<String>]) -> String {
    let mut rows = rows.to_vec();
    let mut aligns = String::new();
    for cell in rows.iter_mut().take(1).flatten() {
        *cell = cell.bold().to_string();
        aligns.push('<');
    }
    table::render("  ", &aligns, &rows)
}
