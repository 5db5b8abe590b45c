//! From the shared options, the config and the paths that were typed to a view and the options of an analysis.

use std::path::{Path, PathBuf};

use super::Failure;
use super::arguments::Shared;
use super::output::Output;
use crate::agents::{self, Choice};
use crate::analysis::Options;
use crate::config::{self, Config, FailOn, Mistake};
use crate::report;
use crate::scan::{Place, View, paths};

pub struct Setup {
    pub view: View,
    pub options: Options,
    pub fail_on: FailOn,
}

impl Shared {
    pub fn place_at(&self, start: &Path) -> Result<Place, Failure> {
        Place::new(start, std::env::vars_os().collect(), !self.no_global).map_err(|error| {
            format!(
                "cannot start in {}: {error}; name a folder that exists",
                start.display()
            )
            .into()
        })
    }

    pub fn place(&self) -> Result<Place, Failure> {
        self.place_at(self.directory.as_deref().unwrap_or(Path::new(".")))
    }

    /// The place from which a rule at `path` is meant to be seen: its own project, if that is not this one.
    pub fn place_for(&self, here: Place, path: &Path) -> Result<Place, Failure> {
        let Some(folder) = path
            .ancestors()
            .find(|folder| folder.is_dir())
            .filter(|_| self.directory.is_none())
        else {
            return Ok(here);
        };
        let there = self.place_at(folder)?;
        let owner = path
            .ancestors()
            .filter(|folder| agents::is_agent_folder(paths::name(folder)))
            .last()
            .map(paths::parent);
        let is_home = |folder: &Path| here.home.as_deref() == Some(folder);
        let start = match owner {
            _ if there.in_git && !is_home(&there.project) => {
                (there.project != here.project).then_some(&*there.project)
            }
            Some(owner) => Some(owner).filter(|owner| !is_home(owner)),
            None => Some(folder).filter(|_| {
                here.is_global(path)
                    && !here
                        .home
                        .as_ref()
                        .is_some_and(|home| paths::within(path, home))
            }),
        };
        // What lies in an inner repository is still read from the outer one.
        let is_inner = here.in_git && !here.is_global(path);
        start
            .filter(|_| !is_inner)
            .map_or(Ok(here), |start| self.place_at(start))
    }
}

/// A path that the user typed, from the start folder. Links are resolved only as far as the way into the project,
/// since agents go by the path as given.
pub fn locate(place: &Place, typed: &Path) -> PathBuf {
    let path = typed.to_str().map_or_else(
        || paths::join(&place.start, typed),
        |typed| place.locate(&place.start, typed),
    );
    let leads_in = |ancestor: &Path| {
        let real = dunce::canonicalize(ancestor)
            .ok()
            .filter(|real| *real == place.project || Some(real) == place.home.as_ref())?;
        Some(paths::join(&real, path.strip_prefix(ancestor).ok()?))
    };
    if place.is_global(&path) {
        path.ancestors().find_map(leads_in).unwrap_or(path.clone())
    } else {
        path
    }
}

pub fn rendered(view: &View, mistake: &Mistake) -> Failure {
    Failure::Rendered(report::mistake(view, mistake))
}

pub struct Configured {
    pub options: Options,
    fail_on: FailOn,
    notices: Vec<String>,
}

pub enum Problem {
    InFile(Box<Mistake>),
    Other(String),
}

/// The config, with the shared options over it.
pub fn configure(shared: &Shared, here: &Place, view: &View) -> Result<Configured, Problem> {
    let found = |name: &str| config::find(view, name).filter(|_| !shared.no_config);
    let path = shared
        .config
        .as_ref()
        .map(|path| locate(here, path))
        .or_else(|| found(config::CONFIG_NAME));
    if let Some(near) = path.is_none().then(|| found(".rulelint.yml")).flatten() {
        return Err(Problem::InFile(Mistake::new(
            &near,
            "this file is not read",
            format!("rename it to {}", config::CONFIG_NAME),
        )));
    }
    let config = path
        .as_ref()
        .map(|path| Config::read(view, path))
        .transpose()
        .map_err(Problem::InFile)?
        .unwrap_or_default();
    let (mut options, notices) = Options::configured(view, &config, path.as_deref(), &shared.agent)
        .map_err(Problem::Other)?;
    options.tokenizer = shared.tokenizer.unwrap_or(options.tokenizer);
    Ok(Configured {
        options,
        fail_on: config.fail_on.unwrap_or_default(),
        notices,
    })
}

impl Setup {
    /// `named` are the files that the command is about, which are examined even where git ignores them.
    pub fn new(
        shared: &Shared,
        place: Place,
        named: &[PathBuf],
        output: &Output,
    ) -> Result<Self, Failure> {
        let view = View::of_disk(Place {
            named: named.to_vec(),
            ..place
        });
        // `--config` is read from where the user stands, which need not be where a rule's project is.
        let here = if shared.config.is_some() {
            &shared.place()?
        } else {
            view.place()
        };
        let Configured {
            options,
            fail_on,
            notices,
        } = configure(shared, here, &view).map_err(|problem| match problem {
            Problem::InFile(mistake) => rendered(&view, &mistake),
            Problem::Other(message) => message.into(),
        })?;
        notices.iter().for_each(|notice| output.notice(notice));
        Ok(Self {
            view,
            options,
            fail_on,
        })
    }

    /// For commands in which the agents read `typed`, one after another.
    pub fn reading(shared: &Shared, typed: &[PathBuf], output: &Output) -> Result<Self, Failure> {
        let place = shared.place()?;
        let reads: Vec<PathBuf> = typed.iter().map(|path| locate(&place, path)).collect();
        let mut setup = Self::new(shared, place, &reads, output)?;
        for missing in reads.iter().filter(|path| !path.exists()) {
            output.notice(&format!(
                "{} does not exist; the agents are modelled as trying to read it",
                setup.view.show(missing)
            ));
        }
        setup.options.reads = reads;
        Ok(setup)
    }

    pub fn choices_in(&self, view: &View) -> Vec<Choice> {
        if self.options.agents.is_empty() {
            agents::in_use(view, &agents::Landmarks::find(view))
        } else {
            self.options.agents.clone()
        }
    }
}
