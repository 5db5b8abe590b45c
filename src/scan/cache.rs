//! Remembers answers: one for each path, or one of any type for each question.

use std::any::{Any, TypeId};
use std::ffi::OsString;
use std::hash::{BuildHasher, Hash};
use std::path::Path;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};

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

    pub(super) fn set(&self, path: &Path, answer: T) {
        lock(&self.0).insert(path.into(), answer);
    }
}

/// What has been worked out from something that does not change, by its type and a hash of the question.
#[derive(Debug, Default)]
pub(super) struct Memo(Mutex<FxHashMap<(TypeId, u64), Arc<dyn Any + Send + Sync>>>);

impl Memo {
    pub(super) fn get_or<T: Any + Send + Sync>(
        &self,
        key: impl Hash,
        work: impl FnOnce() -> T,
    ) -> Arc<T> {
        let key = (TypeId::of::<T>(), FxBuildHasher.hash_one(key));
        let known = lock(&self.0).get(&key).cloned();
        if let Some(Ok(known)) = known.map(Arc::downcast) {
            return known;
        }
        let result = Arc::new(work());
        lock(&self.0).insert(key, result.clone());
        result
    }
}
