//! Runs git so that it fetches nothing, writes nothing and starts no other program.
//!
//! Only plumbing is used, which calls no hook, filter or pager.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::scan::{Error, Place, paths};

/// A hook is started with these. They may name another repository than the one that is meant.
const LOCAL_VARIABLES: &[&str] = &[
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
];

#[derive(Clone, Copy)]
pub(super) struct Git<'a> {
    place: &'a Place,
    root: &'a Path,
}

impl<'a> Git<'a> {
    pub(super) fn new(place: &'a Place, root: &'a Path) -> Self {
        Self { place, root }
    }

    pub(super) fn command(self, name: &str, arguments: &[&str]) -> Result<Command, Error> {
        let program = program(self.place).ok_or(Error::CannotRunGit(io::ErrorKind::NotFound))?;
        let mut command = Command::new(program);
        command.env_clear().envs(&self.place.environment);
        for variable in LOCAL_VARIABLES {
            command.env_remove(variable);
        }
        command
            .env("GIT_NO_LAZY_FETCH", "1")
            // An older git does not know that variable. It tries to fetch, and finds no protocol in this list.
            .env("GIT_ALLOW_PROTOCOL", ":")
            .env("GIT_OPTIONAL_LOCKS", "0")
            .env("GIT_TERMINAL_PROMPT", "0")
            .current_dir(self.root)
            .args(["-c", "core.fsmonitor=false", name])
            .args(arguments)
            .stdin(Stdio::null());
        Ok(command)
    }

    pub(super) fn output(self, name: &'static str, arguments: &[&str]) -> Result<Vec<u8>, Error> {
        output(name, self.command(name, arguments)?)
    }

    /// The output as trimmed text.
    pub(super) fn text(self, name: &'static str, arguments: &[&str]) -> Result<String, Error> {
        Ok(trimmed(&self.output(name, arguments)?))
    }
}

pub(super) fn output(name: &'static str, mut command: Command) -> Result<Vec<u8>, Error> {
    let done = command
        .output()
        .map_err(|error| Error::CannotRunGit(error.kind()))?;
    if done.status.success() {
        return Ok(done.stdout);
    }
    Err(Error::GitFailed {
        command: name,
        said: trimmed(&done.stderr),
    })
}

fn trimmed(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim().to_owned()
}

/// The first git on the `PATH` that the project cannot have supplied, as it could through `.` or `node_modules/.bin`.
pub(super) fn program(place: &Place) -> Option<PathBuf> {
    let search = place.raw_variable("PATH");
    let search = search.unwrap_or("/usr/bin:/bin".as_ref());
    // A repository of dotfiles holds the user's own programs.
    let home = place.home.as_ref();
    let holds_home = home.is_some_and(|home| paths::within(home, &place.project));
    std::env::split_paths(search)
        .filter(|folder| folder.is_absolute() && (holds_home || place.is_global(folder)))
        .map(|folder| folder.join(if cfg!(windows) { "git.exe" } else { "git" }))
        .find(|path| path.is_file())
}
