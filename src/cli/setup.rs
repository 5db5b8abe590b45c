//! From the shared options and the config to a view and the options of an analysis.

use std::path::{Path, PathBuf};

use super::outcome::Failure;
use super::output::Output;
use super::places::locate;
use super::shared::Shared;
use crate::agents::conversation::Step;
use crate::analysis::{self, Options};
use crate::config::{self, CONFIG_NAME, Config, FailOn, Mistake, MistakeKind, Stored};
use crate::plan::{Choice, ChoiceError};
use crate::scan::{Place, View};
use crate::{report, words};

pub(super) struct Setup {
    pub view: View,
    pub options: Options,
    pub fail_on: FailOn,
}

pub(super) struct Configured {
    pub options: Options,
    fail_on: FailOn,
}

pub(super) enum Problem {
    InFile(Box<Mistake>),
    Agent(ChoiceError),
}

pub(super) fn rendered(view: &View, mistake: &Mistake) -> Failure {
    Failure::Rendered(report::mistake(view, mistake))
}

/// `here` is where the user stands, which need not be where a rule's project is.
pub(super) fn config_path(shared: &Shared, here: &Place, view: &View) -> Option<PathBuf> {
    match &shared.config {
        Some(typed) => Some(locate(here, typed)),
        None if shared.no_config => None,
        None => config::find(view, CONFIG_NAME),
    }
}

/// The config, with the shared options over it.
pub(super) fn configure(shared: &Shared, here: &Place, view: &View) -> Result<Configured, Problem> {
    let path = config_path(shared, here, view);
    let config = match &path {
        Some(path) => Config::read(view, path).map_err(Problem::InFile)?,
        None => match config::find(view, ".rulelint.yml") {
            Some(near) if !shared.no_config => {
                let kind = MistakeKind::NearName { right: CONFIG_NAME };
                return Err(Problem::InFile(Mistake::new(Stored::Config, &near, kind)));
            }
            _ => Config::default(),
        },
    };
    let mut options =
        Options::new(view, &config, path.as_deref(), &shared.agent).map_err(Problem::Agent)?;
    options.tokenizer = shared.tokenizer.unwrap_or(options.tokenizer);
    let fail_on = config.fail_on.unwrap_or_default();
    Ok(Configured { options, fail_on })
}

impl Setup {
    /// `named` are the files that the command is about, which are examined even where git ignores them.
    pub(super) fn new(
        shared: &Shared,
        mut place: Place,
        named: &[PathBuf],
        output: &Output,
    ) -> Result<Self, Failure> {
        place.named = named.to_vec();
        let view = View::of_disk(place);
        let here = if shared.config.is_some() {
            &shared.place()?
        } else {
            view.place()
        };
        let Configured { options, fail_on } = match configure(shared, here, &view) {
            Ok(configured) => configured,
            Err(Problem::InFile(mistake)) => return Err(rendered(&view, &mistake)),
            Err(Problem::Agent(error)) => return Err(error.into()),
        };
        for &choice in options.named().iter().filter(|choice| choice.is_stand_in()) {
            output.notice(&words::config::stand_in(choice));
        }
        Ok(Self {
            view,
            options,
            fail_on,
        })
    }

    /// For commands in which the agents take the `typed` steps.
    pub(super) fn stepping(
        shared: &Shared,
        typed: &[Step],
        output: &Output,
    ) -> Result<Self, Failure> {
        let place = shared.place()?;
        let (mut steps, mut reads) = (typed.to_vec(), Vec::new());
        for step in &mut steps {
            if let Step::Read(path) | Step::Attach(path) = step {
                *path = locate(&place, path);
                reads.push(path.clone());
            }
        }
        let mut setup = Self::new(shared, place, &reads, output)?;
        for missing in reads.iter().filter(|path| !path.exists()) {
            output.notice(&words::cli::missing_read(&setup.view, missing));
        }
        setup.options.steps = steps;
        Ok(setup)
    }

    /// The same, for reads alone.
    pub(super) fn reading(
        shared: &Shared,
        typed: &[PathBuf],
        output: &Output,
    ) -> Result<Self, Failure> {
        let steps: Vec<Step> = typed.iter().cloned().map(Step::Read).collect();
        Self::stepping(shared, &steps, output)
    }

    /// Adds the agents that read one of `paths` and that the project shows no sign of, as for a global file.
    pub(super) fn add_readers_of(&mut self, paths: &[&Path]) {
        let (view, options) = (&self.view, &mut self.options);
        if paths.is_empty() || !options.picked.is_empty() {
            return;
        }
        let mut choices = options.choices(view);
        let mut unused = Choice::all();
        unused.retain(|other| choices.iter().all(|choice| choice.agent != other.agent));
        if unused.is_empty() {
            return;
        }
        let plans = analysis::plans(view, &Options::default().only(unused.clone()));
        for (choice, plan) in unused.into_iter().zip(plans) {
            if paths.iter().any(|path| plan.has_item_at(view, path)) {
                choices.push(choice);
            }
        }
        options.configured = choices;
    }
}
