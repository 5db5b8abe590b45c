//! What a conversation remembers having met.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// For each name, the path by which it was first met. A clone shares all earlier entries, and so costs nothing.
#[derive(Clone, Default)]
pub struct Ledger(Vec<Arc<FxHashMap<OsString, PathBuf>>>);

impl Ledger {
    pub fn get(&self, name: &Path) -> Option<&Path> {
        let found = self.0.iter().find_map(|page| page.get(name.as_os_str()));
        found.map(PathBuf::as_path)
    }

    pub fn has(&self, name: &Path) -> bool {
        self.get(name).is_some()
    }

    /// Returns whether the name is new.
    pub fn enter(&mut self, name: &Path, path: &Path) -> bool {
        if self.has(name) {
            return false;
        }
        let entry = (name.into(), path.to_owned());
        match self.0.last_mut().and_then(Arc::get_mut) {
            Some(page) => page.extend([entry]),
            None => self.0.push(Arc::new(FxHashMap::from_iter([entry]))),
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clone_knows_the_past_and_keeps_its_future_to_itself() {
        let [past, future] = ["past", "future"].map(Path::new);
        let mut ledger = Ledger::default();
        ledger.enter(past, past);
        let mut clone = ledger.clone();
        assert!(!clone.enter(past, future));
        assert!(clone.enter(future, future));
        assert_eq!(clone.get(past), Some(past));
        assert!(!ledger.has(future));
    }
}
