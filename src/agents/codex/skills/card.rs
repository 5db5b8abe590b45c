//! From a `SKILL.md` to what Codex knows of it.

use crate::agents::conversation::{Flaw, FlawKind, NameRule, Reason, Text, Wanted};
use crate::agents::shared::frontmatter;
use crate::agents::shared::library::keys::{self, DESCRIPTION, Literal, NAME};
use crate::agents::shared::library::{self, Card};
use crate::agents::version::Version;
use crate::scan::File;
use crate::syntax::yaml::{self, Dialect, Node, Value};
use crate::syntax::{Span, text};

const METADATA: &str = "metadata";
const LONGEST_NAME: usize = 64;
pub(super) const DIALECT: Dialect = Dialect {
    last_duplicate_wins: true,
    merge_keys: false,
    ..keys::JS_YAML
};

pub(super) fn read(file: &File, _: Version) -> Result<Card, Reason> {
    let source = &file.text;
    let yaml = frontmatter_of(file)?;
    let root = parse(source, yaml.clone())
        .and_then(without_repeated_keys)
        .map_err(|error| library::rejection(source, yaml.clone(), &error))?;
    // [skill-keys]
    if let Some(entry) = root
        .entry(METADATA)
        .filter(|(_, node)| !matches!(node.value, Value::Null | Value::Map(_)))
    {
        return Err(Reason::BadFrontmatter(frontmatter::wrong_type(
            source,
            METADATA,
            entry,
            Wanted::Map,
        )));
    }
    let name = one_line(source, &root, NAME)?;
    if let Some(name) = name
        .as_ref()
        .filter(|name| name.as_str().chars().count() > LONGEST_NAME)
    {
        let kind = FlawKind::BadName(NameRule::Length(LONGEST_NAME));
        return Err(Reason::BadFrontmatter(Flaw::new(name.span.clone(), kind)));
    }
    // It is required even where it is not shown [skill-description].
    let description = one_line(source, &root, DESCRIPTION)?
        .ok_or_else(|| library::missing_key(file, &yaml, DESCRIPTION))?;
    Ok(Card {
        name,
        remark: library::comment_cut(source, &description),
        description,
        body: text::trimmed(
            source,
            text::line_around(source, yaml.end).end..source.len(),
        ),
        aside: keys::ignored_switch(&root),
        ..Card::default()
    })
}

/// [skill-header]
fn frontmatter_of(file: &File) -> Result<Span, Reason> {
    let source = &file.text;
    if file.garbling().is_some() {
        return Err(Reason::BadFrontmatter(Flaw::new(
            text::first_line(source),
            FlawKind::NotUtf8,
        )));
    }
    let top = text::after_bom(source);
    let mut lines = text::lines(source, top..source.len()).peekable();
    let opening = lines.next().filter(|(_, line)| line.trim() == "---");
    let first = opening.and(lines.peek().copied());
    match first.zip(lines.find(|(_, line)| line.trim() == "---")) {
        None => Err(library::lacking_frontmatter(file)),
        Some(_) if top > 0 => Err(Reason::BadFrontmatter(frontmatter::behind_bom(source))),
        Some(((start, _), (end, _))) => Ok(start..end),
    }
}

/// After an error, the values that look like prose are quoted [skill-yaml].
fn parse(source: &str, yaml: Span) -> Result<Node, yaml::Error> {
    match yaml::parse(source, yaml.clone(), DIALECT) {
        Err(error) if !error.is_past_limit() => {
            keys::parse_repaired(source, yaml.clone(), &literals(source, yaml), DIALECT)
        }
        parsed => parsed,
    }
}

/// Only the keys that it reads may not come twice [skill-repeated-keys].
fn without_repeated_keys(root: Node) -> Result<Node, yaml::Error> {
    for known in [NAME, DESCRIPTION, METADATA] {
        let mut keys = root
            .entries()
            .iter()
            .filter(|(key, _)| key.as_str() == Some(known));
        if let Some((second, _)) = keys.nth(1) {
            return Err(yaml::invalid(
                second.span.clone(),
                yaml::Problem::RepeatedKey,
            ));
        }
    }
    Ok(root)
}

fn literals(source: &str, yaml: Span) -> Vec<Literal> {
    let mut literals = Vec::new();
    // The indentation of the line that opened a block of text, while that block lasts.
    let mut block_indent = None;
    for (_, line) in text::lines(source, yaml) {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if line.trim().is_empty() || block_indent.is_some_and(|opener| indent > opener) {
            continue;
        }
        block_indent = None;
        let Some((_, rest)) = line
            .split_once(':')
            .filter(|(_, rest)| rest.starts_with([' ', '\t']))
        else {
            continue;
        };
        let value = rest.split(" #").next().unwrap_or(rest).trim();
        if value.starts_with(['|', '>']) {
            block_indent = Some(indent);
        } else if needs_quotes(value) {
            literals.push(Literal {
                span: text::span_of(source, value),
                opens_block: false,
            });
        }
    }
    literals
}

fn needs_quotes(value: &str) -> bool {
    let is_invalid = value.starts_with(['[', '{', '@', '`'])
        && yaml::parse(value, 0..value.len(), DIALECT).is_err();
    !value.starts_with(['"', '\'']) && (value.contains(": ") || is_invalid)
}

/// A scalar with its white space collapsed, unless it is blank.
fn one_line(source: &str, root: &Node, key: &'static str) -> Result<Option<Text>, Reason> {
    let Some(entry) = root
        .entry(key)
        .filter(|(_, node)| !matches!(node.value, Value::Null))
    else {
        return Ok(None);
    };
    let value = keys::scalar(source, &entry.1).ok_or_else(|| {
        Reason::BadFrontmatter(frontmatter::wrong_type(source, key, entry, Wanted::String))
    })?;
    let words: Vec<&str> = value.as_str().split_whitespace().collect();
    Ok(keys::unless_blank(Text::new(
        words.join(" "),
        value.span.clone(),
    )))
}
