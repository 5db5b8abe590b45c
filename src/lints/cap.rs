//! A bound on the findings that are held in memory.

use std::ffi::OsString;

use rustc_hash::FxHashMap;

use super::finding::Finding;

/// Of one lint, for one agent, in one file. Far fewer are shown, but a baseline and `--fix` take them all.
const MOST_KEPT: usize = 1000;

/// The findings of one lint. Those past the limit are only counted.
#[derive(Default)]
pub(super) struct Capped {
    kept: Vec<Finding>,
    /// The places among those kept, by file and agent.
    places: FxHashMap<(OsString, Option<&'static str>), Vec<usize>>,
}

impl Capped {
    pub(super) fn push(&mut self, finding: Finding) {
        let path = finding.site.as_ref().map(|site| site.path.clone());
        let agent = finding.agents.first().map(|agent| agent.id);
        let key = (path.unwrap_or_default().into(), agent);
        let places = self.places.entry(key).or_default();
        if let Some(&last) = places.get(MOST_KEPT - 1) {
            self.kept[last].not_kept += 1;
        } else {
            places.push(self.kept.len());
            self.kept.push(finding);
        }
    }

    /// A file with more than are kept gets no fixes, since no trial could show that they cure it.
    pub(super) fn finish(mut self) -> Vec<Finding> {
        for places in self.places.values() {
            if places.iter().any(|&place| self.kept[place].not_kept > 0) {
                for &place in places {
                    self.kept[place].fix = None;
                }
            }
        }
        self.kept
    }
}

impl Extend<Finding> for Capped {
    fn extend<T: IntoIterator<Item = Finding>>(&mut self, findings: T) {
        for finding in findings {
            self.push(finding);
        }
    }
}
