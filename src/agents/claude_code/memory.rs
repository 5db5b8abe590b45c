//! Auto memory: the head of the `MEMORY.md` that Claude Code keeps for a repository. It closes the launch.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::loader::Loader;
use super::quirks::QUOTES_MEMORY;
use crate::agents::conversation::{Details, Kind, Limit, Piece};
use crate::agents::shared::repository;
use crate::syntax::text;

const MOST_LINES: usize = 200;
const MOST_CHARACTERS: usize = 25_000;
const LIMIT: Limit = Limit::Memory {
    lines: MOST_LINES,
    characters: MOST_CHARACTERS,
};

/// The folder of `projects` that holds a repository's auto memory is named after the repository's path.
pub fn memory_folder_name(repository: &Path) -> String {
    let mut name = String::new();
    for unit in repository.to_string_lossy().encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() => name.push(char::from(byte)),
            _ => name.push('-'),
        }
    }
    name
}

/// All worktrees of a repository share one folder.
fn default_folder(loader: &Loader) -> Option<PathBuf> {
    let config = loader.settings.config.as_ref()?;
    let name = memory_folder_name(&repository(loader.view));
    Some(config.join("projects").join(name).join("memory"))
}

pub(super) fn read(loader: &Loader) -> Option<Piece> {
    if !loader.settings.has_memory {
        return None;
    }
    let folder = loader
        .settings
        .memory_folder
        .clone()
        .or_else(|| default_folder(loader))?;
    let piece = head_in(loader, &folder)?;
    let heading = format!(
        "Contents of {} (user's auto-memory, persists across conversations):\n\n",
        piece.path.display()
    );
    Some(
        piece
            .framed(heading, "\n\n")
            .filtered(loader.version.has(QUOTES_MEMORY).then_some(quoted)),
    )
}

/// [subagent-memory]
pub(super) fn of_subagent(loader: &Loader, folder: &Path) -> Option<Piece> {
    let piece = head_in(loader, folder)?.framed("## MEMORY.md\n\n", "\n\n");
    Some(piece.described(Details::of_kind(Kind::Subagent)))
}

/// It loses its frontmatter and comments like any other file, and imports nothing [auto-memory].
fn head_in(loader: &Loader, folder: &Path) -> Option<Piece> {
    let path = folder.join("MEMORY.md");
    let file = loader.view.read(&path).ok()?;
    let document = Document::of(&file, loader.version);
    if document.body.is_empty() {
        return None;
    }
    let mut piece = Piece::new(&path, &file, document.body.clone());
    if let Some(kept) = kept_length(&piece.text()) {
        piece.truncate(kept, LIMIT);
    }
    // The line break at the cut is not worth pointing at.
    if let Some(cut) = &mut piece.cut {
        cut.at += usize::from(file.text[cut.at..].starts_with('\n'));
    }
    Some(piece)
}

fn kept_length(body: &str) -> Option<usize> {
    let by_lines = body
        .match_indices('\n')
        .nth(MOST_LINES - 1)
        .map(|(end, _)| end);
    let by_size = text::utf16_overflow(body, MOST_CHARACTERS)
        .map(|end| body[..end].rfind('\n').unwrap_or(end));
    by_lines.into_iter().chain(by_size).min()
}

fn quoted(body: &str) -> String {
    format!("> {}", body.replace('\n', "\n> "))
}
