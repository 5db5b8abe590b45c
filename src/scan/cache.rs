//! Asks a source about each path once.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::{Fault, File, Kind, Listing, Source, lock, paths};

/// Answers by path. The keys are strings because hashing a `Path` parses it.
pub(super) struct Answers<T>(Mutex<FxHashMap<OsString, T>>);

impl<T> Default for Answers<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Answers<T> {
    fn get(&self, path: &Path) -> Option<T> {
        lock(&self.0).get(path.as_os_str()).cloned()
    }

    /// The lock is not held while `ask` runs, so that threads overlap and `ask` may come back here.
    pub(super) fn get_or(&self, path: &Path, ask: impl FnOnce() -> T) -> T {
        self.get(path).unwrap_or_else(|| {
            let (key, answer) = (path.into(), ask());
            lock(&self.0).entry(key).or_insert(answer).clone()
        })
    }
}

pub(super) struct Cached<S> {
    source: S,
    kinds: Answers<Result<Kind, Fault>>,
    listings: Answers<Result<Arc<Listing>, Fault>>,
    files: Answers<Result<Arc<File>, Fault>>,
}

impl<S> Cached<S> {
    pub(super) fn new(source: S) -> Self {
        Self {
            source,
            kinds: Answers::default(),
            listings: Answers::default(),
            files: Answers::default(),
        }
    }
}

impl<S: Source> Source for Cached<S> {
    fn kind(&self, path: &Path) -> Result<Kind, Fault> {
        let name = paths::name(path);
        if let Some(Ok(listing)) = self
            .listings
            .get(paths::parent(path))
            .filter(|_| !name.is_empty())
        {
            if let Some(kind) = listing.get(name) {
                return Ok(kind);
            }
            // Only the disk knows whether it ignores letter case or Unicode normalisation.
            if name.is_ascii()
                && listing.iter().len() < 256
                && listing.spellings(name).next().is_none()
            {
                return Err(Fault::Missing);
            }
        }
        self.kinds.get_or(path, || self.source.kind(path))
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        self.source.link_target(path)
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        self.listings.get_or(folder, || self.source.list(folder))
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.files.get_or(path, || self.source.read(path))
    }
}
