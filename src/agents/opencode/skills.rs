//! OpenCode's skills.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::names::{
    CLAUDE_SKILLS_SWITCHES, CONFIG_VARIABLE, EXTERNAL_SKILLS_SWITCH, SKILL_PATHS,
    SKILL_PERMISSION_KEY, global_folder,
};
use crate::agents::conversation::{Reason, Start, Switch, Turn};
use crate::agents::shared::library::keys::{self, DESCRIPTION, Literal, NAME};
use crate::agents::shared::library::walk::{self, Reach};
use crate::agents::shared::library::{self, AGENTS_SKILLS, CLAUDE_SKILLS, Card, Entry, Winner};
use crate::agents::shared::order;
use crate::agents::version::Version;
use crate::scan::{File, paths};
use crate::syntax::yaml::{self, Node, Problem};
use crate::syntax::{Span, header, json, text};

/// In its own folders, unlike in those of other agents [skill-depth].
const OWN_REACH: Reach = Reach {
    enters_hidden: false,
    ..walk::WIDEST
};

/// `folders` run from the start folder upward, and are none if the project's config is switched off.
/// `configs` are in the order in which they are merged.
pub(super) fn list(start: Start, folders: &[&Path], configs: &[Arc<Value>], turn: &mut Turn) {
    let mut entries = of_other_agents(start, turn);
    for library in own_libraries(start, folders, configs) {
        entries.extend(library::skills_in(start, &library, OWN_REACH, read, turn));
    }
    let mut listed = Vec::new();
    // The files are read at once, and the last to finish stays.
    for entry in library::one_for_each(start.view, entries, library::exact_name, Winner::Any, turn)
    {
        if is_denied(configs, entry.name.as_str()) {
            entry.switch_off(SKILL_PERMISSION_KEY, turn);
        } else {
            listed.push(entry);
        }
    }
    order::sort(start.view.place(), &mut listed, |entry| entry.name.as_str());
    library::list_with_locations(&listed, turn);
}

fn of_other_agents(start: Start, turn: &mut Turn) -> Vec<Entry> {
    let place = start.view.place();
    let mut entries = Vec::new();
    for folder in place
        .home
        .as_deref()
        .into_iter()
        .chain(library::upward(start))
    {
        for (path, switches) in [
            (CLAUDE_SKILLS, &CLAUDE_SKILLS_SWITCHES[..]),
            (AGENTS_SKILLS, &[EXTERNAL_SKILLS_SWITCH]),
        ] {
            let switch = switches.iter().find(|name| place.is_switched_on(name));
            for entry in
                library::skills_in(start, &paths::join(folder, path), walk::WIDEST, read, turn)
            {
                match switch {
                    Some(name) => entry.refuse(Reason::SwitchedOff(Switch::Variable(name)), turn),
                    None => entries.push(entry),
                }
            }
        }
    }
    entries
}

/// [skill-places, skill-settings]
fn own_libraries(start: Start, folders: &[&Path], configs: &[Arc<Value>]) -> Vec<PathBuf> {
    let place = start.view.place();
    let mut owners = Vec::from_iter(global_folder(place));
    owners.extend(place.in_home(".opencode"));
    owners.extend(place.folder_from(CONFIG_VARIABLE));
    owners.extend(folders.iter().map(|folder| folder.join(".opencode")));
    let mut libraries: Vec<PathBuf> = owners
        .iter()
        .flat_map(|owner| [owner.join("skill"), owner.join("skills")])
        .collect();
    let added = configs
        .iter()
        .rev()
        .find_map(|config| json::strings(config.pointer(SKILL_PATHS)?));
    libraries.extend(
        added
            .iter()
            .flatten()
            .map(|written| place.locate(start.folder, written)),
    );
    libraries
}

/// The last pattern that fits decides [skill-permission-order].
fn is_denied(configs: &[Arc<Value>], name: &str) -> bool {
    let mut is_denied = false;
    for config in configs {
        match &config["permission"]["skill"] {
            Value::String(action) => is_denied = action == "deny",
            Value::Object(rules) => {
                for (_, action) in rules.iter().filter(|(pattern, _)| fits(pattern, name)) {
                    is_denied = action == "deny";
                }
            }
            _ => {}
        }
    }
    is_denied
}

/// `*` stands for any text.
fn fits(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(mut rest) = name.strip_prefix(parts.next().unwrap_or_default()) else {
        return false;
    };
    let Some(last) = parts.next_back() else {
        return rest.is_empty();
    };
    for part in parts {
        match rest.split_once(part) {
            Some((_, after)) => rest = after,
            None => return false,
        }
    }
    rest.ends_with(last)
}

/// Frontmatter that is never closed runs to the end of the file [skill-header].
fn frontmatter(source: &str) -> Option<Span> {
    let (first, _) = source[text::after_bom(source)..]
        .strip_prefix("---")?
        .split_once('\n')?;
    let line_end = text::span_of(source, first).end;
    let end = source[line_end..]
        .find("\n---")
        .map_or(source.len(), |length| line_end + length + 1);
    first.trim().is_empty().then_some(line_end + 1..end)
}

fn read(file: &File, _: Version) -> Result<Card, Reason> {
    let source = &file.text;
    let yaml = frontmatter(source).ok_or_else(|| library::lacking_frontmatter(file))?;
    let root = parse(source, yaml.clone())
        .map_err(|error| library::rejection(source, yaml.clone(), &error))?;
    let name = keys::required_string(file, &yaml, &root, NAME)?;
    let description = keys::required_string(file, &yaml, &root, DESCRIPTION)?;
    Ok(Card {
        name: Some(name),
        remark: library::comment_cut(source, &description),
        description,
        body: text::trimmed(source, source.len().min(yaml.end + 3)..source.len()),
        aside: keys::ignored_switch(&root),
        ..Card::default()
    })
}

/// After an error, each value with a colon becomes a block of text [skill-yaml].
fn parse(source: &str, yaml: Span) -> Result<Node, yaml::Error> {
    // Its parser takes a tab for indentation.
    let spaced = source[..yaml.end].replace("\n\t", "\n ");
    // It knows no tags but the standard ones [skill-repeated-keys].
    for field in header::fields(source, yaml.clone()) {
        let value = &source[field.inline.clone()];
        if value.starts_with('!') && !value.starts_with("!!") && !value.contains(':') {
            return Err(yaml::invalid(field.inline, Problem::Tag));
        }
    }
    match yaml::parse(&spaced, yaml.clone(), keys::JS_YAML) {
        Err(error) if error.problem == Problem::TooLarge => {
            one_line_values(source, yaml).ok_or(error)
        }
        Err(error) if !error.is_past_limit() => {
            let mut literals = Vec::new();
            for field in header::fields(source, yaml.clone()) {
                let value = &source[field.inline.clone()];
                if !field.name.contains('-')
                    && value.contains(':')
                    && !value.starts_with(['"', '\''])
                {
                    literals.push(Literal {
                        span: field.inline,
                        opens_block: true,
                    });
                }
            }
            keys::parse_repaired(&spaced, yaml, &literals, keys::JS_YAML)
        }
        parsed => parsed,
    }
}

/// Frontmatter that is too large for the parser is still certain if each value is one line of plain words
/// [skill-no-limit].
fn one_line_values(source: &str, yaml: Span) -> Option<Node> {
    let mut entries = Vec::new();
    for field in header::fields(source, yaml.clone()) {
        let value = &source[field.inline.clone()];
        if field.whole.end > field.inline.end
            || !value.starts_with(char::is_alphabetic)
            || value.contains([':', '#'])
        {
            return None;
        }
        let [key, value] = [field.key, field.inline].map(|span| Node {
            value: yaml::Value::String(source[span.clone()].into()),
            span,
        });
        entries.push((key, value));
    }
    Some(Node {
        span: yaml,
        value: yaml::Value::Map(entries.into()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, name, wanted) in [
            ("*", "a", true),
            ("b-*", "b-x", true),
            ("a*c*e", "abcde", true),
            ("a", "ab", false),
            ("ab*b", "ab", false),
        ] {
            assert_eq!(fits(pattern, name), wanted, "{pattern} {name}");
        }
    }
}
