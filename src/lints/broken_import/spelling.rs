//! Writing an import so that it works, and a word so that it is none.

use crate::syntax::{Span, text};

/// The import of `way`, in the form that every agent takes.
pub(in crate::lints) fn written(way: &str) -> String {
    let begins_well =
        way.starts_with(|first: char| first.is_ascii_alphabetic() || ".~".contains(first));
    format!(
        "@{}{}",
        if begins_well { "" } else { "./" },
        way.replace(' ', "\\ ")
    )
}

/// The edit that puts a word in backticks. The punctuation and the Japanese after it stay outside.
pub(super) fn in_backticks(source: &str, word: &Span) -> (Span, String) {
    let whole = &source[word.clone()];
    let ascii = whole
        .split(|end: char| !end.is_ascii() || end == '`')
        .next()
        .unwrap_or(whole);
    let mut name = ascii.trim_end_matches(['.', ',', ';', ':', '!', '?', '"', '\'']);
    while name.matches(')').count() > name.matches('(').count() {
        name = name.rsplit_once(')').map_or(name, |(before, _)| before);
    }
    // A star that closes emphasis is no wildcard.
    if !name.trim_end_matches('*').ends_with(['/', '-', '.']) {
        name = name.trim_end_matches('*');
    }
    (text::span_of(source, name), format!("`{name}`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_name_goes_in_backticks() {
        for (word, name) in [
            ("@acme/tool.", "@acme/tool"),
            ("@types/*),", "@types/*"),
            ("@Test()", "@Test()"),
            ("@apply**", "@apply"),
            ("@acme/uiを使う", "@acme/ui"),
        ] {
            assert_eq!(
                in_backticks(word, &(0..word.len())),
                (0..name.len(), format!("`{name}`")),
                "{word}"
            );
        }
    }
}
