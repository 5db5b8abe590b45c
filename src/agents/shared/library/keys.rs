//! Reading the values of an entry's frontmatter.

use std::sync::Arc;

use super::flaws::missing_key;
use crate::agents::conversation::{Aside, Reason, Text, Wanted};
use crate::agents::shared::frontmatter;
use crate::scan::File;
use crate::syntax::yaml::{self, Dialect, Node, Value};
use crate::syntax::{Span, text};

pub(crate) const NAME: &str = "name";
pub(crate) const DESCRIPTION: &str = "description";
pub(crate) const NO_MODEL: &str = "disable-model-invocation";

/// As the npm package `js-yaml` reads it.
pub(crate) const JS_YAML: Dialect = Dialect {
    last_duplicate_wins: false,
    merge_keys: true,
    strict_tags: true,
    no_comma_before_margin: false,
    any_margin: true,
};

/// A one-line value that an agent's repair takes as it is written.
pub(crate) struct Literal {
    pub span: Span,
    /// It becomes the first line of a block, which indented lines continue. Otherwise it is quoted.
    pub opens_block: bool,
}

pub(crate) fn string(node: &Node) -> Option<Text> {
    match &node.value {
        Value::String(value) => Some(Text::new(value.clone(), node.span.clone())),
        _ => None,
    }
}

/// A number or a boolean counts as its text.
pub(crate) fn scalar(source: &str, node: &Node) -> Option<Text> {
    match node.value {
        Value::Number | Value::Bool(_) => {
            Some(Text::new(&source[node.span.clone()], node.span.clone()))
        }
        _ => string(node),
    }
}

pub(crate) fn trimmed(value: Text) -> Text {
    match text::trim(value.as_str()) {
        inner if inner.len() == value.as_str().len() => value,
        inner => Text::new(inner, value.span.clone()),
    }
}

pub(crate) fn unless_blank(value: Text) -> Option<Text> {
    Some(trimmed(value)).filter(|value| !value.as_str().is_empty())
}

/// The string under `key`, if the key is there. Any other type drops the entry.
pub(crate) fn optional_string(
    source: &str,
    root: &Node,
    key: &'static str,
) -> Result<Option<Text>, Reason> {
    match root.entry(key) {
        None => Ok(None),
        Some((_, node)) if matches!(node.value, Value::String(_)) => Ok(string(node)),
        Some(entry) => Err(Reason::BadFrontmatter(frontmatter::wrong_type(
            source,
            key,
            entry,
            Wanted::String,
        ))),
    }
}

/// `yaml` is where the frontmatter lies.
pub(crate) fn required_string(
    file: &File,
    yaml: &Span,
    root: &Node,
    key: &'static str,
) -> Result<Text, Reason> {
    optional_string(&file.text, root, key)?.ok_or_else(|| missing_key(file, yaml, key))
}

/// A list, or a string with commas.
pub(crate) fn names_in(node: &Node) -> Vec<&str> {
    let strings = node.flattened().into_iter().filter_map(Node::as_str);
    strings
        .flat_map(|string| string.split(','))
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .collect()
}

pub(crate) fn is_bool(root: &Node, key: &str, wanted: bool) -> bool {
    root.get(key)
        .is_some_and(|node| matches!(node.value, Value::Bool(value) if value == wanted))
}

/// For an agent that lists a skill which its author hid from the model.
pub(crate) fn ignored_switch(root: &Node) -> Option<Aside> {
    is_bool(root, NO_MODEL, true).then_some(Aside::IgnoresKey(NO_MODEL))
}

/// Parses frontmatter as after a repair. The `literals` are blanked out and put back, so that spans stay the file's.
pub(crate) fn parse_repaired(
    source: &str,
    yaml: Span,
    literals: &[Literal],
    dialect: Dialect,
) -> Result<Node, yaml::Error> {
    let mut blanked = source[..yaml.end].to_owned();
    for Literal { span, opens_block } in literals {
        let stand_in = match span.len() {
            length @ 2.. if *opens_block => format!("|-{}", " ".repeat(length - 2)),
            length @ 2.. => format!("'{}'", "x".repeat(length - 2)),
            length => "x".repeat(length),
        };
        blanked.replace_range(span.clone(), &stand_in);
    }
    let root = yaml::parse(&blanked, yaml, dialect).map_err(|error| yaml::Error {
        span: on_characters(source, &error.span),
        ..error
    })?;
    let mut entries = root.entries().to_vec();
    for (key, value) in &mut entries {
        let line = text::line_around(source, key.span.start);
        if let Some(literal) = literals
            .iter()
            .find(|literal| line.contains(&literal.span.start))
        {
            *value = literal.restored(source, value);
        }
    }
    Ok(Node {
        span: on_characters(source, &root.span),
        value: Value::Map(entries.into()),
    })
}

fn on_characters(source: &str, span: &Span) -> Span {
    source.floor_char_boundary(span.start)..source.floor_char_boundary(span.end)
}

impl Literal {
    fn restored(&self, source: &str, blanked: &Node) -> Node {
        let written = &source[self.span.clone()];
        match blanked
            .as_str()
            .filter(|rest| self.opens_block && self.span.len() > 1 && !rest.is_empty())
        {
            Some(rest) => Node {
                span: self.span.start..blanked.span.end.max(self.span.end),
                value: Value::String(format!("{written}\n{rest}").into()),
            },
            None => Node {
                span: self.span.clone(),
                value: Value::String(Arc::from(written)),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repaired(source: &str, opens_block: bool) -> Option<String> {
        let span = 3..source.find('\n').unwrap();
        let root = parse_repaired(
            source,
            0..source.len(),
            &[Literal { span, opens_block }],
            JS_YAML,
        )
        .ok()?;
        Some(root.get("a")?.as_str()?.to_owned())
    }

    #[test]
    fn a_literal_keeps_its_text() {
        assert_eq!(
            repaired("a: 規約: b\nc: d\n", false).as_deref(),
            Some("規約: b")
        );
        assert_eq!(
            repaired("a: 規約: b\nc: d\n", true).as_deref(),
            Some("規約: b")
        );
    }

    #[test]
    fn only_a_block_goes_on_in_the_next_line() {
        assert_eq!(repaired("a: b: c\n  d\n", true).as_deref(), Some("b: c\nd"));
        assert_eq!(repaired("a: b: c\n  d\n", false), None);
    }
}
