//! Auto memory: the head of the `MEMORY.md` that Claude Code keeps for a repository. It closes the launch.

use std::path::PathBuf;

use super::Loader;
use super::document::Document;
use crate::plan::{Candidate, Cut, Fate, Piece};
use crate::syntax::text;

const MOST_LINES: usize = 200;
const MOST_CHARACTERS: usize = 25_000;

/// All worktrees of a repository share one folder, which is named after its path.
fn default_folder(loader: &Loader) -> Option<PathBuf> {
    let repository = loader
        .view
        .main_checkout()
        .unwrap_or_else(|| loader.view.place().project.clone());
    let plain = |unit: u16| {
        u8::try_from(unit)
            .ok()
            .filter(u8::is_ascii_alphanumeric)
            .map_or('-', char::from)
    };
    let name: String = repository
        .to_string_lossy()
        .encode_utf16()
        .map(plain)
        .collect();
    Some(
        loader
            .settings
            .config
            .as_ref()?
            .join("projects")
            .join(name)
            .join("memory"),
    )
}

/// It loses its header and comments like any other file, and imports nothing [auto-memory].
pub fn read(loader: &Loader) -> Option<(Piece, Candidate)> {
    let settings = &loader.settings;
    let folder = settings.has_memory.then(|| {
        settings
            .memory_folder
            .clone()
            .or_else(|| default_folder(loader))
    })??;
    let path = folder.join("MEMORY.md");
    let file = loader.view.read(&path).ok()?;
    let document = Document::of(&file, loader.is_new);
    document.body.first()?;
    let heading = format!(
        "Contents of {} (user's auto-memory, persists across conversations):\n\n",
        path.display()
    );
    let mut piece = Piece::new(&path, &file, document.body.iter().cloned()).framed(heading, "\n\n");

    let body = piece.text();
    let by_lines = body
        .match_indices('\n')
        .nth(MOST_LINES - 1)
        .map(|(end, _)| end);
    let by_size = text::utf16_overflow(&body, MOST_CHARACTERS)
        .map(|end| body[..end].rfind('\n').unwrap_or(end));
    let cut = by_lines
        .into_iter()
        .chain(by_size)
        .min()
        .and_then(|kept| piece.truncate(kept))
        .map(|at| {
            let limit = "auto memory is cut at 200 lines or 25,000 characters";
            // The line break at the cut is not worth pointing at.
            let at = at + usize::from(file.text[at..].starts_with('\n'));
            Box::new(Cut::new(at, limit, "move details into other files there"))
        });
    if loader.is_new {
        piece.filter = Some(|body| format!("> {}", body.replace('\n', "\n> ")));
    }
    let candidate = Candidate {
        cut,
        filter: piece.filter,
        ..Candidate::sending(&path, &file, Fate::Launch, piece.spans.clone())
    };
    Some((piece, candidate))
}
