//! `rulelint server`.

use super::arguments::Shared;
use super::setup::{self, Problem};
use super::{Outcome, Verdict};
use crate::config::{self, Baseline, Mistake};
use crate::lsp;
use crate::scan::View;

pub fn run(shared: &Shared) -> Outcome {
    let place = shared.place()?;
    shared
        .agent
        .iter()
        .try_for_each(|name| crate::agents::Choice::parse(name).map(drop))?;
    let configure = |view: &View| {
        let mut options = setup::configure(shared, &place, view)
            .map(|configured| configured.options)
            .map_err(|problem| match problem {
                Problem::InFile(mistake) => mistake,
                Problem::Other(message) => {
                    let path = view.place().start.join(config::CONFIG_NAME);
                    Box::new(Mistake {
                        path,
                        place: None,
                        message,
                        help: None,
                    })
                }
            })?;
        options.baseline = config::find(view, config::BASELINE_NAME)
            .map(|path| Baseline::read(view, &path))
            .transpose()?;
        Ok(options)
    };
    lsp::serve(&place, &configure)
        .map_err(|error| format!("the editor's connection failed: {error}"))?;
    Ok(Verdict::Clean)
}
