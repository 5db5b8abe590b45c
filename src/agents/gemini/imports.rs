//! Gemini CLI's imports: any `@word` outside a pair of backticks, replaced by the file or by an error.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::settings::Settings;
use crate::agents::conversation::{
    Details, Fence, Import, ImportOutcome, Imports, Piece, Reason, Turn,
};
use crate::agents::shared::inline::{self, Expander, Resolved};
use crate::scan::{Fault, File, View, paths};
use crate::syntax::{Span, markdown};

/// The fifth level is included and not scanned [import-depth].
const MOST_LEVELS: usize = 5;
const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

struct Importer<'a> {
    view: &'a View,
    /// A real path.
    boundary: PathBuf,
}

struct Pending {
    path: PathBuf,
    file: Arc<File>,
    importer: Option<PathBuf>,
}

/// Sends a context file with its imports, under its heading.
pub(super) fn send(view: &View, settings: &Settings, path: &Path, is_flat: bool, turn: &mut Turn) {
    let Some(file) = turn.read(view, path) else {
        return;
    };
    if file.trimmed().is_empty() {
        return turn.refuse(path, Reason::Empty);
    }
    let boundary = view.real(settings.boundary(view, paths::parent(path)));
    let mut importer = Importer { view, boundary };
    let expanded = if is_flat {
        Ok(importer.flat(path, file))
    } else {
        inline::expand(&mut importer, path, &file, file.trimmed())
    };
    match expanded {
        Ok(mut pieces) => {
            let heading = format!("--- Context from: {} ---\n", path.display());
            let closing = format!("\n--- End of Context from: {} ---\n\n", path.display());
            Piece::frame_all(&mut pieces, &heading, &closing);
            turn.pieces.extend(pieces);
        }
        Err(reason) => turn.refuse(path, reason),
    }
}

impl Importer<'_> {
    /// Each file whole, then its imports, the last one first [import-flat].
    fn flat(&mut self, top: &Path, file: Arc<File>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![Pending {
            path: top.to_owned(),
            file,
            importer: None,
        }];
        while let Some(Pending {
            path,
            file,
            importer,
        }) = pending.pop()
        {
            if !seen.insert(file.real.clone()) {
                continue;
            }
            let base = self.base(&path, &file);
            let mut found = Vec::new();
            for word in self.find(&file).iter() {
                let resolved = self.resolve(&file.text[word.start + 1..word.end], &base, &[]);
                pending.extend(resolved.file.map(|file| Pending {
                    path: resolved.target.clone(),
                    file,
                    importer: Some(path.clone()),
                }));
                found.push(Import {
                    span: word.clone(),
                    target: resolved.target,
                    outcome: resolved.outcome,
                });
            }
            let imports = Imports::Followed {
                base,
                found,
                mangles: false,
                escapes_spaces: false,
            };
            let heading = format!("--- File: {} ---\n", path.display());
            let closing = format!("\n--- End of File: {} ---\n\n", path.display());
            let piece = Piece::new(&path, &file, [file.trimmed()]).framed(heading, closing);
            pieces.push(piece.described(Details {
                importer,
                imports,
                ..Details::default()
            }));
        }
        pieces
    }
}

fn failure(written: &str, why: &str) -> String {
    format!("<!-- Import failed: {written} - {why} -->")
}

impl Expander for Importer<'_> {
    const MANGLES: bool = true;

    fn find(&self, file: &File) -> Arc<Vec<Span>> {
        file.memo("gemini imports", || words(file))
    }

    /// The folder as it was reached, not a link's target [symlink-import-base].
    fn base(&self, path: &Path, _: &File) -> PathBuf {
        paths::parent(path).to_owned()
    }

    fn resolve(&mut self, written: &str, base: &Path, chain: &[PathBuf]) -> Resolved {
        let mut resolved = Resolved::taken(paths::join(base, written));
        let is_url = ["http://", "https://", "file://"]
            .iter()
            .any(|scheme| written.starts_with(scheme));
        if chain.len() > MOST_LEVELS {
            resolved.outcome = ImportOutcome::TooDeep { most: MOST_LEVELS };
        } else if is_url || !paths::within(&self.view.real(&resolved.target), &self.boundary) {
            resolved.outcome = ImportOutcome::Outside(Fence::Project);
            resolved.opening = failure(written, "Path traversal attempt");
        } else if chain.iter().skip(1).any(|open| *open == resolved.target) {
            resolved.opening = format!("<!-- File already processed: {written} -->");
        } else {
            match self.view.read(&resolved.target) {
                Ok(file) => {
                    resolved.opening = format!("<!-- Imported from: {written} -->\n");
                    resolved.closing = format!("\n<!-- End of import from: {written} -->");
                    resolved.file = Some(file);
                }
                Err(fault) => {
                    resolved.outcome = ImportOutcome::Missing;
                    resolved.opening = failure(written, &node_error(&fault, &resolved.target));
                }
            }
        }
        resolved
    }
}

fn node_error(fault: &Fault, target: &Path) -> String {
    if *fault == Fault::IsFolder {
        "EISDIR: illegal operation on a directory, read".to_owned()
    } else {
        format!(
            "ENOENT: no such file or directory, access '{}'",
            target.display()
        )
    }
}

fn words(file: &File) -> Vec<Span> {
    let source = &file.text;
    // The top file is trimmed by JavaScript's wider idea of white space.
    let end = file.trimmed().end;
    let mut words = Vec::new();
    for at in memchr::memchr_iter(b'@', source.as_bytes()) {
        let begins_path = source[at + 1..]
            .starts_with(|first: char| first.is_ascii_alphabetic() || "./".contains(first));
        if begins_path && (at == 0 || source[..at].ends_with(BLANKS)) {
            words.push(
                at..source[at..end]
                    .find(BLANKS)
                    .map_or(end, |length| at + length),
            );
        }
    }
    if !words.is_empty() {
        let code = code_regions(source);
        words.retain(|word| !markdown::holds(&code, word.start));
    }
    words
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
    let mut regions = Vec::new();
    let mut index = 0;
    while let Some(run) = runs.get(index).cloned() {
        let width = run.len().min(longest_after[index]).max(run.len() / 2);
        if width == 0 {
            index += 1;
            continue;
        }
        runs[index].start += width;
        while runs[index].len() < width {
            index += 1;
        }
        runs[index].start += width;
        regions.push(run.start..runs[index].start);
    }
    regions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_pair_across_lines() {
        assert_eq!(code_regions("a `b\n\nc` d `"), [2..8]);
    }

    #[test]
    fn a_run_with_no_equal_opens_with_fewer_backticks() {
        assert_eq!(code_regions("``` a ``"), [0..8]);
        assert_eq!(code_regions("`` a"), [0..2]);
    }
}
