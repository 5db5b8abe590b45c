//! Remembers an answer for each path.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::lock;

/// The keys are strings because hashing a `Path` parses it.
pub(super) struct Answers<T>(Mutex<FxHashMap<OsString, T>>);

impl<T> Default for Answers<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Answers<T> {
    pub(super) fn get(&self, path: &Path) -> Option<T> {
        lock(&self.0).get(path.as_os_str()).cloned()
    }

    /// The lock is not held while `ask` runs, so that threads overlap and `ask` may come back here.
    pub(super) fn get_or(&self, path: &Path, ask: impl FnOnce() -> T) -> T {
        if let Some(known) = self.get(path) {
            return known;
        }
        let answer = ask();
        lock(&self.0).entry(path.into()).or_insert(answer).clone()
    }
}
