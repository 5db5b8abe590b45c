//! Which `@path` in a body is an import, and which files may be loaded at all.

use crate::syntax::markdown::Outline;
use crate::syntax::{Span, text};

/// Four hops load and the fifth does not [import-depth].
pub const MOST_HOPS: usize = 4;

const EXTENSIONS: &str = "md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv html htm css scss sass less \
    js mjs cjs jsx ts mts cts tsx vue svelte astro py pyi pyw rb erb rake go rs java kt kts scala c h cc cpp cxx hpp hxx cs \
    swift sh bash zsh fish ps1 bat cmd env ini cfg conf config properties sql graphql gql proto php pl pm lua r dart ex exs \
    erl hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for cmake make makefile gradle sbt ejs hbs pug jade lock log diff patch";

pub fn has_text_extension(name: &str) -> bool {
    text::extension(name).is_none_or(|extension| {
        EXTENSIONS
            .split(' ')
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// Each import's span and path, in the order in which they are followed.
pub fn find(source: &str, outline: &Outline, is_new: bool) -> Vec<(Span, String)> {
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
        let starts = memchr::memchr_iter(b'@', within.as_bytes())
            .filter(|&at| at == 0 || within[..at].ends_with(text::is_blank));
        let mut scanned = 0;
        for at in starts {
            if at >= scanned {
                let written = word(&within[at + 1..]);
                scanned = at + 1 + written.len();
                let start = node.start + at;
                found.extend(
                    path_in(written, is_new)
                        .map(|path| (start..start + 1 + path.len(), path.replace("\\ ", " "))),
                );
            }
        }
    }
    found
}

/// Up to white space or a backslash, where `\ ` stands for a space.
fn word(rest: &str) -> &str {
    let ends = |&(at, character): &(usize, char)| match character {
        '\\' => !rest[at..].starts_with("\\ "),
        ' ' => !rest[..at].ends_with('\\'),
        other => text::is_blank(other),
    };
    &rest[..rest
        .char_indices()
        .find(ends)
        .map_or(rest.len(), |(at, _)| at)]
}

fn path_in(word: &str, is_new: bool) -> Option<&str> {
    let path = word.split('#').next()?;
    let bare = path.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '}']);
    let path = if is_new && text::ends_with_any_case(bare, ".md") {
        bare
    } else {
        path
    };
    let begins_well = path.starts_with("~/")
        || path.starts_with(|first: char| first.is_ascii_alphanumeric() || "/._".contains(first));
    (begins_well && path != "/").then_some(path)
}
