//! A file of `.github/instructions` or `.claude/rules`, as its text and as a row of the table of scoped files.

use std::path::Path;
use std::sync::Arc;

use super::files;
use super::frontmatter::Frontmatter;
use crate::agents::conversation::{Details, Part, Piece, Reason, Scope, Turn};
use crate::scan::{File, View, paths};
use crate::syntax::{text, yaml};

fn frontmatter_of(file: &File) -> Arc<Frontmatter> {
    file.memo((), || Frontmatter::read(&file.text))
}

/// Patterns are read from the root, wherever the file lies [globs-start-at-root].
pub(super) fn read(view: &View, path: &Path, root: &Path, turn: &mut Turn) -> Option<Piece> {
    let file = turn.read(view, path)?;
    let frontmatter = frontmatter_of(&file);
    let empty = file.trimmed().is_empty().then_some(Reason::Empty);
    if let Some(reason) = frontmatter.dropped.clone().or(empty) {
        turn.refuse(path, reason);
        return None;
    }
    let mut piece = Piece::new(path, &file, [files::without_bom(&file)]);
    piece.scope = frontmatter
        .patterns
        .as_ref()
        .map(|patterns| Scope::new(root, patterns));
    Some(piece.described(Details {
        remarks: Vec::from_iter(frontmatter.remark(&file.text, files::is_instructions(path))),
        ..Details::default()
    }))
}

/// Only the description is the file's own text [scoped-listed-then-attached].
pub(super) fn table_row(piece: &Piece, root: &Path) -> Piece {
    let list = piece.scope.iter().flat_map(|scope| &scope.patterns.list);
    let patterns: Vec<&str> = list.map(|pattern| &*pattern.text).collect();
    let patterns = patterns.join(", ").replace('|', "\\|");
    let before = format!("| {patterns} | '{}' | ", paths::relative(&piece.path, root));
    let description = frontmatter_of(&piece.file).description.clone();
    let row = Piece::new(&piece.path, &piece.file, description);
    Piece {
        part: Part::Listing,
        ..row.framed(before, " |\n").filtered(Some(table_cell))
    }
}

/// The value of a YAML string as it is written, in one line.
fn table_cell(written: &str) -> String {
    let is_quoted = text::unquoted(written) != written;
    let parsed =
        is_quoted.then(|| yaml::parse(written, 0..written.len(), yaml::Dialect::default()));
    let node = parsed.and_then(Result::ok);
    let value = node
        .as_ref()
        .and_then(yaml::Node::as_str)
        .unwrap_or(written);
    let words: Vec<&str> = value.split_whitespace().collect();
    words.join(" ").replace('|', "\\|")
}
