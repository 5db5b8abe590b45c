//! Damaged and generated files of git's, baselines, configs and server messages.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::{mix, seeded};

#[path = "../../fuzz/properties/formats.rs"]
mod properties;

const WAYS: &[&str] = &["docs", "DOCS", "/", "/", "a.md", "..", "設計", "é.md"];
const GIT_CONFIG: &[&str] = &[
    "[core]\n",
    "[include]\npath = ",
    "[includeIf \"gitdir:",
    "\"]\npath = ",
    "excludesFile",
    "ignoreCase",
    " = ",
    "config",
    "~",
    "/",
    "**",
    "\"",
    "\\",
    "#",
    "\n",
    "\r\n",
    "設計",
];
const YAML: &[&str] = &[
    "a", "error", "2", "null", "~", "'", "\"", "\\0", ": ", " #", "[", "]", "{", "}", "&a ", "*a",
    "|\n    ", "\n", " ", "規約", "\u{85}", "\u{feff}",
];
const CONFIG_KEYS: &[&str] = &["agents", "lints", "exclude", "max-tokens", "fail-on"];
const MESSAGE: &[&str] = &[
    "Content-Length:",
    " 2",
    "99999999999999999999",
    "\r\n",
    "\r\n\r\n",
    "{",
    "}",
    "\"id\":1",
    "\"method\":\"",
    "\"",
    "\\",
    "\\ud83d",
    "\\ude80",
    "\\u",
    "é",
];

/// An index in which each way is a file that the checkout leaves out. The checksum is not read.
fn index(version: u8, ways: &[String]) -> Vec<u8> {
    let mut bytes = b"DIRC".to_vec();
    bytes.extend([0, 0, 0, version, 0, 0, 0, ways.len() as u8]);
    for way in ways {
        let mut record = vec![0; 60];
        record[24..28].copy_from_slice(&0o100644_u32.to_be_bytes());
        record.extend([0x40, way.len() as u8, 0x40, 0]);
        if version == 4 {
            record.extend([b"\0", way.as_bytes(), b"\0"].concat());
        } else {
            record.extend(way.bytes());
            record.resize((record.len() + 1).next_multiple_of(8), 0);
        }
        bytes.extend(record);
    }
    bytes.extend([0; 20]);
    bytes
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn git_index(
        version in 3..=4u8,
        ways in prop::collection::vec(mix(WAYS, 4), 0..5),
        damage in prop::collection::vec(any::<(Index, u8)>(), 0..3),
    ) {
        let mut bytes = index(version, &ways);
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        properties::git_index(&bytes);
    }

    #[test]
    fn git_config(text in mix(GIT_CONFIG, 10)) {
        properties::git_config(text.as_bytes());
    }

    #[test]
    fn baselines(version in 1..=2, key in mix(YAML, 4)) {
        let entry = format!("- lint: hidden-text\n  level: error\n  key: {key}\n");
        properties::baseline(format!("version: {version}\nfindings:\n{entry}").as_bytes());
    }

    #[test]
    fn configs(key in prop::sample::select(CONFIG_KEYS), value in mix(YAML, 5)) {
        properties::config(format!("{key}: {value}\n").as_bytes());
    }

    #[test]
    fn frames(text in mix(MESSAGE, 10)) {
        properties::frames(text.as_bytes());
    }
}
