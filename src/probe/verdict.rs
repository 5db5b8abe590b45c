//! What a probe found for each rule, in the user's paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::compare::{self, Delivery, Tally};
use super::copy::{Copy, Mirror};
use crate::plan::{Plan, Reason};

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

/// For each file that is sent, a path by which it is, and the steps in which.
fn schedule(plan: &Plan, mirror: &Mirror) -> BTreeMap<PathBuf, (PathBuf, BTreeSet<usize>)> {
    let mut files = BTreeMap::new();
    for (step, pieces) in compare::steps(plan).enumerate() {
        for piece in pieces {
            let new = || (mirror.original(&piece.path), BTreeSet::new());
            files
                .entry(mirror.original(&piece.file.real))
                .or_insert_with(new)
                .1
                .insert(step);
        }
    }
    files
}

fn disk_decides(plan: &Plan, path: &Path) -> bool {
    plan.candidates
        .iter()
        .any(|candidate| match candidate.fate.reason() {
            Some(Reason::Collision {
                winner,
                disk_decides: true,
                ..
            }) => candidate.path == path || winner == path,
            _ => false,
        })
}

/// `plan` is the prediction for the user's files, and `of_copy` the one that was tallied.
pub fn all(plan: &Plan, of_copy: &Plan, copy: &Copy, tallies: Vec<Tally>) -> Vec<Verdict> {
    let mirror = copy.mirror;
    let (mut wanted, copied) = (schedule(plan, mirror), schedule(of_copy, mirror));
    let mut names: BTreeMap<&Path, &Path> = BTreeMap::new();
    for candidate in plan.candidates.iter().rev() {
        names.extend(
            candidate
                .file
                .as_ref()
                .map(|file| (&*file.real, &*candidate.path)),
        );
    }
    let mut verdicts = Vec::new();
    for Tally {
        file,
        predicted,
        sent,
        differs,
        first_difference,
    } in tallies
    {
        let real = mirror.original(&file.real);
        let own = wanted.remove(&real);
        let is_faithful = !copy.steering.contains_key(&real)
            && own.as_ref().map(|(_, steps)| steps) == copied.get(&real).map(|(_, steps)| steps);
        let name = own
            .map(|(path, _)| path)
            .or_else(|| names.get(&*real).map(|path| path.to_path_buf()));
        // Other agents' files are only worth a line when they turn up.
        let Some(path) = name.or_else(|| differs.then_some(real)) else {
            continue;
        };
        let agreement = match differs {
            true if disk_decides(plan, &path) => Agreement::DiskDecides,
            true => Agreement::Differs,
            false if is_faithful => Agreement::Agrees,
            false => Agreement::NotProbed,
        };
        verdicts.push(Verdict {
            path,
            agreement,
            predicted,
            sent,
            first_difference,
        });
    }
    let left_out = |(path, _)| {
        let (predicted, sent, first_difference) = Default::default();
        Verdict {
            path,
            agreement: Agreement::NotProbed,
            predicted,
            sent,
            first_difference,
        }
    };
    verdicts.extend(wanted.into_values().map(left_out));
    verdicts
}
