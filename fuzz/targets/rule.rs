//! Any bytes as a rule file, through every loader, lint and fix.
#![no_main]

#[path = "../properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| properties::hold_for(bytes));
