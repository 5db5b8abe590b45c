//! The lines that a diagnostic shows: masked, escaped and clipped around the span, for codespan to draw.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};
use unicode_width::UnicodeWidthChar;

use super::{safe, table};
use crate::lints::Site;
use crate::scan::{File, Garbling, View};
use crate::syntax::Span;

/// The most columns that are shown before the span of a line that is clipped.
const CONTEXT: usize = 30;
const SHORTEST_UNDERLINE: usize = 8;

/// One line of one file.
struct Excerpt {
    name: String,
    line: usize,
    column: usize,
    text: String,
}

pub(super) struct Excerpts {
    all: Vec<Excerpt>,
    /// The columns for each line.
    room: usize,
}

impl Excerpts {
    pub(super) fn new(room: usize) -> Self {
        let all = Vec::new();
        Self { all, room }
    }

    /// As much of `span` as leaves room for a label of this width after its underline. `None` if that is too little.
    pub(super) fn leaving_room(&self, id: usize, span: Span, label: usize) -> Option<Span> {
        let text = &self.all.get(id)?.text;
        let mut columns = width(&text[..span.start]) + 1 + label;
        for (at, character) in text[span.clone()].char_indices() {
            columns += character.width().unwrap_or(0);
            if columns > self.room {
                return (at >= SHORTEST_UNDERLINE).then_some(span.start..span.start + at);
            }
        }
        Some(span)
    }

    /// The excerpt's ID and the span within it. `None` where there is no text that may be shown.
    pub(super) fn add(&mut self, view: &View, site: &Site) -> Option<(usize, Span)> {
        let file = site
            .file
            .as_ref()
            .filter(|file| view.may_quote(file) && !file.trimmed().is_empty())?;
        if matches!(file.garbling(), Some(Garbling::Utf16(_))) {
            return None;
        }
        let (text, span) = clip(file, site.shown(), self.room);
        let position = site.start();
        self.all.push(Excerpt {
            name: safe::line(&view.show(&site.path)),
            line: position.line,
            column: position.column,
            text,
        });
        Some((self.all.len() - 1, span))
    }

    fn get(&self, id: usize) -> Result<&Excerpt, Error> {
        self.all.get(id).ok_or(Error::FileMissing)
    }
}

fn width(text: &str) -> usize {
    text.chars()
        .map(|character| character.width().unwrap_or(0))
        .sum()
}

fn clip(file: &File, span: Span, room: usize) -> (String, Span) {
    let (source, line) = (file.masked(), file.line(span.start).1);
    let start = span.start.clamp(line.start, line.end);
    let end = span.end.clamp(start, line.end);
    let fits = line.len() <= 3 * room && width(&source[line.clone()]) <= room;
    let context = if fits { room } else { CONTEXT.min(room / 3) };
    let from = start - table::last_columns(&source[line.start..start], context).len();

    let mut text = String::from(if from > line.start { "…" } else { "" });
    let (mut shown, mut columns) = (None, width(&text));
    for (offset, character) in source[from..line.end].char_indices() {
        let at = from + offset;
        let before = text.len();
        if character == '\t' {
            text.push_str("    ")
        } else {
            safe::push(&mut text, character)
        }
        columns += width(&text[before..]).max(1);
        let is_last = at + character.len_utf8() == line.end;
        if at > start && columns + usize::from(!is_last) > room {
            text.truncate(before);
            text.push('…');
            break;
        }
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
