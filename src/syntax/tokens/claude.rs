//! An estimate for current Claude models, whose tokenizer is not public: a weighted sum of nine counts.
//!
//! `scripts/fit_claude.py` gives the weights, and `docs/tokens.md` their error.

// In thousandths of a token.
const LOWER_CASE: u16 = 238;
const UPPER_CASE: u16 = 798;
const WORD: u16 = 227;
const DIGIT_RUN: u16 = 1503;
const PUNCTUATION_RUN: u16 = 1714;
const LINE: u16 = 620;
const KANA: u16 = 826;
const KANJI: u16 = 1079;
const OTHER: u16 = 1036;

/// What a byte of UTF-8 is. With the class of the byte before it, that tells all nine counts apart.
#[derive(Clone, Copy)]
enum Class {
    Lower,
    Upper,
    Digit,
    Punctuation,
    LineFeed,
    /// The first byte of U+3000 to U+3FFF. The second tells whether it is kana.
    MaybeKana,
    KanaSecond,
    Kanji,
    Other,
    /// Blanks, and the later bytes of a character.
    Free,
}

const CLASS_COUNT: usize = Class::Free as usize + 1;

const fn class(byte: u8) -> Class {
    match byte {
        b'a'..=b'z' => Class::Lower,
        b'A'..=b'Z' => Class::Upper,
        b'0'..=b'9' => Class::Digit,
        b'\n' => Class::LineFeed,
        _ if byte.is_ascii_punctuation() => Class::Punctuation,
        0xe3 => Class::MaybeKana,
        0x81..=0x83 => Class::KanaSecond,
        0xe4..=0xe9 => Class::Kanji,
        0xc0.. => Class::Other,
        _ => Class::Free,
    }
}

const fn weight(before: Class, here: Class) -> u16 {
    match (before, here) {
        (Class::MaybeKana, Class::KanaSecond) => KANA,
        (Class::MaybeKana, _) | (_, Class::Other) => OTHER,
        (Class::Lower | Class::Upper, Class::Lower) => LOWER_CASE,
        (Class::Lower | Class::Upper, Class::Upper) => UPPER_CASE,
        (_, Class::Lower) => WORD + LOWER_CASE,
        (_, Class::Upper) => WORD + UPPER_CASE,
        (Class::Digit, Class::Digit) | (Class::Punctuation, Class::Punctuation) => 0,
        (_, Class::Digit) => DIGIT_RUN,
        (_, Class::Punctuation) => PUNCTUATION_RUN,
        (_, Class::LineFeed) => LINE,
        (_, Class::Kanji) => KANJI,
        (_, Class::MaybeKana | Class::KanaSecond | Class::Free) => 0,
    }
}

/// The two functions above as tables, so that the pass has no branch.
struct Tables {
    classes: [u8; 256],
    weights: [[u16; 256]; CLASS_COUNT],
}

static TABLES: Tables = {
    let mut tables = Tables {
        classes: [0; 256],
        weights: [[0; 256]; CLASS_COUNT],
    };
    let mut pair = 0;
    while pair < 256 * 256 {
        let (before, byte) = (class((pair / 256) as u8), pair % 256);
        tables.classes[pair / 256] = before as u8;
        tables.weights[before as usize][byte] = weight(before, class(byte as u8));
        pair += 1;
    }
    tables
};

fn thousandths(text: &str) -> u64 {
    let mut before = Class::Free as usize;
    let mut sum = 0;
    for byte in text.bytes().map(usize::from) {
        sum += u64::from(TABLES.weights[before][byte]);
        before = usize::from(TABLES.classes[byte]);
    }
    sum
}

pub(super) fn estimate(text: &str) -> usize {
    thousandths(text).div_ceil(1000) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_count_has_its_weight() {
        for (text, wanted) in [
            ("aBc d", 2 * WORD + 3 * LOWER_CASE + UPPER_CASE),
            ("12 3", 2 * DIGIT_RUN),
            ("**\t-\r\n", 2 * PUNCTUATION_RUN + LINE),
            ("ぁアヿ", 3 * KANA),
            ("設計", 2 * KANJI),
            // The last bytes of `、` and `。` are those that mark kana when they come second.
            ("、。é🙂Ё", 5 * OTHER),
        ] {
            assert_eq!(thousandths(text), u64::from(wanted), "{text}");
        }
    }
}
