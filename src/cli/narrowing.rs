//! What the paths given to `check` mean: where to start, or what to report on.

use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::Failure;
use super::arguments::Shared;
use super::output::Output;
use super::setup;
use crate::agents;
use crate::analysis::Analysis;
use crate::lints::Finding;
use crate::scan::{Place, View, paths};
use crate::syntax::text;

/// A lone project folder is the start folder. Anything else narrows the report.
pub fn interpret(
    shared: &Shared,
    here: Place,
    typed: &[PathBuf],
) -> Result<(Place, Vec<PathBuf>), Failure> {
    let named: Vec<PathBuf> = typed
        .iter()
        .map(|path| setup::locate(&here, path))
        .collect();
    if let Some((missing, _)) = typed
        .iter()
        .zip(&named)
        .find(|(_, path)| path.symlink_metadata().is_err())
    {
        let command = super::arguments::Arguments::command();
        let advice = match text::closest(
            &missing.to_string_lossy(),
            command.get_subcommands().map(clap::Command::get_name),
        ) {
            Some(command) => format!("did you mean `rulelint {command}`?"),
            None => "name a project folder or a rule file, or nothing to check the current folder"
                .to_owned(),
        };
        return Err(format!("{} does not exist; {advice}", missing.display()).into());
    }
    let is_project_folder = |path: &Path| {
        let mut on_the_way = path.ancestors().take_while(|folder| {
            !paths::within(&here.start, folder) && !folder.join(".git").exists()
        });
        path.is_dir()
            && !on_the_way.any(|folder| {
                agents::is_agent_folder(paths::name(folder)) || paths::name(folder) == ".github"
            })
    };
    match &named[..] {
        [] => Ok((here, named)),
        [folder] if is_project_folder(folder) => Ok((shared.place_at(folder)?, Vec::new())),
        [first, ..] => {
            let place = shared.place_for(here.clone(), first)?;
            let is_elsewhere = |path: &&PathBuf| {
                shared
                    .place_for(here.clone(), path)
                    .is_ok_and(|other| other.project != place.project)
            };
            match named.iter().find(is_elsewhere) {
                Some(other) => Err(format!(
                    "{} belongs to another project; check one project at a time",
                    other.display()
                )
                .into()),
                None => Ok((
                    place.clone(),
                    named
                        .iter()
                        .map(|path| setup::locate(&place, path))
                        .collect(),
                )),
            }
        }
    }
}

pub fn narrow(
    view: &View,
    analysis: &mut Analysis,
    narrowed: &[PathBuf],
    is_wanted: impl Fn(&Finding) -> bool,
    output: &Output,
) {
    if narrowed.is_empty() {
        return;
    }
    analysis.findings.retain(&is_wanted);
    analysis.baselined.retain(&is_wanted);
    analysis.repeated.retain(&is_wanted);
    for path in narrowed {
        let is_known = |plan: &crate::plan::Plan| {
            plan.candidate_for(view, path).is_some()
                || plan.settings.iter().any(|settings| settings.path == *path)
                || plan
                    .candidates
                    .iter()
                    .any(|candidate| paths::within(&candidate.path, path))
        };
        if !analysis.plans.iter().any(is_known) {
            output.notice(&format!(
                "no agent in use has a rule at {0}, so nothing was examined there; try `rulelint why {0}`",
                view.show(path)
            ));
        }
    }
}
