//! The read tool: which files it accepts, and how it cuts its result.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::IGNORE_FILES;
use super::settings::Settings;
use crate::agents::conversation::{Cut, Limit, Piece, Reason, Start, Turn};
use crate::scan::paths;
use crate::syntax::glob::Dialect;
use crate::syntax::matcher::IgnoreList;
use crate::syntax::text;

/// A tool's whole result is cut to 64 KiB, of which a notice takes some 200 bytes [nested-cut-at-64k].
pub(super) const RESULT_BYTES: usize = 65536 - 200;
pub(super) const MOST_LINES_READ: usize = 2000;
const LIMIT: Limit = Limit::ToolResult { kibibytes: 64 };

/// Whether it refuses the file at `real`, which lies in `workspace` [ignored-folder].
pub(super) fn ignores(start: Start, settings: &Settings, workspace: &Path, real: &Path) -> bool {
    let [gitignore, geminiignore] = IGNORE_FILES;
    let place = start.view.place();
    let way = paths::below(real, workspace).unwrap_or_default();
    if way
        .split('/')
        .any(|name| matches!(name, "node_modules" | ".git" | ".env"))
    {
        return true;
    }
    let mut lists: Vec<&str> = settings
        .more_ignore_files
        .iter()
        .map(String::as_str)
        .collect();
    lists.extend(settings.respects_geminiignore.then_some(geminiignore));
    if settings.respects_gitignore && place.in_git {
        // Ignore files above the start folder do not count.
        if start.folder != place.project {
            lists.push(gitignore);
        } else if start.view.matches_ignore_pattern(real) {
            return true;
        }
    }
    workspace == start.folder && lists.iter().any(|name| is_listed(start, name, &way))
}

fn is_listed(start: Start, list: &str, way: &str) -> bool {
    let Ok(file) = start.view.read(&paths::join(start.folder, list)) else {
        return false;
    };
    let lines = file.text[text::after_bom(&file.text)..].lines();
    file.memo("gemini ignore list", || {
        IgnoreList::new(lines, Dialect::Standard)
    })
    .covers(way)
}

fn size(piece: &Piece) -> usize {
    piece.before.len() + piece.text().len() + piece.after.len()
}

/// Keeps the turn's pieces that fit in `room` bytes. What is cut still counts as loaded.
pub(super) fn cut_to(mut room: usize, turn: &mut Turn) {
    let mut whole = 0;
    while let Some(left) = turn
        .pieces
        .get(whole)
        .and_then(|piece| room.checked_sub(size(piece)))
    {
        (room, whole) = (left, whole + 1);
    }
    if whole == turn.pieces.len() {
        return;
    }
    let lost = turn.pieces.split_off(whole + 1);
    let last = &mut turn.pieces[whole];
    last.truncate(room.saturating_sub(last.before.len()), LIMIT);
    last.before.truncate(last.before.floor_char_boundary(room));
    last.after = "\n... [Tool output truncated to conserve memory.]\n".to_owned();
    let culprit = last.path.clone();
    account_for(lost, &culprit, turn);
}

/// A file of which a part was kept is cut, and the others are starved.
fn account_for(lost: Vec<Piece>, culprit: &Path, turn: &mut Turn) {
    let last_kept = turn
        .pieces
        .iter()
        .enumerate()
        .map(|(index, piece)| (piece.path.clone(), index));
    let last_kept: FxHashMap<_, _> = last_kept.collect();
    let mut starved = FxHashSet::default();
    for piece in lost
        .into_iter()
        .filter(|piece| !text::trim(&piece.text()).is_empty())
    {
        let mut cut = Cut::new(0, LIMIT);
        cut.crowded_by = (piece.path != culprit).then(|| culprit.to_owned());
        if let Some(&index) = last_kept.get(&piece.path) {
            let kept = &mut turn.pieces[index];
            cut.at = piece.extract.spans[0].start;
            // Otherwise it is a second copy of the file that is lost.
            if cut.at >= kept.extract.spans[0].end {
                kept.cut.get_or_insert(Box::new(cut));
            }
        } else if starved.insert(piece.path.clone()) {
            let by = culprit.to_owned();
            turn.withhold(piece, Reason::Starved { by, cut });
        }
    }
}
