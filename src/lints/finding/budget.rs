//! What a `token-budget` finding holds.

use std::path::PathBuf;

use super::evidence::{Cited, Weight};
use crate::agents::Agent;

#[derive(Clone, Debug, PartialEq)]
pub struct Excess {
    pub tokens: usize,
    pub budget: usize,
    pub is_set_by_user: bool,
    /// Some of the finding's agents send less.
    pub is_highest: bool,
}

/// Where the tokens are. Each list has the largest first.
#[derive(Clone, Debug)]
pub enum Spending {
    ByAgent(Vec<(&'static Agent, usize)>),
    Largest(Vec<Weight>),
    Sections(Vec<Section>),
    Twice(Repetition),
    /// Rules that lie where the agent would honour a scope.
    Scopable(Vec<Weight>),
}

/// The text from one heading to the next of its level.
#[derive(Clone, Debug)]
pub struct Section {
    pub path: PathBuf,
    pub heading: Cited,
    pub tokens: usize,
}

/// The text that one agent gets more than once at launch.
#[derive(Clone, Debug)]
pub struct Repetition {
    pub agent: &'static Agent,
    pub tokens: usize,
    /// The two files that have the most in common. They are one if that file is sent twice.
    pub copy: PathBuf,
    pub original: PathBuf,
}
