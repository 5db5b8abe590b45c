//! What a `token-budget` finding holds.

use super::evidence::Weight;

#[derive(Clone, Debug, PartialEq)]
pub struct Excess {
    pub tokens: usize,
    pub budget: usize,
    pub is_set_by_user: bool,
}

/// Where the tokens are.
#[derive(Clone, Debug, PartialEq)]
pub enum Spending {
    Largest(Vec<Weight>),
}
