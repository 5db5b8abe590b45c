//! One probe of the user's project: predict, copy, record and compare.

use std::path::PathBuf;

use super::bench::{Bench, Task};
use super::compare::Comparison;
use super::copy::{self, Contents, Mirror, RuleText};
use super::environment;
use super::error::Error;
use super::listings;
use super::prediction::{Prediction, Sort};
use super::simulation::{self, Simulation};
use super::verdict::{self, Agreement, Verdict};
use crate::agents::repository;
use crate::cases::Scene;
use crate::plan::Choice;
use crate::scan::{View, paths};
use crate::syntax::text;

/// Shorter lines of a private file are too common to tell anything.
const TELLING_BYTES: usize = 8;

pub struct Probe {
    /// What the agent says that it is.
    pub version: String,
    /// The recorded version that was simulated.
    pub modelled: String,
    pub verdicts: Vec<Verdict>,
}

impl Probe {
    pub fn count(&self, agreement: Agreement) -> usize {
        self.verdicts
            .iter()
            .filter(|verdict| verdict.agreement == agreement)
            .count()
    }

    pub fn agrees(&self) -> bool {
        self.count(Agreement::Differs) == 0
    }
}

/// Without a `pinned` simulation, the one for the installed version is tested.
pub(crate) fn run(
    view: &View,
    bench: &Bench,
    pinned: Option<Choice>,
    reads: &[PathBuf],
) -> Result<Probe, Error> {
    let installed = bench.installed;
    let version = bench.version()?;
    let simulation = match pinned {
        Some(choice) => Simulation(choice),
        None => Simulation::of_release(installed.id, &version)?,
    };
    let of_project = simulation.predict(view, reads);
    if let Some(broken) = of_project.settings.iter().find(|file| file.is_fatal) {
        return Err(Error::InvalidSettings {
            title: installed.title,
            path: view.show(&broken.path),
        });
    }

    let mirror = Mirror::new(bench.cleared_root()?, &repository(view));
    let others = simulation::sources_of_all_agents(view);
    let contents = copy::gather(view, &mirror, installed.recipe, &of_project, &others, reads)?;
    let scene = contents.write(view, &mirror, RuleText::Exact)?;

    // The prediction that is tested is for the copy, whose paths and sizes the agent sees.
    let copied = view_of(&scene)?;
    let of_copy = simulation.predict(&copied, &scene.touch);
    check_stays_inside(&of_copy, &mirror)?;
    let mut files: Vec<_> = contents
        .rules
        .keys()
        .filter_map(|path| copied.read(&mirror.inside(path)).ok())
        .collect();
    files.extend(
        of_copy
            .sources
            .iter()
            .filter(|source| source.sort == Sort::Entry)
            .filter_map(|source| {
                Some(listings::stand_in(source.file.as_ref()?, &source.telltales))
            }),
    );
    let real_reads = scene.touch.iter().map(|path| copied.real(path)).collect();
    let comparison = Comparison::new(&of_copy, &files, real_reads, installed.recipe.cut_slack)?;

    let requests = bench
        .converse(&scene, Task::Recording)
        .map_err(|error| without_private_text(error, view, &contents))?;
    let requests = spelt_out(&requests);
    let mut tallies = comparison.tally(&requests, &[]);
    // A rule may share a line with the agent's own prompt.
    if tallies.iter().any(|tally| tally.differs) {
        bench.cleared_root()?;
        let scene = contents.write(view, &mirror, RuleText::Filler)?;
        let own_words = bench.converse(&scene, Task::RecordingOwnWords)?;
        tallies = comparison.tally(&requests, &spelt_out(&own_words));
    }
    Ok(Probe {
        version,
        modelled: simulation.version(),
        verdicts: verdict::all(&of_project, &of_copy, &contents, &mirror, tallies),
    })
}

fn spelt_out(requests: &[String]) -> Vec<String> {
    requests
        .iter()
        .map(|request| listings::spelt_out(request))
        .collect()
}

fn view_of(scene: &Scene) -> Result<View, Error> {
    let mut place = environment::place_of(scene)?;
    place.named = scene.touch.clone();
    Ok(View::of_disk(place))
}

/// Enough `..` in an import or a setting lead out of the copy. Prose may come from there, as an administrator's
/// rules do.
fn check_stays_inside(of_copy: &Prediction, mirror: &Mirror) -> Result<(), Error> {
    let sent = of_copy.parts().map(|part| &part.file.real);
    let settings = of_copy.settings.iter().map(|file| &file.real);
    for real in sent.filter(|real| !copy::is_prose(real)).chain(settings) {
        if !paths::within(real, &mirror.root) {
            return Err(Error::LeavesCopy { path: real.clone() });
        }
    }
    Ok(())
}

/// An agent may print what it has loaded.
fn without_private_text(error: Error, view: &View, contents: &Contents) -> Error {
    let Error::Silent(mut silence) = error else {
        return error;
    };
    let files = contents
        .rules
        .keys()
        .chain(contents.entries.keys())
        .flat_map(|path| view.read_named(path));
    for file in files.filter(|file| !view.may_quote(file)) {
        for line in file.text.lines().map(text::trim) {
            if line.len() >= TELLING_BYTES {
                silence.output = silence.output.replace(line, "…");
            }
        }
    }
    Error::Silent(silence)
}
