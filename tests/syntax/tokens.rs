//! Our counts against those of tiktoken-rs.

use proptest::prelude::*;
use rulelint::syntax::tokens::Tokenizer;

use crate::{mix, seeded};

fn assert_equal(text: &str) {
    let references = [
        (Tokenizer::Cl100k, tiktoken_rs::cl100k_base_singleton()),
        (Tokenizer::O200k, tiktoken_rs::o200k_base_singleton()),
    ];
    for (ours, reference) in references {
        assert_eq!(
            ours.count(text),
            reference.encode_ordinary(text).len(),
            "{ours:?}: {text:?}"
        );
    }
}

#[test]
fn english_japanese_and_code() {
    assert_equal(include_str!("../../README.md"));
    assert_equal(include_str!("../../docs/quick-start.ja.md"));
    assert_equal(include_str!("../../src/syntax/yaml/reader.rs"));
    assert_equal("<|endoftext|> I'LL don't 1234567");
}

/// A part of a word that is a token counts as one. That is exact only if merging its bytes gives that token.
#[test]
fn every_token_merges_into_itself() {
    for reference in [
        tiktoken_rs::cl100k_base_singleton(),
        tiktoken_rs::o200k_base_singleton(),
    ] {
        let ranks: rustc_hash::FxHashMap<Vec<u8>, u32> = (0..)
            .map_while(|rank| Some((reference.decode_bytes(&[rank]).ok()?, rank)))
            .collect();
        for token in ranks
            .keys()
            .filter(|token| token.len() > 2 && !token.is_ascii())
        {
            assert_eq!(
                tiktoken_rs::byte_pair_split(token, &ranks).len(),
                1,
                "{token:?}"
            );
        }
    }
}

#[test]
fn long_runs() {
    for unit in [
        " ",
        "a",
        "\n",
        "語",
        "=",
        "ab ",
        "😀",
        " \n",
        "関数の名前は動詞から始める",
    ] {
        (120..136)
            .chain([1000, 3001])
            .for_each(|times| assert_equal(&(unit.repeat(times) + "x")));
    }
}

const PARTS: &[&str] = &[
    " ",
    "  ",
    "\n",
    "\r\n",
    "\t",
    "\u{3000}",
    "\u{a0}",
    "\u{85}",
    "a",
    "The",
    "HTTP",
    "'s",
    "'LL",
    "ſ",
    "é",
    "e\u{301}",
    "ǅ",
    "1",
    "２",
    "規約",
    "です",
    "ー",
    "。",
    "/",
    "-",
    "`",
    "👩‍💻",
    "\u{feff}",
    "\0",
];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn mixed_text(text in mix(PARTS, 30)) {
        assert_equal(&text);
    }

    #[test]
    fn any_text(text in "(?s).{0,40}|[ぁ-んァ-ン一-龠、。]{0,80}") {
        assert_equal(&text);
    }
}
