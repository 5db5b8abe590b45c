//! Imports that are expanded in place. An agent says which words are imports and what stands in for each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::agents::conversation::{
    Details, Flaw, FlawKind, Import, ImportOutcome, Imports, Piece, Reason,
};
use crate::scan::{File, MAX_FILE_BYTES};
use crate::syntax::{Span, text};

/// Repeated imports can multiply at every level. Each piece is charged this much besides its text.
const PIECE_COST: usize = 256;
const MOST_COST: usize = 2 * MAX_FILE_BYTES;

pub(crate) trait Expander {
    /// A failed import is replaced by an error message.
    const MANGLES: bool;

    /// The imports of a file, in order, from the `@` to the end of the path.
    fn find(&self, file: &File) -> Arc<Vec<Span>>;

    /// The part of an imported file that is sent. It holds all of the file's imports.
    fn sent(file: &File) -> Span {
        file.whole()
    }

    fn base(&self, path: &Path, file: &File) -> PathBuf;

    /// `chain` holds the top file and the imports that led to this one.
    fn resolve(&mut self, written: &str, base: &Path, chain: &[PathBuf]) -> Resolved;
}

pub(crate) struct Resolved {
    pub target: PathBuf,
    pub outcome: ImportOutcome,
    pub keeps_word: bool,
    /// The agent's text before the imported one, or in its place.
    pub opening: String,
    pub file: Option<Arc<File>>,
    /// The agent's text after the imported one.
    pub closing: String,
}

impl Resolved {
    /// An import that changes no text yet.
    pub(crate) fn taken(target: PathBuf) -> Self {
        Self {
            target,
            outcome: ImportOutcome::Taken,
            keeps_word: false,
            opening: String::new(),
            file: None,
            closing: String::new(),
        }
    }
}

struct Expansion<'a, E> {
    expander: &'a mut E,
    pieces: Vec<Piece>,
    chain: Vec<PathBuf>,
    described: FxHashSet<PathBuf>,
    cost: usize,
}

/// A top file with all that it imports. `span` is the part of it that is sent.
pub(crate) fn expand<E: Expander>(
    expander: &mut E,
    path: &Path,
    file: &Arc<File>,
    span: Span,
) -> Result<Vec<Piece>, Reason> {
    let mut expansion = Expansion {
        expander,
        pieces: Vec::new(),
        chain: Vec::new(),
        described: FxHashSet::default(),
        cost: 0,
    };
    expansion.add(path, file, span);
    if expansion.cost > MOST_COST {
        let flaw = Flaw::new(text::first_line(&file.text), FlawKind::ImportsPastLimit);
        return Err(Reason::PastLimit(flaw));
    }
    Ok(expansion.pieces)
}

impl<E: Expander> Expansion<'_, E> {
    fn add(&mut self, path: &Path, file: &Arc<File>, span: Span) {
        let is_first_time = self.described.insert(path.to_owned());
        let first_piece = self.pieces.len();
        let importer = self.chain.last().cloned();
        let base = self.expander.base(path, file);
        self.chain.push(path.to_owned());
        self.cost += span.len() + PIECE_COST;

        let mut found = Vec::new();
        let mut from = span.start;
        let mut before = String::new();
        for word in self.expander.find(file).iter() {
            if self.cost > MOST_COST {
                break;
            }
            let written = &file.text[word.start + 1..word.end];
            let resolved = self.expander.resolve(written, &base, &self.chain);
            if !resolved.opening.is_empty() {
                self.cost += PIECE_COST;
                let end = if resolved.keeps_word {
                    word.end
                } else {
                    word.start
                };
                let piece = Piece::new(path, file, [from..end]);
                self.pieces.push(piece.framed(before, resolved.opening));
                before = resolved.closing;
                from = word.end;
            }
            if let Some(imported) = &resolved.file {
                self.add(&resolved.target, imported, E::sent(imported));
            }
            found.push(Import {
                span: word.clone(),
                target: resolved.target,
                outcome: resolved.outcome,
            });
        }
        self.pieces
            .push(Piece::new(path, file, [from..span.end]).framed(before, ""));
        self.chain.pop();

        if is_first_time {
            let imports = Imports::Followed {
                base,
                found,
                mangles: E::MANGLES,
                escapes_spaces: false,
            };
            self.pieces[first_piece].details = Some(Arc::new(Details {
                importer,
                imports,
                ..Details::default()
            }));
        }
    }
}
