//! From a skill, a command or a subagent to what Copilot knows of it. Any YAML error drops the file, and so does a
//! known key of the wrong type [skill-yaml, skill-keys].

use super::frontmatter;
use crate::agents::conversation::{Aside, Flaw, FlawKind, NameRule, Reason, Text, Wanted};
use crate::agents::shared::frontmatter::wrong_type;
use crate::agents::shared::library::keys::{self, DESCRIPTION, NAME, NO_MODEL};
use crate::agents::shared::library::{self, Card};
use crate::agents::version::Version;
use crate::scan::File;
use crate::syntax::yaml::{Node, Value};
use crate::syntax::{Span, text};

/// [skill-description-limit]
const LONGEST_DESCRIPTION: usize = 1024;
const LONGEST_NAME: usize = 64;
const STAND_IN_LINES: usize = 3;
const BOOL: Wanted = Wanted::Bool(None);
const SKILL_KEYS: [(&str, Wanted); 4] = [
    ("argument-hint", Wanted::String),
    (NO_MODEL, BOOL),
    ("user-invocable", BOOL),
    ("allowed-tools", Wanted::OneOrMoreStrings),
];
/// [subagent-files]
const SUBAGENT_KEYS: [(&str, Wanted); 2] = [(NO_MODEL, BOOL), ("tools", Wanted::OneOrMoreStrings)];

struct Head {
    yaml: Span,
    root: Node,
    card: Card,
}

/// What all three kinds share.
fn read(file: &File, typed_keys: &[(&'static str, Wanted)]) -> Result<Head, Reason> {
    let source = &file.text;
    let fences = frontmatter::fences(source).ok_or_else(|| library::lacking_frontmatter(file))?;
    let yaml = fences.yaml;
    let root = frontmatter::parse(source, yaml.clone())
        .map_err(|error| library::rejection(source, yaml.clone(), &error))?;
    for &(key, wanted) in typed_keys {
        if let Some(entry) = root.entry(key).filter(|(_, node)| !has_type(node, wanted)) {
            return Err(Reason::BadFrontmatter(wrong_type(
                source, key, entry, wanted,
            )));
        }
    }
    let card = Card {
        name: keys::optional_string(source, &root, NAME)?,
        body: text::trimmed(source, fences.closing.end..source.len()),
        aside: keys::is_bool(&root, NO_MODEL, true).then_some(Aside::HiddenBy(NO_MODEL)),
        keys: Some(root.clone()),
        ..Card::default()
    };
    Ok(Head { yaml, root, card })
}

fn has_type(node: &Node, wanted: Wanted) -> bool {
    match node.value {
        Value::Bool(_) => wanted == BOOL,
        Value::String(_) => wanted != BOOL,
        Value::List(_) => wanted == Wanted::OneOrMoreStrings,
        Value::Null | Value::Number | Value::Map(_) => false,
    }
}

pub(super) fn of_skill(file: &File, _: Version) -> Result<Card, Reason> {
    let source = &file.text;
    let Head { root, mut card, .. } = read(file, &SKILL_KEYS)?;
    let Some(description) = keys::optional_string(source, &root, DESCRIPTION)?.map(keys::trimmed)
    else {
        card.description = stand_in(source, card.body.clone());
        return Ok(card);
    };
    if text::utf16_overflow(description.as_str(), LONGEST_DESCRIPTION).is_some() {
        let kind = FlawKind::LongDescription {
            most: LONGEST_DESCRIPTION,
        };
        return Err(Reason::BadFrontmatter(Flaw::new(description.span, kind)));
    }
    card.remark = library::comment_cut(source, &description);
    Ok(Card {
        description,
        ..card
    })
}

/// A command needs no frontmatter [skill-commands], but one that comes late drops it [skill-runs].
pub(super) fn of_command(file: &File, version: Version) -> Result<Card, Reason> {
    let body = file.trimmed();
    if file.text[body.clone()].starts_with("---") {
        return of_skill(file, version);
    }
    Ok(Card {
        description: stand_in(&file.text, body.clone()),
        body,
        ..Card::default()
    })
}

/// [subagent-files]
pub(super) fn of_subagent(file: &File, _: Version) -> Result<Card, Reason> {
    let Head { yaml, root, card } = read(file, &SUBAGENT_KEYS)?;
    let description = keys::required_string(file, &yaml, &root, DESCRIPTION)?;
    Ok(Card {
        remark: library::comment_cut(&file.text, &description),
        description,
        aside: card
            .aside
            .or(keys::is_bool(&root, "infer", false).then_some(Aside::HiddenBy("infer"))),
        ..card
    })
}

/// The first lines that are neither blank nor headings [skill-no-description].
fn stand_in(source: &str, body: Span) -> Text {
    let lines = source[body]
        .lines()
        .map(text::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<&str> = lines.take(STAND_IN_LINES).collect();
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else {
        return Text::default();
    };
    let whole = Text::new(
        lines.join(" "),
        text::span_of(source, first).start..text::span_of(source, last).end,
    );
    match text::utf16_overflow(whole.as_str(), LONGEST_DESCRIPTION) {
        Some(end) => whole.cut(end, ""),
        None => whole,
    }
}

/// The rule that the name of a skill or a command breaks, be it from its frontmatter or its path [skill-names].
pub(super) fn broken_rule(name: &str) -> Option<NameRule> {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|inner| inner.is_ascii_alphanumeric() || "_-.: ".contains(inner));
    if is_plain {
        (name.len() > LONGEST_NAME).then_some(NameRule::Length(LONGEST_NAME))
    } else {
        Some(NameRule::Ascii)
    }
}
