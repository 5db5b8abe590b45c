//! Generated frontmatter, imports, Markdown and settings through every loader, lint, report and fix.

use proptest::prelude::*;

use self::properties::{RULES, SETTINGS, SKILLS};
use crate::{mix, seeded};

#[path = "../../fuzz/properties/rule.rs"]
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
const SKILL: &[&str] = &[
    "\nname: ",
    "\ndescription: ",
    "\nwhen_to_use: ",
    "\npaths: ",
    "\ntools: ",
    "\nmetadata:\n  ",
    "\ndisable-model-invocation: ",
    "\nuser-invocable: ",
    "a",
    "sound",
    "true",
    "yes",
    "1",
    " ",
    "\n",
    "\r\n",
    "\n  - ",
    ": ",
    "\"",
    "'",
    "[",
    "]",
    "<",
    ">",
    "|",
    "#",
    "---",
    "規約",
];
/// Settings with a hole, for each agent in its own format.
const SETTING: &[&str] = &[
    r#"{"claudeMdExcludes": ?}"#,
    r#"{"skillOverrides": {"sound": ?}}"#,
    r#"{"skillListingMaxDescChars": ?, "skillListingBudgetFraction": ?}"#,
    r#"{"context": {"fileName": ?}}"#,
    r#"{"instructions": ?, "skills": {"paths": ?}}"#,
    r#"{"chat.instructionsFilesLocations": {?: true}}"#,
    "project_doc_max_bytes = ?",
    "project_doc_fallback_filenames = ?",
    "policy:\n  allow_implicit_invocation: ?",
];
const VALUE: &[&str] = &[
    "0",
    "1",
    "-1",
    "1e99",
    "true",
    "null",
    "{}",
    "[",
    ",",
    r#""""#,
    r#""off""#,
    r#""設計.md""#,
    r#"[""]"#,
    r#"["**/{a,"]"#,
    r#"["docs/*.md", 1]"#,
    r#"["..", "~", "\u0000"]"#,
];

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn headers(above in mix(&["\u{feff}", "\n", "# Title\n"], 1), header in mix(HEADER, 10)) {
        properties::hold_for(RULES, format!("{above}---\n{header}\n---\nText.\n").as_bytes());
    }

    #[test]
    fn bodies(body in mix(BODY, 14)) {
        properties::hold_for(RULES, body.as_bytes());
    }

    #[test]
    fn bytes(bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        properties::hold_for(RULES, &bytes);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn skills(above in mix(&["\u{feff}", "\n"], 1), header in mix(SKILL, 10)) {
        properties::hold_for(SKILLS, format!("{above}---{header}\n---\nText.\n").as_bytes());
    }

    #[test]
    fn settings(setting in prop::sample::select(SETTING), value in mix(VALUE, 2)) {
        properties::hold_for(SETTINGS, setting.replace('?', &value).as_bytes());
    }
}

#[test]
fn the_largest_budgets() {
    for setting in [
        r#"{"skillListingBudgetFraction": 1e99}"#,
        r#"{"skillListingMaxDescChars": 18446744073709551615}"#,
        "project_doc_max_bytes = 9223372036854775807",
        "skills.max_context_tokens = 9223372036854775807",
    ] {
        properties::hold_for(SETTINGS, setting.as_bytes());
    }
}
