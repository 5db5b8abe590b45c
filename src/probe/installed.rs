//! Finding an agent's program, never in the project.

use std::env;
use std::path::{Path, PathBuf};

use super::copy::holds_home;
use super::environment::WINDOWS_PROGRAMS;
use super::error::Error;
use crate::agents::Agent;
use crate::agents::recipe::Recipe;
use crate::scan::Place;

pub(crate) struct Installed {
    pub(super) id: &'static str,
    pub(super) title: &'static str,
    pub(super) recipe: &'static Recipe,
    pub(super) program: PathBuf,
    /// The agent's own `PATH`, on which it finds Node and git.
    pub(super) search_path: Vec<PathBuf>,
}

impl Installed {
    /// `given` is the user's own pick, which may lie anywhere.
    pub(crate) fn find(
        agent: &'static Agent,
        place: &Place,
        given: Option<&Path>,
    ) -> Result<Self, Error> {
        let id = agent.id;
        let title = agent.title;
        let recipe = agent.recipe.ok_or(Error::Unsupported { title, id })?;
        let search_path = search_path(place);
        let program = match given {
            Some(path) => given_program(path, title)?,
            None => look_up(recipe.program, &search_path, place).ok_or(Error::NotInstalled {
                title,
                program: recipe.program,
                package: recipe.package,
            })?,
        };
        Ok(Self {
            id,
            title,
            recipe,
            program,
            search_path,
        })
    }

    pub(crate) fn program(&self) -> &Path {
        &self.program
    }
}

/// The system is asked, and not `place`, because on Windows it knows `Path` in any letter case.
fn search_path(place: &Place) -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter(|folder| folder.is_absolute() && !is_from_project(place, folder))
        .collect()
}

fn given_program(path: &Path, title: &'static str) -> Result<PathBuf, Error> {
    let program = spellings(path)
        .into_iter()
        .chain([path.to_owned()])
        .find(|program| program.is_file());
    match program {
        Some(program) => Ok(std::path::absolute(program)?),
        None => Err(Error::NotAFile {
            title,
            path: path.to_owned(),
        }),
    }
}

fn look_up(name: &str, search_path: &[PathBuf], place: &Place) -> Option<PathBuf> {
    search_path
        .iter()
        .flat_map(|folder| spellings(&folder.join(name)))
        .find(|program| program.is_file() && !is_from_project(place, program))
}

/// The files that a shell would try for a command. On Windows, npm's file without an extension is for Unix shells.
fn spellings(command: &Path) -> Vec<PathBuf> {
    if !cfg!(windows) {
        return vec![command.to_owned()];
    }
    let listed = env::var("PATHEXT").unwrap_or_else(|_| WINDOWS_PROGRAMS.to_owned());
    startable_extensions(&listed)
        .iter()
        .map(|extension| command.with_added_extension(extension))
        .collect()
}

/// `PATHEXT` also lists scripts, which only a shell can start.
fn startable_extensions(listed: &str) -> Vec<String> {
    let known: Vec<&str> = WINDOWS_PROGRAMS.split(';').collect();
    listed
        .to_uppercase()
        .split(';')
        .filter(|extension| known.contains(extension))
        .map(|extension| extension.trim_start_matches('.').to_lowercase())
        .collect()
}

fn is_from_project(place: &Place, path: &Path) -> bool {
    if holds_home(place) {
        return false;
    }
    !place.is_global(path) || dunce::canonicalize(path).is_ok_and(|real| !place.is_global(&real))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extensions_keep_the_users_order_and_leave_out_scripts() {
        assert_eq!(startable_extensions(".Cmd;.JS;;.PS1;.EXE"), ["cmd", "exe"]);
    }
}
