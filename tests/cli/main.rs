//! Tests that run the binary on trees in temporary folders, with a scratch home.

mod baseline;
mod blind_spots;
mod commands;
mod compare;
mod config;
mod conformance;
mod diff;
mod docs;
mod effects;
mod fates;
mod fixes;
mod formats;
mod git;
mod harm;
mod lints;
mod probe;
mod project;
mod remedies;
mod rot;
mod secrets;
mod server;
mod skills;
mod sturdiness;
mod vscode;
mod why;
