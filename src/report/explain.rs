//! The lint reference, from the lints' own pages.

use super::{markdown, table};
use crate::lints::Lint;
use crate::words::findings as words;

pub fn all() -> String {
    let mut rows = Vec::new();
    for &lint in Lint::ALL {
        rows.push(vec![
            lint.name().to_owned(),
            words::default_level(lint).to_owned(),
            words::summary(lint),
        ]);
    }
    format!(
        "{}\n{}\n",
        table::render("", "<<<", &rows),
        words::MORE_ON_LINTS
    )
}

/// The table in `docs/lints/README.md`, which a test holds against this.
pub fn index() -> String {
    let mut out = markdown::heading(&words::LINT_COLUMNS, "<<<");
    for &lint in Lint::ALL {
        let link = format!("[`{0}`]({0}.md)", lint.name());
        out += &markdown::row(&[
            link,
            words::default_level(lint).to_owned(),
            words::summary(lint),
        ]);
    }
    out
}
