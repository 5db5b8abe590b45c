//! What a probe found for each rule, in the user's paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::compare::{Delivery, Tally};
use super::copy::{Contents, Mirror};
use super::prediction::Prediction;

pub struct Verdict {
    pub path: PathBuf,
    pub agreement: Agreement,
    pub predicted: Vec<Delivery>,
    pub sent: Vec<Delivery>,
    /// The first line that was sent more or less often than predicted.
    pub first_difference: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Agreement {
    Agrees,
    Differs,
    /// It shares an ID with a file in its folder, and the order in which the disk lists them picks the winner.
    DiskDecides,
    /// It is not safe to copy, or loads otherwise in the copy than in the project.
    NotProbed,
}

/// When one file is sent.
struct Schedule {
    /// The first path by which it is.
    path: PathBuf,
    steps: BTreeSet<usize>,
}

/// `tallies` are those of the prediction `of_copy`.
pub(super) fn all(
    of_project: &Prediction,
    of_copy: &Prediction,
    contents: &Contents,
    mirror: &Mirror,
    tallies: Vec<Tally>,
) -> Vec<Verdict> {
    let mut wanted = schedules(of_project, mirror);
    let copied = schedules(of_copy, mirror);
    let names = names(of_project);
    let mut verdicts = Vec::new();
    for tally in tallies {
        let real = mirror.original(&tally.file.real);
        let schedule = wanted.remove(&real);
        let loads_alike = steps(schedule.as_ref()) == steps(copied.get(&real));
        let is_faithful = loads_alike && !contents.settings.contains_key(&real);
        let path = match (schedule, names.get(&*real)) {
            (Some(schedule), _) => schedule.path,
            (None, Some(name)) => name.to_path_buf(),
            // Other agents' files are only worth a line when they turn up.
            (None, None) if tally.differs => real,
            (None, None) => continue,
        };
        let agreement = match tally.differs {
            true if of_project.left_to_the_disk.contains(&path) => Agreement::DiskDecides,
            true => Agreement::Differs,
            false if is_faithful => Agreement::Agrees,
            false => Agreement::NotProbed,
        };
        verdicts.push(Verdict {
            path,
            agreement,
            predicted: tally.predicted,
            sent: tally.sent,
            first_difference: tally.first_difference,
        });
    }
    verdicts.extend(wanted.into_values().map(not_copied));
    verdicts
}

fn not_copied(schedule: Schedule) -> Verdict {
    Verdict {
        path: schedule.path,
        agreement: Agreement::NotProbed,
        predicted: Vec::new(),
        sent: Vec::new(),
        first_difference: None,
    }
}

fn steps(schedule: Option<&Schedule>) -> Option<&BTreeSet<usize>> {
    Some(&schedule?.steps)
}

/// By the user's real path of each file that is sent.
fn schedules(prediction: &Prediction, mirror: &Mirror) -> BTreeMap<PathBuf, Schedule> {
    let mut schedules = BTreeMap::new();
    for (number, step) in prediction.steps.iter().enumerate() {
        for part in &step.parts {
            let real = mirror.original(&part.file.real);
            let schedule = schedules.entry(real).or_insert_with(|| Schedule {
                path: mirror.original(&part.path),
                steps: BTreeSet::new(),
            });
            schedule.steps.insert(number);
        }
    }
    schedules
}

/// For each real path, the first path by which the agent meets the file.
fn names(prediction: &Prediction) -> BTreeMap<&Path, &Path> {
    let mut names = BTreeMap::new();
    for source in &prediction.sources {
        if let Some(file) = &source.file {
            names.entry(&*file.real).or_insert(&*source.path);
        }
    }
    names
}
