//! Copilot's imports, which follow the `@path` in place, in plain files other than `GEMINI.md`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::escaped;
use super::files::without_bom;
use crate::agents::shared::inline::{Expander, Expansion, Resolved};
use crate::plan::{Candidates, Fate, ImportOutcome, Imports, Reason};
use crate::scan::{File, View, paths};
use crate::syntax::{Span, text};

const MOST_LEVELS: usize = 8;
/// For a top file, at all levels together [import-count].
const MOST_FILES: usize = 64;

struct Copilot<'a> {
    view: &'a View,
    /// Targets must really lie in here.
    limit: PathBuf,
    has_imports: bool,
    /// Each target comes once for a top file [import-limits].
    seen: FxHashSet<PathBuf>,
}

pub fn expand(
    view: &View,
    path: &Path,
    limit: &Path,
    fate: &Fate,
    candidates: &mut Candidates,
) -> Option<Expansion> {
    let file = candidates.read(view, path)?;
    if file.trimmed().is_empty() {
        candidates.never(view, path, Reason::Empty);
        return None;
    }
    let has_imports = !paths::name(path).eq_ignore_ascii_case("GEMINI.md");
    let mut copilot = Copilot {
        view,
        limit: view.real(limit),
        has_imports,
        seen: FxHashSet::from_iter([file.real.clone()]),
    };
    let mut expansion = Expansion::new(&mut copilot, path, &file, without_bom(&file), fate);
    if !matches!(fate, Fate::Launch) {
        expansion
            .candidates
            .iter_mut()
            .for_each(|candidate| candidate.filter = Some(escaped));
    }
    let top = expansion.top();
    if !has_imports {
        top.imports = Imports::Unsupported;
    }
    if paths::name(path).eq_ignore_ascii_case("AGENTS.md") && !matches!(fate, Fate::Launch) {
        top.aside = Some(
            "VS Code, by its docs, needs `chat.useNestedAgentsMdFiles` for it, and then only lists it",
        );
    }
    Some(expansion)
}

impl Expander for Copilot<'_> {
    const MANGLES: bool = false;

    fn find(&self, file: &File) -> Arc<Vec<Span>> {
        if self.has_imports && file.holds("@") {
            file.memo("copilot imports", || words(&file.text))
        } else {
            Arc::default()
        }
    }

    fn sent(file: &File) -> Span {
        without_bom(file).start..file.text.trim_end().len()
    }

    fn base(&self, _: &Path, file: &File) -> PathBuf {
        paths::parent(&file.real).to_owned()
    }

    fn resolve(&mut self, written: &str, base: &Path, chain: &[PathBuf]) -> Resolved {
        const OUTSIDE: ImportOutcome = ImportOutcome::Outside {
            what: "the repository, or its path is absolute",
            remedy: "copy the file in, and give a relative path",
        };
        let target = self.view.place().locate(base, written);
        let tag = |file: &File| {
            format!(
                "\n\n<imported_custom_instruction source=\"{}\"",
                escaped(&file.real.to_string_lossy())
            )
        };
        let (outcome, opening, file) = match self.view.read(&target) {
            Err(_) => (ImportOutcome::Missing, None, None),
            Ok(file)
                if written.starts_with(['/', '~']) || !paths::within(&file.real, &self.limit) =>
            {
                (OUTSIDE, None, None)
            }
            Ok(file) if self.seen.contains(&file.real) => {
                let is_noted = chain.len() <= MOST_LEVELS && self.seen.len() <= MOST_FILES;
                (
                    ImportOutcome::Taken,
                    is_noted.then(|| tag(&file) + " skipped=\"already-loaded\" />"),
                    None,
                )
            }
            Ok(_) if chain.len() > MOST_LEVELS => {
                (ImportOutcome::TooDeep { most: MOST_LEVELS }, None, None)
            }
            Ok(_) if self.seen.len() > MOST_FILES => {
                (ImportOutcome::TooMany { most: MOST_FILES }, None, None)
            }
            Ok(file) => (ImportOutcome::Taken, Some(tag(&file) + ">\n"), Some(file)),
        };
        self.seen.extend(file.iter().map(|file| file.real.clone()));
        let file = file.map(|file| (file, "\n</imported_custom_instruction>".to_owned()));
        Resolved {
            target,
            outcome,
            keeps_word: true,
            opening: opening.unwrap_or_default(),
            file,
        }
    }
}

/// Fences and backtick spans are skipped, an unclosed one too; comments and indented code are not [import-syntax].
fn words(source: &str) -> Vec<Span> {
    let (mut found, mut fence) = (Vec::new(), None);
    for (start, line) in text::lines(source, 0..source.len()) {
        let mark = ["```", "~~~"]
            .into_iter()
            .find(|mark| line.trim_start().starts_with(mark));
        if fence.is_some() || mark.is_some() {
            fence = if fence.is_none() {
                mark
            } else {
                fence.filter(|_| mark != fence)
            };
            continue;
        }
        let (mut at, mut open_ticks) = (0, 0);
        while let Some(next) = line[at..].find(['`', '@']).map(|offset| at + offset) {
            let rest = &line[next..];
            let ticks = rest.len() - rest.trim_start_matches('`').len();
            at = next + ticks.max(1);
            if ticks > 0 {
                open_ticks = if open_ticks == 0 {
                    ticks
                } else if open_ticks == ticks {
                    0
                } else {
                    open_ticks
                };
            } else if open_ticks == 0
                && !line[..next].ends_with(|before: char| {
                    before.is_ascii_alphanumeric() || "-_.+%".contains(before)
                })
            {
                // So `<code>@a.md</code>` and `@a.md's` are imports [import-word-ends].
                let word = rest
                    .split(|end: char| end.is_whitespace() || "`<>\"'".contains(end))
                    .next()
                    .unwrap_or(rest);
                at = next + word.len();
                let word = word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '}']);
                found.extend(
                    word.contains(['.', '/'])
                        .then(|| start + next..start + next + word.len()),
                );
            }
        }
    }
    found
}
