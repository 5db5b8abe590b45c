//! Instructions reduced to a topic and a stance, so that two that contradict each other can be found by a hash.
//!
//! Two sentences share a topic when they are the same but for a negation and one choice of a closed set.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::{Span, text};

#[derive(Clone, Debug)]
pub struct Sentence {
    pub span: Span,
    pub topic: u64,
    pub negated: bool,
    pub choice: Option<&'static str>,
}

impl Sentence {
    pub fn contradicts(&self, other: &Self) -> bool {
        let (one, another) = (
            self.choice.unwrap_or_default(),
            other.choice.unwrap_or_default(),
        );
        // "Spaces" agrees with "2 spaces".
        let differ = one != another
            && !(one.ends_with("spaces")
                && another.ends_with("spaces")
                && [one, another].contains(&"spaces"));
        if one == another {
            self.negated != other.negated
        } else {
            differ && !self.negated && !other.negated
        }
    }
}

enum Word {
    Negation,
    /// Says nothing about the topic: `always`, `must`, `the`.
    Filler,
    /// The set, and the member.
    Choice(u8, &'static str),
    /// With a number that tells it from other words.
    Other(u64),
}

const LANGUAGE: u8 = 1;
const INDENTATION: u8 = 2;
const PACKAGE_MANAGER: u8 = 3;
const PYTHON_INSTALLER: u8 = 4;

/// The bytes of a word in lower case, as one number. Those before the last eight are folded in.
const fn code(word: &[u8]) -> u64 {
    let (mut code, mut at) = (0u64, 0);
    while at < word.len() {
        code = code.rotate_left(8) ^ (word[at] | 0x20) as u64;
        at += 1;
    }
    code
}

/// Matches a word's code against the codes of literal words, which the compiler works out.
macro_rules! by_code {
    ($code:expr, { $($($word:literal)|+ => $meaning:expr,)* }) => {
        match $code {
            $(found if false $(|| found == const { code($word) })+ => $meaning,)*
            other => Word::Other(other),
        }
    };
}

/// The length and the meaning of the English word, or the one other character, that `rest` begins with.
fn first_word(rest: &str) -> (usize, Word) {
    if let Some(wide) = rest.chars().next().filter(|first| !first.is_ascii()) {
        return (wide.len_utf8(), Word::Other(wide.into()));
    }
    let length = rest
        .bytes()
        .take_while(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'\'' | b'+' | b'#'))
        .count();
    let word = by_code!(code(&rest.as_bytes()[..length]), {
        b"not" | b"never" | b"don't" | b"dont" | b"mustn't" | b"shouldn't" => Word::Negation,
        b"always" | b"must" | b"should" | b"do" | b"please" | b"you" | b"the" | b"a" | b"an" | b"ever" => Word::Filler,
        b"english" => Word::Choice(LANGUAGE, "English"),
        b"japanese" => Word::Choice(LANGUAGE, "Japanese"),
        b"chinese" => Word::Choice(LANGUAGE, "Chinese"),
        b"korean" => Word::Choice(LANGUAGE, "Korean"),
        b"french" => Word::Choice(LANGUAGE, "French"),
        b"german" => Word::Choice(LANGUAGE, "German"),
        b"spanish" => Word::Choice(LANGUAGE, "Spanish"),
        b"tabs" => Word::Choice(INDENTATION, "tabs"),
        b"spaces" => Word::Choice(INDENTATION, "spaces"),
        b"npm" => Word::Choice(PACKAGE_MANAGER, "npm"),
        b"pnpm" => Word::Choice(PACKAGE_MANAGER, "pnpm"),
        b"yarn" => Word::Choice(PACKAGE_MANAGER, "yarn"),
        b"bun" => Word::Choice(PACKAGE_MANAGER, "bun"),
        b"pip" => Word::Choice(PYTHON_INSTALLER, "pip"),
        b"uv" => Word::Choice(PYTHON_INSTALLER, "uv"),
        b"poetry" => Word::Choice(PYTHON_INSTALLER, "poetry"),
    });
    (length, word)
}

/// Choices of more than one word, or in Japanese. Longer spellings come first.
const PHRASES: &[(&[&str], u8, &str)] = &[
    (
        &[
            "2 spaces",
            "two spaces",
            "2-space",
            "2スペース",
            "2つのスペース",
            "スペース2つ",
            "スペース2個",
        ],
        INDENTATION,
        "2 spaces",
    ),
    (
        &[
            "4 spaces",
            "four spaces",
            "4-space",
            "4スペース",
            "4つのスペース",
            "スペース4つ",
            "スペース4個",
        ],
        INDENTATION,
        "4 spaces",
    ),
    (&["スペース"], INDENTATION, "spaces"),
    (&["タブ"], INDENTATION, "tabs"),
    (&["日本語"], LANGUAGE, "Japanese"),
    (&["英語"], LANGUAGE, "English"),
    (&["中国語"], LANGUAGE, "Chinese"),
    (&["韓国語"], LANGUAGE, "Korean"),
];

const POLITE_ENDINGS: &[&str] = &[
    "ようにする",
    "ようにしてください",
    "でください",
    "ください",
    "でほしい",
    "ほしい",
    "こと",
];
const NEGATIVE_ENDINGS: &[&str] = &[
    "はいけません",
    "はいけない",
    "はならない",
    "はなりません",
    "禁止する",
    "禁止",
    "ません",
    "ない",
];
/// What conjugation adds to a verb's stem: 使う, 使わ(ない), 使い(ます) and 使って all become 使.
const INFLECTIONS: &[char] = &[
    'す', 'る', 'し', 'ま', 'て', 'で', 'っ', 'ん', 'う', 'わ', 'い', 'く', 'か', 'き', 'さ', 'つ',
    'た', 'ち', 'む', 'み', 'ら', 'り', 'ぶ', 'ば', 'び', 'ぐ', 'が', 'ぎ', 'を', 'は',
];

/// The sentences of `source[body]`, outside code blocks, tables and lists of bad examples.
pub fn read(source: &str, body: Span) -> Vec<Sentence> {
    let (mut found, mut in_code, mut in_bad_examples) = (Vec::new(), false, false);
    for (_, line) in text::lines(source, body) {
        let line = line.trim_ascii();
        if line.starts_with("```") || line.starts_with("~~~") {
            in_code = !in_code;
        } else if in_code || line.is_empty() || line.starts_with(['|', '<', '@']) {
        } else if line.starts_with('#') || line.trim_end_matches('*').ends_with([':', '：']) {
            in_bad_examples = introduces_bad_examples(line);
        } else if !in_bad_examples {
            let mut rest = line.trim_start_matches(|mark: char| {
                "-*+>.) ・".contains(mark) || mark.is_ascii_digit()
            });
            while !rest.is_empty() && !rest.starts_with(['❌', '✗', '×', '🚫', '[']) {
                let (sentence, after) = rest.split_at(sentence_length(rest));
                found.extend(reduce(sentence, text::span_of(source, sentence)));
                rest = after.trim_ascii_start();
            }
        }
    }
    found
}

fn introduces_bad_examples(line: &str) -> bool {
    const WORDS: &[&str] = &[
        "don't",
        "dont",
        "not",
        "never",
        "avoid",
        "bad",
        "wrong",
        "anti",
        "forbidden",
        "prohibited",
        "ng",
    ];
    let mut words =
        line.split(|character: char| !character.is_ascii_alphabetic() && character != '\'');
    words.any(|word| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
        || (!line.is_ascii()
            && ["禁止", "ない", "悪い", "アンチ", "❌"]
                .iter()
                .any(|word| line.contains(word)))
}

fn sentence_length(line: &str) -> usize {
    const FULL_STOP: &[u8] = "。".as_bytes();
    let bytes = line.as_bytes();
    let ends = |&at: &usize| {
        if bytes[at] == b'.' {
            bytes.get(at + 1) == Some(&b' ')
        } else {
            bytes[..=at].ends_with(FULL_STOP)
        }
    };
    memchr::memchr2_iter(b'.', FULL_STOP[2], bytes)
        .find(ends)
        .map_or(line.len(), |at| at + 1)
}

/// A Japanese sentence without its ending, and whether that negates it.
fn without_ending(mut sentence: &str) -> (&str, bool) {
    while let Some(rest) = POLITE_ENDINGS
        .iter()
        .find_map(|ending| sentence.strip_suffix(ending))
    {
        sentence = rest;
    }
    let negative = NEGATIVE_ENDINGS
        .iter()
        .find_map(|ending| sentence.strip_suffix(ending));
    (
        negative.unwrap_or(sentence).trim_end_matches(INFLECTIONS),
        negative.is_some(),
    )
}

fn reduce(sentence: &str, span: Span) -> Option<Sentence> {
    if !(8..=300).contains(&sentence.len()) {
        return None;
    }
    let sentence = sentence.trim_end_matches(['.', '。', '!', '！', '*', ' ']);
    let is_japanese = !sentence.is_ascii();
    let (sentence, mut negated) = if is_japanese {
        without_ending(sentence)
    } else {
        (sentence, false)
    };
    let (mut topic, mut choice, mut weight) = (FxHasher::default(), None, 0);
    let (bytes, mut at) = (sentence.as_bytes(), 0);
    while let Some(&first) = bytes.get(at) {
        if first.is_ascii() && !first.is_ascii_alphanumeric() {
            at += 1;
            continue;
        }
        let rest = &sentence[at..];
        let (length, word) = phrase(rest).unwrap_or_else(|| first_word(rest));
        match word {
            Word::Negation => negated = !negated,
            Word::Filler => {}
            // Two choices, as in "pnpm, not npm", compare more than a hash can tell.
            Word::Choice(..) if choice.is_some() => return None,
            Word::Choice(set, member) => {
                topic.write_u8(set);
                (choice, weight) = (Some(member), weight + 2);
            }
            Word::Other(code) => {
                topic.write_u64(code);
                weight += 1 + usize::from(first.is_ascii());
            }
        }
        at += length;
    }
    (weight >= 4).then(|| Sentence {
        span,
        topic: topic.finish(),
        negated,
        choice,
    })
}

/// The word of several parts, or the Japanese one, that `rest` begins with.
fn phrase(rest: &str) -> Option<(usize, Word)> {
    match rest.chars().next()? {
        '、' | '，' | '「' | '」' | '　' => Some((3, Word::Filler)),
        '必' | '常' | '絶' | '決' => ["必ず", "常に", "絶対に", "決して"]
            .iter()
            .find(|word| rest.starts_with(**word))
            .map(|word| (word.len(), Word::Filler)),
        't' | 'f' if !rest.starts_with("two ") && !rest.starts_with("four ") => None,
        '2' | '4' | 't' | 'f' | 'ス' | 'タ' | '日' | '英' | '中' | '韓' => {
            PHRASES.iter().find_map(|&(spellings, set, member)| {
                let spelling = spellings
                    .iter()
                    .find(|spelling| rest.starts_with(**spelling))?;
                Some((spelling.len(), Word::Choice(set, member)))
            })
        }
        _ => None,
    }
}
