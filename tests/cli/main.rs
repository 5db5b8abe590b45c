//! Tests that run the binary on trees in temporary folders, with a scratch home.

mod conformance;
mod project;
