//! Finding an agent's program, never in the project.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Trouble, holds_home};
use crate::agents::Agent;
use crate::agents::recipe::Recipe;
use crate::scan::Place;

pub struct Installed {
    pub agent: &'static Agent,
    pub recipe: &'static Recipe,
    pub program: PathBuf,
    /// The agent's own `PATH`, on which it finds Node and git.
    pub search_path: Vec<PathBuf>,
}

impl Installed {
    /// `given` is the user's own pick, which may lie anywhere.
    pub fn find(
        agent: &'static Agent,
        place: &Place,
        given: Option<&Path>,
    ) -> Result<Self, Trouble> {
        let (title, id) = (agent.profile.title, agent.profile.id);
        let recipe = agent.recipe.ok_or_else(|| {
            format!("{title} cannot be probed, as it cannot be pointed at a recorder; `rulelint list --agent {id}` shows what its documents promise")
        })?;
        let listed = place
            .environment
            .get(OsStr::new("PATH"))
            .into_iter()
            .flat_map(std::env::split_paths);
        let search_path: Vec<PathBuf> = listed
            .filter(|folder| folder.is_absolute() && !is_from_project(place, folder))
            .collect();
        let program = match given {
            Some(given) if given.is_file() => std::path::absolute(given)?,
            Some(given) => Err(format!(
                "{} is not a file; give `--bin` the path of {title}'s program",
                given.display()
            ))?,
            None => {
                let name = format!("{}{}", recipe.program, std::env::consts::EXE_SUFFIX);
                let mut programs = search_path.iter().map(|folder| folder.join(&name));
                programs.find(|program| program.is_file() && !is_from_project(place, program)).ok_or_else(|| {
                    format!(
                        "{title} is not installed: no `{name}` is on PATH outside the project; run `npm install --global {}`, or name the program with `--bin`",
                        recipe.package
                    )
                })?
            }
        };
        Ok(Self {
            agent,
            recipe,
            program,
            search_path,
        })
    }
}

fn is_from_project(place: &Place, path: &Path) -> bool {
    !holds_home(place)
        && (!place.is_global(path)
            || dunce::canonicalize(path).is_ok_and(|real| !place.is_global(&real)))
}
