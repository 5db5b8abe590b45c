//! A stretch of one file's text, as it lies in the prompt.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::details::{Details, Kind};
use super::line::{Filter, Line};
use super::scope::Scope;
use crate::scan::File;
use crate::syntax::Span;
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Debug)]
pub struct Piece {
    /// The path by which the agent came to the file.
    pub path: PathBuf,
    pub file: Arc<File>,
    pub part: Part,
    pub extract: Extract,
    /// The agent's own headings and notices. They often hold absolute paths, and are not counted as tokens.
    pub before: String,
    pub after: String,
    /// The patterns that brought it in.
    pub scope: Option<Scope>,
    pub cut: Option<Box<Cut>>,
    /// Of a file's pieces in one turn, one carries them.
    pub details: Option<Arc<Details>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Body,
    /// A line that tells the model of the file.
    Listing,
}

/// The parts of a file that are sent.
#[derive(Clone, Debug, Hash)]
pub struct Extract {
    pub spans: Vec<Span>,
    pub form: Form,
}

#[derive(Clone, Debug, Hash)]
pub enum Form {
    /// The spans, joined as they are.
    Verbatim,
    Filtered(Filter),
    /// Put together from the values that are written in the spans.
    Listed(Arc<Line>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    /// The offset of the first byte that is lost.
    pub at: usize,
    pub limit: Limit,
    /// A larger file that comes first and takes most of a shared budget.
    pub crowded_by: Option<PathBuf>,
    /// The project's settings lift the limit far enough, for users who trust them.
    pub is_lifted_by_trust: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// The files from the root down to the start folder share it. The setting `key` raises it.
    Chain {
        bytes: usize,
        key: &'static str,
    },
    /// For a file that a read brings in.
    OnRead {
        characters: usize,
    },
    /// A longer file shrinks to a preview.
    Preview {
        characters: usize,
        bytes: usize,
    },
    Memory {
        lines: usize,
        characters: usize,
    },
    /// It is shared with the file that is read.
    ToolResult {
        kibibytes: usize,
    },
    /// For one entry of a listing.
    Description {
        characters: usize,
    },
    /// All entries of a listing share it.
    Listing(Budget),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    pub size: usize,
    pub unit: Unit,
    pub holds_for: HoldsFor,
    /// The setting or variable that changes it.
    pub key: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Characters,
    /// As on a terminal, where a Japanese character takes two.
    Columns,
    Tokens,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HoldsFor {
    DefaultModel,
    Model(&'static str),
    /// The user has set it, for any model.
    Setting,
    /// It was recorded with no account, and may depend on the model.
    Offline,
}

impl Cut {
    pub fn new(at: usize, limit: Limit) -> Self {
        Self {
            at,
            limit,
            crowded_by: None,
            is_lifted_by_trust: false,
        }
    }
}

impl Extract {
    /// Secrets are masked before the agent's cuts, which would hide a key's shape.
    pub fn masked<'a>(&self, file: &'a File) -> Cow<'a, str> {
        match &self.form {
            Form::Listed(line) => line.masked().into(),
            Form::Verbatim | Form::Filtered(_) => self.text(file.masked()),
        }
    }

    /// `source` is the file's text.
    pub fn text<'a>(&self, source: &'a str) -> Cow<'a, str> {
        let joined: Cow<str> = match &self.spans[..] {
            [only] => source[only.clone()].into(),
            spans => spans.iter().map(|span| &source[span.clone()]).collect(),
        };
        match &self.form {
            Form::Verbatim => joined,
            Form::Filtered(filter) => filter(&joined).into(),
            Form::Listed(line) => line.text().into(),
        }
    }

    pub fn tokens(&self, file: &File, tokenizer: Tokenizer) -> usize {
        struct Tokens(usize);
        let tokens = file.memo((tokenizer, self), || {
            Tokens(tokenizer.count(&self.text(&file.text)))
        });
        tokens.0
    }
}

impl Piece {
    pub fn new(path: &Path, file: &Arc<File>, spans: impl IntoIterator<Item = Span>) -> Self {
        Self {
            path: path.to_owned(),
            file: file.clone(),
            part: Part::Body,
            extract: Extract {
                spans: spans.into_iter().collect(),
                form: Form::Verbatim,
            },
            before: String::new(),
            after: String::new(),
            scope: None,
            cut: None,
            details: None,
        }
    }

    pub fn framed(mut self, before: impl Into<String>, after: impl Into<String>) -> Self {
        self.before = before.into();
        self.after = after.into();
        self
    }

    pub fn filtered(mut self, filter: Option<Filter>) -> Self {
        self.extract.form = filter.map_or(Form::Verbatim, Form::Filtered);
        self
    }

    pub fn described(mut self, details: Details) -> Self {
        self.details = Some(Arc::new(details));
        self
    }

    pub fn kind(&self) -> Kind {
        self.details
            .as_ref()
            .map_or(Kind::Rule, |details| details.kind)
    }

    /// Whether it lists a skill, a command or a subagent.
    pub fn is_entry(&self) -> bool {
        self.part == Part::Listing && self.kind() != Kind::Rule
    }

    pub fn of_kinds(pieces: &[Self], kinds: &[Kind]) -> Vec<Self> {
        pieces
            .iter()
            .filter(|piece| kinds.contains(&piece.kind()))
            .cloned()
            .collect()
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
        self.extract.text(&self.file.text)
    }

    pub fn tokens(&self, tokenizer: Tokenizer) -> usize {
        self.extract.tokens(&self.file, tokenizer)
    }

    /// Keeps the first `length` bytes of the spans. Returns whether anything is lost.
    pub fn truncate(&mut self, length: usize, limit: Limit) -> bool {
        let mut left = length;
        for (index, span) in self.extract.spans.iter_mut().enumerate() {
            if span.len() > left {
                span.end = self.file.text.floor_char_boundary(span.start + left);
                self.cut = Some(Box::new(Cut::new(span.end, limit)));
                self.extract.spans.truncate(index + 1);
                return true;
            }
            left -= span.len();
        }
        false
    }

    /// The text of `pieces` under the agent's headings.
    pub fn render(pieces: &[Self]) -> String {
        Self::render_from(pieces, Self::text)
    }

    pub fn render_masked(pieces: &[Self]) -> String {
        Self::render_from(pieces, |piece| piece.extract.masked(&piece.file))
    }

    fn render_from(pieces: &[Self], text: fn(&Self) -> Cow<'_, str>) -> String {
        let mut out = String::new();
        for piece in pieces {
            out.push_str(&piece.before);
            out.push_str(&text(piece));
            out.push_str(&piece.after);
        }
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Limit = Limit::OnRead { characters: 0 };

    fn piece(text: &str, spans: &[Span]) -> Piece {
        let file = File::new(Path::new("/a.md"), text.into()).unwrap();
        Piece::new(&file.real, &file, spans.to_vec())
    }

    #[test]
    fn a_cut_counts_only_what_is_sent() {
        let mut piece = piece("ab--cdef", &[0..2, 4..8]);
        assert!(piece.truncate(3, LIMIT));
        assert_eq!(piece.text(), "abc");
        assert_eq!(piece.cut.unwrap().at, 5);
    }

    #[test]
    fn a_cut_falls_between_characters() {
        let mut piece = piece("規約", &[0..6]);
        piece.truncate(4, LIMIT);
        assert_eq!(piece.text(), "規");
    }

    #[test]
    fn text_that_just_fits_is_not_cut() {
        assert!(!piece("abc", &[0..3]).truncate(3, LIMIT));
    }
}
