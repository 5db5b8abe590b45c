//! Conformance cases against an installed agent. A case is laid out as it is written, with nothing held back, so that
//! a recording owes nothing to the model.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Bench, Trouble, case_file, model_for};
use crate::cases::{self, Case};

/// The markers of each request.
pub type Recording = Vec<Vec<String>>;

pub struct Replayer<'a> {
    bench: &'a Bench<'a>,
    /// The installed agent, as `NAME@VERSION`.
    pub key: String,
    /// The recorded version that the model takes for it.
    modelled_key: Option<String>,
}

pub struct Replayed {
    /// `None` for a case that has no recording for this version or its model.
    pub stored: Option<Recording>,
    pub sent: Recording,
    /// Whether the disk listed every folder by name, as the recordings assume.
    pub was_in_order: bool,
}

/// `paths`, with each folder replaced by the cases in it.
pub fn cases_at(paths: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in paths
        .iter()
        .flat_map(|path| walkdir::WalkDir::new(path).sort_by_file_name())
    {
        found.extend(
            Some(entry?.into_path())
                .filter(|path| path.extension().is_some_and(|end| end == "json")),
        );
    }
    Ok(found)
}

impl<'a> Replayer<'a> {
    pub fn new(bench: &'a Bench) -> Result<Self, Trouble> {
        let (id, version) = (bench.installed.agent.profile.id, bench.version()?);
        let modelled_key = model_for(bench.installed, &version)
            .ok()
            .map(|choice| format!("{id}@{}", choice.version));
        Ok(Self {
            bench,
            key: format!("{id}@{version}"),
            modelled_key,
        })
    }

    pub fn replay(&self, path: &Path) -> Result<Replayed, Trouble> {
        let mut case = Case::read(path).map_err(|error| format!("this is no case: {error}"))?;
        let scene = case.lay_out(&self.bench.cleared_root()?)?;
        let was_in_order = list_by_name(&scene.root)?;
        let requests = self.bench.converse(&scene, &path.to_string_lossy())?;
        let stored = std::iter::once(&self.key)
            .chain(&self.modelled_key)
            .find_map(|key| case.observed.remove(key));
        Ok(Replayed {
            stored,
            sent: requests.iter().map(|text| cases::markers(text)).collect(),
            was_in_order,
        })
    }

    pub fn record(&self, path: &Path, sent: &Recording) -> Result<(), Trouble> {
        Ok(case_file::record(path, &self.key, sent)
            .map_err(|error| format!("cannot write the case: {error}"))?)
    }
}

/// Tries to make `folder`, and all in it, list their entries by name. A tmpfs lists them by age, oldest or newest first.
fn list_by_name(folder: &Path) -> io::Result<bool> {
    let listing = || {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.file_name()))
            .collect::<io::Result<Vec<OsString>>>()
    };
    let (mut names, aside) = (listing()?, folder.join(".aside"));
    names.sort();
    for order in [
        names.iter().collect::<Vec<_>>(),
        names.iter().rev().collect(),
    ] {
        if listing()? != names {
            for path in order.iter().map(|name| folder.join(name)) {
                fs::rename(&path, &aside).and_then(|()| fs::rename(&aside, &path))?;
            }
        }
    }
    let mut inner = names
        .iter()
        .map(|name| folder.join(name))
        .filter(|path| path.is_dir() && !path.is_symlink());
    inner.try_fold(listing()? == names, |so_far, path| {
        Ok(list_by_name(&path)? && so_far)
    })
}
