//! The lint reference, from the lints' own texts.

use super::table;
use crate::lints::{self, Lint};

fn level(lint: &Lint) -> &'static str {
    lint.level.map_or("off", |level| level.name())
}

pub fn one(lint: &Lint) -> String {
    format!("{}\nDefault level: {}\n", lint.text, level(lint))
}

pub fn all() -> String {
    let rows: Vec<_> = lints::ALL
        .iter()
        .map(|lint| vec![lint.name.to_owned(), level(lint).to_owned(), lint.summary()])
        .collect();
    table::render("", "<<<", &rows) + "\n`rulelint explain LINT` gives examples and the evidence.\n"
}

/// The table in `docs/lints/README.md`, which a test holds against this.
pub fn index() -> String {
    let rows = lints::ALL.iter().map(|lint| {
        format!(
            "| [`{0}`]({0}.md) | {1} | {2} |\n",
            lint.name,
            level(lint),
            lint.summary()
        )
    });
    "| lint | level | fires when |\n| --- | --- | --- |\n".to_owned() + &rows.collect::<String>()
}
