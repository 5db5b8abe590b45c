//! Asking the simulation. No other file of `probe` knows the types of a plan.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::error::Error;
use super::listings;
use super::prediction::{Import, Part, Prediction, SettingsSource, Sort, Source, Step};
use crate::agents;
use crate::agents::conversation::{self, Kind, Piece, Reason};
use crate::analysis::{self, Options};
use crate::plan::{Choice, Item, Plan};
use crate::scan::View;
use crate::syntax::{header, text};

/// The simulation of one agent at one recorded version.
#[derive(Clone, Copy)]
pub(super) struct Simulation(pub(super) Choice);

impl Simulation {
    /// The simulation that stands for an installed version.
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
        text: listings::spelt_out(&Piece::render(pieces)),
        parts: pieces.iter().map(part).collect(),
        cut_at: pieces.last().and_then(|piece| cut_at(plan, piece)),
    }
}

/// An entry of a listing is known by the lines that list it, and not by those of its file.
fn part(piece: &Piece) -> Part {
    if piece.is_entry() {
        let text = listings::lines_of(&piece.text());
        let file = listings::stand_in(&piece.file, &text);
        return Part {
            path: piece.path.clone(),
            file,
            text,
        };
    }
    Part {
        path: piece.path.clone(),
        file: piece.file.clone(),
        text: piece.text().into_owned(),
    }
}

fn cut_at(plan: &Plan, piece: &Piece) -> Option<usize> {
    let end = piece
        .extract
        .spans
        .last()
        .filter(|_| !piece.is_entry())?
        .end;
    let item = plan.items.sender_of(&piece.file.real)?;
    // A large read can bring on a cut that the rule would not suffer by itself.
    let is_cut = item.cut.is_some() || end < item.spans().last()?.end;
    is_cut.then_some(end)
}

fn source(item: &Item) -> Source {
    let sort = match (item.details.kind, item.reason()) {
        (_, Some(Reason::NotARule(_))) => Sort::Other,
        (Kind::Rule, _) => Sort::Rule,
        _ => Sort::Entry,
    };
    Source {
        path: item.path.clone(),
        file: item.file.clone(),
        sort,
        telltales: if sort == Sort::Entry {
            telltales(item)
        } else {
            String::new()
        },
        imports: imports(item),
    }
}

fn telltales(item: &Item) -> String {
    let source = item.file.as_ref().map_or("", |file| &file.text);
    let fields = header::fields(source, 0..source.len());
    let written = fields
        .iter()
        .find(|field| field.name == "name")
        .map(|field| text::unquoted(&source[field.inline.clone()]));
    let names: BTreeSet<&str> = written
        .into_iter()
        .chain([agents::name_by_path(&item.path)])
        .collect();
    listings::lines_of_unlisted(names)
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
        if let Some(Reason::Collision(collision) | Reason::NameTaken(collision)) = item.reason()
            && collision.disk_decides
        {
            paths.insert(item.path.clone());
            paths.insert(collision.winner.clone());
        }
    }
    paths
}
