//! The first byte chooses the format, and the rest is read as such.
#![no_main]

#[path = "../properties/formats.rs"]
mod properties;

const FORMATS: [fn(&[u8]); 5] = [
    properties::git_index,
    properties::git_config,
    properties::baseline,
    properties::config,
    properties::frames,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [format, bytes @ ..] = input {
        FORMATS[usize::from(*format) % FORMATS.len()](bytes);
    }
});
