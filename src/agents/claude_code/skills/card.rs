//! From a skill or a command to what Claude Code knows of it. Broken frontmatter loses its keys, and the file stays.

use std::sync::Arc;

use crate::agents::claude_code::frontmatter::{self, Parsed};
use crate::agents::claude_code::{document, patterns};
use crate::agents::conversation::{
    Aside, Effect, Flaw, FlawKind, Kind, Reason, Remark, Text, Wanted,
};
use crate::agents::shared::frontmatter as shared;
use crate::agents::shared::library::keys::{self, DESCRIPTION, NAME, NO_MODEL};
use crate::agents::shared::library::{self, Card, Entry};
use crate::agents::version::Version;
use crate::scan::File;
use crate::syntax::yaml::{self, Node, Value};
use crate::syntax::{Span, text};

/// [skill-size]
const MOST_BYTES: usize = 1_000_000;
const MOST_FRONTMATTER_BYTES: usize = 64 * 1024;
/// [skill-description-limit]
const LONGEST_STAND_IN: usize = 100;
const CUT_MARK: &str = "...";

pub(super) fn of_skill(file: &File, version: Version) -> Result<Card, Reason> {
    read(file, Kind::Skill, version)
}

pub(super) fn of_command(file: &File, version: Version) -> Result<Card, Reason> {
    read(file, Kind::Command, version)
}

fn read(file: &File, kind: Kind, version: Version) -> Result<Card, Reason> {
    let source = &file.text;
    if file.bytes().len() > MOST_BYTES {
        return Err(Reason::Oversized {
            bytes: MOST_BYTES,
            is_frontmatter: false,
        });
    }
    let fences = frontmatter::fences(source);
    let body = text::trimmed(
        source,
        fences.as_ref().map_or(0, |fences| fences.body_start)..source.len(),
    );
    let mut card = Card {
        body,
        ..Card::default()
    };
    match fences.map(|fences| fences.yaml) {
        None => card.remark = shared::sent_as_text(source),
        Some(yaml) if yaml.len() > MOST_FRONTMATTER_BYTES => {
            return Err(Reason::Oversized {
                bytes: MOST_FRONTMATTER_BYTES,
                is_frontmatter: true,
            });
        }
        Some(yaml) => match frontmatter::parse(source, yaml.clone(), version) {
            Ok(parsed) => read_keys(&mut card, source, yaml, &parsed, kind, version),
            Err(error) if error.is_past_limit() => {
                return Err(library::rejection(source, yaml, &error));
            }
            Err(error) => card.remark = Some(lost_keys(source, yaml, &error)),
        },
    }
    if card.description.as_str().is_empty() {
        card.description = stand_in(source, &card.body, kind);
        // A command is for the user to call, and often has no frontmatter.
        if kind == Kind::Skill && card.remark.is_none() && card.aside.is_none() {
            let kind = if card.keys.is_some() {
                FlawKind::MissingKey { key: DESCRIPTION }
            } else {
                FlawKind::NothingAtTop
            };
            let flaw = Flaw::new(text::first_line(source), kind);
            card.remark = Some(flaw.with_effect(Effect::StandInDescription).minor_if(true));
        }
    }
    Ok(card)
}

fn lost_keys(source: &str, yaml: Span, error: &yaml::Error) -> Remark {
    document::ends_early(source, &yaml)
        .unwrap_or_else(|| library::invalid_yaml(source, yaml, error).with_effect(Effect::LostKeys))
}

fn read_keys(
    card: &mut Card,
    source: &str,
    yaml: Span,
    parsed: &Parsed,
    kind: Kind,
    version: Version,
) {
    let root = parsed.as_written();
    card.remark = document::ends_early(source, &yaml)
        .or_else(|| shared::wide_colon(source, yaml, &[DESCRIPTION, "paths"]));
    if let Some(entry @ (_, node)) = root.entry(DESCRIPTION) {
        card.description = keys::scalar(source, node)
            .map(keys::trimmed)
            .unwrap_or_default();
        let odd_type = matches!(node.value, Value::List(_) | Value::Map(_));
        let odd_type = odd_type.then(|| {
            shared::wrong_type(source, DESCRIPTION, entry, Wanted::String)
                .with_effect(Effect::StandInDescription)
        });
        card.remark = card
            .remark
            .take()
            .or(odd_type)
            .or_else(|| library::comment_cut(source, &card.description));
    }
    if root.get(NO_MODEL).is_some_and(|node| is_true(source, node)) {
        card.aside = Some(Aside::HiddenBy(NO_MODEL));
    }
    if let Some(paths) = parsed.paths().filter(|_| kind == Kind::Skill) {
        card.patterns = patterns::read(source, &paths, version).map(Arc::new);
    }
    card.keys = Some(root);
}

/// [skill-keys]
fn is_true(source: &str, node: &Node) -> bool {
    keys::scalar(source, node)
        .is_some_and(|value| matches!(&*value.as_str().to_lowercase(), "true" | "yes" | "on" | "1"))
}

/// The body's first line, less the marks of a heading [skill-description].
fn stand_in(source: &str, body: &Span, kind: Kind) -> Text {
    let line = text::trim(source[body.clone()].lines().next().unwrap_or_default());
    if line.is_empty() {
        return Text::unwritten(if kind == Kind::Skill {
            "Skill"
        } else {
            "Custom command"
        });
    }
    let title = line.trim_start_matches('#');
    let line = if title.len() < line.len() && title.starts_with(text::is_blank) {
        text::trim(title)
    } else {
        line
    };
    let whole = Text::new(line, text::span_of(source, line));
    match text::utf16_overflow(line, LONGEST_STAND_IN).and(text::utf16_overflow(
        line,
        LONGEST_STAND_IN - CUT_MARK.len(),
    )) {
        Some(end) => whole.cut(end, CUT_MARK),
        None => whole,
    }
}

/// A skill's `name`, where it can serve as a second name [skill-names].
pub(super) fn alias(entry: &Entry) -> Option<Text> {
    let name = keys::scalar(
        &entry.file.text,
        entry
            .card
            .get(NAME)
            .filter(|_| entry.kind() == Kind::Skill)?,
    )?;
    keys::unless_blank(name).filter(|name| {
        !name
            .as_str()
            .contains(|inner: char| inner == '/' || inner.is_whitespace())
    })
}

/// The items of a list are joined by commas [skill-keys].
pub(super) fn when_to_use(entry: &Entry) -> Option<Text> {
    let node = entry.card.get("when_to_use")?;
    let items: Vec<&str> = node
        .flattened()
        .into_iter()
        .filter_map(Node::as_str)
        .collect();
    keys::unless_blank(Text::new(items.join(","), node.span.clone()))
}
