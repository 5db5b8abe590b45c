//! For which version of an agent an answer is known to hold.

use super::installed::Installation;
use crate::agents::Agent;
use crate::agents::version::Version;
use crate::plan::{Choice, Plan};

pub struct Basis<'a> {
    pub agent: &'static Agent,
    /// The recorded version that the answer is for. `None` for an agent that is simulated from its documents.
    pub recorded: Option<Version>,
    /// The version that the user has, if it was named or found.
    pub wanted: Option<Version>,
    /// Where `wanted` was found.
    pub installed: Option<&'a Installation>,
    /// Those that are installed too, and have another simulation.
    pub others: Vec<&'a Installation>,
}

impl<'a> Basis<'a> {
    pub(super) fn of(plan: &Plan, choices: &[Choice], installed: &'a [Installation]) -> Self {
        let mut own = installed.iter().filter(|one| one.agent == plan.agent);
        let first = own.next();
        let choice = choices.iter().find(|choice| choice.agent == plan.agent);
        Self {
            agent: plan.agent,
            recorded: plan.version,
            wanted: first.map(|one| one.version).or_else(|| choice?.asked),
            installed: first,
            others: own.filter(|one| one.simulated_by != plan.version).collect(),
        }
    }

    /// Whether the answer rests on another version than the user's.
    pub fn is_borrowed(&self) -> bool {
        self.wanted.is_some() && self.recorded.is_some() && self.wanted != self.recorded
    }
}
