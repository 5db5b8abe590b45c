//! Listings in a form that can be compared line by line.
//!
//! An entry's line holds little or none of its file's text, and some agents put all names in one line. So each name
//! gets a line of its own, in the predicted text and in the sent text alike.

use std::sync::Arc;

use crate::scan::File;

/// What stands before a list of names.
const BEFORE_NAMES: [&str; 2] = ["Available skills: ", "(invoke by name): "];
/// Codex numbers its folders, and counts some that the simulation does not know.
const BEFORE_ROOT_NUMBER: &str = "(file: r";

fn name_line(name: &str) -> String {
    format!("listed as {name}\n")
}

/// `text`, with a line after each that lists something.
pub(super) fn spelt_out(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.lines() {
        match line.split_once(BEFORE_ROOT_NUMBER) {
            Some((before, after)) => out.extend([
                before,
                BEFORE_ROOT_NUMBER,
                after.trim_start_matches(|digit: char| digit.is_ascii_digit()),
            ]),
            None => out.push_str(line),
        }
        out.push('\n');
        out.extend(names_in(line).into_iter().map(name_line));
    }
    out
}

fn names_in(line: &str) -> Vec<&str> {
    if let Some((_, names)) = BEFORE_NAMES.iter().find_map(|lead| line.split_once(lead)) {
        return names.trim_end_matches('.').split(", ").collect();
    }
    let tagged = line
        .trim()
        .strip_prefix("<name>")
        .and_then(|rest| rest.strip_suffix("</name>"));
    let item = line
        .strip_prefix("- ")
        .and_then(|rest| rest.split(": ").next()?.split(" (").next());
    Vec::from_iter(tagged.or(item.map(|name| name.trim_matches('*'))))
}

/// The lines by which an entry is known, from the `text` that lists it.
pub(super) fn lines_of(text: &str) -> String {
    if !text.contains('\n') {
        return name_line(text);
    }
    let spelt = spelt_out(text);
    let own = spelt.split_inclusive('\n').filter(|line| {
        !matches!(line.trim(), "<skill>" | "</skill>") && !line.contains("<location>")
    });
    own.collect()
}

/// The lines that would show an entry to be listed after all.
pub(super) fn lines_of_unlisted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(name_line).collect()
}

/// A file at the same path that holds `lines` alone.
pub(super) fn stand_in(file: &Arc<File>, lines: &str) -> Arc<File> {
    File::new(&file.real, lines.into()).unwrap_or_else(|_| file.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_agents_form_gives_the_name() {
        for line in [
            "- a:b (c): Use: it",
            "- a:b",
            "- **a:b**: Use it",
            "  <name>a:b</name>",
            "Call it. Available skills: a:b.",
        ] {
            assert_eq!(names_in(line), ["a:b"], "{line}");
        }
    }

    #[test]
    fn the_number_of_a_root_is_not_compared() {
        assert_eq!(
            spelt_out("- a: (file: r0/a/SKILL.md)"),
            spelt_out("- a: (file: r12/a/SKILL.md)")
        );
    }
}
