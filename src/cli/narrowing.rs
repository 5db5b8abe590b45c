//! What the paths given to `check` mean: where to start, or what to report on.

use std::path::{Path, PathBuf};

use super::outcome::Failure;
use super::output::Output;
use super::places::locate;
use super::shared::Shared;
use crate::analysis::Analysis;
use crate::lints::Finding;
use crate::scan::{Place, View, paths};
use crate::{agents, words};

/// The files and folders to report on. None stands for all.
pub(super) struct Narrowing(pub Vec<PathBuf>);

/// A lone project folder is the start folder. Anything else narrows the report.
pub(super) fn interpret(
    shared: &Shared,
    here: Place,
    typed: &[PathBuf],
) -> Result<(Place, Narrowing), Failure> {
    let named: Vec<PathBuf> = typed.iter().map(|path| locate(&here, path)).collect();
    let first = match &named[..] {
        [] => return Ok((here, Narrowing(named))),
        [folder] if is_project_folder(&here, folder) => {
            return Ok((shared.place_at(folder)?, Narrowing(Vec::new())));
        }
        [first, ..] => first,
    };
    let place = shared.place_for(here.clone(), first)?;
    for path in &named[1..] {
        if shared.place_for(here.clone(), path)?.project != place.project {
            return Err(words::cli::other_project(path).into());
        }
    }
    let narrowing = Narrowing(named.iter().map(|path| locate(&place, path)).collect());
    Ok((place, narrowing))
}

fn is_project_folder(here: &Place, path: &Path) -> bool {
    let on_the_way = path
        .ancestors()
        .take_while(|folder| !paths::within(&here.start, folder) && !folder.join(".git").exists());
    path.is_dir()
        && !on_the_way
            .map(paths::name)
            .any(|name| agents::is_agent_folder(name) || agents::is_above_rules(name))
}

impl Narrowing {
    pub(super) fn covers(&self, finding: &Finding) -> bool {
        self.0.is_empty()
            || finding
                .sites()
                .any(|site| self.0.iter().any(|path| site.is_in(path)))
    }

    pub(super) fn apply(&self, view: &View, analysis: &mut Analysis, output: &Output) {
        // With its cause left out, a consequence is the finding.
        let consequences = std::mem::take(&mut analysis.folded.consequences);
        for findings in [
            &mut analysis.findings,
            &mut analysis.baselined,
            &mut analysis.folded.repeated,
        ] {
            findings.retain(|finding| self.covers(finding));
        }
        let covered = consequences
            .into_iter()
            .filter(|finding| self.covers(finding));
        if analysis.findings.is_empty() {
            analysis.findings.extend(covered);
        } else {
            analysis.folded.consequences.extend(covered);
        }
        for path in &self.0 {
            if !analysis
                .plans
                .iter()
                .any(|plan| plan.has_item_at(view, path))
            {
                output.notice(&words::cli::no_rule_at(view, path));
            }
        }
    }
}
