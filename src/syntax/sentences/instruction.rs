//! The topic of a sentence that makes no choice, and so can only be negated.

use std::hash::{BuildHasher, Hasher};

use rustc_hash::{FxBuildHasher, FxHasher};

use super::Sentence;
use super::lexicon::{Concept, Meaning};
use super::words::{Polarity, Words};
use crate::syntax::Span;

#[derive(Default)]
pub(super) struct Instruction {
    negated: bool,
    /// Of its words in order, since "A before B" is not "B before A".
    spelled: FxHasher,
    /// Links count only between other words.
    pending_links: u64,
    /// How many words `spelled` holds, where a Japanese character is half of one.
    half_words: usize,
    /// A bit for each concept.
    concepts: u32,
    has_other_words: bool,
    has_pronoun: bool,
    /// "Use X" is an instruction, where a bare "X" is only an item in a list.
    says_use: bool,
    says_write: bool,
    says_required: bool,
}

impl Instruction {
    /// `None` if the sentence makes a choice.
    pub(super) fn read(words: Words) -> Option<Self> {
        let mut polarity = Polarity::new(words.ends_negated());
        let mut instruction = Self::default();
        for word in words {
            match word.meaning {
                // Most words are these, and are spared the tests below.
                Meaning::Unknown => instruction.add(Meaning::Unknown, word.code),
                Meaning::Choice(_) => return None,
                _ => instruction.add(polarity.read(word), word.code),
            }
        }
        instruction.negated = polarity.negated;
        Some(instruction)
    }

    pub(super) fn sentence(&self, span: Span) -> Option<Sentence> {
        if self.negated && self.says_required {
            return None;
        }
        Some(Sentence {
            span,
            topic: self.topic()?,
            negated: self.negated,
            choice: None,
        })
    }

    #[inline(always)]
    fn add(&mut self, meaning: Meaning, code: u64) {
        match meaning {
            Meaning::Filler | Meaning::Negation | Meaning::Is | Meaning::And | Meaning::Or => {}
            Meaning::Use | Meaning::Ban => self.says_use = true,
            Meaning::Required => {
                self.says_use = true;
                self.says_required = true;
            }
            Meaning::Link => self.pending_links = self.pending_links.rotate_left(16) ^ code,
            Meaning::Write => {
                self.says_write = true;
                self.spell(code);
            }
            Meaning::Concept(concept) => {
                self.concepts |= bit(concept);
                self.spell(code);
            }
            other => {
                self.has_pronoun |= other == Meaning::Pronoun;
                self.has_other_words = true;
                self.spell(code);
            }
        }
    }

    fn spell(&mut self, code: u64) {
        if self.half_words > 0 {
            self.spelled.write_u64(self.pending_links);
        }
        self.pending_links = 0;
        self.spelled.write_u64(code);
        let is_one_character = (0x3000..0xa000).contains(&code);
        self.half_words += if is_one_character { 1 } else { 2 };
    }

    /// `None` if too little is said to tell what is meant.
    fn topic(&self) -> Option<u64> {
        let weight = self.half_words + if self.says_use { 2 } else { 0 };
        if weight < 4 || (self.has_pronoun && self.half_words <= 4) {
            return None;
        }
        if self.has_other_words {
            return Some(FxBuildHasher.hash_one((self.spelled.finish(), self.says_use)));
        }
        // Concepts alone mean the same in any order and language, and some are their own verb.
        let has_verb = self.says_use
            || self.says_write
            || self.concepts & (bit(Concept::Commit) | bit(Concept::Push)) != 0;
        (self.concepts != 0).then(|| FxBuildHasher.hash_one((self.concepts, has_verb)))
    }
}

fn bit(concept: Concept) -> u32 {
    1 << concept as u32
}
