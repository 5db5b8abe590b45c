//! Files and folders that are almost where an agent looks.

use std::path::{Path, PathBuf};

use super::{AGENTS_MD, folders};
use crate::plan::{Candidates, Reason};
use crate::scan::{View, paths};
use crate::syntax::text;

/// Whether `folder` is the start folder or above it. Further down, `claude.md` is more likely a page about Claude.
pub fn is_top(view: &View, folder: &Path) -> bool {
    paths::within(&view.place().start, folder)
}

pub fn top_folders(view: &View) -> Vec<&Path> {
    paths::chain(&view.place().project, &view.place().start)
}

/// The entries that differ from `folder/right` in letter case alone, and are not what that path leads to.
pub fn other_spellings(view: &View, folder: &Path, right: &str) -> Vec<PathBuf> {
    let spell = |found: Vec<PathBuf>, name: &str| {
        let in_folder = |folder: &PathBuf| {
            Some(
                view.list(folder)
                    .ok()?
                    .spellings(name)
                    .map(|name| folder.join(name))
                    .collect::<Vec<_>>(),
            )
        };
        found.iter().filter_map(in_folder).flatten().collect()
    };
    let found = right.split('/').fold(vec![folder.to_owned()], spell);
    let right = paths::join(folder, right);
    // A disk that ignores case finds the right name although no entry is spelt so.
    if !found.contains(&right) && view.exists(&right) {
        return Vec::new();
    }
    found.into_iter().filter(|path| *path != right).collect()
}

/// Records `wrong`, or the rule-like files in it if it is a folder.
pub fn record(
    view: &View,
    candidates: &mut Candidates,
    wrong: &Path,
    right: &Path,
    maybe_meant: bool,
) {
    let Ok(found) = view.find(wrong) else { return };
    if view
        .find(right)
        .is_ok_and(|target| target.real == found.real)
    {
        return;
    }
    let is_page = |path: &PathBuf| {
        text::extension(paths::name(path)).is_some_and(|end| matches!(end, "md" | "mdc" | "txt"))
    };
    let files = if view.is_folder(wrong) {
        folders::files_in(view, wrong)
            .into_iter()
            .filter(is_page)
            .collect()
    } else {
        vec![wrong.to_owned()]
    };
    for file in files {
        candidates.never(
            view,
            &file,
            Reason::Misplaced {
                wrong: wrong.to_owned(),
                right: right.to_owned(),
                maybe_meant,
            },
        );
    }
}

/// A path that an agent reads, and the paths that people write in its place. Other letter case is implied.
pub type Table = [(&'static str, &'static [&'static str])];

pub const OF_AGENTS_MD: &Table = &[(AGENTS_MD, &["AGENT.md"])];

pub fn record_all(view: &View, candidates: &mut Candidates, folder: &Path, table: &Table) {
    for (right, wrong) in table {
        let target = paths::join(folder, right);
        for wrong in other_spellings(view, folder, right)
            .into_iter()
            .chain(wrong.iter().map(|wrong| paths::join(folder, wrong)))
        {
            // Beside the right file, one of a like name is probably kept for another tool.
            let maybe_meant = wrong.parent() == target.parent() && view.is_file(&target);
            record(view, candidates, &wrong, &target, maybe_meant);
        }
    }
}

pub fn record_at_top(view: &View, candidates: &mut Candidates, table: &Table) {
    top_folders(view)
        .into_iter()
        .for_each(|folder| record_all(view, candidates, folder, table));
}

/// Pairs of a wrong and the right path from the home folder.
pub fn record_at_home(view: &View, candidates: &mut Candidates, pairs: &[(&str, &str)]) {
    let place = view.place();
    for (wrong, right) in pairs
        .iter()
        .filter_map(|(wrong, right)| place.in_home(wrong).zip(place.in_home(right)))
    {
        if place.is_global(&wrong) {
            record(view, candidates, &wrong, &right, false);
        }
    }
}

/// Whether the entry `name` of `folder` leads to one of the near misses in `table`.
pub fn is_in(view: &View, folder: &Path, name: &str, table: &Table) -> bool {
    let starts_here = |path: &&str| {
        path.split('/')
            .next()
            .is_some_and(|first| first.eq_ignore_ascii_case(name))
    };
    is_top(view, folder)
        && table.iter().any(|(right, wrong)| {
            (starts_here(right) && !other_spellings(view, folder, right).is_empty())
                || wrong
                    .iter()
                    .any(|wrong| starts_here(wrong) && view.exists(&paths::join(folder, wrong)))
        })
}
