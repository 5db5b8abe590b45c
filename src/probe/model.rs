//! Asking the model. No other file of `probe` knows the types of a plan.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::error::Error;
use super::prediction::{Import, Part, Prediction, SettingsSource, Source, Step};
use crate::agents::{self, Choice};
use crate::analysis::{self, Options};
use crate::plan::{Candidate, Imports, Piece, Plan, Reason};
use crate::scan::View;

/// The model of one agent at one recorded version.
#[derive(Clone, Copy)]
pub(super) struct Model(pub(super) Choice);

impl Model {
    /// The model that stands for an installed version.
    pub(super) fn of_release(id: &str, version: &str) -> Result<Self, Error> {
        let (choice, _) = Choice::parse(&format!("{id}@{version}")).map_err(Error::Unmodelled)?;
        Ok(Self(choice))
    }

    pub(super) fn version(self) -> &'static str {
        self.0.version
    }

    pub(super) fn predict(self, view: &View, reads: &[PathBuf]) -> Prediction {
        let plan = plans(view, vec![self.0], reads).remove(0);
        let mut steps = vec![step(&plan, &plan.launch)];
        steps.extend(plan.reads.iter().map(|pieces| step(&plan, pieces)));
        Prediction {
            steps,
            sources: plan.candidates.iter().map(source).collect(),
            settings: settings(&plan),
            import_starts: import_starts(&plan),
            left_to_the_disk: left_to_the_disk(&plan),
        }
    }
}

/// The files that the newest version of any agent loads or turns down.
pub(super) fn sources_of_all_agents(view: &View) -> Vec<Source> {
    plans(view, agents::ALL.map(Choice::newest).into(), &[])
        .iter()
        .flat_map(|plan| plan.candidates.iter())
        .map(source)
        .collect()
}

fn plans(view: &View, agents: Vec<Choice>, reads: &[PathBuf]) -> Vec<Plan> {
    let options = Options {
        agents,
        reads: reads.to_vec(),
        ..Options::default()
    };
    analysis::plans(view, &options)
}

fn step(plan: &Plan, pieces: &[Piece]) -> Step {
    Step {
        text: Piece::render(pieces),
        parts: pieces.iter().map(part).collect(),
        cut_at: pieces.last().and_then(|piece| cut_at(plan, piece)),
    }
}

fn part(piece: &Piece) -> Part {
    Part {
        path: piece.path.clone(),
        file: piece.file.clone(),
        text: piece.text().into_owned(),
    }
}

fn cut_at(plan: &Plan, piece: &Piece) -> Option<usize> {
    let end = piece.spans.last()?.end;
    let candidate = plan.sender_of(&piece.file.real)?;
    // A large read can bring on a cut that the rule would not suffer by itself.
    let is_cut = candidate.cut.is_some() || end < candidate.sent.last()?.end;
    is_cut.then_some(end)
}

fn source(candidate: &Candidate) -> Source {
    Source {
        path: candidate.path.clone(),
        file: candidate.file.clone(),
        is_rule: !matches!(candidate.fate.reason(), Some(Reason::NotARule { .. })),
        imports: imports(candidate),
    }
}

fn imports(candidate: &Candidate) -> Vec<Import> {
    let Imports::Followed { found, .. } = &candidate.imports else {
        return Vec::new();
    };
    found
        .iter()
        .map(|import| Import {
            span: import.span.clone(),
            target: import.target.clone(),
        })
        .collect()
}

fn settings(plan: &Plan) -> Vec<SettingsSource> {
    plan.settings
        .iter()
        .map(|settings| SettingsSource {
            path: settings.path.clone(),
            real: settings.file.real.clone(),
            is_fatal: matches!(settings.fault, Some((_, true))),
        })
        .collect()
}

fn import_starts(plan: &Plan) -> BTreeMap<PathBuf, Vec<usize>> {
    let mut starts = BTreeMap::new();
    for file in plan.loaded().filter_map(|loaded| loaded.file.as_ref()) {
        if let Some(sender) = plan.sender_of(&file.real) {
            let found = imports(sender).into_iter().map(|import| import.span.start);
            starts.insert(file.real.clone(), found.collect());
        }
    }
    starts
}

fn left_to_the_disk(plan: &Plan) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    for candidate in plan.candidates.iter() {
        if let Some(Reason::Collision {
            winner,
            disk_decides: true,
            ..
        }) = candidate.fate.reason()
        {
            paths.insert(candidate.path.clone());
            paths.insert(winner.clone());
        }
    }
    paths
}
