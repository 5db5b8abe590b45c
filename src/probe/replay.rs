//! Conformance cases against an installed agent. A case is laid out as it is written, with nothing held back, so that
//! a recording owes nothing to the simulation.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::bench::{Bench, Task};
use super::case_file;
use super::error::Error;
use super::simulation::Simulation;
use crate::cases::{self, Case};

/// The markers of each request.
pub(crate) type Recording = Vec<Vec<String>>;

pub(crate) struct Replayer<'a> {
    bench: &'a Bench<'a>,
    /// The installed agent, as `NAME@VERSION`.
    pub key: String,
    /// The recorded version that the simulation takes for it.
    simulated_key: Option<String>,
}

pub struct Replayed {
    /// `None` for a case that has no recording for this version or its simulation.
    pub stored: Option<Recording>,
    pub sent: Recording,
    /// Whether the disk listed every folder by name, as the recordings assume.
    pub was_in_order: bool,
}

#[derive(Default)]
pub(crate) struct Totals {
    pub cases: usize,
    pub differing: usize,
    pub failed: usize,
    /// Whether a case differed on a disk that lists folders in an order of its own.
    pub order_is_suspect: bool,
}

/// `paths`, with each folder replaced by the cases in it.
pub(crate) fn cases_at(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in paths {
        for entry in WalkDir::new(path).sort_by_file_name() {
            let path = entry.map_err(Error::CasesNotFound)?.into_path();
            if path.extension().is_some_and(|end| end == "json") {
                found.push(path);
            }
        }
    }
    Ok(found)
}

impl<'a> Replayer<'a> {
    pub(crate) fn new(bench: &'a Bench) -> Result<Self, Error> {
        let id = bench.installed.id;
        let version = bench.version()?;
        // A version that has no simulation can still be recorded.
        let simulation = Simulation::of_release(id, &version).ok();
        Ok(Self {
            bench,
            key: format!("{id}@{version}"),
            simulated_key: simulation.map(|simulation| format!("{id}@{}", simulation.version())),
        })
    }

    pub(crate) fn replay(&self, path: &Path) -> Result<Replayed, Error> {
        let case = Case::read(path)
            .and_then(Case::if_only_reads)
            .map_err(Error::InvalidCase)?;
        let scene = case.lay_out(&self.bench.cleared_root()?)?;
        let was_in_order = list_by_name(&scene.root)?;
        let requests = self.bench.converse(&scene, Task::Replaying(path))?;
        Ok(Replayed {
            stored: self.stored(&case).cloned(),
            sent: requests.iter().map(|text| cases::markers(text)).collect(),
            was_in_order,
        })
    }

    fn stored<'c>(&self, case: &'c Case) -> Option<&'c Recording> {
        let own = case.observed.get(&self.key);
        own.or_else(|| case.observed.get(self.simulated_key.as_ref()?))
    }

    pub(crate) fn record(&self, path: &Path, sent: &Recording) -> Result<(), Error> {
        case_file::record(path, &self.key, sent).map_err(Error::CaseNotWritten)
    }
}

/// Tries to make `folder`, and all in it, list their entries by name, and tells whether they do. A tmpfs lists them
/// by age, oldest or newest first.
fn list_by_name(folder: &Path) -> io::Result<bool> {
    let mut sorted = listing(folder)?;
    sorted.sort();
    if listing(folder)? != sorted {
        renew(sorted.iter())?;
    }
    if listing(folder)? != sorted {
        renew(sorted.iter().rev())?;
    }
    let mut is_in_order = listing(folder)? == sorted;
    for path in &sorted {
        if path.is_dir() && !path.is_symlink() {
            is_in_order &= list_by_name(path)?;
        }
    }
    Ok(is_in_order)
}

fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect()
}

/// Makes each entry in turn the newest of its folder.
fn renew<'a>(entries: impl Iterator<Item = &'a PathBuf>) -> io::Result<()> {
    for path in entries {
        let aside = path.with_file_name(".aside");
        fs::rename(path, &aside)?;
        fs::rename(&aside, path)?;
    }
    Ok(())
}
