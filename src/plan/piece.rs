//! A stretch of one file's text, as it lies in the prompt.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::scan::File;
use crate::syntax::Span;
use crate::syntax::tokens::Tokenizer;

/// Changes text on its way, as by escaping it.
pub type Filter = fn(&str) -> String;

#[derive(Clone, Debug)]
pub struct Piece {
    /// The path of its candidate.
    pub path: PathBuf,
    pub file: Arc<File>,
    /// The parts of the file that are sent, joined as they are.
    pub spans: Vec<Span>,
    pub filter: Option<Filter>,
    /// The agent's own headings and notices. They often hold absolute paths, and are not counted as tokens.
    pub before: String,
    pub after: String,
}

impl Piece {
    pub fn new(path: &Path, file: &Arc<File>, spans: impl IntoIterator<Item = Span>) -> Self {
        let (before, after) = Default::default();
        Self {
            path: path.to_owned(),
            file: file.clone(),
            spans: spans.into_iter().collect(),
            filter: None,
            before,
            after,
        }
    }

    pub fn framed(self, before: impl Into<String>, after: impl Into<String>) -> Self {
        Self {
            before: before.into(),
            after: after.into(),
            ..self
        }
    }

    /// Puts a heading before the first of `pieces` and a closing after the last.
    pub fn frame_all(pieces: &mut [Self], before: &str, after: &str) {
        if let Some(first) = pieces.first_mut() {
            first.before.insert_str(0, before);
        }
        if let Some(last) = pieces.last_mut() {
            last.after.push_str(after);
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        joined(&self.file, &self.spans, self.filter)
    }

    /// Keeps the first `length` bytes of the text. Returns the offset in the file of the cut, if there is one.
    pub fn truncate(&mut self, mut length: usize) -> Option<usize> {
        let index = self.spans.iter().position(|span| {
            length
                .checked_sub(span.len())
                .map(|rest| length = rest)
                .is_none()
        })?;
        let end = self
            .file
            .text
            .floor_char_boundary(self.spans[index].start + length);
        self.spans.truncate(index + 1);
        self.spans[index].end = end;
        Some(end)
    }

    pub fn tokens(&self, tokenizer: Tokenizer) -> usize {
        tokens(&self.file, &self.spans, self.filter, tokenizer)
    }

    /// The first piece of each file with the tokens of all its pieces, in order.
    pub fn by_file(pieces: &[Self], tokenizer: Tokenizer) -> Vec<(&Self, usize)> {
        let (mut files, mut places) = (Vec::new(), FxHashMap::default());
        for piece in pieces {
            let place = *places.entry(piece.path.as_os_str()).or_insert_with(|| {
                files.push((piece, 0));
                files.len() - 1
            });
            files[place].1 += piece.tokens(tokenizer);
        }
        files
    }

    /// The text of `pieces` under the agent's headings.
    pub fn render(pieces: &[Self]) -> String {
        pieces
            .iter()
            .flat_map(|piece| {
                [
                    piece.before.as_str().into(),
                    piece.text(),
                    piece.after.as_str().into(),
                ]
            })
            .collect()
    }
}

pub(super) fn joined<'a>(file: &'a File, spans: &[Span], filter: Option<Filter>) -> Cow<'a, str> {
    let text: Cow<str> = match spans {
        [only] => file.text[only.clone()].into(),
        _ => spans.iter().map(|span| &file.text[span.clone()]).collect(),
    };
    if let Some(filter) = filter {
        filter(&text).into()
    } else {
        text
    }
}

pub(super) fn tokens(
    file: &File,
    spans: &[Span],
    filter: Option<Filter>,
    tokenizer: Tokenizer,
) -> usize {
    struct Tokens(usize);
    file.memo((tokenizer, spans, filter), || {
        Tokens(tokenizer.count(&joined(file, spans, filter)))
    })
    .0
}
