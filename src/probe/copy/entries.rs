//! Skills, commands, subagents and output styles, written anew with nothing in them that an agent would run.
//!
//! Their frontmatter can declare hooks and servers, and the agents' parsers disagree on what is a key. So no parser is
//! trusted here: every line that could begin a key is renamed, unless its key is known to steer only the listing.

use serde_json::{Map, Value};

use crate::syntax::{text, yaml};

const HARMLESS_KEYS: &[&str] = &[
    "name",
    "description",
    "when_to_use",
    "paths",
    "argument-hint",
    "allowed-tools",
    "tools",
    "metadata",
    "disable-model-invocation",
    "user-invocable",
    "infer",
    "enabled",
    "disabled",
];
/// These are left out with all that is under them, at any depth. In lower case, and without `-` or `_`.
const RUNNING_KEYS: &[&str] = &["hooks", "mcpservers", "lspservers"];
/// It makes any line an unknown key, and leaves broken YAML broken.
const PREFIX: &str = "unused";
/// Some YAML parsers end a line at these.
const ODD_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// The file's text, line for line.
pub(super) fn defused(source: &str) -> String {
    let source = with_plain_line_ends(source);
    let opening = text::first_line(&source);
    let mut out = String::with_capacity(source.len());
    let mut body = &*source;
    if source[opening.clone()].starts_with("---") {
        let (fence, rest) = source.split_at(opening.start + 3);
        out.push_str(fence);
        // OpenCode runs what follows `---js` as JavaScript.
        if rest[..opening.len() - 3].contains(|other: char| other != '-' && !other.is_whitespace())
        {
            out.push_str(PREFIX);
        }
        let (line_end, rest) = rest.split_at(rest.find('\n').map_or(rest.len(), |end| end + 1));
        out.push_str(line_end);
        body = push_frontmatter(rest, &mut out);
    }
    // A call of the file would run these in a shell.
    out + &body.replace("!`", "! `").replace("```!", "``` !")
}

fn with_plain_line_ends(source: &str) -> String {
    let mut plain = String::with_capacity(source.len());
    for (at, character) in source.char_indices() {
        let is_lone_return = character == '\r' && !source[at..].starts_with("\r\n");
        // With NUL bytes, an agent could take the file for UTF-16 and read other letters in it.
        plain.push(
            if is_lone_return || character == '\0' || ODD_LINE_ENDS.contains(&character) {
                ' '
            } else {
                character
            },
        );
    }
    plain
}

/// Returns the rest of `source`, from the closing fence on.
fn push_frontmatter<'a>(source: &'a str, out: &mut String) -> &'a str {
    let mut has_key = false;
    // The indentation of a key that is left out, while the lines under it last.
    let mut left_out = None;
    for line in source.split_inclusive('\n') {
        if line.trim_end() == "---" {
            return &source[text::span_of(source, line).start..];
        }
        let content = line.trim_start_matches([' ', '\t']);
        let indent = line.len() - content.len();
        let is_under = left_out
            .is_some_and(|key| indent > key || (indent == key && content.starts_with("- ")));
        if content.trim().is_empty() || content.starts_with('#') {
            out.push_str(line);
        } else if is_under || runs_something(content) {
            left_out = left_out.filter(|_| is_under).or(Some(indent));
            out.push_str(&line[line.trim_end().len()..]);
        } else {
            left_out = None;
            if !is_harmless(line, has_key) {
                out.push_str(PREFIX);
            }
            out.push_str(line);
            has_key = true;
        }
    }
    ""
}

fn key_of(line: &str) -> Option<&str> {
    Some(line.split_once(':')?.0)
}

fn runs_something(content: &str) -> bool {
    let key = key_of(content).unwrap_or_default();
    let letters: String = key.chars().filter(char::is_ascii_alphabetic).collect();
    RUNNING_KEYS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(&letters))
}

/// Under a key at the margin, an indented line or an item of a list is part of that key's value.
fn is_harmless(line: &str, has_key: bool) -> bool {
    if has_key && (line.starts_with([' ', '\t', ']']) || line.starts_with("- ")) {
        return true;
    }
    match key_of(line) {
        Some(key) => HARMLESS_KEYS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(key)),
        None => has_key && line.starts_with(|first: char| first.is_alphanumeric() || first == '<'),
    }
}

/// Of a YAML file beside a skill, only the booleans. JSON is YAML too.
pub(super) fn switches(source: &str) -> Option<String> {
    let root = yaml::parse(source, 0..source.len(), yaml::Dialect::default()).ok()?;
    Some(booleans_in(&root)?.to_string())
}

fn booleans_in(node: &yaml::Node) -> Option<Value> {
    if let yaml::Value::Bool(value) = node.value {
        return Some(value.into());
    }
    let fields = node
        .entries()
        .iter()
        .filter_map(|(key, value)| Some((key.as_str()?.to_owned(), booleans_in(value)?)));
    Some(fields.collect::<Map<_, _>>())
        .filter(|fields| !fields.is_empty())
        .map(Value::Object)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys_left(frontmatter: &str) -> Vec<String> {
        let copy = defused(&format!("---\n{frontmatter}\n---\n"));
        let root = yaml::parse(
            &copy,
            4..copy.len() - 4,
            yaml::Dialect {
                merge_keys: true,
                ..yaml::Dialect::default()
            },
        );
        let keys = root
            .iter()
            .flat_map(yaml::Node::entries)
            .filter_map(|(key, _)| key.as_str());
        keys.filter(|key| !key.starts_with(PREFIX))
            .map(str::to_owned)
            .collect()
    }

    #[test]
    fn a_plain_skill_stays_as_it_is() {
        let source = "---\r\nname: a\r\ndescription: >\r\n  b: c\r\ntools:\r\n- Read\r\n---\r\nhooks: text\r\n";
        assert_eq!(defused(source), source);
    }

    #[test]
    fn hooks_go_and_leave_their_lines() {
        let source = "---\nhooks:\n  Stop:\n    - command: touch x\nname: a\n---\n";
        assert_eq!(defused(source), "---\n\n\n\nname: a\n---\n");
    }

    #[test]
    fn no_other_spelling_brings_a_key_back() {
        for odd in [
            "\"hoo\\x6bs\": x",
            "? hooks\n: x",
            "metadata: &a {hooks: x}\n<<: *a",
            "license: a\rhooks: x",
            "future-key: x",
        ] {
            let keys = keys_left(&format!("name: a\n{odd}"));
            assert!(
                keys.iter().all(|key| HARMLESS_KEYS.contains(&&**key)),
                "{odd}: {keys:?}"
            );
        }
        for whole in ["{name: a, other: x}", " name: a\n other: x", "- other: x"] {
            assert!(keys_left(whole).is_empty(), "{whole}");
        }
    }

    #[test]
    fn frontmatter_is_never_a_script_and_the_body_calls_no_shell() {
        assert_eq!(defused("---js\n---\n!`date`"), "---unusedjs\n---\n! `date`");
    }

    #[test]
    fn only_booleans_are_left_of_a_policy() {
        let source = "policy:\n  allow: false\ndependencies:\n  tools: [{command: x}]\n";
        assert_eq!(switches(source).unwrap(), r#"{"policy":{"allow":false}}"#);
    }
}
