//! What `--fix` did or would do.

use std::path::Path;

use owo_colors::OwoColorize;

use super::{concise, safe, wrap};
use crate::fix::{Change, Draft, Outcome};
use crate::lints::{Edit, Finding};
use crate::scan::View;
use crate::syntax::{changes, secrets};
use crate::words::fixes::{self as words, Tense};

const CONTEXT_LINES: usize = 2;

/// A unified diff of every change. Secrets are masked, so it is for reading and not for `git apply`.
pub fn diff(view: &View, draft: &Draft) -> String {
    let mut out = String::new();
    for (path, change) in &draft.files {
        let from = change.original.as_ref().map(|file| &*file.real);
        out += &section(view, from, Some(path), &body(view, change));
    }
    for file in &draft.deleted {
        out += &section(view, Some(&file.real), None, words::DELETED.get());
    }
    for (link, target) in &draft.links {
        let body = safe::line(&words::relinked(&target.to_string_lossy()));
        out += &section(view, Some(link), Some(link), &body);
    }
    safe::for_log(out)
}

fn body(view: &View, change: &Change) -> String {
    let old = match &change.original {
        Some(file) if change.bytes == file.bytes() => return words::MOVED.into(),
        Some(file) if file.garbling().is_some() => return words::RECODED.into(),
        Some(file) if !view.may_quote(file) => return words::PRIVATE.into(),
        Some(file) => file.masked(),
        None => "",
    };
    let new = String::from_utf8_lossy(&change.bytes);
    let new = secrets::mask(&new);
    safe::block(&changes::unified(old, &new, CONTEXT_LINES))
}

fn section(view: &View, from: Option<&Path>, to: Option<&Path>, body: &str) -> String {
    let [from, to] = [from, to]
        .map(|path| path.map_or("/dev/null".to_owned(), |path| safe::line(&view.show(path))));
    let mut out = format!(
        "{}\n{}\n",
        format!("--- {from}").bold(),
        format!("+++ {to}").bold()
    );
    for line in body.split_terminator('\n') {
        out += &match line.chars().next() {
            Some('+') => line.green().to_string(),
            Some('-') => line.red().to_string(),
            _ => line.to_owned(),
        };
        out.push('\n');
    }
    out
}

/// A line for each fix, but for those that change one of the `unwritten` files.
pub fn account(view: &View, outcome: &Outcome, tense: Tense, unwritten: &[&Path]) -> String {
    let verb = words::verb(tense).green().bold().to_string();
    let mut out = String::new();
    for finding in outcome.applied.iter().map(|applied| &applied.finding) {
        if !finding.edits().iter().any(|edit| is_among(edit, unwritten)) {
            let changes = safe::line(&words::edits(view, finding.edits()));
            let lead = words::fixed(&verb, finding.lint, &place(view, finding));
            out += &wrap::indented("", "  ", &format!("{lead} {changes}"));
        }
    }
    for edit in outcome
        .followed
        .iter()
        .filter(|edit| !is_among(edit, unwritten))
    {
        let changes = safe::line(&words::edits(view, std::slice::from_ref(edit)));
        let path = safe::line(&view.show(edit.path()));
        out += &wrap::indented("", "  ", &format!("{verb} {path}: {changes}"));
    }
    for refused in &outcome.refused {
        let objection = safe::line(&words::objection(view, &refused.objection));
        let line = concise::line(view, &refused.finding);
        out += &wrap::indented(
            "",
            "  ",
            &format!("{} {line}", words::NOT_FIXED.yellow().bold()),
        );
        out += &wrap::hanging("  ", &objection);
    }
    safe::for_log(out)
}

fn is_among(edit: &Edit, paths: &[&Path]) -> bool {
    paths.contains(&edit.path()) || edit.destination().is_some_and(|to| paths.contains(&to))
}

/// A finding on the whole project is fixed in the file that its fix changes.
fn place(view: &View, finding: &Finding) -> String {
    let place = match &finding.site {
        Some(site) => Some(format!("{}:{}", view.show(&site.path), site.start().line)),
        None => finding.edits().first().map(|edit| view.show(edit.path())),
    };
    safe::line(&place.unwrap_or_default())
}
