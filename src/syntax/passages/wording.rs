//! Passages that say nearly the same in other words.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::print::letter;

/// A word that more passages hold leads to none of them, which keeps the search linear.
const MOST_HOLDERS: usize = 24;
/// Of the passages that share most rare words with one, so many are compared with it in full.
const MOST_TRIED: usize = 4;
/// The share of their words that two wordings have in common, in percent.
const LEAST_LIKENESS: usize = 60;
const FEWEST_SHARED_WORDS: usize = 2;

/// The codes of a passage's words, in order, each once.
pub struct Wording(Vec<u64>);

impl Wording {
    pub fn of(text: &str) -> Self {
        let mut codes: Vec<u64> = words(text).into_iter().map(code).collect();
        codes.sort_unstable();
        codes.dedup();
        Self(codes)
    }
}

struct Pair {
    likeness: usize,
    one: usize,
    other: usize,
}

/// For each of `ones`, the index of the one among `others` that rewords it. None is given twice.
pub fn rewordings(ones: &[&str], others: &[&str]) -> Vec<Option<usize>> {
    if ones.is_empty() || others.is_empty() {
        return vec![None; ones.len()];
    }
    let [ones, others]: [Vec<Wording>; 2] =
        [ones, others].map(|texts| texts.iter().copied().map(Wording::of).collect());
    rewordings_among(&Vec::from_iter(&ones), &Vec::from_iter(&others))
}

/// As [`rewordings`], for passages that are compared more than once.
pub fn rewordings_among(ones: &[&Wording], others: &[&Wording]) -> Vec<Option<usize>> {
    let mut found = vec![None; ones.len()];
    let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (index, Wording(codes)) in others.iter().enumerate() {
        for &code in codes {
            holders.entry(code).or_default().push(index);
        }
    }
    holders.retain(|_, holders| holders.len() <= MOST_HOLDERS);

    let mut pairs = Vec::new();
    for (one, Wording(codes)) in ones.iter().enumerate() {
        for other in likeliest(codes, &holders) {
            let likeness = likeness(codes, &others[other].0);
            if likeness >= LEAST_LIKENESS {
                pairs.push(Pair {
                    likeness,
                    one,
                    other,
                });
            }
        }
    }
    pairs.sort_by_key(|pair| std::cmp::Reverse(pair.likeness));
    let mut is_taken = vec![false; others.len()];
    for Pair { one, other, .. } in pairs {
        if found[one].is_none() && !is_taken[other] {
            found[one] = Some(other);
            is_taken[other] = true;
        }
    }
    found
}

fn likeliest(codes: &[u64], holders: &FxHashMap<u64, Vec<usize>>) -> Vec<usize> {
    let mut hits: Vec<usize> = codes
        .iter()
        .filter_map(|code| holders.get(code))
        .flatten()
        .copied()
        .collect();
    hits.sort_unstable();
    let mut runs: Vec<&[usize]> = hits.chunk_by(PartialEq::eq).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    runs.iter().take(MOST_TRIED).map(|run| run[0]).collect()
}

fn likeness(one: &[u64], other: &[u64]) -> usize {
    let shared = one
        .iter()
        .filter(|code| other.binary_search(code).is_ok())
        .count();
    if shared < FEWEST_SHARED_WORDS {
        return 0;
    }
    200 * shared / (one.len() + other.len())
}

/// The words that only one of the two texts has.
pub fn differing_words<'a>(one: &'a str, other: &'a str) -> Vec<&'a str> {
    let mut found = Vec::new();
    for (text, counterpart) in [(one, other), (other, one)] {
        let Wording(known) = Wording::of(counterpart);
        found.extend(
            words(text)
                .into_iter()
                .filter(|word| known.binary_search(&code(word)).is_err()),
        );
    }
    found
}

fn code(word: &str) -> u64 {
    let mut hasher = FxHasher::default();
    for letter in word.chars().filter_map(letter) {
        letter.hash(&mut hasher);
    }
    hasher.finish()
}

fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{9fff}')
}

/// Japanese and Chinese have no spaces, so each two characters in a row count as a word.
fn words(source: &str) -> Vec<&str> {
    let spaced = source.split(|gap: char| is_unspaced(gap) || !gap.is_alphanumeric());
    let mut words: Vec<&str> = spaced.filter(|word| !word.is_empty()).collect();
    if source.is_ascii() {
        return words;
    }
    for run in source.split(|gap| !is_unspaced(gap)) {
        for (at, character) in run.char_indices() {
            let end = run.ceil_char_boundary(at + character.len_utf8() + 1);
            if at == 0 || end > at + character.len_utf8() {
                words.push(&run[at..end]);
            }
        }
    }
    words
}
