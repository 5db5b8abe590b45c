//! Skills, commands and subagents that lie where an agent does not look from this start folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::items::Items;
use super::landmarks::{Landmarks, first_name};
use crate::agents::conversation::{Details, Reason};
use crate::agents::description::Library;
use crate::agents::{self, Agent};
use crate::scan::{View, paths};

pub(super) fn record(view: &View, landmarks: &Landmarks, agent: &Agent, items: &mut Items) {
    if agent.libraries.is_empty() {
        return;
    }
    let start = &view.place().start;
    let mut met = None;
    for library in agents::LIBRARIES.iter() {
        let is_read = agent.libraries.iter().any(|own| own.path == library.path);
        for folder in landmarks.folders_with(&[first_name(library.path)]) {
            let path = paths::join(folder, library.path);
            let reason = if !is_read {
                let instead = agent
                    .libraries
                    .iter()
                    .find(|own| own.kind == library.kind)
                    .map(|own| own.path);
                Reason::OtherLibrary {
                    library: library.path,
                    instead,
                }
            } else if folder != start
                && !met
                    .get_or_insert_with(|| items.folders_with_entries())
                    .contains(path.as_os_str())
            {
                Reason::OtherStart {
                    folder: folder.to_owned(),
                    rules: Some(path.clone()),
                }
            } else {
                continue;
            };
            refuse_all(view, library, &path, &reason, items);
        }
    }
}

/// A file that the agent gets by another path, as through a link, is left out.
fn refuse_all(view: &View, library: &Library, path: &Path, reason: &Reason, items: &mut Items) {
    let details = Arc::new(Details::of_kind(library.kind));
    let files: Vec<PathBuf> = agents::entries_in(view, path, library.kind);
    for file in files {
        if view
            .find(&file)
            .is_ok_and(|found| items.sender_of(&found.real).is_none())
        {
            items.refuse_with(view, &file, reason.clone(), None, Some(details.clone()));
        }
    }
}
