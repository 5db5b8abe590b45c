//! The effects of a change, as `diff` shows them under its rows.

use std::path::Path;

use owo_colors::OwoColorize;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{markdown, safe, wrap};
use crate::answers::diff::Change;
use crate::answers::effects::{BrokenPath, Line, Move, ScopeChange};
use crate::scan::{Quote, View};
use crate::words::effects as said;

/// `git diff` shows the rest.
const MOST_LINES: usize = 12;
const MOST_LINE_BYTES: usize = 1000;

/// Shows a file's lines once, however many agents get it.
pub(super) struct Effects<'a> {
    now: &'a View,
    shown: FxHashSet<&'a Path>,
}

#[derive(Serialize)]
pub(super) struct JsonEffects<'a> {
    scope: Option<JsonScope<'a>>,
    moved: Vec<JsonMove>,
    lines: Vec<JsonLine<'a>>,
}

#[derive(Serialize)]
struct JsonScope<'a> {
    patterns_removed: Vec<Option<&'a str>>,
    patterns_added: Vec<Option<&'a str>>,
    files_lost: usize,
    files_gained: usize,
    files_kept: usize,
}

#[derive(Serialize)]
struct JsonMove {
    to: String,
    tokens: usize,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    change: &'static str,
    line: usize,
    text: &'a str,
}

#[derive(Serialize)]
pub(super) struct JsonBrokenPath<'a> {
    path: String,
    line: usize,
    names: &'a str,
    new_path: Option<String>,
}

impl<'a> Effects<'a> {
    pub(super) fn new(now: &'a View) -> Self {
        Self {
            now,
            shown: FxHashSet::default(),
        }
    }

    fn sentences(&self, change: &Change) -> Vec<String> {
        let mut sentences: Vec<String> = change.scope.iter().flat_map(said::scope).collect();
        sentences.extend(
            change
                .moves
                .iter()
                .map(|moved| said::moved(self.now, moved)),
        );
        sentences
    }

    /// Each begins with a sign, so none can close a code block or be a command to a runner.
    fn lines(&mut self, change: &Change<'a>) -> Vec<String> {
        if change.lines.is_empty() || !self.shown.insert(change.path) {
            return Vec::new();
        }
        let mut lines: Vec<String> = change.lines.iter().take(MOST_LINES).map(line).collect();
        lines.extend(
            (change.lines.len() > MOST_LINES)
                .then(|| said::more_lines(change.lines.len() - MOST_LINES)),
        );
        lines
    }

    pub(super) fn human(&mut self, change: &Change<'a>) -> String {
        let mut out = String::new();
        for sentence in self.sentences(change) {
            out += &wrap::indented("      ", "        ", &safe::line(&sentence));
        }
        for line in self.lines(change) {
            let coloured = match line.as_bytes()[0] {
                b'-' => line.red().to_string(),
                b'+' => line.green().to_string(),
                _ => line,
            };
            out += &wrap::indented("      ", "        ", &coloured);
        }
        out
    }

    /// Empty if there are none.
    pub(super) fn markdown(&mut self, change: &Change<'a>) -> String {
        let (sentences, lines) = (self.sentences(change), self.lines(change));
        if sentences.is_empty() && lines.is_empty() {
            return String::new();
        }
        let mut out = format!("\n{}:\n", safe::markdown_path(&self.now.show(change.path)));
        if !sentences.is_empty() {
            out.push('\n');
            out.extend(
                sentences
                    .iter()
                    .map(|sentence| format!("- {}\n", safe::markdown(sentence))),
            );
        }
        if !lines.is_empty() {
            out += &format!("\n```diff\n{}\n```\n", lines.join("\n"));
        }
        out
    }
}

fn line(line: &Line) -> String {
    let sign = if line.is_added { '+' } else { '-' };
    let end = line.text.floor_char_boundary(MOST_LINE_BYTES);
    let cut = if end < line.text.len() { "…" } else { "" };
    format!(
        "{sign} {}: {}{cut}",
        line.number,
        safe::line(&line.text[..end].replace('\t', " "))
    )
}

fn place(now: &View, broken: &BrokenPath) -> String {
    format!("{}:{}", now.show(&broken.page.item.path), broken.line())
}

pub(super) fn human_broken_paths(now: &View, paths: &[BrokenPath]) -> String {
    if paths.is_empty() {
        return String::new();
    }
    let mut out = format!("{}:\n", said::BROKEN_PATHS.bold());
    for broken in paths {
        let sentence = format!("{} {}", place(now, broken), said::broken_path(now, broken));
        out += &wrap::indented("  ", "    ", &safe::line(&sentence));
    }
    out + "\n"
}

pub(super) fn push_broken_paths(out: &mut String, now: &View, paths: &[BrokenPath]) {
    if paths.is_empty() {
        return;
    }
    *out += &format!("\n### {}\n\n", said::BROKEN_PATHS);
    let items = paths.iter().map(|broken| {
        format!(
            "- {} {}\n",
            safe::markdown_path(&place(now, broken)),
            safe::markdown(&said::broken_path(now, broken))
        )
    });
    markdown::push_rows(out, items);
}

impl<'a> JsonEffects<'a> {
    pub(super) fn new(now: &View, change: &'a Change) -> Self {
        Self {
            scope: change.scope.as_ref().map(JsonScope::new),
            moved: change
                .moves
                .iter()
                .map(|moved| JsonMove::new(now, moved))
                .collect(),
            lines: change.lines.iter().map(JsonLine::new).collect(),
        }
    }
}

impl<'a> JsonScope<'a> {
    fn new(change: &'a ScopeChange) -> Self {
        Self {
            patterns_removed: change.removed.iter().map(text).collect(),
            patterns_added: change.added.iter().map(text).collect(),
            files_lost: change.shift.lost.files,
            files_gained: change.shift.gained.files,
            files_kept: change.shift.kept,
        }
    }
}

fn text(quote: &Quote) -> Option<&str> {
    match quote {
        Quote::Text(text) | Quote::Clipped(text) => Some(text),
        Quote::Withheld => None,
    }
}

impl JsonMove {
    fn new(now: &View, moved: &Move) -> Self {
        Self {
            to: now.show(&moved.to.path),
            tokens: moved.tokens,
        }
    }
}

impl<'a> JsonLine<'a> {
    fn new(line: &'a Line) -> Self {
        Self {
            change: if line.is_added { "added" } else { "removed" },
            line: line.number,
            text: &line.text,
        }
    }
}

impl<'a> JsonBrokenPath<'a> {
    pub(super) fn new(now: &View, broken: &'a BrokenPath) -> Self {
        Self {
            path: now.show(&broken.page.item.path),
            line: broken.line(),
            names: &broken.written,
            new_path: broken.moved_to.as_ref().map(|path| now.show(path)),
        }
    }
}
