//! What one agent sends, and what becomes of every file that might be a rule. Plain data: the loaders
//! fill it in, and lints and reports read it without knowing which agent they speak of.

mod candidate;
mod fate;
mod piece;
mod scope;
mod wording;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use candidate::{
    Candidate, Candidates, Cut, Flaw, Import, ImportOutcome, Imports, Remark, RemarkKind,
};
pub use fate::{Fate, Hider, LinkFault, Reason, Step, Trigger};
pub use piece::{Filter, Piece};
pub use scope::{Defect, Pattern, Patterns, Quoting, Scope};

use crate::scan::{File, View, paths};
use crate::syntax::tokens::Tokenizer;

/// What reports say about an agent.
#[derive(Debug)]
pub struct Profile {
    /// Its name in `--agent` and in JSON.
    pub id: &'static str,
    pub title: &'static str,
    /// The recorded versions, oldest first. None for an agent that is modelled from its documents.
    pub recorded: &'static [&'static str],
    /// The steps of its loader, in order.
    pub steps: &'static [Step],
    /// Its usual rule files, for someone who has none.
    pub places: &'static str,
    /// What someone should know whose rule loads and still has no effect.
    pub caveat: Option<&'static str>,
}

impl Profile {
    pub fn rests_on_documents(&self) -> bool {
        self.recorded.is_empty()
    }
}

pub struct Plan {
    pub profile: &'static Profile,
    /// The recorded version that is modelled.
    pub version: &'static str,
    /// The project only hints that this agent is used, so its findings are notes.
    pub only_suggested: bool,
    pub launch: Vec<Piece>,
    /// What each of the requested reads adds.
    pub reads: Vec<Vec<Piece>>,
    pub candidates: Candidates,
    /// The settings files that steer this plan.
    pub settings: Vec<Settings>,
    /// Which of the agent's tools count as a read.
    pub triggers: &'static str,
}

pub struct Settings {
    pub path: PathBuf,
    pub file: Arc<File>,
    /// What makes the file invalid, and whether the agent then refuses to start.
    pub fault: Option<(Flaw, bool)>,
    /// Patterns in it that match nothing.
    pub dead_entries: Vec<Flaw>,
}

/// One agent's rule count and tokens.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub rules: usize,
    pub launch_tokens: usize,
    pub on_demand_tokens: usize,
}

impl Plan {
    /// The candidate that `path` is, that it lies in, or through which its text is sent.
    pub fn candidate_for(&self, view: &View, path: &Path) -> Option<&Candidate> {
        let real = view.real(path);
        let own = self.candidates.get(path);
        let is_same_file = |candidate: &&Candidate| {
            candidate
                .file
                .as_ref()
                .is_some_and(|file| file.real == real)
        };
        let holds_it = |candidate: &&Candidate| {
            matches!(
                candidate.fate.reason(),
                Some(Reason::NotARule { .. } | Reason::Link(_))
            ) && paths::within(path, &candidate.path)
        };
        let is_covered = own.is_none_or(|own| {
            matches!(
                own.fate.reason(),
                Some(Reason::Shadowed { .. } | Reason::SwitchedOff { .. })
            )
        });
        let sender = self.sender_of(&real).filter(|_| is_covered);
        sender
            .or(own)
            .or_else(|| self.candidates.iter().find(is_same_file))
            .or_else(|| self.candidates.iter().find(holds_it))
    }

    pub fn new(profile: &'static Profile, version: &'static str) -> Self {
        let (launch, reads, settings) = Default::default();
        Self {
            profile,
            version,
            only_suggested: false,
            launch,
            reads,
            candidates: Candidates::default(),
            settings,
            triggers: "",
        }
    }

    /// The candidates that are sent at launch or on a trigger.
    pub fn loaded(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates
            .iter()
            .filter(|candidate| candidate.fate.loads())
    }

    /// Each file that is sent at launch with its tokens, repeats included, in prompt order.
    pub fn launch_files(&self, tokenizer: Tokenizer) -> Vec<(&Piece, usize)> {
        Piece::by_file(&self.launch, tokenizer)
    }

    pub fn totals(&self, tokenizer: Tokenizer) -> Totals {
        let on_demand = self
            .candidates
            .iter()
            .filter(|candidate| matches!(candidate.fate, Fate::Triggered(_)));
        Totals {
            rules: self.loaded().count(),
            launch_tokens: self
                .launch
                .iter()
                .map(|piece| piece.tokens(tokenizer))
                .sum(),
            on_demand_tokens: on_demand.map(|candidate| candidate.tokens(tokenizer)).sum(),
        }
    }

    /// The candidate through which the agent sends the file whose real path this is.
    pub fn sender_of(&self, real: &Path) -> Option<&Candidate> {
        self.candidates.sender_of(real)
    }
}
