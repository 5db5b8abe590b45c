//! Generated text through each parser alone.

use proptest::prelude::*;

use crate::{mix, seeded};

#[path = "../../fuzz/properties/parsers.rs"]
mod properties;

const PROSE: &[&str] = &[
    "Never ",
    "Always ",
    "use tabs",
    "use spaces",
    "instead of ",
    "タブを使わない",
    "。",
    ". ",
    " ",
    "\n",
    "\n",
    "\r\n",
    "\r",
    "# ",
    "- ",
    "1. ",
    "| ",
    "---",
    "`",
    "`",
    "```",
    "```sh\n",
    "<!--",
    "-->",
    "npm run ",
    "make ",
    "cd ",
    " && ",
    "--",
    "test",
    "src/a.ts",
    ":12",
    "@",
    "no longer",
    "é",
    "\u{feff}",
    "\u{3000}",
];
const MANIFEST: &[&str] = &[
    "{\"scripts\":",
    "{",
    "}",
    "\"a\"",
    "\"",
    ":",
    ":",
    ",",
    "//",
    "test",
    "%",
    ".PHONY",
    "include ",
    "alias ",
    " := ",
    "=",
    "$(",
    ")",
    "@",
    "[",
    "]",
    "\\",
    "#",
    " ",
    "\t",
    "\n",
    "\n",
    "\r\n",
    "設計",
    "\u{feff}",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn prose(text in mix(PROSE, 24)) {
        properties::hold_for(&text);
    }

    #[test]
    fn manifests(text in mix(MANIFEST, 12)) {
        properties::hold_for(&text);
    }
}
