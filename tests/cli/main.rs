//! Tests that run the binary on trees in temporary folders, with a scratch home.

mod conformance;
#[cfg(target_os = "linux")]
mod probe;
mod project;
