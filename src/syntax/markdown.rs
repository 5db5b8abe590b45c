//! Where prose, code, comments, links and headings lie in a CommonMark text.

use std::borrow::Cow;

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

use super::{Span, text};

#[derive(Debug, Default)]
pub struct Outline {
    /// Runs of text outside code, comments, link targets and images, in order.
    pub prose: Vec<Span>,
    /// The raw paragraphs of list items, in order.
    pub item_paragraphs: Vec<Span>,
    /// Code blocks and code spans, in order.
    pub code: Vec<Span>,
    /// HTML blocks that begin with a closed comment, and whether each is at the top level.
    pub comment_blocks: Vec<(Span, bool)>,
    /// The other HTML blocks, less their comments, in order.
    pub html: Vec<Span>,
    /// Each link, with its target.
    pub links: Vec<(Span, String)>,
    pub headings: Vec<Span>,
}

impl Outline {
    /// Reads `source[start..]`. Spans are offsets into `source`.
    pub fn new(source: &str, start: usize) -> Self {
        let mut outline = Self::default();
        // Open blocks, with `true` for a list item.
        let mut blocks: Vec<bool> = Vec::new();
        let (mut hidden, mut in_tight_item) = (0usize, false);
        for (event, span) in Parser::new(&with_plain_tag_names(&source[start..])).into_offset_iter()
        {
            let span = start + span.start..start + span.end;
            let in_item = blocks.last() == Some(&true);
            let is_inline = is_inline(&event);
            if is_inline && in_item {
                match outline.item_paragraphs.last_mut().filter(|_| in_tight_item) {
                    Some(paragraph) => paragraph.end = paragraph.end.max(span.end),
                    // The parser leaves out the backslash of a leading escape [import-list-escape].
                    None => outline.item_paragraphs.push(
                        span.start - usize::from(source[..span.start].ends_with('\\'))..span.end,
                    ),
                }
            }
            in_tight_item = is_inline && in_item;
            match event {
                Event::Start(tag) => {
                    hidden += usize::from(matches!(tag, Tag::CodeBlock(_) | Tag::Image { .. }));
                    outline.open(source, &tag, span, in_item, blocks.is_empty());
                    if !is_inline {
                        blocks.push(tag == Tag::Item);
                    }
                }
                Event::End(tag) => {
                    hidden -= usize::from(matches!(tag, TagEnd::CodeBlock | TagEnd::Image));
                    if !is_inline {
                        blocks.pop();
                    }
                }
                Event::Code(_) => outline.code.push(span),
                Event::Text(_) if hidden == 0 => outline.add_text(source, span),
                _ => {}
            }
        }
        outline
    }

    fn open(&mut self, source: &str, tag: &Tag, span: Span, in_item: bool, at_top: bool) {
        match tag {
            Tag::Paragraph if in_item => self.item_paragraphs.push(span),
            Tag::CodeBlock(_) => self.code.push(span),
            Tag::Heading { .. } => self
                .headings
                .push(text::trimmed(source, text::line_around(source, span.start))),
            Tag::Link {
                link_type,
                dest_url,
                ..
            } if !matches!(link_type, LinkType::Autolink | LinkType::Email) => {
                self.links.push((span, dest_url.to_string()));
            }
            Tag::HtmlBlock => {
                let block = source[span.clone()].trim_start();
                if block.starts_with("<!--") && block.contains("-->") {
                    self.prose.extend(outside_comments(source, span.clone()));
                    self.comment_blocks.push((span, at_top));
                } else if !["<!--", "<pre", "<code>", "<script", "<style"]
                    .iter()
                    .any(|start| block.starts_with(start))
                {
                    self.html.extend(outside_comments(source, span));
                }
            }
            _ => {}
        }
    }

    /// Joins the fragments in which the parser gives one run. An escaped character ends a run and is in none.
    fn add_text(&mut self, source: &str, mut span: Span) {
        let joins = self.prose.last().is_some_and(|last| last.end == span.start);
        let is_escaped = source[..span.start].ends_with('\\')
            && source[span.clone()].starts_with(|first: char| first.is_ascii_punctuation());
        match self.prose.last_mut() {
            Some(last) if joins => last.end = span.end,
            _ => {
                span.start += usize::from(is_escaped);
                self.prose.push(span);
            }
        }
    }

    pub fn in_code(&self, offset: usize) -> bool {
        holds(&self.code, offset)
    }
}

/// Prompts are full of tags such as `<code_style>`, which are HTML to Claude Code and not to CommonMark
/// [import-underscore-tags]. Their `_` becomes `-`, so offsets stay as they are.
fn with_plain_tag_names(source: &str) -> Cow<'_, str> {
    let mut plain = Cow::from(source);
    for at in memchr::memchr_iter(b'<', source.as_bytes()) {
        let rest = source[at + 1..]
            .strip_prefix('/')
            .unwrap_or(&source[at + 1..]);
        let after = rest.trim_start_matches(|inner: char| {
            inner.is_ascii_alphanumeric() || "_-".contains(inner)
        });
        let name = &rest[..rest.len() - after.len()];
        let is_link_target = source[..at].ends_with("](") || source[..at].ends_with("]: ");
        if name.contains('_') && !is_link_target {
            plain
                .to_mut()
                .replace_range(text::span_of(source, name), &name.replace('_', "-"));
        }
    }
    plain
}

/// Whether one of the ordered `spans` holds `offset`.
pub fn holds(spans: &[Span], offset: usize) -> bool {
    spans
        .get(spans.partition_point(|span| span.end <= offset))
        .is_some_and(|span| span.start <= offset)
}

fn is_inline(event: &Event) -> bool {
    let tag = match event {
        Event::Start(tag) => tag.to_end(),
        Event::End(tag) => *tag,
        other => return !matches!(other, Event::Rule | Event::Html(_)),
    };
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image
    )
}

/// The parts of `span` that lie outside closed HTML comments.
pub fn outside_comments(source: &str, span: Span) -> Vec<Span> {
    let (mut parts, mut at) = (Vec::new(), span.start);
    while let Some(open) = source[at..span.end].find("<!--").map(|found| at + found)
        && let Some(length) = source[open + 4..span.end].find("-->")
    {
        parts.push(at..open);
        at = open + 4 + length + 3;
    }
    parts.push(at..span.end);
    parts.retain(|part| !part.is_empty());
    parts
}
