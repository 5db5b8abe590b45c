//! Generated headers, imports and Markdown through every loader, lint, report and fix.

use proptest::prelude::*;

use crate::{mix, seeded};

#[path = "../../fuzz/properties.rs"]
mod properties;

const HEADER: &[&str] = &[
    "paths:",
    "globs:",
    "applyTo:",
    "name:",
    "enabled:",
    "alwaysApply:",
    "description:",
    " ",
    " ",
    "\n",
    "\n",
    "\r\n",
    "\n  - ",
    "\t",
    "\u{3000}",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    "#",
    "*",
    "**/*.ts",
    "./src/a.ts",
    "[id]",
    "\\",
    "!",
    "&a",
    "*a",
    "|",
    "yes",
    "false",
    "規約",
    "---",
    ": ",
];
const BODY: &[&str] = &[
    "@",
    "@",
    "docs/a.md",
    "docs/b c.md",
    "設計.md",
    "../",
    "src/a.ts",
    "gone.md",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "- ",
    "> ",
    "    ",
    "`",
    "```",
    "<!--",
    "-->",
    "**",
    "_",
    "\\",
    "[x](",
    ")",
    "#",
    ".",
    "。",
    "は",
    "---",
    "\u{feff}",
    "\u{202e}",
    "Never use tabs",
    "rulelint: ignore[secret]",
    "&amp;",
];

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn headers(above in mix(&["\u{feff}", "\n", "# Title\n"], 1), header in mix(HEADER, 10)) {
        properties::hold_for(format!("{above}---\n{header}\n---\nText.\n").as_bytes());
    }

    #[test]
    fn bodies(body in mix(BODY, 14)) {
        properties::hold_for(body.as_bytes());
    }

    #[test]
    fn bytes(bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        properties::hold_for(&bytes);
    }
}
