//! The first byte chooses the kind of file, and the rest is its content.
#![no_main]

#[path = "../properties/rule.rs"]
mod properties;

use properties::{RULES, SETTINGS, SKILLS};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [kind, bytes @ ..] = input {
        let kinds = [RULES, SKILLS, SETTINGS];
        properties::hold_for(kinds[usize::from(*kind) % kinds.len()], bytes);
    }
});
