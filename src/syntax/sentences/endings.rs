//! The end of a Japanese sentence, which holds its negation and its politeness.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Plain,
    Negative,
    /// As `Meaning::Ban`.
    Ban,
}

const POLITE_ENDINGS: &[&str] = &[
    "ようにする",
    "ようにして",
    "でください",
    "ください",
    "で下さい",
    "下さい",
    "でほしい",
    "ほしい",
    "こと",
    "です",
    "べき",
    "とする",
    "とします",
];
/// Where one ends in another, the longer comes first.
const ENDINGS: &[(&str, Ending)] = &[
    ("なければならない", Ending::Plain),
    ("なければなりません", Ending::Plain),
    ("なくてはならない", Ending::Plain),
    ("必要がある", Ending::Plain),
    ("はいけません", Ending::Negative),
    ("はいけない", Ending::Negative),
    ("はならない", Ending::Negative),
    ("はなりません", Ending::Negative),
    ("べきではない", Ending::Negative),
    ("ません", Ending::Negative),
    ("ない", Ending::Negative),
    ("禁止する", Ending::Ban),
    ("禁止", Ending::Ban),
    ("避ける", Ending::Ban),
    ("避けて", Ending::Ban),
];
/// What conjugation adds to a verb's stem: 使う, 使わ(ない), 使い(ます) and 使って all become 使.
const INFLECTIONS: &[char] = &[
    'す', 'る', 'し', 'ま', 'て', 'で', 'っ', 'ん', 'う', 'わ', 'い', 'く', 'か', 'き', 'さ', 'つ',
    'た', 'ち', 'む', 'み', 'ら', 'り', 'ぶ', 'ば', 'び', 'ぐ', 'が', 'ぎ', 'を', 'は',
];

/// A Japanese sentence up to its last stem, and what the rest does to it.
pub(super) fn split_ending(mut sentence: &str) -> (&str, Ending) {
    if sentence.as_bytes().last().is_none_or(u8::is_ascii) {
        return (sentence, Ending::Plain);
    }
    while let Some(rest) = POLITE_ENDINGS
        .iter()
        .find_map(|ending| sentence.strip_suffix(ending))
    {
        sentence = rest;
    }
    for &(spelling, ending) in ENDINGS {
        if let Some(rest) = sentence.strip_suffix(spelling) {
            return (rest.trim_end_matches(INFLECTIONS), ending);
        }
    }
    (sentence.trim_end_matches(INFLECTIONS), Ending::Plain)
}

#[cfg(test)]
mod tests {
    use super::{Ending, split_ending};

    #[test]
    fn conjugations_share_a_stem() {
        for (sentence, ending) in [
            ("使う", Ending::Plain),
            ("使ってください", Ending::Plain),
            ("使わなければならない", Ending::Plain),
            ("使わないでください", Ending::Negative),
            ("使ってはいけません", Ending::Negative),
            ("使うべきではない", Ending::Negative),
        ] {
            assert_eq!(split_ending(sentence), ("使", ending), "{sentence}");
        }
    }
}
