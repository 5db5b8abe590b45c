//! What reads have brought into a conversation, and which of it outlasts compaction.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use rustc_hash::FxHashSet;

use super::taken::Taken;
use crate::agents::conversation::Read;
use crate::scan::View;

/// [compact-five-rules]
const MOST_KEPT: usize = 5;
/// A larger file is only named [compact-size].
const LARGEST_KEPT: usize = 20_000;

/// A clone shares all earlier reads.
#[derive(Clone, Default)]
pub(super) struct History(Vec<Rc<Visit>>);

struct Visit {
    read: Option<PathBuf>,
    /// A file that is read on trial counts as just written.
    is_trial: bool,
    sent: Vec<Taken>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Age {
    Written(Option<SystemTime>),
    JustWritten,
}

struct Candidate<'a> {
    age: Age,
    /// `None` for a file that was read, which is only named.
    sent: Option<&'a Taken>,
}

impl History {
    pub(super) fn of_kept(sent: Vec<Taken>) -> Self {
        Self(vec![Rc::new(Visit {
            read: None,
            is_trial: false,
            sent,
        })])
    }

    pub(super) fn add(&mut self, read: &Read, sent: Vec<Taken>) {
        self.0.push(Rc::new(Visit {
            read: Some(read.path.clone()),
            is_trial: read.is_trial(),
            sent,
        }));
    }

    /// The rules among the files that were modified last, the newest first. When they were read plays no part
    /// [compact-newer-files-read].
    pub(super) fn kept(&self, view: &View) -> Vec<Taken> {
        let mut seen = FxHashSet::default();
        let mut candidates = Vec::new();
        for visit in &self.0 {
            for taken in &visit.sent {
                seen.insert(&taken.path);
                candidates.push(Candidate {
                    age: Age::Written(view.modified(&taken.path)),
                    sent: Some(taken),
                });
            }
            if let Some(path) = &visit.read
                && (visit.is_trial || view.is_file(path))
                && seen.insert(path)
            {
                let age = if visit.is_trial {
                    Age::JustWritten
                } else {
                    Age::Written(view.modified(path))
                };
                candidates.push(Candidate { age, sent: None });
            }
        }
        candidates.sort_by(|one, other| other.age.cmp(&one.age));
        let rules = candidates
            .iter()
            .take(MOST_KEPT)
            .filter_map(|candidate| candidate.sent);
        rules
            .filter(|taken| taken.file.bytes().len() <= LARGEST_KEPT)
            .cloned()
            .collect()
    }
}
