//! From the paths that were typed to the place where an agent would start.

use std::path::{Path, PathBuf};

use super::outcome::Failure;
use super::shared::Shared;
use crate::scan::{Place, paths};
use crate::{agents, words};

impl Shared {
    pub(super) fn place_at(&self, start: &Path) -> Result<Place, Failure> {
        Place::new(start, std::env::vars_os().collect(), !self.no_global)
            .map_err(|error| words::cli::cannot_start(start, &error).into())
    }

    pub(super) fn place(&self) -> Result<Place, Failure> {
        self.place_at(self.directory.as_deref().unwrap_or(Path::new(".")))
    }

    /// The place from which a rule at `path` is meant to be seen: its own project, if that is not this one.
    pub(super) fn place_for(&self, here: Place, path: &Path) -> Result<Place, Failure> {
        // What lies in an inner repository is still read from the outer one.
        if self.directory.is_some() || (here.in_git && !here.is_global(path)) {
            return Ok(here);
        }
        let Some(folder) = path.ancestors().find(|folder| folder.is_dir()) else {
            return Ok(here);
        };
        let there = self.place_at(folder)?;
        let owner = path
            .ancestors()
            .filter(|folder| agents::is_agent_folder(paths::name(folder)))
            .last()
            .map(paths::parent);
        let is_at_home = here
            .home
            .as_ref()
            .is_some_and(|home| paths::within(path, home));
        let start = match owner {
            _ if there.in_git && here.home.as_ref() != Some(&there.project) => {
                Some(&*there.project)
            }
            Some(owner) => Some(owner).filter(|&owner| here.home.as_deref() != Some(owner)),
            None => Some(folder).filter(|_| here.is_global(path) && !is_at_home),
        };
        // Agents read rules from the folders above, so those are seen from here.
        let is_above = paths::within(&here.start, owner.unwrap_or(folder));
        match start {
            Some(start) if !is_above && start != here.project => self.place_at(start),
            _ => Ok(here),
        }
    }
}

/// A path that the user typed, from the start folder. Links are resolved only as far as the way into the project,
/// since agents go by the path as given.
pub(super) fn locate(place: &Place, typed: &Path) -> PathBuf {
    let path = match typed.to_str() {
        Some(typed) => place.locate(&place.start, typed),
        None => paths::join(&place.start, typed),
    };
    if !place.is_global(&path) {
        return path;
    }
    for ancestor in path.ancestors() {
        if let Ok(real) = dunce::canonicalize(ancestor)
            && (real == place.project || Some(&real) == place.home.as_ref())
            && let Ok(rest) = path.strip_prefix(ancestor)
        {
            return paths::join(&real, rest);
        }
    }
    path
}
