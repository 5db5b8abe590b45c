//! The lines that a diagnostic shows: masked, escaped and clipped around the span, for codespan to draw.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};
use unicode_width::UnicodeWidthChar;

use super::{safe, table};
use crate::lints::Site;
use crate::scan::{File, Garbling, View};
use crate::syntax::Span;

/// In columns of the terminal.
const WIDTH: usize = 100;
const CONTEXT: usize = 30;

/// One line of one file.
struct Excerpt {
    name: String,
    line: usize,
    column: usize,
    text: String,
}

#[derive(Default)]
pub(super) struct Excerpts(Vec<Excerpt>);

impl Excerpts {
    /// The excerpt's ID and the span within it. `None` where there is no text that may be shown.
    pub(super) fn add(&mut self, view: &View, site: &Site) -> Option<(usize, Span)> {
        let file = site
            .file
            .as_ref()
            .filter(|file| view.may_quote(file) && !file.trimmed().is_empty())?;
        if matches!(file.garbling(), Some(Garbling::Utf16(_))) {
            return None;
        }
        let (text, span) = clip(file, site.shown());
        let position = site.start();
        self.0.push(Excerpt {
            name: safe::line(&view.show(&site.path)),
            line: position.line,
            column: position.column,
            text,
        });
        Some((self.0.len() - 1, span))
    }

    fn get(&self, id: usize) -> Result<&Excerpt, Error> {
        self.0.get(id).ok_or(Error::FileMissing)
    }
}

fn width(text: &str) -> usize {
    text.chars()
        .map(|character| character.width().unwrap_or(0))
        .sum()
}

fn clip(file: &File, span: Span) -> (String, Span) {
    let (source, line) = (file.masked(), file.line(span.start).1);
    let start = span.start.clamp(line.start, line.end);
    let end = span.end.clamp(start, line.end);
    let fits = line.len() <= 3 * WIDTH && width(&source[line.clone()]) <= WIDTH;
    let room = if fits { WIDTH } else { CONTEXT };
    let from = start - table::last_columns(&source[line.start..start], room).len();

    let mut text = String::from(if from > line.start { "…" } else { "" });
    let (mut shown, mut columns) = (None, 0);
    for (offset, character) in source[from..line.end].char_indices() {
        let at = from + offset;
        if columns >= WIDTH && at > start {
            text.push('…');
            break;
        }
        let before = text.len();
        if character == '\t' {
            text.push_str("    ")
        } else {
            safe::push(&mut text, character)
        }
        columns += width(&text[before..]).max(1);
        if at == start || (start..end).contains(&at) {
            shown = Some(shown.map_or(before, |shown: Span| shown.start)..text.len());
        }
    }
    let shown = shown.unwrap_or(text.len()..text.len());
    (text, shown)
}

impl<'a> Files<'a> for Excerpts {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.get(id)?.name)
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.get(id)?.text)
    }

    fn line_index(&'a self, _: usize, _: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_number(&'a self, id: usize, _: usize) -> Result<usize, Error> {
        Ok(self.get(id)?.line)
    }

    fn column_number(&'a self, id: usize, _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.get(id)?.column)
    }

    fn line_range(&'a self, id: usize, index: usize) -> Result<Range<usize>, Error> {
        if index == 0 {
            Ok(0..self.get(id)?.text.len())
        } else {
            Err(Error::LineTooLarge {
                given: index,
                max: 0,
            })
        }
    }
}
