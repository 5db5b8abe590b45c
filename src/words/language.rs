//! The language of the messages. It is chosen at start-up, for the whole process.
//!
//! Each sentence stands beside its translation in [`say!`], [`pick`] or a [`Text`], so neither can be left out.

use std::fmt::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Language {
    #[default]
    English,
    Japanese,
}

static IS_JAPANESE: AtomicBool = AtomicBool::new(false);

impl Language {
    pub(crate) fn current() -> Self {
        if IS_JAPANESE.load(Ordering::Relaxed) {
            Self::Japanese
        } else {
            Self::English
        }
    }

    pub(crate) fn choose(self) {
        IS_JAPANESE.store(self == Self::Japanese, Ordering::Relaxed);
    }

    /// For a name such as `ja_JP.UTF-8` or `ja-JP`. English stands in for every other language.
    pub(crate) fn of_locale(locale: &str) -> Self {
        match locale.split(['_', '-', '.', '@']).next() {
            Some(code) if code.eq_ignore_ascii_case("ja") => Self::Japanese,
            _ => Self::English,
        }
    }
}

/// A fixed text in the chosen language.
pub(crate) fn pick<T>(english: T, japanese: T) -> T {
    match Language::current() {
        Language::English => english,
        Language::Japanese => japanese,
    }
}

/// The same as a constant: English, then Japanese.
#[derive(Clone, Copy)]
pub(crate) struct Text(pub(super) &'static str, pub(super) &'static str);

impl Text {
    pub(crate) fn get(self) -> &'static str {
        pick(self.0, self.1)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.get())
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.get().to_owned()
    }
}

impl From<Text> for clap::builder::StyledStr {
    fn from(text: Text) -> Self {
        text.get().into()
    }
}

/// `format!` in the chosen language. Both texts get the same values.
///
/// In Japanese, write a space on each side of a value that may be Latin. It is dropped where the value
/// turns out to be Japanese at that end.
macro_rules! say {
    ($english:literal, $japanese:literal $(, $value:expr)* $(,)?) => {
        match $crate::words::language::Language::current() {
            $crate::words::language::Language::English => format!($english $(, $value)*),
            $crate::words::language::Language::Japanese => {
                $crate::words::language::japanese(format_args!($japanese $(, $value)*))
            }
        }
    };
}
pub(crate) use say;

pub(crate) fn japanese(sentence: fmt::Arguments) -> String {
    let mut joined = Joined(String::new());
    // Writing to a string cannot fail.
    let _ = joined.write_fmt(sentence);
    joined.0
}

/// Takes a sentence piece by piece, so it sees the seams and leaves the inside of each value alone.
struct Joined(String);

impl Write for Joined {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let before = self.0.strip_suffix(' ').unwrap_or(&self.0);
        let after = piece.strip_prefix(' ').unwrap_or(piece);
        if is_prose(before.chars().rev()) && is_prose(after.chars()) {
            self.0.truncate(before.len());
            self.0.push_str(after);
        } else {
            self.0.push_str(piece);
        }
        Ok(())
    }
}

/// Whether the first word is all Japanese. One that mixes scripts is a path, and keeps its spaces.
fn is_prose(characters: impl Iterator<Item = char>) -> bool {
    let mut word = characters
        .take_while(|&character| character != ' ')
        .peekable();
    word.peek().is_some()
        && word
            .take_while(|character| !"、。（）「」".contains(*character))
            .all(is_japanese)
}

/// Punctuation, kana, kanji and full-width forms.
fn is_japanese(character: char) -> bool {
    matches!(character, '\u{3001}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_space_stays_only_beside_latin_text() {
        let sentence = |what: &str| japanese(format_args!("この {what} を読み込みます"));
        assert_eq!(sentence("a.md"), "この a.md を読み込みます");
        assert_eq!(sentence("設計.md"), "この 設計.md を読み込みます");
        assert_eq!(sentence("ルール"), "このルールを読み込みます");
        assert_eq!(sentence("`設計 書`"), "この `設計 書` を読み込みます");
    }

    #[test]
    fn only_the_language_of_a_locale_counts() {
        for locale in ["ja", "ja_JP.UTF-8", "ja-JP", "JA.eucJP"] {
            assert_eq!(Language::of_locale(locale), Language::Japanese, "{locale}");
        }
        for locale in ["", "C", "en_JP.UTF-8", "jam_JM"] {
            assert_eq!(Language::of_locale(locale), Language::English, "{locale}");
        }
    }
}
