//! What the simulation expects of one conversation, as plain data.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use crate::scan::File;
use crate::syntax::Span;

pub(super) struct Prediction {
    /// The launch, then each read.
    pub(super) steps: Vec<Step>,
    pub(super) sources: Vec<Source>,
    pub(super) settings: Vec<SettingsSource>,
    /// For the real path of each file that can be sent, where the imports begin that the agent follows.
    pub(super) import_starts: BTreeMap<PathBuf, Vec<usize>>,
    /// Rules that share an ID in one folder, so that the order in which the disk lists them picks the winner.
    pub(super) left_to_the_disk: BTreeSet<PathBuf>,
}

/// What one request adds to the conversation.
pub(super) struct Step {
    /// The parts, with the agent's own words around them.
    pub(super) text: String,
    pub(super) parts: Vec<Part>,
    /// Where in its file the last part is cut short. No other part can be.
    pub(super) cut_at: Option<usize>,
}

/// Text that is sent from one file.
pub(super) struct Part {
    /// The path by which the agent reaches the file.
    pub(super) path: PathBuf,
    pub(super) file: Arc<File>,
    pub(super) text: String,
}

/// A file that an agent loads or turns down.
pub(super) struct Source {
    pub(super) path: PathBuf,
    /// `None` if it cannot be read.
    pub(super) file: Option<Arc<File>>,
    pub(super) sort: Sort,
    /// For an entry that is not listed: the lines that would show it to be after all.
    pub(super) telltales: String,
    /// Those that the agent follows, in the file's order.
    pub(super) imports: Vec<Import>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Rule,
    /// A skill, a command, a subagent or an output style.
    Entry,
    /// It only lies among rules, as a hook does.
    Other,
}

pub(super) struct Import {
    /// From the `@` to the end of the path.
    pub(super) span: Span,
    pub(super) target: PathBuf,
}

/// A settings file that the agent reads.
pub(super) struct SettingsSource {
    pub(super) path: PathBuf,
    pub(super) real: PathBuf,
    /// Whether it is so broken that the agent does not start.
    pub(super) is_fatal: bool,
}

impl Prediction {
    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> {
        self.steps.iter().flat_map(|step| &step.parts)
    }
}
