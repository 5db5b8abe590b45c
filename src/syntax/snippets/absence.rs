//! Sentences that name a thing in order to say that it is not there.

use crate::syntax::Span;

/// How far a sentence is read to either side, in bytes.
const REACH: usize = 160;
const ANYWHERE: &[&str] = &[
    " removed ",
    " deleted ",
    " deprecated ",
    " former",
    " previously ",
    " renamed ",
    " replaced ",
    " replaces ",
    " obsolete ",
    " retired ",
    " gone ",
    " recreate ",
    " reintroduce ",
    " no longer ",
    " not exist",
    "n t exist",
    " there is no ",
    " if present ",
    " if it exists ",
    " if available ",
    " used to be ",
    " moved from ",
    "削除済",
    "削除され",
    "削除した",
    "廃止",
    "旧",
    "以前",
    "存在しない",
    "あれば",
];
const JUST_BEFORE: &[&str] = &[
    " no ",
    " not ",
    " never ",
    " old ",
    " legacy ",
    " was ",
    " create ",
    " creates ",
    " instead of ",
    " not use ",
    "n t use ",
    " never use ",
    " not run ",
    "n t run ",
    " never run ",
];

/// Whether the sentence around `span` says that it is gone, forbidden or yet to be made.
pub fn speaks_of_absence(source: &str, span: &Span) -> bool {
    let before = &source[source.ceil_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = &source[span.end..source.floor_char_boundary(span.end + REACH)];
    let before = words(
        before
            .rsplit(['\n', '。'])
            .next()
            .and_then(|line| line.rsplit(". ").next()),
    );
    let after = words(
        after
            .split(['\n', '。'])
            .next()
            .and_then(|line| line.split(". ").next()),
    );
    ANYWHERE
        .iter()
        .any(|words| before.contains(words) || after.contains(words))
        || JUST_BEFORE.iter().any(|words| before.ends_with(words))
}

/// In lower case, with one space around each. Paths are left out.
fn words(text: Option<&str>) -> String {
    let mut words = String::from(" ");
    for word in text
        .unwrap_or_default()
        .split([' ', '`'])
        .filter(|word| !word.contains('/'))
    {
        for part in word
            .split(|gap: char| !gap.is_alphabetic())
            .filter(|part| !part.is_empty())
        {
            words += &part.to_lowercase();
            words.push(' ');
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_absent(source: &str) -> bool {
        let start = source.find('X').unwrap();
        speaks_of_absence(source, &(start..start + 1))
    }

    #[test]
    fn a_thing_may_be_named_as_gone() {
        for source in [
            "`X` was removed.",
            "Don't run `X`.",
            "Use a, not `X`",
            "`X` は廃止",
        ] {
            assert!(is_absent(source), "{source}");
        }
    }

    #[test]
    fn other_sentences_and_paths_have_no_say() {
        for source in [
            "That is gone. See `X`.",
            "Do not edit `X`.",
            "`X` or `a/deprecated`",
        ] {
            assert!(!is_absent(source), "{source}");
        }
    }
}
