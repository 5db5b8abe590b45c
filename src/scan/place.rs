//! Where a run stands: the start folder, the project, the home folder and the environment.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::paths;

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
        let set = |name: &str| {
            environment
                .get(std::ffi::OsStr::new(name))
                .filter(|value| !value.is_empty())
        };
        let on_drive = || {
            Some(
                [set("HOMEDRIVE")?, set("HOMEPATH")?]
                    .into_iter()
                    .map(OsString::as_os_str)
                    .collect::<OsString>(),
            )
        };
        let home = set("HOME")
            .or_else(|| set("USERPROFILE"))
            .cloned()
            .or_else(on_drive)
            .map(PathBuf::from);
        let home = home
            .or_else(std::env::home_dir)
            .map(|home| dunce::canonicalize(&home).unwrap_or_else(|_| paths::join(&start, home)));
        let (in_git, project) = (
            git_root.is_some(),
            git_root.unwrap_or_else(|| start.clone()),
        );
        Ok(Self {
            start,
            project,
            in_git,
            home,
            environment,
            globals,
            named: Vec::new(),
            walks_all: true,
        })
    }

    /// A variable's trimmed value. Blank means unset.
    pub fn variable(&self, name: &str) -> Option<&str> {
        let value = self
            .environment
            .get(std::ffi::OsStr::new(name))
            .filter(|_| self.globals)?;
        Some(value.to_str()?.trim()).filter(|value| !value.is_empty())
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

    /// `path` from `base`, or from the home folder if it begins with `~/`.
    pub fn locate(&self, base: &Path, path: &str) -> PathBuf {
        path.strip_prefix("~/")
            .and_then(|rest| self.in_home(rest))
            .unwrap_or_else(|| paths::join(base, path))
    }

    pub fn is_global(&self, path: &Path) -> bool {
        !paths::within(path, &self.project)
    }

    /// A path as reports give it: from the start folder, or from `~` for a global file in the home folder.
    pub fn show(&self, path: &Path) -> String {
        match self
            .home
            .as_ref()
            .filter(|_| self.is_global(path))
            .and_then(|home| paths::below(path, home))
        {
            Some(rest) if rest.is_empty() => "~".to_owned(),
            Some(rest) => format!("~/{rest}"),
            None => paths::relative(path, &self.start),
        }
    }
}
