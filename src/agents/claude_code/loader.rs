//! What stays the same for a whole conversation.

use std::path::{Path, PathBuf};

use super::quirks::SKIPS_HOME_DOT_CLAUDE;
use super::settings::Settings;
use crate::agents::conversation::{Start, Turn};
use crate::agents::shared::library;
use crate::agents::version::Version;
use crate::scan::{View, paths};

pub(super) struct Loader<'a> {
    pub view: &'a View,
    pub version: Version,
    pub start: &'a Path,
    pub settings: Settings,
    /// The checkout around a worktree, which gives only `CLAUDE.local.md` [worktree-inside-repository].
    outer_checkout: Option<PathBuf>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(start: Start<'a>, turn: &mut Turn) -> Self {
        let project = &start.view.place().project;
        Self {
            view: start.view,
            version: start.version,
            start: start.folder,
            settings: Settings::read(start, turn),
            outer_checkout: start
                .view
                .main_checkout()
                .filter(|main| paths::within(project, main)),
        }
    }

    /// The start folder and all above it, from the top down.
    pub(super) fn ancestors(&self) -> Vec<&'a Path> {
        let mut folders: Vec<&Path> = self.start.ancestors().collect();
        folders.reverse();
        folders
    }

    pub(super) fn as_start(&self) -> Start<'a> {
        Start {
            view: self.view,
            folder: self.start,
            version: self.version,
        }
    }

    /// The user's folder of this name, then the project's from the start folder up to the git root. With no
    /// repository they end below the home folder [skill-parents, skill-parents-home].
    pub(super) fn libraries(&self, name: &str) -> Vec<PathBuf> {
        let home = self.view.place().home.as_deref();
        let folders = library::upward(self.as_start())
            .into_iter()
            .take_while(|folder| Some(*folder) != home);
        let of_user = self.settings.config.iter().map(|config| config.join(name));
        of_user
            .chain(folders.map(|folder| folder.join(".claude").join(name)))
            .collect()
    }

    /// The same, with the user's first and the nearest last.
    pub(super) fn libraries_by_rank(&self, name: &str) -> Vec<PathBuf> {
        let mut libraries = self.libraries(name);
        libraries[usize::from(self.settings.config.is_some())..].reverse();
        libraries
    }

    pub(super) fn gives_project_files(&self, folder: &Path) -> bool {
        let is_in_outer = self
            .outer_checkout
            .as_ref()
            .is_some_and(|outer| paths::within(folder, outer));
        !is_in_outer || paths::within(folder, &self.view.place().project)
    }

    pub(super) fn gives_dot_claude(&self, folder: &Path) -> bool {
        let is_home = self.view.place().home.as_deref() == Some(folder);
        self.gives_project_files(folder) && !(is_home && self.version.has(SKIPS_HOME_DOT_CLAUDE))
    }
}
