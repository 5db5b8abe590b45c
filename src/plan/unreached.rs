//! Files that an agent's description knows, and that no step from this start folder comes upon.

use std::path::{Path, PathBuf};

use super::items::Items;
use crate::agents::conversation::Reason;
use crate::agents::description::{Role, RulePlace};
use crate::agents::{self, Agent};
use crate::scan::{View, paths};

/// `folders` may hold the agent's places, or the `more` names that its settings add.
pub(super) fn record(
    view: &View,
    agent: &Agent,
    folders: &[PathBuf],
    more: &[String],
    items: &mut Items,
) {
    let place = view.place();
    for top in [&place.project, &place.start] {
        for promised in agent.promised {
            let path = paths::join(top, promised.path);
            if view.is_file(&path) {
                let instead = promised.instead;
                items.refuse(view, &path, Reason::Foreign { instead });
            }
        }
        for other in agent.other_files {
            let path = paths::join(top, other.path);
            if view.exists(&path) {
                items.refuse(view, &path, Reason::NotARule(other.kind));
            }
        }
    }
    for folder in folders
        .iter()
        .filter(|folder| !agents::is_agent_folder(paths::name(folder)))
    {
        if *folder != place.start {
            record_other_start(view, agent, folder, more, items);
        }
        for place in agent.places {
            if let Role::IfNamedIn(setting) = place.role {
                for path in rules_at(view, folder, place) {
                    items.refuse(view, &path, Reason::NotNamedIn(setting));
                }
            }
        }
    }
}

fn record_other_start(
    view: &View,
    agent: &Agent,
    folder: &Path,
    more: &[String],
    items: &mut Items,
) {
    let mut has_file = false;
    for place in agent.places {
        let is_read = match place.role {
            Role::Own | Role::Personal | Role::Shared => true,
            Role::Fallback => !has_file,
            Role::IfNamedIn(_) => false,
        };
        for path in rules_at(view, folder, place)
            .into_iter()
            .filter(|_| is_read)
        {
            has_file |= !place.is_folder();
            let rules = place.is_folder().then(|| paths::join(folder, place.path));
            items.refuse(view, &path, elsewhere(folder, rules));
        }
    }
    for path in more.iter().map(|name| paths::join(folder, name)) {
        if view.is_file(&path) {
            items.refuse(view, &path, elsewhere(folder, None));
        }
    }
}

fn elsewhere(folder: &Path, rules: Option<PathBuf>) -> Reason {
    let folder = folder.to_owned();
    Reason::OtherStart { folder, rules }
}

fn rules_at(view: &View, folder: &Path, place: &RulePlace) -> Vec<PathBuf> {
    let path = paths::join(folder, place.path);
    if view.is_file(&path) {
        return vec![path];
    }
    if !place.is_folder() {
        return Vec::new();
    }
    let mut files = agents::files_in(view, &path);
    files.retain(|file| {
        let is_hidden =
            paths::below(file, &path).is_some_and(|way| way.starts_with('.') || way.contains("/."));
        let is_deep = paths::parent(file) != path;
        place.accepts(paths::name(file))
            && !is_hidden
            && (place.has_subfolders || !is_deep)
            && view.is_file(file)
    });
    files
}
