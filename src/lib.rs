//! rulelint knows what each coding agent really loads from its rule files, and reports what follows.
//!
//! Data flows one way: [`scan`] → [`agents`] → [`plan`] → [`lints`] → `words` → [`report`]. [`analysis::analyse`] runs the
//! middle of that without side effects, and every command calls it. The library serves the binary and its
//! tests; it is no stable interface.

#![deny(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::print_stdout,
    clippy::print_stderr
)]

pub mod agents;
pub mod analysis;
mod answers;
pub mod cases;
pub mod cli;
pub mod config;
pub mod fix;
pub mod lints;
mod lsp;
mod parallel;
pub mod plan;
mod probe;
pub mod report;
pub mod scan;
pub mod syntax;
mod words;
