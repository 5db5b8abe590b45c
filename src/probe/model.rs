//! Asking the model. No other file of `probe` knows the types of a plan.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::error::Error;
use super::prediction::{Import, Part, Prediction, SettingsSource, Source, Step};
use crate::agents::conversation::{self, Piece, Reason};
use crate::analysis::{self, Options};
use crate::plan::{Choice, Item, Plan};
use crate::scan::View;

/// The model of one agent at one recorded version.
#[derive(Clone, Copy)]
pub(super) struct Model(pub(super) Choice);

impl Model {
    /// The model that stands for an installed version.
    pub(super) fn of_release(id: &str, version: &str) -> Result<Self, Error> {
        let choice = Choice::parse(&format!("{id}@{version}")).map_err(Error::Unmodelled)?;
        Ok(Self(choice))
    }

    pub(super) fn version(self) -> String {
        self.0.version.unwrap_or_default().to_string()
    }

    pub(super) fn predict(self, view: &View, reads: &[PathBuf]) -> Prediction {
        let plan = plans(view, vec![self.0], reads).remove(0);
        let mut steps = vec![step(&plan, &plan.launch)];
        steps.extend(plan.steps.iter().map(|pieces| step(&plan, pieces)));
        Prediction {
            steps,
            sources: plan.items.iter().map(source).collect(),
            settings: settings(&plan),
            import_starts: import_starts(&plan),
            left_to_the_disk: left_to_the_disk(&plan),
        }
    }
}

/// The files that the newest version of any agent loads or turns down.
pub(super) fn sources_of_all_agents(view: &View) -> Vec<Source> {
    plans(view, Choice::all(), &[])
        .iter()
        .flat_map(|plan| plan.items.iter())
        .map(source)
        .collect()
}

fn plans(view: &View, agents: Vec<Choice>, reads: &[PathBuf]) -> Vec<Plan> {
    let options = Options {
        configured: agents,
        steps: reads
            .iter()
            .cloned()
            .map(conversation::Step::Read)
            .collect(),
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
    let end = piece.extract.spans.last()?.end;
    let item = plan.items.sender_of(&piece.file.real)?;
    // A large read can bring on a cut that the rule would not suffer by itself.
    let is_cut = item.cut.is_some() || end < item.spans().last()?.end;
    is_cut.then_some(end)
}

fn source(item: &Item) -> Source {
    Source {
        path: item.path.clone(),
        file: item.file.clone(),
        is_rule: !matches!(item.reason(), Some(Reason::NotARule(_))),
        imports: imports(item),
    }
}

fn imports(item: &Item) -> Vec<Import> {
    item.imports()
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
            is_fatal: settings.stops_agent,
        })
        .collect()
}

fn import_starts(plan: &Plan) -> BTreeMap<PathBuf, Vec<usize>> {
    let mut starts = BTreeMap::new();
    for file in plan.loaded().filter_map(|loaded| loaded.file.as_ref()) {
        if let Some(sender) = plan.items.sender_of(&file.real) {
            let found = imports(sender).into_iter().map(|import| import.span.start);
            starts.insert(file.real.clone(), found.collect());
        }
    }
    starts
}

fn left_to_the_disk(plan: &Plan) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    for item in plan.items.iter() {
        if let Some(Reason::Collision(collision)) = item.reason()
            && collision.disk_decides
        {
            paths.insert(item.path.clone());
            paths.insert(collision.winner.clone());
        }
    }
    paths
}
