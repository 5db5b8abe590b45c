//! A lint's page in the chosen language, for a reader who does not have the other pages at hand.

use std::mem;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, TagEnd};

use crate::lints::Lint;
use crate::syntax::markdown::Outline;
use crate::words::findings as words;

pub(crate) struct Page {
    pub markdown: String,
    /// All below the title.
    pub(super) blocks: Vec<Block>,
}

/// Each text but code is one line, and keeps its backticks.
pub(super) enum Block {
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    Table(Vec<Vec<String>>),
    Code(String),
}

impl Page {
    pub(crate) fn of(lint: Lint) -> Self {
        let markdown = without_links(words::page(lint));
        let blocks = blocks(&markdown);
        Self { markdown, blocks }
    }

    /// The first paragraph.
    pub(crate) fn summary(&self) -> &str {
        match self.blocks.first() {
            Some(Block::Paragraph(text)) => text,
            _ => "",
        }
    }

    /// As many whole paragraphs from the top as fit in `most` characters. The examples are left out.
    pub(crate) fn opening(&self, most: usize) -> String {
        let mut opening = String::new();
        for block in &self.blocks {
            let text = match block {
                Block::Paragraph(text) => text.clone(),
                Block::List(items) => items.join(" "),
                Block::Heading(_) | Block::Table(_) | Block::Code(_) => break,
            };
            if opening.chars().count() + text.chars().count() > most {
                break;
            }
            opening.extend([&text, " "]);
        }
        opening.trim_end().to_owned()
    }
}

/// The links are relative, so they lead nowhere outside the docs. One to another lint is just that lint's name.
fn without_links(source: &str) -> String {
    let mut out = String::new();
    let mut copied = 0;
    for (span, target) in &Outline::new(source, 0).links {
        let Some((label, _)) = source[span.start + 1..span.end].split_once("](") else {
            continue;
        };
        out += &source[copied..span.start];
        if target.starts_with("../") {
            out += &words::link(label, target.trim_start_matches("../"));
        } else {
            out += label;
        }
        copied = span.end;
    }
    out + &source[copied..]
}

fn blocks(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut text = String::new();
    // The items of a list, or the cells of a row.
    let mut parts = Vec::new();
    let mut rows = Vec::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Text(words) => text += &words,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::SoftBreak => text.push(' '),
            Event::End(end) => match end {
                TagEnd::Heading(HeadingLevel::H1) => text.clear(),
                TagEnd::Heading(_) => blocks.push(Block::Heading(mem::take(&mut text))),
                TagEnd::Paragraph => blocks.push(Block::Paragraph(mem::take(&mut text))),
                TagEnd::CodeBlock => blocks.push(Block::Code(mem::take(&mut text))),
                TagEnd::Item | TagEnd::TableCell => parts.push(mem::take(&mut text)),
                TagEnd::List(_) => blocks.push(Block::List(mem::take(&mut parts))),
                TagEnd::TableHead | TagEnd::TableRow => rows.push(mem::take(&mut parts)),
                TagEnd::Table => blocks.push(Block::Table(mem::take(&mut rows))),
                _ => {}
            },
            _ => {}
        }
    }
    blocks
}
