//! A place that a finding points at.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::agents::Agent;
use crate::agents::conversation::Defect;
use crate::plan::Item;
use crate::scan::{File, Position, Quote, View, paths};
use crate::syntax::{Span, text};

#[derive(Clone, Debug)]
pub struct Site {
    pub path: PathBuf,
    pub file: Option<Arc<File>>,
    /// `None` for the file as a whole, which is shown by its first line.
    pub span: Option<Span>,
    pub label: Option<Label>,
}

#[derive(Clone, Debug)]
pub enum Label {
    FirstBadByte,
    SaysOneThing,
    SaysTheOpposite,
    GivenTo(Vec<&'static Agent>),
    LacksIt,
    AlsoBroken(Defect),
    IdIs(Quote),
    IdIsFileName,
    TakesId,
    TakesBytes(usize),
    LostFrom { line: usize, bytes: usize },
}

impl Site {
    pub fn new(path: &Path, file: Option<&Arc<File>>) -> Self {
        Self {
            path: path.to_owned(),
            file: file.cloned(),
            span: None,
            label: None,
        }
    }

    pub fn of(item: &Item) -> Self {
        Self::new(&item.path, item.file.as_ref())
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    pub fn labelled(mut self, label: Label) -> Self {
        self.label = Some(label);
        self
    }

    /// The span that is shown.
    pub fn shown(&self) -> Span {
        match (&self.span, &self.file) {
            (Some(span), _) => span.clone(),
            (None, Some(file)) => text::first_line(&file.text),
            (None, None) => 0..0,
        }
    }

    pub fn start(&self) -> Position {
        self.position(self.shown().start)
    }

    pub fn end(&self) -> Position {
        self.position(self.shown().end)
    }

    fn position(&self, offset: usize) -> Position {
        match &self.file {
            Some(file) => file.position(offset),
            None => Position { line: 1, column: 1 },
        }
    }

    /// Where its text really is, unless that is private.
    pub fn real_path<'a>(&'a self, view: &View) -> &'a Path {
        match &self.file {
            Some(file) if view.may_quote(file) => &file.real,
            _ => &self.path,
        }
    }

    pub fn is_in(&self, path: &Path) -> bool {
        paths::within(&self.path, path)
            || self
                .file
                .as_ref()
                .is_some_and(|file| paths::within(&file.real, path))
    }
}
