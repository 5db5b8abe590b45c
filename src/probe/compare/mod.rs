//! A prediction against the requests that were recorded.
//!
//! Each line of each rule is counted in the predicted text and in the sent text, step by step. Order is not compared,
//! because several agents take it from the disk.

mod blame;
mod comparison;
mod lines;
mod rule;

pub(super) use comparison::{Comparison, Tally};
pub(crate) use rule::Delivery;
