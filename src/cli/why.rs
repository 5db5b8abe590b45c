//! `rulelint why`.

use std::path::{Path, PathBuf};

use super::arguments::{Plain, Shared};
use super::output::Output;
use super::setup::{self, Setup};
use super::{Outcome, Verdict};
use crate::agents::{self, Choice};
use crate::analysis::{self, Options};
use crate::plan::Plan;
use crate::report::why::Question;
use crate::scan::{View, paths};
use crate::syntax::text;

pub fn run(shared: &Shared, typed: &Path, format: Plain, output: &Output) -> Outcome {
    let here = shared.place()?;
    let path = setup::locate(&here, typed);
    let place = shared.place_for(here, &path)?;
    let path = setup::locate(&place, &path);
    if !place.globals && place.is_global(&path) {
        return Err(format!(
            "{} is a global file, which `--no-global` leaves out; ask without that option",
            place.show(&path)
        )
        .into());
    }
    let mut setup = Setup::new(shared, place, std::slice::from_ref(&path), output)?;
    setup.options.reads = vec![path.clone()];
    setup.options.agents = agents_to_ask(&setup, &path);
    let Setup { view, options, .. } = &setup;
    let analysis = analysis::analyse(view, options);

    let in_other_versions = |choice: &Choice| {
        let choice = *choice;
        choice
            .agent
            .profile
            .recorded
            .iter()
            .filter(move |version| **version != choice.version)
            .map(move |version| Choice { version, ..choice })
    };
    let others: Vec<Choice> = options.agents.iter().flat_map(in_other_versions).collect();
    let other_versions = if others.is_empty() {
        Vec::new()
    } else {
        analysis::plans(
            view,
            &Options {
                agents: others,
                ..options.clone()
            },
        )
    };
    let question = Question {
        view,
        path: &path,
        plans: &analysis.plans,
        other_versions: &other_versions,
        findings: &analysis.findings,
        tokenizer: options.tokenizer,
    };
    let exists = path.symlink_metadata().is_ok();
    let nearest = (!exists)
        .then(|| nearest(view, &analysis.plans, &path))
        .flatten();
    let render = if format == Plain::Json {
        Question::json
    } else {
        Question::human
    };
    output.print(&render(&question, exists, nearest.as_deref()))?;
    Ok(if exists {
        Verdict::Clean
    } else {
        Verdict::Incomplete
    })
}

/// The agents in use; for a global file, also any other that reads it.
fn agents_to_ask(setup: &Setup, path: &Path) -> Vec<Choice> {
    let (view, mut choices) = (&setup.view, setup.choices_in(&setup.view));
    if setup.options.agents.is_empty() && (choices.is_empty() || view.place().is_global(path)) {
        let unused = agents::ALL.into_iter().filter(|agent| {
            choices
                .iter()
                .all(|choice| choice.agent.profile.id != agent.profile.id)
        });
        let unused: Vec<Choice> = unused.map(Choice::newest).collect();
        let plans = analysis::plans(
            view,
            &Options {
                agents: unused.clone(),
                ..Options::default()
            },
        );
        choices.extend(
            unused
                .into_iter()
                .zip(&plans)
                .filter(|(_, plan)| plan.candidate_for(view, path).is_some())
                .map(|(choice, _)| choice),
        );
    }
    choices
}

/// A rule of that name, else a like name in the same folder or among the rules, else any file of that name.
fn nearest(view: &View, plans: &[Plan], path: &Path) -> Option<PathBuf> {
    let name = paths::name(path);
    let beside = || {
        let listing = view.list(paths::parent(path)).ok()?;
        let names = || listing.iter().map(|(name, _)| name);
        Some(
            path.with_file_name(
                names()
                    .find(|other| text::stem(other) == text::stem(name))
                    .or_else(|| text::closest(name, names()))?,
            ),
        )
    };
    let rules = || {
        plans
            .iter()
            .flat_map(|plan| plan.candidates.iter())
            .map(|candidate| &candidate.path)
    };
    let among_rules = || {
        let stem = text::closest(
            text::stem(name),
            rules().map(|rule| text::stem(paths::name(rule))),
        )?;
        rules()
            .find(|rule| text::stem(paths::name(rule)) == stem)
            .cloned()
    };
    let tree = view.tree();
    let anywhere = || {
        tree.folders
            .iter()
            .find(|folder| folder.listing.get(name).is_some())
            .map(|folder| tree.path(folder).join(name))
    };
    rules()
        .find(|rule| paths::name(rule) == name)
        .cloned()
        .or_else(beside)
        .or_else(among_rules)
        .or_else(anywhere)
}
