//! Paths and commands that a rule names and the project no longer has.

use std::path::Path;

use super::english::{counted, listed};
use super::scan::{self, quoted};
use crate::lints::{Cited, Gone};
use crate::scan::{Error, Quote, View};
use crate::syntax::manifests::Runner;

const MOST_LISTED: usize = 5;

pub(super) fn path(view: &View, path: &Quote, gone: &Gone) -> String {
    let path = quoted(path);
    match gone {
        Gone::Deleted => format!("this rule names {path}, which has been deleted"),
        Gone::Moved(new) => format!(
            "this rule names {path}, which has moved to {}",
            view.show(new)
        ),
        Gone::Respelt(real) => format!(
            "this rule names {path}, but on disk it is spelt {}",
            view.show(real)
        ),
    }
}

pub(super) fn commit(id: &str, is_move: bool) -> String {
    format!(
        "commit {id} {} it",
        if is_move { "moved" } else { "deleted" }
    )
}

pub(super) fn no_history(paths: usize, failure: Option<&Error>) -> String {
    let cause = failure.map_or(
        "this clone is shallow, and lacks the history that would tell".into(),
        scan::error,
    );
    let (verb, was) = if paths == 1 {
        ("leads", "was")
    } else {
        ("lead", "were")
    };
    format!(
        "{} in the rules {verb} nowhere and {was} not checked for moves and deletions: {cause}",
        counted(paths, "path")
    )
}

pub(super) fn command(view: &View, runner: Runner, name: &Quote, manifest: &Path) -> String {
    let noun = match runner {
        Runner::Package => "script",
        Runner::Make => "target",
        Runner::Just => "recipe",
    };
    format!(
        "this rule names a command that fails: {} has no {noun} {}",
        view.show(manifest),
        quoted(name)
    )
}

pub(super) fn others(others: &[Cited]) -> String {
    let others = others
        .iter()
        .map(|other| format!("{} in line {}", quoted(&other.text), other.line));
    format!("also out of date: {}", listed(others, MOST_LISTED))
}
