#![no_main]

#[path = "../properties/parsers.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|text: &str| properties::hold_for(text));
