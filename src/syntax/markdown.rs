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
        let mut builder = Builder {
            source,
            ..Builder::default()
        };
        let plain = with_plain_tag_names(&source[start..]);
        for (event, span) in Parser::new(&plain).into_offset_iter() {
            builder.read(event, start + span.start..start + span.end);
        }
        builder.outline
    }

    pub fn in_code(&self, offset: usize) -> bool {
        holds(&self.code, offset)
    }
}

/// Whether `source` may have a link whose target `fits`. It is far quicker than an outline, and errs only toward yes.
pub fn may_link_to(source: &str, mut fits: impl FnMut(&str) -> bool) -> bool {
    const LONGEST: usize = 1000;
    for at in memchr::memchr_iter(b']', source.as_bytes()) {
        let Some(rest) = source[at + 1..].strip_prefix(['(', ':']) else {
            continue;
        };
        let is_inline = source[at + 1..].starts_with('(');
        let rest = rest[..rest.floor_char_boundary(LONGEST)].trim_start_matches([' ', '\t']);
        let end = rest
            .bytes()
            .position(|byte| byte <= b' ' || (is_inline && byte == b')'));
        let Some(target) = end.map(|end| &rest[..end]) else {
            return true;
        };
        // These take a parser: an escape, an entity, brackets, or a target on the next line.
        if target.is_empty() || target.contains(['\\', '&', '<', '(', '\u{7f}']) || fits(target) {
            return true;
        }
    }
    false
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Item,
    Other,
}

#[derive(Default)]
struct Builder<'a> {
    source: &'a str,
    outline: Outline,
    open_blocks: Vec<Block>,
    /// How many code blocks and images are open. Their text is no prose.
    hiding: usize,
    /// Whether the last event was text directly in a list item, for which the parser gives no paragraph.
    in_tight_item: bool,
}

impl Builder<'_> {
    fn read(&mut self, event: Event, span: Span) {
        let is_inline = is_inline(&event);
        let is_tight = is_inline && self.in_item();
        if is_tight {
            self.add_to_tight_item(&span);
        }
        self.in_tight_item = is_tight;
        match event {
            Event::Start(tag) => {
                self.hiding += usize::from(matches!(tag, Tag::CodeBlock(_) | Tag::Image { .. }));
                self.open(&tag, span);
                if !is_inline {
                    let block = if tag == Tag::Item {
                        Block::Item
                    } else {
                        Block::Other
                    };
                    self.open_blocks.push(block);
                }
            }
            Event::End(tag) => {
                self.hiding -= usize::from(matches!(tag, TagEnd::CodeBlock | TagEnd::Image));
                if !is_inline {
                    self.open_blocks.pop();
                }
            }
            Event::Code(_) => self.outline.code.push(span),
            Event::Text(_) if self.hiding == 0 => self.add_text(span),
            _ => {}
        }
    }

    fn in_item(&self) -> bool {
        self.open_blocks.last() == Some(&Block::Item)
    }

    fn follows_backslash(&self, span: &Span) -> bool {
        self.source[..span.start].ends_with('\\')
    }

    fn add_to_tight_item(&mut self, span: &Span) {
        if self.in_tight_item
            && let Some(paragraph) = self.outline.item_paragraphs.last_mut()
        {
            paragraph.end = paragraph.end.max(span.end);
            return;
        }
        // The parser leaves out the backslash of a leading escape [import-list-escape].
        let start = span.start - usize::from(self.follows_backslash(span));
        self.outline.item_paragraphs.push(start..span.end);
    }

    fn open(&mut self, tag: &Tag, span: Span) {
        match tag {
            Tag::Paragraph if self.in_item() => self.outline.item_paragraphs.push(span),
            Tag::CodeBlock(_) => self.outline.code.push(span),
            Tag::Heading { .. } => {
                let line = text::line_around(self.source, span.start);
                self.outline.headings.push(text::trimmed(self.source, line));
            }
            Tag::Link {
                link_type,
                dest_url,
                ..
            } if !matches!(link_type, LinkType::Autolink | LinkType::Email) => {
                self.outline.links.push((span, dest_url.to_string()));
            }
            Tag::HtmlBlock => self.add_html(span),
            _ => {}
        }
    }

    fn add_html(&mut self, span: Span) {
        const WITHOUT_PROSE: &[&str] = &["<!--", "<pre", "<code>", "<script", "<style"];
        let block = self.source[span.clone()].trim_start();
        if block.starts_with("<!--") && block.contains("-->") {
            let is_at_top = self.open_blocks.is_empty();
            self.outline
                .prose
                .extend(outside_comments(self.source, span.clone()));
            self.outline.comment_blocks.push((span, is_at_top));
        } else if !WITHOUT_PROSE.iter().any(|start| block.starts_with(start)) {
            self.outline
                .html
                .extend(outside_comments(self.source, span));
        }
    }

    /// Joins the fragments in which the parser gives one run. An escaped character ends a run and is in none.
    fn add_text(&mut self, span: Span) {
        if let Some(last) = self.outline.prose.last_mut()
            && last.end == span.start
        {
            last.end = span.end;
            return;
        }
        let is_escaped = self.follows_backslash(&span)
            && self.source[span.clone()].starts_with(|first: char| first.is_ascii_punctuation());
        self.outline
            .prose
            .push(span.start + usize::from(is_escaped)..span.end);
    }
}

/// Prompts are full of tags such as `<code_style>`, which are HTML to Claude Code and not to CommonMark
/// [import-underscore-tags]. Their `_` becomes `-`, so offsets stay as they are.
fn with_plain_tag_names(source: &str) -> Cow<'_, str> {
    let mut plain = Cow::from(source);
    for at in memchr::memchr_iter(b'<', source.as_bytes()) {
        let tag = &source[at + 1..];
        let rest = tag.strip_prefix('/').unwrap_or(tag);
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
    let mut parts = Vec::new();
    let mut at = span.start;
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn texts<'a>(source: &'a str, spans: &[Span]) -> Vec<&'a str> {
        spans.iter().map(|span| &source[span.clone()]).collect()
    }

    #[test]
    fn code_images_and_link_targets_are_no_prose() {
        let source = "a `b` [c](d) ![e](f)\n\n    g\n";
        assert_eq!(
            texts(source, &Outline::new(source, 0).prose),
            ["a ", " ", "c", " "]
        );
    }

    #[test]
    fn an_escaped_character_is_in_no_run() {
        let source = "a \\@b";
        assert_eq!(texts(source, &Outline::new(source, 0).prose), ["a ", "b"]);
    }

    #[test]
    fn a_tight_item_is_one_paragraph() {
        let source = "- \\@a *b*\n- c";
        let outline = Outline::new(source, 0);
        assert_eq!(texts(source, &outline.item_paragraphs), ["\\@a *b*", "c"]);
    }

    #[test]
    fn a_tag_with_an_underscore_opens_html() {
        let source = "<code_style>\na\n</code_style>";
        assert_eq!(texts(source, &Outline::new(source, 0).html), [source]);
    }

    #[test]
    fn only_a_closed_comment_is_left_out() {
        let source = "a<!-- b -->c<!-- d";
        assert_eq!(
            texts(source, &outside_comments(source, 0..source.len())),
            ["a", "c<!-- d"]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_quick_search_misses_no_link(source in r#"(\[a\]|\[a\]\(|\[a\]:|&amp;|[ab()<>\\" \t\n]){0,12}"#) {
            for (_, target) in Outline::new(&source, 0).links {
                prop_assert!(may_link_to(&source, |found| found == target));
            }
        }
    }
}
