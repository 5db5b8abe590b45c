//! Files and folders that are almost where an agent looks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::items::Items;
use super::landmarks::{Landmarks, first_name};
use crate::agents::conversation::{Details, Kind, Reason};
use crate::agents::description::NearMiss;
use crate::agents::{self, Agent};
use crate::scan::{View, paths};
use crate::syntax::text;

/// Something that exists, and the path that was meant.
pub(super) struct Slip {
    pub wrong: PathBuf,
    right: PathBuf,
}

/// The start folder and those above it in the project. Further down, `claude.md` is more likely a page about Claude.
pub(super) fn top_folders(view: &View) -> Vec<&Path> {
    paths::chain(&view.place().project, &view.place().start)
}

pub(super) fn record(view: &View, landmarks: &Landmarks, agent: &Agent, items: &mut Items) {
    let place = view.place();
    let mut found = Vec::new();
    for folder in top_folders(view) {
        found.extend(
            agent
                .near_misses
                .iter()
                .flat_map(|miss| slips(view, folder, miss)),
        );
    }
    // Inside the agent's own folder, a near miss is plain at any depth.
    for folder in landmarks.folders_with(agent.folders) {
        if paths::within(&place.start, folder) {
            continue;
        }
        for miss in agent.near_misses {
            for wrong in miss
                .wrong
                .iter()
                .filter(|wrong| agent.folders.contains(&first_name(wrong)))
            {
                found.extend(existing(view, folder, wrong, miss.right));
            }
        }
    }
    if let Some(home) = &place.home {
        for miss in agent.near_misses_at_home {
            let at_home = miss
                .wrong
                .iter()
                .flat_map(|wrong| existing(view, home, wrong, miss.right));
            found.extend(at_home.filter(|slip| place.is_global(&slip.wrong)));
        }
    }
    for slip in found {
        slip.record(view, agent, items);
    }
}

pub(super) fn slips(view: &View, folder: &Path, miss: &NearMiss) -> Vec<Slip> {
    let mut found = Vec::new();
    for wrong in other_spellings(view, folder, miss.right) {
        let right = paths::join(folder, miss.right);
        found.push(Slip { wrong, right });
    }
    for wrong in miss.wrong {
        found.extend(existing(view, folder, wrong, miss.right));
    }
    found
}

/// With a `*` in `wrong`, `right` is the folder in which each file that fits belongs.
fn existing(view: &View, folder: &Path, wrong: &str, right: &str) -> Vec<Slip> {
    let mut found = Vec::new();
    if let Some((inner, suffix)) = wrong.split_once('*') {
        let inner = paths::join(folder, inner);
        for (name, _) in view
            .list(&inner)
            .unwrap_or_default()
            .iter()
            .filter(|(name, _)| name.ends_with(suffix))
        {
            let (wrong, right) = (inner.join(name), paths::join(folder, right).join(name));
            found.push(Slip { wrong, right });
        }
    } else {
        let wrong = paths::join(folder, wrong);
        // On a disk that ignores letter case, two of the wrong names could find one file.
        if view.exists(&wrong) && view.spelling(&wrong).is_none() {
            let right = paths::join(folder, right);
            found.push(Slip { wrong, right });
        }
    }
    found
}

/// The entries that differ from `folder/right` in letter case alone.
fn other_spellings(view: &View, folder: &Path, right: &str) -> Vec<PathBuf> {
    let mut found = vec![folder.to_owned()];
    for name in right.split('/') {
        for folder in std::mem::take(&mut found) {
            if let Ok(listing) = view.list(&folder) {
                found.extend(
                    listing
                        .spellings(name)
                        .map(|spelling| folder.join(spelling)),
                );
            }
        }
    }
    found.retain(|path| *path != paths::join(folder, right));
    found
}

fn is_page(path: &Path) -> bool {
    matches!(
        text::extension(paths::name(path)),
        Some("md" | "mdc" | "txt")
    )
}

impl Slip {
    fn record(self, view: &View, agent: &Agent, items: &mut Items) {
        let Self { wrong, right } = self;
        // One links to the other, or the disk takes them for the same.
        if view.exists(&right) && view.real(&right) == view.real(&wrong) {
            return;
        }
        let mut files = vec![wrong.clone()];
        let kind = agent
            .library_of(&right)
            .map_or(Kind::Rule, |library| library.kind);
        if kind != Kind::Rule {
            files = agents::entries_in(view, &wrong, kind);
        } else if view.is_folder(&wrong) {
            files = agents::files_in(view, &wrong);
            files.retain(|path| is_page(path));
        }
        let reason = Reason::Misplaced {
            // Beside the right file, one of a like name is probably kept for another tool.
            may_be_meant: wrong.parent() == right.parent() && view.is_file(&right),
            wrong,
            right,
        };
        for file in files {
            items.refuse_with(
                view,
                &file,
                reason.clone(),
                None,
                Some(Arc::new(Details::of_kind(kind))),
            );
        }
    }
}
