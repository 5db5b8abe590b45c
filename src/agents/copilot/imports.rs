//! Copilot's imports, which follow the `@path` in place, in plain files other than `GEMINI.md`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::files::{escaped, without_bom};
use super::names::GEMINI_MD;
use crate::agents::conversation::{Fence, ImportOutcome, Piece, Reason, Turn};
use crate::agents::shared::inline::{self, Expander, Resolved};
use crate::scan::{File, View, paths};
use crate::syntax::{Span, text};

const MOST_LEVELS: usize = 8;
/// For a top file, at all levels together [import-count].
const MOST_FILES: usize = 64;

struct Importer<'a> {
    view: &'a View,
    top: &'a Path,
    top_base: &'a Path,
    /// Targets must really lie in here.
    fence: PathBuf,
    /// Each target comes once for a top file [import-limits].
    seen: FxHashSet<PathBuf>,
}

/// The file at `path`, whose own imports are read from `base`.
pub(super) fn expand(
    view: &View,
    path: &Path,
    base: &Path,
    fence: &Path,
    turn: &mut Turn,
) -> Option<Vec<Piece>> {
    let file = turn.read(view, path)?;
    if file.trimmed().is_empty() {
        turn.refuse(path, Reason::Empty);
        return None;
    }
    if paths::name(path).eq_ignore_ascii_case(GEMINI_MD) {
        return Some(vec![Piece::new(path, &file, [without_bom(&file)])]);
    }
    let mut importer = Importer {
        view,
        top: path,
        top_base: base,
        fence: view.real(fence),
        seen: FxHashSet::from_iter([file.real.clone()]),
    };
    match inline::expand(&mut importer, path, &file, without_bom(&file)) {
        Ok(pieces) => Some(pieces),
        Err(reason) => {
            turn.refuse(path, reason);
            None
        }
    }
}

fn opening_tag(file: &File, end: &str) -> String {
    let source = escaped(&file.real.to_string_lossy());
    format!("\n\n<imported_custom_instruction source=\"{source}\"{end}")
}

impl Expander for Importer<'_> {
    const MANGLES: bool = false;

    fn find(&self, file: &File) -> Arc<Vec<Span>> {
        if file.holds("@") {
            file.memo("copilot imports", || words(&file.text))
        } else {
            Arc::default()
        }
    }

    fn sent(file: &File) -> Span {
        let start = without_bom(file).start;
        start..file.text.trim_end().len().max(start)
    }

    fn base(&self, path: &Path, file: &File) -> PathBuf {
        if path == self.top {
            self.top_base.to_owned()
        } else {
            paths::parent(&file.real).to_owned()
        }
    }

    fn resolve(&mut self, written: &str, base: &Path, chain: &[PathBuf]) -> Resolved {
        let mut resolved = Resolved::taken(self.view.place().locate(base, written));
        resolved.keeps_word = true;
        let Ok(file) = self.view.read(&resolved.target) else {
            resolved.outcome = ImportOutcome::Missing;
            return resolved;
        };
        let (is_too_deep, are_too_many) = (chain.len() > MOST_LEVELS, self.seen.len() > MOST_FILES);
        if written.starts_with(['/', '~']) || !paths::within(&file.real, &self.fence) {
            resolved.outcome = ImportOutcome::Outside(Fence::ProjectByRelativePath);
        } else if self.seen.contains(&file.real) {
            if !is_too_deep && !are_too_many {
                resolved.opening = opening_tag(&file, " skipped=\"already-loaded\" />");
            }
        } else if is_too_deep {
            resolved.outcome = ImportOutcome::TooDeep { most: MOST_LEVELS };
        } else if are_too_many {
            resolved.outcome = ImportOutcome::TooMany { most: MOST_FILES };
        } else {
            self.seen.insert(file.real.clone());
            resolved.opening = opening_tag(&file, ">\n");
            resolved.closing = "\n</imported_custom_instruction>".to_owned();
            resolved.file = Some(file);
        }
        resolved
    }
}

/// Fences and backtick spans are skipped, an unclosed one too; comments and indented code are not [import-syntax].
fn words(source: &str) -> Vec<Span> {
    let mut found = Vec::new();
    let mut open_fence = None;
    for (_, line) in text::lines(source, 0..source.len()) {
        let fence = ["```", "~~~"]
            .into_iter()
            .find(|mark| line.trim_start().starts_with(mark));
        match (open_fence, fence) {
            (None, None) => found.extend(
                words_in(line)
                    .into_iter()
                    .map(|word| text::span_of(source, word)),
            ),
            (None, Some(_)) => open_fence = fence,
            (Some(_), _) if fence == open_fence => open_fence = None,
            (Some(_), _) => {}
        }
    }
    found
}

fn words_in(line: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let (mut at, mut open_ticks) = (0, 0);
    while let Some(offset) = line[at..].find(['`', '@']) {
        let (before, rest) = line.split_at(at + offset);
        let ticks = rest.len() - rest.trim_start_matches('`').len();
        let is_joined =
            before.ends_with(|last: char| last.is_ascii_alphanumeric() || "-_.+%".contains(last));
        at += offset + ticks.max(1);
        if open_ticks > 0 {
            open_ticks = if ticks == open_ticks { 0 } else { open_ticks };
        } else if ticks > 0 {
            open_ticks = ticks;
        } else if !is_joined {
            // So `<code>@a.md</code>` and `@a.md's` are imports [import-word-ends].
            let word = rest
                .split(|end: char| end.is_whitespace() || "`<>\"'".contains(end))
                .next()
                .unwrap_or(rest);
            at = before.len() + word.len();
            let word = word.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '}']);
            found.extend(word.contains(['.', '/']).then_some(word));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_ends_only_at_as_many_backticks() {
        assert_eq!(words_in("``a`@a.md`` @b.md. `@c.md"), ["@b.md"]);
    }

    #[test]
    fn a_fence_ends_only_at_its_own_kind() {
        let source = "~~~\n```\n@a.md\n~~~\n@b.md\n";
        assert_eq!(words(source), [18..23]);
    }
}
