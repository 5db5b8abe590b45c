//! Finding Copilot's files. File names match in any letter case, and folder names exactly [name-casing].

use std::path::{Path, PathBuf};

use super::names::{CLAUDE_RULES, INSTRUCTIONS, SUFFIXES};
use crate::agents::conversation::{LinkFault, Reason, Turn};
use crate::agents::shared::folders::{self, Door};
use crate::scan::{File, Kind, View, paths};
use crate::syntax::{Span, text};

pub(super) fn find(view: &View, folder: &Path, name: &str) -> Option<PathBuf> {
    let path = paths::join(folder, name);
    let listing = view.list(paths::parent(&path)).ok()?;
    let name = paths::name(&path);
    let spelling = if listing.get(name).is_some() {
        name
    } else {
        listing.spellings(name).next()?
    };
    Some(path.with_file_name(spelling))
}

pub(super) fn without_bom(file: &File) -> Span {
    text::after_bom(&file.text)..file.text.len()
}

/// As the text of a file that a read attaches.
pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&apos;")
}

pub(super) fn is_instructions(path: &Path) -> bool {
    text::ends_with_any_case(paths::name(path), SUFFIXES[0])
}

pub(super) fn instructions_in(view: &View, folder: &Path, turn: &mut Turn) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in walk(view, folder, turn) {
        if is_instructions(&path) {
            found.push(path);
        } else if !paths::name(&path).eq_ignore_ascii_case("README.md") {
            folders::refuse_name(view, &path, SUFFIXES, turn);
        }
    }
    found
}

pub(super) fn modular_in(view: &View, folder: &Path, turn: &mut Turn) -> Vec<PathBuf> {
    let mut found = instructions_in(view, &paths::join(folder, INSTRUCTIONS), turn);
    let of_claude = walk(view, &paths::join(folder, CLAUDE_RULES), turn).into_iter();
    found.extend(of_claude.filter(|path| text::ends_with_any_case(paths::name(path), ".md")));
    found
}

fn is_hidden(path: &Path) -> bool {
    paths::name(path).starts_with('.')
}

/// Hidden names and linked subfolders are skipped [subfolders-and-sorting, symlinks].
fn door(path: &Path, kind: Kind) -> Door {
    if is_hidden(path) {
        Door::Skip
    } else if kind == Kind::Link {
        Door::Refuse(Reason::Link(LinkFault::NotFollowed))
    } else {
        Door::Enter
    }
}

fn walk(view: &View, folder: &Path, turn: &mut Turn) -> Vec<PathBuf> {
    let mut files = folders::walk(view, folder, door, turn);
    files.retain(|path| !is_hidden(path));
    files
}
