//! YAML 1.2 with spans. The only module that knows granit-parser; it adds the checks in which
//! the agents' libraries are stricter, so that the verdict on a header is theirs.

use std::borrow::Cow;
use std::sync::Arc;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, StructureStyle, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Span, text};

pub const MAX_BYTES: usize = 64 * 1024;
const MAX_DEPTH: usize = 100;
/// How many nodes and bytes of text a document may come to once its aliases are expanded.
const MAX_WEIGHT: usize = 4 * MAX_BYTES;

/// Where a library departs from the npm package `yaml`, which is the default.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    pub last_duplicate_wins: bool,
    pub merge_keys: bool,
    /// A tag's name must begin with a letter, a digit or `-`.
    pub strict_tags: bool,
    /// An unindented `]` may not follow a comma.
    pub no_comma_before_margin: bool,
    /// As in libyaml: quoted text and `[…]` may go on at any margin.
    pub any_margin: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number,
    String(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<[(Node, Node)]>),
}

#[derive(Clone, Debug)]
pub struct Error {
    pub span: Span,
    /// Holds none of the document's text.
    pub problem: Cow<'static, str>,
    /// rulelint gave up; the document may be valid.
    pub past_limit: bool,
}

impl Node {
    /// The key and the value of the last entry called `key`.
    pub fn entry(&self, key: &str) -> Option<&(Node, Node)> {
        self.entries()
            .iter()
            .rev()
            .find(|(name, _)| name.as_str() == Some(key))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|(_, value)| value)
    }

    pub fn entries(&self) -> &[(Node, Node)] {
        if let Value::Map(entries) = &self.value {
            entries
        } else {
            &[]
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = &self.value {
            Some(text)
        } else {
            None
        }
    }

    /// This node, or all that lies in it and in its inner lists.
    pub fn flattened(&self) -> Vec<&Node> {
        match &self.value {
            Value::List(items) => items.iter().flat_map(Node::flattened).collect(),
            _ => vec![self],
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self.value {
            Value::Null => "empty",
            Value::Bool(_) => "a boolean",
            Value::Number => "a number",
            Value::String(_) => "a string",
            Value::List(_) => "a list",
            Value::Map(_) => "a mapping",
        }
    }
}

/// Parses `text[span]`. All spans in the result are offsets into `text`.
pub fn parse(text: &str, span: Span, dialect: Dialect) -> Result<Node, Error> {
    if span.len() > MAX_BYTES {
        return Err(past_limit(
            span.start..span.start,
            "its header is over rulelint's limit of 64 KiB",
        ));
    }
    let read = read(text, span.clone(), dialect, false);
    // The npm package takes a quoted text for closed if the document ends in its quote mark, even an escaped
    // one. Shift-JIS makes such headers, since the second byte of 表 is a backslash.
    let is_lenient = !dialect.strict_tags && read.is_err() && text[span.clone()].ends_with("\\\"");
    if is_lenient {
        self::read(text, span, dialect, true).or(read)
    } else {
        read
    }
}

fn read(text: &str, span: Span, dialect: Dialect, drops_last_escape: bool) -> Result<Node, Error> {
    let source = &text[span.clone()];
    let mut clean = without_controls(source);
    if drops_last_escape {
        clean.to_mut().replace_range(source.len() - 2.., "z\"");
    }
    let options =
        granit_parser::options! { emit_comments: false, bom_inside_document_as_content: true };
    let events = Parser::new_from_str_with_options(&clean, options);
    let anchors = FxHashMap::default();
    Reader {
        events,
        source,
        clean: &clean,
        offset: span.start,
        dialect,
        anchors,
        weight: 0,
        deepest: 0,
    }
    .document()
}

/// The agents' libraries take control characters, a lone CR too, as letters. Offsets stay as they are.
fn without_controls(source: &str) -> Cow<'_, str> {
    let is_odd = |(at, character): (usize, char)| match character {
        '\n' | '\t' => false,
        '\r' => !source[at..].starts_with("\r\n"),
        other => other.is_control(),
    };
    if !source.char_indices().any(is_odd) {
        return source.into();
    }
    let letter = |character: char| if character.is_ascii() { 'z' } else { 'é' };
    source
        .char_indices()
        .map(|found| {
            if is_odd(found) {
                letter(found.1)
            } else {
                found.1
            }
        })
        .collect()
}

fn past_limit(span: Span, problem: &'static str) -> Error {
    Error {
        span,
        problem: problem.into(),
        past_limit: true,
    }
}

pub fn invalid(span: Span, problem: impl Into<Cow<'static, str>>) -> Error {
    Error {
        span,
        problem: problem.into(),
        past_limit: false,
    }
}

pub const NO_TABS: &str = "YAML is indented with spaces, not tabs";
const TOO_DEEP: &str = "its header is nested deeper than rulelint's limit of 100 levels";

struct Reader<'a> {
    events: Parser<'a, granit_parser::StrInput<'a>>,
    source: &'a str,
    clean: &'a str,
    offset: usize,
    dialect: Dialect,
    /// Each anchored node, with its weight and height.
    anchors: FxHashMap<usize, (Node, usize, usize)>,
    weight: usize,
    deepest: usize,
}

/// An event, its span in the whole text, and its column.
type Located<'a> = (Event<'a>, Span, usize);

impl<'a> Reader<'a> {
    fn document(mut self) -> Result<Node, Error> {
        let mut root = None;
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, ..) => {
                    return Ok(root.unwrap_or(Node {
                        span: self.offset..self.offset,
                        value: Value::Null,
                    }));
                }
                (Event::DocumentStart { .. }, span, _) if root.is_some() => {
                    return Err(invalid(span, "a second YAML document begins here"));
                }
                found if found.0.is_node() => root = Some(self.node(found, 0, None)?),
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<Located<'a>, Error> {
        match self.events.next() {
            Some(Ok((event, span))) => {
                let bytes = span.byte_range().unwrap_or_default();
                let [start, end] =
                    [bytes.start, bytes.end].map(|at| self.source.floor_char_boundary(at));
                Ok((
                    event,
                    self.offset + start..self.offset + end.max(start),
                    span.start.col(),
                ))
            }
            Some(Err(error)) => Err(self.explain(&error)),
            None => Err(invalid(
                self.offset..self.offset,
                "the header ends too early",
            )),
        }
    }

    fn explain(&self, error: &granit_parser::ScanError) -> Error {
        let last = self
            .source
            .floor_char_boundary(self.source.trim_end().len().saturating_sub(1));
        let at = self
            .source
            .floor_char_boundary(error.marker().byte_offset().unwrap_or(0))
            .min(last);
        let span = self.offset + at..self.offset + text::line_around(self.source, at).end.max(at);
        let problem = match error.kind() {
            ErrorKind::RecursionLimitExceeded => return past_limit(span, TOO_DEEP),
            ErrorKind::UnknownAnchor | ErrorKind::MissingAnchorOrAliasName => {
                "YAML reads a leading `*` as an alias, not as text"
            }
            ErrorKind::MappingValueNotAllowed => {
                "YAML reads this `:` as the start of another mapping"
            }
            ErrorKind::UnclosedFlowCollection { .. } => "this bracket is never closed",
            ErrorKind::UnclosedQuotedScalar => "this quote mark is never closed",
            ErrorKind::UnknownQuotedScalarEscape => "a backslash in double quotes starts an escape",
            ErrorKind::UnexpectedCharacter { .. } => {
                "a value cannot begin with this character unless it is quoted"
            }
            ErrorKind::SimpleKeyExpected => "this line is not `key: value`",
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabInIndentation => NO_TABS,
            _ => return invalid(span, error.info()),
        };
        invalid(span, problem)
    }

    /// `indent` is the column of the block collection that holds the node directly.
    fn node(
        &mut self,
        (event, mut span, column): Located<'a>,
        depth: usize,
        indent: Option<usize>,
    ) -> Result<Node, Error> {
        let (anchor, weight_before) = (event.anchor_id(), self.weight);
        let deepest_before = std::mem::replace(&mut self.deepest, depth);
        self.weight += 1;
        if depth > MAX_DEPTH {
            return Err(past_limit(span, TOO_DEEP));
        }
        if self.dialect.strict_tags && event.tag().is_some_and(has_odd_name) {
            let line = text::line_around(self.source, (span.start - self.offset).saturating_sub(1));
            let line = text::trimmed(self.source, line);
            let span = self.offset + line.start..self.offset + line.end;
            return Err(invalid(
                span,
                "YAML reads a leading `!` as a tag, not as text",
            ));
        }
        let value = match event {
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, &span, depth)?,
            Event::Scalar {
                value, style, tag, ..
            } => {
                if matches!(
                    style,
                    ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. }
                ) {
                    self.check_margin(&span, indent, false)?;
                }
                self.weight += value.len();
                self.scalar(&value, style, tag.as_deref(), &span)
            }
            Event::SequenceStart { style, .. } => Value::List(
                self.children(&mut span, style, column, depth, indent)?
                    .into(),
            ),
            Event::MappingStart { style, .. } => {
                let children = self.children(&mut span, style, column, depth, indent)?;
                self.mapping(children)?
            }
            _ => Value::Null,
        };
        let node = Node { span, value };
        if let Some(anchor) = anchor {
            self.anchors.insert(
                anchor,
                (
                    node.clone(),
                    self.weight - weight_before,
                    self.deepest - depth,
                ),
            );
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, span: &Span, depth: usize) -> Result<Value, Error> {
        // An anchor that is still open is a cycle, in which no key of interest can lie.
        let Some((node, weight, height)) = self.anchors.get(&anchor) else {
            return Ok(Value::Null);
        };
        (self.weight, self.deepest) = (self.weight + weight, depth + height);
        if self.weight > MAX_WEIGHT || self.deepest > MAX_DEPTH {
            return Err(past_limit(
                span.clone(),
                "its header's aliases expand past rulelint's limit",
            ));
        }
        Ok(node.value.clone())
    }

    fn children(
        &mut self,
        span: &mut Span,
        style: StructureStyle,
        column: usize,
        depth: usize,
        indent: Option<usize>,
    ) -> Result<Vec<Node>, Error> {
        let is_block = style == StructureStyle::Block;
        if is_block {
            self.check_tabs(span.start)?;
        }
        let mut children: Vec<Node> = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. } | Event::MappingEnd { .. }, end, _) => {
                    let last = if is_block {
                        children.last().map_or(span.end, |last| last.span.end)
                    } else {
                        end.end
                    };
                    span.end = span.end.max(last);
                    if !is_block {
                        self.check_margin(span, indent, true)?;
                    }
                    return Ok(children);
                }
                found => children.push(self.node(found, depth + 1, is_block.then_some(column))?),
            }
        }
    }

    fn check_tabs(&self, start: usize) -> Result<(), Error> {
        let before = &self.source[..start - self.offset];
        let rest = before.trim_end_matches([' ', '\t']);
        let is_tabbed =
            before[rest.len()..].contains('\t') && (rest.is_empty() || rest.ends_with('\n'));
        if is_tabbed {
            Err(invalid(self.offset + rest.len()..start, NO_TABS))
        } else {
            Ok(())
        }
    }

    /// Quoted text and `[…]` must go on to the right of their key; only a closing bracket may line up with it.
    fn check_margin(
        &self,
        span: &Span,
        indent: Option<usize>,
        is_bracketed: bool,
    ) -> Result<(), Error> {
        let Some(indent) = indent.filter(|_| !self.dialect.any_margin) else {
            return Ok(());
        };
        let local = span.start - self.offset..span.end - self.offset;
        for (start, line) in text::lines(self.source, local.clone()).skip(1) {
            let content = line.trim_start_matches([' ', '\t']);
            let column = line.len() - line.trim_start_matches(' ').len();
            let closes = is_bracketed && column == indent && start + column + 1 == local.end;
            let after_comma = || self.source[..start].trim_end().ends_with(',');
            let is_fine = column > indent
                || content.is_empty()
                || (is_bracketed && content.starts_with('#'))
                || (closes && !(self.dialect.no_comma_before_margin && after_comma()));
            if !is_fine {
                let start = self.offset + start;
                return Err(invalid(
                    start..start + line.len(),
                    "a value that goes on in another line must be indented",
                ));
            }
        }
        Ok(())
    }

    fn mapping(&self, children: Vec<Node>) -> Result<Value, Error> {
        let (mut entries, mut merged, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let mut children = children.into_iter();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            let identity = match &key.value {
                Value::String(name) => Some((true, name.clone())),
                Value::List(_) | Value::Map(_) => None,
                _ => Some((
                    false,
                    self.source[key.span.start - self.offset..key.span.end - self.offset].into(),
                )),
            };
            if !self.dialect.last_duplicate_wins
                && identity.is_some_and(|identity| !seen.insert(identity))
            {
                return Err(invalid(key.span, "this key is already set above"));
            }
            if self.dialect.merge_keys && key.as_str() == Some("<<") {
                merged.extend(
                    value
                        .flattened()
                        .into_iter()
                        .rev()
                        .flat_map(Node::entries)
                        .cloned(),
                );
            } else {
                entries.push((key, value));
            }
        }
        Ok(Value::Map(merged.into_iter().chain(entries).collect()))
    }

    fn scalar(&self, value: &str, style: ScalarStyle, tag: Option<&Tag>, span: &Span) -> Value {
        let local = span.start - self.offset..span.end - self.offset;
        let value = if self.clean[local.clone()] == *value {
            &self.source[local]
        } else {
            value
        };
        // The parser writes a missing value as `~`.
        let value = if span.is_empty() && value == "~" {
            ""
        } else {
            value
        };
        match (tag.map(Tag::core_suffix), core_value(value)) {
            (None, Some(typed)) if matches!(style, ScalarStyle::Plain { .. }) => typed,
            (Some(Some("bool")), Some(typed @ Value::Bool(_)))
            | (Some(Some("null")), Some(typed @ Value::Null))
            | (Some(Some("int" | "float")), Some(typed @ Value::Number)) => typed,
            _ => Value::String(value.into()),
        }
    }
}

fn has_odd_name(tag: &Tag) -> bool {
    let written = tag.original();
    written
        .trim_start_matches('!')
        .starts_with(|first: char| !first.is_ascii_alphanumeric() && !"-<".contains(first))
}

/// What the core schema makes of unquoted text, unless that is a string.
fn core_value(text: &str) -> Option<Value> {
    let digits = |prefix: &str, radix: u32| {
        text.strip_prefix(prefix)
            .is_some_and(|rest| !rest.is_empty() && rest.chars().all(|digit| digit.is_digit(radix)))
    };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_decimal = unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        && text.parse::<f64>().is_ok();
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        ".nan" | ".NaN" | ".NAN" => Some(Value::Number),
        _ if is_decimal
            || digits("0x", 16)
            || digits("0o", 8)
            || matches!(unsigned, ".inf" | ".Inf" | ".INF") =>
        {
            Some(Value::Number)
        }
        _ => None,
    }
}
