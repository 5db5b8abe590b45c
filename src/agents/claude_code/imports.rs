//! Which `@path` in a body is an import, and which files may be loaded at all.

use super::quirks::DROPS_IMPORT_PUNCTUATION;
use crate::agents::version::Version;
use crate::syntax::markdown::Outline;
use crate::syntax::{Span, text};

/// Four hops load and the fifth does not [import-depth].
pub(super) const MOST_HOPS: usize = 4;

const EXTENSIONS: &str = "md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv html htm css \
    scss sass less js mjs cjs jsx ts mts cts tsx vue svelte astro py pyi pyw rb erb rake go rs java kt kts scala \
    c h cc cpp cxx hpp hxx cs swift sh bash zsh fish ps1 bat cmd env ini cfg conf config properties sql graphql \
    gql proto php pl pm lua r dart ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for cmake make \
    makefile gradle sbt ejs hbs pug jade lock log diff patch";

pub(super) struct Word {
    pub span: Span,
    pub path: String,
}

pub(super) fn has_text_extension(name: &str) -> bool {
    let Some(extension) = text::extension(name) else {
        return true;
    };
    EXTENSIONS
        .split(' ')
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// In the order in which they are followed.
pub(super) fn find(source: &str, outline: &Outline, version: Version) -> Vec<Word> {
    // A list item's raw text is scanned too, and before its nodes [import-list-order].
    let mut nodes: Vec<&Span> = outline
        .item_paragraphs
        .iter()
        .chain(&outline.prose)
        .collect();
    nodes.sort_by_key(|node| node.start);
    let mut found = Vec::new();
    for node in nodes {
        let within = &source[node.clone()];
        let mut scanned = 0;
        for at in memchr::memchr_iter(b'@', within.as_bytes()) {
            if at < scanned || (at > 0 && !within[..at].ends_with(text::is_blank)) {
                continue;
            }
            let written = word(&within[at + 1..]);
            scanned = at + 1 + written.len();
            if let Some(path) = path_in(written, version) {
                let start = node.start + at;
                found.push(Word {
                    span: start..start + 1 + path.len(),
                    path: path.replace("\\ ", " "),
                });
            }
        }
    }
    found
}

/// Up to white space or a backslash, where `\ ` stands for a space.
fn word(rest: &str) -> &str {
    for (at, character) in rest.char_indices() {
        let ends = match character {
            '\\' => !rest[at..].starts_with("\\ "),
            ' ' => !rest[..at].ends_with('\\'),
            other => text::is_blank(other),
        };
        if ends {
            return &rest[..at];
        }
    }
    rest
}

fn path_in(word: &str, version: Version) -> Option<&str> {
    let mut path = word.split('#').next()?;
    let bare = path.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '}']);
    if version.has(DROPS_IMPORT_PUNCTUATION) && text::ends_with_any_case(bare, ".md") {
        path = bare;
    }
    let begins_well = path.starts_with("~/")
        || path.starts_with(|first: char| first.is_ascii_alphanumeric() || "/._".contains(first));
    (begins_well && path != "/").then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_space_can_be_escaped() {
        assert_eq!(word("my\\ notes.md and"), "my\\ notes.md");
        assert_eq!(word("docs\\a.md"), "docs");
    }

    #[test]
    fn punctuation_is_dropped_after_md_alone() {
        let version = DROPS_IMPORT_PUNCTUATION.since;
        assert_eq!(path_in("a.md).", version), Some("a.md"));
        assert_eq!(path_in("a.ts.", version), Some("a.ts."));
    }
}
