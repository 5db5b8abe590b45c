//! Where skills and commands are found, in the order of the listing.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::card;
use crate::agents::claude_code::loader::Loader;
use crate::agents::conversation::{Kind, Turn};
use crate::agents::shared::library::walk::{self, Reach, SKILL_MD};
use crate::agents::shared::library::{self, CLAUDE_SKILLS, Entry};
use crate::agents::shared::order;
use crate::scan::paths;

/// [skill-depth]
const REACH: Reach = Reach {
    takes_top: false,
    depth: 1,
    ..walk::WIDEST
};

/// [skill-places, skill-commands]
pub(super) fn at_launch(loader: &Loader, turn: &mut Turn) -> Vec<Entry> {
    let mut entries = Vec::new();
    for library in loader.libraries("skills") {
        entries.extend(skills_in(loader, &library, turn));
    }
    let mut commands = Vec::new();
    for library in loader.libraries("commands") {
        commands.extend(commands_in(loader, &library, turn));
    }
    order::sort(loader.view.place(), &mut commands, |entry| {
        entry.name.as_str()
    });
    entries.extend(commands);
    entries
}

/// The skills of a folder below the start folder [skill-nested].
pub(super) fn nested(loader: &Loader, folder: &Path, turn: &mut Turn) -> Vec<Entry> {
    let library = paths::join(folder, CLAUDE_SKILLS);
    if !loader.view.exists(&library) || loader.view.is_ignored_as(folder, true) {
        return Vec::new();
    }
    skills_in(loader, &library, turn)
}

fn skills_in(loader: &Loader, library: &Path, turn: &mut Turn) -> Vec<Entry> {
    let mut entries = library::skills_in(loader.as_start(), library, REACH, card::of_skill, turn);
    order::sort(loader.view.place(), &mut entries, |entry| {
        entry.name.as_str()
    });
    entries
}

/// `g/c.md` is `g:c`. A folder with a `SKILL.md` gives that file alone.
fn commands_in(loader: &Loader, library: &Path, turn: &mut Turn) -> Vec<Entry> {
    let mut files = walk::pages(loader.view, library, Kind::Command, turn);
    let with_skill = files.iter().filter(|path| paths::name(path) == SKILL_MD);
    let with_skill: FxHashSet<PathBuf> = with_skill
        .map(|path| paths::parent(path).to_owned())
        .collect();
    files.retain(|path| paths::name(path) == SKILL_MD || !with_skill.contains(paths::parent(path)));
    let mut entries = Entry::read_all(
        loader.as_start(),
        library,
        files,
        Kind::Command,
        card::of_command,
        turn,
    );
    for entry in &mut entries {
        let way = paths::below(&entry.path, library).unwrap_or_default();
        let name = way
            .strip_suffix("/SKILL.md")
            .or(way.strip_suffix(".md"))
            .unwrap_or(&way);
        entry.rename(&name.replace('/', ":"));
    }
    entries
}
