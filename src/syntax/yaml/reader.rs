//! Builds nodes from the parser's events, within limits on depth and on what aliases expand to.

use std::sync::Arc;

use granit_parser::{Event, Parser, ScalarStyle, ScanError, StrInput, StructureStyle, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{self, Enclosure};
use super::{Dialect, Error, MAX_BYTES, MAX_DEPTH, Node, Problem, Value, invalid, scalar};
use crate::syntax::{Span, text};

/// The weight of a document is its number of nodes plus its bytes of text, with aliases expanded.
const MAX_WEIGHT: usize = 4 * MAX_BYTES;

pub(super) struct Reader<'a> {
    events: Parser<'a, StrInput<'a>>,
    source: &'a str,
    /// What the parser reads: `source` with some characters replaced, at the same offsets.
    clean: &'a str,
    /// Where `source` begins in the whole text.
    offset: usize,
    dialect: Dialect,
    anchors: FxHashMap<usize, Anchored>,
    weight: usize,
    /// The greatest depth so far within the node that is being read.
    deepest: usize,
}

/// What an alias stands for.
struct Anchored {
    value: Value,
    weight: usize,
    height: usize,
}

struct Located<'a> {
    event: Event<'a>,
    /// Offsets into the document.
    span: Span,
    column: usize,
}

/// Where a node lies among the others.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// The column of the block collection that holds the node directly.
    indent: Option<usize>,
}

/// What makes two keys the same.
#[derive(PartialEq, Eq, Hash)]
enum KeyIdentity<'a> {
    String(Arc<str>),
    Spelling(&'a str),
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a str, clean: &'a str, offset: usize, dialect: Dialect) -> Self {
        let options =
            granit_parser::options! { emit_comments: false, bom_inside_document_as_content: true };
        Self {
            events: Parser::new_from_str_with_options(clean, options),
            source,
            clean,
            offset,
            dialect,
            anchors: FxHashMap::default(),
            weight: 0,
            deepest: 0,
        }
    }

    pub(super) fn document(mut self) -> Result<Node, Error> {
        let mut root = None;
        loop {
            let next = self.next()?;
            match next.event {
                Event::StreamEnd { .. } => break,
                Event::DocumentStart { .. } if root.is_some() => {
                    return Err(self.error(next.span, Problem::SecondDocument));
                }
                _ if next.event.is_node() => root = Some(self.node(next, Nesting::default())?),
                _ => {}
            }
        }
        Ok(root.unwrap_or(Node {
            span: self.in_whole_text(0..0),
            value: Value::Null,
        }))
    }

    fn in_whole_text(&self, span: Span) -> Span {
        self.offset + span.start..self.offset + span.end
    }

    fn error(&self, span: Span, problem: Problem) -> Error {
        invalid(self.in_whole_text(span), problem)
    }

    fn next(&mut self) -> Result<Located<'a>, Error> {
        let (event, place) = match self.events.next() {
            Some(Ok(found)) => found,
            Some(Err(error)) => return Err(self.explain(&error)),
            None => return Err(self.error(0..0, Problem::EndsEarly)),
        };
        let bytes = place.byte_range().unwrap_or_default();
        let start = self.source.floor_char_boundary(bytes.start);
        let end = self.source.floor_char_boundary(bytes.end);
        Ok(Located {
            event,
            span: start..end.max(start),
            column: place.start.col(),
        })
    }

    fn explain(&self, error: &ScanError) -> Error {
        // A mistake at the very end is shown on the last character.
        let last = self.source.trim_end().len().saturating_sub(1);
        let marked = error.marker().byte_offset().unwrap_or(0);
        let start = self.source.floor_char_boundary(marked.min(last));
        let end = text::line_around(self.source, start).end;
        self.error(start..end.max(start), Problem::of(error))
    }

    fn node(&mut self, first: Located<'a>, nesting: Nesting) -> Result<Node, Error> {
        if nesting.depth > MAX_DEPTH {
            return Err(self.error(first.span, Problem::TooDeep));
        }
        self.check_tag(&first)?;
        let anchor = first.event.anchor_id();
        let weight_before = self.weight;
        let deepest_before = self.deepest;
        self.weight += 1;
        self.deepest = nesting.depth;

        let mut span = first.span;
        let value = match first.event {
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, &span, nesting)?,
            Event::Scalar {
                value, style, tag, ..
            } => self.scalar(&value, style, tag.as_deref(), &span, nesting)?,
            Event::SequenceStart { style, .. } => {
                let items = self.children(&mut span, style, first.column, nesting)?;
                Value::List(items.into())
            }
            Event::MappingStart { style, .. } => {
                let children = self.children(&mut span, style, first.column, nesting)?;
                self.mapping(children)?
            }
            _ => Value::Null,
        };

        if let Some(anchor) = anchor {
            let anchored = Anchored {
                value: value.clone(),
                weight: self.weight - weight_before,
                height: self.deepest - nesting.depth,
            };
            self.anchors.insert(anchor, anchored);
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(Node {
            span: self.in_whole_text(span),
            value,
        })
    }

    fn check_tag(&self, node: &Located) -> Result<(), Error> {
        if !self.dialect.strict_tags || !node.event.tag().is_some_and(has_odd_name) {
            return Ok(());
        }
        // The node's span begins after its tag.
        let line = text::line_around(self.source, node.span.start.saturating_sub(1));
        Err(self.error(text::trimmed(self.source, line), Problem::Tag))
    }

    fn alias(&mut self, anchor: usize, span: &Span, nesting: Nesting) -> Result<Value, Error> {
        // An anchor that is still open is a cycle, in which no key of interest can lie.
        let Some(anchored) = self.anchors.get(&anchor) else {
            return Ok(Value::Null);
        };
        self.weight += anchored.weight;
        self.deepest = nesting.depth + anchored.height;
        if self.weight > MAX_WEIGHT || self.deepest > MAX_DEPTH {
            return Err(self.error(span.clone(), Problem::TooManyAliases));
        }
        Ok(anchored.value.clone())
    }

    fn scalar(
        &mut self,
        parsed: &str,
        style: ScalarStyle,
        tag: Option<&Tag>,
        span: &Span,
        nesting: Nesting,
    ) -> Result<Value, Error> {
        if let ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } = style {
            self.check_margin(span, Enclosure::Quotes, nesting)?;
        }
        self.weight += parsed.len();
        let text = if span.is_empty() && parsed == "~" {
            // This is how the parser writes a missing value.
            ""
        } else if self.clean[span.clone()] == *parsed {
            &self.source[span.clone()]
        } else {
            parsed
        };
        Ok(scalar::value(text, style, tag))
    }

    /// Reads to the end of a collection, and extends `span` over it.
    fn children(
        &mut self,
        span: &mut Span,
        style: StructureStyle,
        column: usize,
        nesting: Nesting,
    ) -> Result<Vec<Node>, Error> {
        let is_block = style == StructureStyle::Block;
        if is_block && let Some(indent) = layout::tabbed_indent(self.source, span.start) {
            return Err(self.error(indent, Problem::Tabs));
        }
        let inside = Nesting {
            depth: nesting.depth + 1,
            indent: is_block.then_some(column),
        };
        let mut children = Vec::new();
        let closing = loop {
            let next = self.next()?;
            if let Event::SequenceEnd { .. } | Event::MappingEnd { .. } = next.event {
                break next.span;
            }
            children.push(self.node(next, inside)?);
        };
        if !is_block {
            span.end = span.end.max(closing.end);
            self.check_margin(span, Enclosure::Brackets, nesting)?;
        } else if let Some(last) = children.last() {
            span.end = span.end.max(last.span.end - self.offset);
        }
        Ok(children)
    }

    fn check_margin(
        &self,
        span: &Span,
        enclosure: Enclosure,
        nesting: Nesting,
    ) -> Result<(), Error> {
        let Some(indent) = nesting.indent else {
            return Ok(());
        };
        match layout::unindented_line(self.source, span.clone(), enclosure, indent, self.dialect) {
            Some(line) => Err(self.error(line, Problem::Unindented)),
            None => Ok(()),
        }
    }

    /// `children` are keys and values in turn.
    fn mapping(&self, children: Vec<Node>) -> Result<Value, Error> {
        let mut own = Vec::new();
        let mut merged = Vec::new();
        let mut seen = FxHashSet::default();
        let mut children = children.into_iter();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            if !self.dialect.last_duplicate_wins
                && let Some(identity) = self.identity(&key)
                && !seen.insert(identity)
            {
                return Err(invalid(key.span, Problem::RepeatedKey));
            }
            if self.dialect.merge_keys && key.as_str() == Some("<<") {
                // The first mapping wins, and a look-up takes the last entry.
                for mapping in value.flattened().into_iter().rev() {
                    merged.extend_from_slice(mapping.entries());
                }
            } else {
                own.push((key, value));
            }
        }
        Ok(Value::Map(merged.into_iter().chain(own).collect()))
    }

    fn identity(&self, key: &Node) -> Option<KeyIdentity<'a>> {
        match &key.value {
            Value::String(name) => Some(KeyIdentity::String(name.clone())),
            Value::List(_) | Value::Map(_) => None,
            Value::Null | Value::Bool(_) | Value::Number => {
                let span = key.span.start - self.offset..key.span.end - self.offset;
                Some(KeyIdentity::Spelling(&self.source[span]))
            }
        }
    }
}

fn has_odd_name(tag: &Tag) -> bool {
    let written = tag.original();
    let name = written.trim_start_matches('!');
    name.starts_with(|first: char| !first.is_ascii_alphanumeric() && !"-<".contains(first))
}
