//! `rulelint server`.

use std::path::{Path, PathBuf};

use super::outcome::{Outcome, Verdict};
use super::setup::{self, Problem};
use super::shared::Shared;
use crate::analysis::Options;
use crate::config::{self, Baseline, Mistake, MistakeKind, Stored};
use crate::lsp::{self, Ending};
use crate::plan::Choice;
use crate::scan::{Place, View};
use crate::words::language::Language;
use crate::words::server as words;

struct CommandLine<'a> {
    shared: &'a Shared,
    place: Place,
}

pub(super) fn run(shared: &Shared) -> Outcome {
    let place = shared.place()?;
    // A wrong name is no fault of any file, and the editor would have nowhere to show it.
    for name in &shared.agent {
        Choice::parse(name)?;
    }
    match lsp::serve(&CommandLine { shared, place }) {
        Ok(Ending::Orderly) => Ok(Verdict::Clean),
        // LSP asks for exit code 1.
        Ok(Ending::Abrupt) => Ok(Verdict::Findings),
        Err(error) => Err(words::connection_failed(&error).into()),
    }
}

impl lsp::Setup for CommandLine<'_> {
    fn place(&self) -> &Place {
        &self.place
    }

    fn follow_locale(&self, locale: &str) {
        if self.shared.lang.is_none() {
            Language::of_locale(locale).choose();
        }
    }

    fn start_for(&self, here: &Place, file: &Path) -> PathBuf {
        match self.shared.place_for(here.clone(), file) {
            Ok(place) => place.start,
            // The file's own folder cannot be opened, so only `here` can have a use for it.
            Err(_) => here.start.clone(),
        }
    }

    fn option_files(&self, view: &View) -> Vec<PathBuf> {
        let config = setup::config_path(self.shared, &self.place, view);
        let baseline = config::find(view, config::BASELINE_NAME);
        config.into_iter().chain(baseline).collect()
    }

    fn options(&self, view: &View) -> Result<Options, Box<Mistake>> {
        let mut options = match setup::configure(self.shared, &self.place, view) {
            Ok(configured) => configured.options,
            Err(Problem::InFile(mistake)) => return Err(mistake),
            Err(Problem::Agent(error)) => {
                let nearest = config::find(view, config::CONFIG_NAME);
                let path = nearest.unwrap_or_else(|| view.place().start.join(config::CONFIG_NAME));
                return Err(Mistake::new(
                    Stored::Config,
                    &path,
                    MistakeKind::Agent(error),
                ));
            }
        };
        if let Some(path) = config::find(view, config::BASELINE_NAME) {
            options.baseline = Some(Baseline::read(view, &path)?);
        }
        Ok(options)
    }
}
