//! Splits a sentence into words, and finds its negation.

use super::endings::{Ending, split_ending};
use super::lexicon::{Concept, LEXICON, Lexicon, Meaning, code, extend_code};

#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub meaning: Meaning,
    /// Tells its spelling from others.
    pub code: u64,
}

impl Word {
    fn new(meaning: Meaning, code: u64) -> Self {
        Self { meaning, code }
    }
}

/// The words of a sentence. A Japanese character that begins no known word is a word by itself.
#[derive(Clone)]
pub(super) struct Words<'a> {
    lexicon: &'static Lexicon,
    text: &'a str,
    at: usize,
    ending: Ending,
}

impl<'a> Words<'a> {
    pub(super) fn new(sentence: &'a str) -> Self {
        let sentence = sentence.trim_end_matches(['.', ';', '。', '!', '！', '*', ' ']);
        let (text, ending) = split_ending(sentence);
        Self {
            lexicon: &LEXICON,
            text,
            at: 0,
            ending,
        }
    }

    /// Whether a Japanese ending negates the sentence.
    pub(super) fn ends_negated(&self) -> bool {
        self.ending == Ending::Negative
    }

    #[inline]
    fn english(&mut self) -> Word {
        let bytes = self.text.as_bytes();
        let start = self.at;
        let mut spelling = 0;
        while let Some(&byte) = bytes.get(self.at)
            && IN_WORD[usize::from(byte)]
        {
            spelling = extend_code(spelling, byte);
            self.at += 1;
        }
        let word = Word::new(self.lexicon.english(spelling), spelling);
        if bytes[..start].ends_with(b"`") {
            in_backticks(word, bytes[start])
        } else {
            self.phrase(word)
        }
    }

    /// The phrase that `first` begins, or else `first`.
    #[inline]
    fn phrase(&mut self, first: Word) -> Word {
        const THIS_PROJECT: &[&str] = &[" project", " repository", " repo", " codebase"];
        match first.meaning {
            Meaning::Pronoun if self.skip(THIS_PROJECT) => Word::new(Meaning::Filler, 0),
            Meaning::Concept(Concept::MainBranch) if self.skip(&[" branch", "ブランチ"]) => {
                first
            }
            _ if first.code == const { code("don") } && self.skip(&["’t"]) => {
                Word::new(Meaning::Negation, code("don't"))
            }
            _ if first.code == const { code("pull") } && self.skip(&[" requests", " request"]) => {
                Word::new(Meaning::Concept(Concept::PullRequest), code("pr"))
            }
            _ => first,
        }
    }

    /// Steps over the first of `spellings` that comes next, if one does.
    fn skip(&mut self, spellings: &[&str]) -> bool {
        let rest = &self.text[self.at..];
        let found = spellings
            .iter()
            .find(|spelling| rest.starts_with(**spelling));
        self.at += found.map_or(0, |spelling| spelling.len());
        found.is_some()
    }

    #[inline]
    fn wide(&mut self) -> Option<Word> {
        let rest = &self.text[self.at..];
        let first = rest.chars().next()?;
        if let Some(spelling) = self.lexicon.japanese(first, rest) {
            self.at += spelling.text.len();
            return Some(Word::new(spelling.meaning, spelling.code));
        }
        self.at += first.len_utf8();
        Some(Word::new(Meaning::Unknown, first.into()))
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    #[inline]
    fn next(&mut self) -> Option<Word> {
        while let Some(&first) = self.text.as_bytes().get(self.at) {
            if first.is_ascii_alphanumeric() {
                return Some(self.english()).filter(|word| word.meaning != Meaning::Because);
            }
            if !first.is_ascii() {
                return self.wide();
            }
            self.at += 1;
            if first != b' '
                && let Some(meaning) = punctuation(first)
            {
                return Some(Word::new(meaning, first.into()));
            }
        }
        if self.ending != Ending::Ban {
            return None;
        }
        self.ending = Ending::Plain;
        Some(Word::new(Meaning::Ban, 0))
    }
}

/// Whether each byte can be part of an English word, such as `don't` or `C++`.
const IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'\'' | b'+' | b'#');
        byte += 1;
    }
    table
};

/// The keyword `for` is no preposition, and the type `String` is not `string`.
fn in_backticks(word: Word, first: u8) -> Word {
    match word.meaning {
        Meaning::Choice(..) | Meaning::Concept(_) => word,
        _ if first.is_ascii_uppercase() => Word::new(Meaning::Unknown, !word.code),
        _ => Word::new(Meaning::Unknown, word.code),
    }
}

fn punctuation(mark: u8) -> Option<Meaning> {
    match mark {
        b',' => Some(Meaning::And),
        b':' => Some(Meaning::Is),
        // `==` is not `===`, and the folder `docs/` is not documentation.
        b'=' | b'<' | b'>' | b'&' | b'|' | b'?' | b'!' | b'@' | b'$' | b'/' => {
            Some(Meaning::Unknown)
        }
        _ => None,
    }
}

/// Follows a clause word by word, to tell the negation of the whole from that of a part.
#[derive(Default)]
pub(super) struct Polarity {
    pub negated: bool,
    in_condition: bool,
    after_verb: bool,
}

impl Polarity {
    pub(super) fn new(ends_negated: bool) -> Self {
        Self {
            negated: ends_negated,
            ..Self::default()
        }
    }

    /// What `word` means where it stands. "Use A, not B" and "if it is not set" forbid nothing.
    #[inline]
    pub(super) fn read(&mut self, word: Word) -> Meaning {
        match word.meaning {
            Meaning::Negation if self.in_condition || self.after_verb => return Meaning::Unknown,
            Meaning::Ban if self.in_condition => return Meaning::Unknown,
            Meaning::Negation | Meaning::Ban => self.negated = !self.negated,
            Meaning::Condition => self.in_condition = true,
            Meaning::Use | Meaning::Write if !self.in_condition => self.after_verb = true,
            Meaning::And if word.code == u64::from(b',') => self.in_condition = false,
            _ => {}
        }
        word.meaning
    }
}
