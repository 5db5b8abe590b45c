//! Tests that run the binary on trees in temporary folders, with a scratch home.

mod baseline;
mod commands;
mod config;
mod conformance;
mod diff;
mod docs;
mod fixes;
mod formats;
mod git;
mod lints;
mod probe;
mod project;
mod secrets;
mod server;
mod sturdiness;
mod why;
