//! Imports that are expanded in place. An agent says which words are imports and what stands in for each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::plan::{
    Candidate, Candidates, Fate, Flaw, Import, ImportOutcome, Imports, Piece, Reason,
};
use crate::scan::{File, MAX_FILE_BYTES};
use crate::syntax::{Span, text};

/// Repeated imports can multiply at every level. Each piece is charged this much besides its text.
const PIECE_COST: usize = 256;

pub trait Expander {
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

pub struct Resolved {
    pub target: PathBuf,
    pub outcome: ImportOutcome,
    pub keeps_word: bool,
    /// The agent's text before the imported one, or in its place.
    pub opening: String,
    /// The file to expand here, and the agent's text after it.
    pub file: Option<(Arc<File>, String)>,
}

/// A top file with all that it imports.
pub struct Expansion {
    pub pieces: Vec<Piece>,
    pub candidates: Vec<Candidate>,
    met: FxHashSet<PathBuf>,
    cost: usize,
}

impl Expansion {
    /// `span` is the part of the top file that is sent.
    pub fn new<E: Expander>(
        expander: &mut E,
        path: &Path,
        file: &Arc<File>,
        span: Span,
        fate: &Fate,
    ) -> Self {
        let mut expansion = Self {
            pieces: Vec::new(),
            candidates: Vec::new(),
            met: FxHashSet::default(),
            cost: 0,
        };
        expansion.expand(expander, &mut vec![path.to_owned()], file, span, fate);
        if expansion.cost > 2 * MAX_FILE_BYTES {
            let flaw = Flaw::new(
                text::first_line(&file.text),
                "its imports expand past rulelint's limit of 32 MiB",
                "import each file once",
            );
            expansion.pieces.clear();
            expansion.candidates = vec![Candidate::new(
                path,
                Some(file),
                Fate::Never(Reason::PastLimit(flaw)),
            )];
        }
        expansion
    }

    pub fn top(&mut self) -> &mut Candidate {
        &mut self.candidates[0]
    }

    pub fn record(self, candidates: &mut Candidates) -> Vec<Piece> {
        self.candidates
            .into_iter()
            .for_each(|candidate| candidates.record(candidate));
        self.pieces
    }

    fn expand<E: Expander>(
        &mut self,
        expander: &mut E,
        chain: &mut Vec<PathBuf>,
        file: &Arc<File>,
        span: Span,
        fate: &Fate,
    ) {
        let Some(path) = chain.last().cloned() else {
            return;
        };
        let place = self.met.insert(path.clone()).then(|| {
            let importer = chain.iter().nth_back(1).cloned();
            self.candidates.push(Candidate {
                importer,
                ..Candidate::sending(&path, file, fate.clone(), [span.clone()])
            });
            self.candidates.len() - 1
        });
        self.cost += span.len() + PIECE_COST;
        let base = expander.base(&path, file);
        let (mut found, mut from, mut before) = (Vec::new(), span.start, String::new());
        for word in expander.find(file).iter() {
            if self.cost > 2 * MAX_FILE_BYTES {
                return;
            }
            let resolved = expander.resolve(&file.text[word.start + 1..word.end], &base, chain);
            if !resolved.opening.is_empty() {
                self.cost += PIECE_COST;
                let end = if resolved.keeps_word {
                    word.end
                } else {
                    word.start
                };
                self.pieces.push(
                    Piece::new(&path, file, [from..end])
                        .framed(std::mem::take(&mut before), resolved.opening),
                );
                from = word.end;
            }
            if let Some((imported, closing)) = resolved.file {
                chain.push(resolved.target.clone());
                self.expand(expander, chain, &imported, E::sent(&imported), fate);
                chain.pop();
                before = closing;
            }
            found.push(Import {
                span: word.clone(),
                target: resolved.target,
                outcome: resolved.outcome,
            });
        }
        self.pieces
            .push(Piece::new(&path, file, [from..span.end]).framed(before, ""));
        if let Some(place) = place {
            self.candidates[place].imports = Imports::Followed {
                base,
                found,
                mangles: E::MANGLES,
                escapes_spaces: false,
            };
        }
    }
}
