//! Tests that run the binary on trees in temporary folders, with a scratch home.

mod baseline;
mod commands;
mod compare;
mod config;
mod conformance;
mod diff;
mod docs;
mod effects;
mod fixes;
mod formats;
mod git;
mod lints;
mod probe;
mod project;
mod rot;
mod secrets;
mod server;
mod skills;
mod sturdiness;
mod why;
