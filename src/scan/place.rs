//! Where a run stands: the start folder, the project, the home folder and the environment.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::spelling::Folding;
use super::{disk, paths};

pub type Environment = BTreeMap<OsString, OsString>;

#[derive(Clone, Debug)]
pub struct Place {
    /// Where the agent would be opened, with links resolved.
    pub start: PathBuf,
    /// The git root, else the start folder.
    pub project: PathBuf,
    pub in_git: bool,
    pub home: Option<PathBuf>,
    pub environment: Environment,
    /// Whether files outside the project, and the variables that steer the agents, are looked at.
    pub globals: bool,
    /// Files that the user named. The walk enters their folders even if git ignores them.
    pub named: Vec<PathBuf>,
    /// The real paths of files that the user asked to see. They may be quoted even if they are global or ignored.
    pub revealed: Vec<PathBuf>,
    /// Otherwise the walk enters only the folders on the way to the start folder and to the named files.
    pub walks_all: bool,
}

impl Place {
    pub fn new(start: &Path, environment: Environment, globals: bool) -> std::io::Result<Self> {
        let start = dunce::canonicalize(start)?;
        if !start.is_dir() {
            return Err(std::io::ErrorKind::NotADirectory.into());
        }
        let git_root = start
            .ancestors()
            .find(|folder| folder.join(".git").exists())
            .map(Path::to_owned);
        let home = home_folder(&environment)
            .map(|home| dunce::canonicalize(&home).unwrap_or_else(|_| paths::join(&start, home)));
        let in_git = git_root.is_some();
        let project = git_root.unwrap_or_else(|| start.clone());
        Ok(Self {
            start: spelt_as_on_disk(&project, start),
            project,
            in_git,
            home,
            environment,
            globals,
            named: Vec::new(),
            revealed: Vec::new(),
            walks_all: true,
        })
    }

    /// The trimmed value of a variable that steers an agent. Blank means unset.
    pub fn variable(&self, name: &str) -> Option<&str> {
        let value = self.raw_variable(name).filter(|_| self.globals)?;
        Some(value.to_str()?.trim()).filter(|value| !value.is_empty())
    }

    /// Also without globals, which change nothing about what git ignores.
    pub(super) fn raw_variable(&self, name: &str) -> Option<&OsStr> {
        value_in(&self.environment, name)
    }

    /// Whether `path` leads to the start folder or the home folder, and so is known to be spelt as on disk.
    pub(super) fn vouches_for(&self, path: &Path) -> bool {
        let home = self.home.as_ref();
        paths::within(&self.start, path) || home.is_some_and(|home| paths::within(home, path))
    }

    pub fn is_switched_on(&self, name: &str) -> bool {
        self.variable(name)
            .is_some_and(|value| matches!(&*value.to_lowercase(), "1" | "true" | "yes" | "on"))
    }

    pub fn folder_from(&self, variable: &str) -> Option<PathBuf> {
        self.variable(variable)
            .map(|value| paths::join(&self.start, value))
    }

    pub fn in_home(&self, path: &str) -> Option<PathBuf> {
        self.home.as_ref().map(|home| paths::join(home, path))
    }

    /// `path` from `base`, or from the home folder if it begins with `~/`, or on Windows with `~\`.
    pub fn locate(&self, base: &Path, path: &str) -> PathBuf {
        path.strip_prefix('~')
            .and_then(|rest| rest.strip_prefix(std::path::is_separator))
            .and_then(|rest| self.in_home(rest))
            .unwrap_or_else(|| paths::join(base, path))
    }

    pub fn is_global(&self, path: &Path) -> bool {
        !paths::within(path, &self.project)
    }

    /// A path as reports give it: from the start folder, or from `~` for a global file in the home folder.
    pub fn show(&self, path: &Path) -> String {
        let home = self.home.as_ref().filter(|_| self.is_global(path));
        match home.and_then(|home| paths::below(path, home)) {
            Some(rest) if rest.is_empty() => "~".to_owned(),
            Some(rest) => format!("~/{rest}"),
            None => paths::relative(path, &self.start),
        }
    }
}

/// Empty means unset. Windows ignores the case of names, and writes `Path`.
fn value_in<'a>(environment: &'a Environment, name: &str) -> Option<&'a OsStr> {
    let mut value = environment.get(OsStr::new(name));
    if cfg!(windows) && value.is_none() {
        value = environment
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|(_, value)| value);
    }
    value
        .map(OsString::as_os_str)
        .filter(|value| !value.is_empty())
}

/// On Windows the agents go by `USERPROFILE`, also where a shell such as Git Bash has set `HOME`.
fn home_folder(environment: &Environment) -> Option<PathBuf> {
    let names = if cfg!(windows) {
        ["USERPROFILE", "HOME"]
    } else {
        ["HOME", "USERPROFILE"]
    };
    if let Some(home) = names.iter().find_map(|name| value_in(environment, name)) {
        return Some(home.into());
    }
    match (
        value_in(environment, "HOMEDRIVE"),
        value_in(environment, "HOMEPATH"),
    ) {
        (Some(drive), Some(path)) => Some(OsString::from_iter([drive, path]).into()),
        _ => std::env::home_dir(),
    }
}

/// Linux leaves a canonical path as it was typed, also on a disk that ignores letter case.
fn spelt_as_on_disk(project: &Path, start: PathBuf) -> PathBuf {
    if start == project || !project.join(".GIT").exists() {
        return start;
    }
    let mut spelt = project.to_owned();
    for folder in paths::chain(project, &start).into_iter().skip(1) {
        let listing = disk::list(&spelt).unwrap_or_default();
        let entry = listing.entry(paths::name(folder), Folding::ALL);
        match entry.and_then(|entry| entry.respelt) {
            Some(name) => spelt.push(name),
            None => spelt.extend(folder.file_name()),
        }
    }
    spelt
}
