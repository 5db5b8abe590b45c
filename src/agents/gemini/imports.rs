//! Gemini CLI's imports: any `@word` outside a pair of backticks, replaced by the file or by an error.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::settings::Settings;
use crate::agents::shared::inline::{Expander, Expansion, Resolved};
use crate::agents::shared::verbatim;
use crate::plan::{Candidate, Candidates, Fate, Import, ImportOutcome, Imports, Piece};
use crate::scan::{Fault, File, View, paths};
use crate::syntax::{Span, markdown};

/// The fifth level is included and not scanned [import-depth].
const MOST_LEVELS: usize = 5;
const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

struct Gemini<'a> {
    view: &'a View,
    boundary: &'a Path,
}

/// A context file with its imports, under its heading.
pub fn expand(
    view: &View,
    settings: &Settings,
    path: &Path,
    fate: &Fate,
    candidates: &mut Candidates,
) -> Vec<Piece> {
    let Some(file) = candidates.read(view, path) else {
        return Vec::new();
    };
    if file.trimmed().is_empty() {
        candidates.record(verbatim(path, &file, fate.clone()));
        return Vec::new();
    }
    let mut gemini = Gemini {
        view,
        boundary: settings.boundary(view, paths::parent(path)),
    };
    let mut pieces = match fate {
        Fate::Launch if settings.imports_flat => gemini.flat(path, file, candidates),
        _ => Expansion::new(&mut gemini, path, &file, file.trimmed(), fate).record(candidates),
    };
    let path = path.display();
    Piece::frame_all(
        &mut pieces,
        &format!("--- Context from: {path} ---\n"),
        &format!("\n--- End of Context from: {path} ---\n\n"),
    );
    pieces
}

impl Gemini<'_> {
    /// Each file whole, then its imports, the last one first [import-flat].
    fn flat(&mut self, path: &Path, file: Arc<File>, candidates: &mut Candidates) -> Vec<Piece> {
        let (mut pieces, mut seen, mut pending) = (
            Vec::new(),
            FxHashSet::default(),
            vec![(path.to_owned(), file, None)],
        );
        while let Some((path, file, importer)) = pending.pop() {
            if !seen.insert(file.real.clone()) {
                continue;
            }
            let (base, mut found) = (self.base(&path, &file), Vec::new());
            for word in self.find(&file).iter() {
                let resolved = self.resolve(&file.text[word.start + 1..word.end], &base, &[]);
                pending.extend(
                    resolved.file.map(|(imported, _)| {
                        (resolved.target.clone(), imported, Some(path.clone()))
                    }),
                );
                found.push(Import {
                    span: word.clone(),
                    target: resolved.target,
                    outcome: resolved.outcome,
                });
            }
            let name = path.display();
            pieces.push(Piece::new(&path, &file, [file.trimmed()]).framed(
                format!("--- File: {name} ---\n"),
                format!("\n--- End of File: {name} ---\n\n"),
            ));
            let imports = Imports::Followed {
                base,
                found,
                mangles: false,
                escapes_spaces: false,
            };
            candidates.record(Candidate {
                importer,
                imports,
                ..Candidate::sending(&path, &file, Fate::Launch, [file.trimmed()])
            });
        }
        pieces
    }
}

impl Expander for Gemini<'_> {
    const MANGLES: bool = true;

    fn find(&self, file: &File) -> Arc<Vec<Span>> {
        file.memo("gemini imports", || {
            let source = &file.text;
            let starts = memchr::memchr_iter(b'@', source.as_bytes()).filter(|&at| {
                (at == 0 || source[..at].ends_with(BLANKS))
                    && source[at + 1..].starts_with(|first: char| {
                        first.is_ascii_alphabetic() || "./".contains(first)
                    })
            });
            let mut words: Vec<Span> = starts
                .map(|at| {
                    at..source[at..]
                        .find(BLANKS)
                        .map_or(source.len(), |length| at + length)
                })
                .collect();
            if !words.is_empty() {
                let code = code_regions(source);
                words.retain(|word| !markdown::holds(&code, word.start));
            }
            // The top file is trimmed by JavaScript's wider idea of white space.
            let end = file.trimmed().end;
            words
                .iter()
                .map(|word| word.start..word.end.min(end))
                .collect()
        })
    }

    /// The folder as it was reached, not a link's target [symlink-import-base].
    fn base(&self, path: &Path, _: &File) -> PathBuf {
        paths::parent(path).to_owned()
    }

    fn resolve(&mut self, written: &str, base: &Path, chain: &[PathBuf]) -> Resolved {
        let target = paths::join(base, written);
        let failed = |why: &str| format!("<!-- Import failed: {written} - {why} -->");
        let is_url = ["http://", "https://", "file://"]
            .iter()
            .any(|scheme| written.starts_with(scheme));
        let (outcome, opening, file) = if chain.len() > MOST_LEVELS {
            (
                ImportOutcome::TooDeep { most: MOST_LEVELS },
                String::new(),
                None,
            )
        } else if is_url || !paths::within(&self.view.real(&target), &self.view.real(self.boundary))
        {
            (
                ImportOutcome::Outside {
                    what: "the project's boundary",
                    remedy: "copy the file in",
                },
                failed("Path traversal attempt"),
                None,
            )
        } else if chain.iter().skip(1).any(|open| *open == target) {
            (
                ImportOutcome::Taken,
                format!("<!-- File already processed: {written} -->"),
                None,
            )
        } else {
            match self.view.read(&target) {
                Ok(file) => (
                    ImportOutcome::Taken,
                    format!("<!-- Imported from: {written} -->\n"),
                    Some((file, format!("\n<!-- End of import from: {written} -->"))),
                ),
                Err(Fault::IsFolder) => (
                    ImportOutcome::Missing,
                    failed("EISDIR: illegal operation on a directory, read"),
                    None,
                ),
                Err(_) => (
                    ImportOutcome::Missing,
                    failed(&format!(
                        "ENOENT: no such file or directory, access '{}'",
                        target.display()
                    )),
                    None,
                ),
            }
        };
        Resolved {
            target,
            outcome,
            keeps_word: false,
            opening,
            file,
        }
    }
}

/// Backticks pair up without regard to lines or Markdown [import-stray-backtick]. A run opens with
/// as many of its backticks as occur again, and the region ends with their earliest repeat.
fn code_regions(source: &str) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for at in memchr::memchr_iter(b'`', source.as_bytes()) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    // Knowing the longest later run keeps the search from passing over the same text twice.
    let mut longest_after = vec![0; runs.len()];
    for index in (1..runs.len()).rev() {
        longest_after[index - 1] = longest_after[index].max(runs[index].len());
    }
    let (mut regions, mut index) = (Vec::new(), 0);
    while let Some(run) = runs.get(index).cloned() {
        let width = run.len().min(longest_after[index]).max(run.len() / 2);
        if width == 0 {
            index += 1;
            continue;
        }
        runs[index].start += width;
        index += runs[index..]
            .iter()
            .take_while(|later| later.len() < width)
            .count();
        runs[index].start += width;
        regions.push(run.start..runs[index].start);
    }
    regions
}
