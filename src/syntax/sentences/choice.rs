//! The topic of a sentence that makes a choice: the closed set, and what the choice is for.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::lexicon::{Concept, Meaning, code};
use super::sets::{Area, Choice, Set};
use super::words::{Polarity, Word, Words};
use super::{Heading, Sentence};
use crate::syntax::Span;

/// A sentence, or one of two that a comma joins.
#[derive(Clone, Copy)]
struct Clause<'a> {
    words: &'a [Word],
    /// Whether a Japanese ending negates it.
    ends_negated: bool,
}

impl Clause<'_> {
    fn has(self, is_wanted: impl Fn(Meaning) -> bool) -> bool {
        self.words.iter().any(|word| is_wanted(word.meaning))
    }
}

/// A word that says what a choice is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Qualifier {
    Concept(Concept),
    Spelled(u64),
}

/// What one clause says.
struct Statement {
    set: Set,
    choices: Vec<Choice>,
    negated: bool,
    /// What the choice is for, parted at each "and".
    items: Vec<BTreeSet<Qualifier>>,
    /// It has a verb or names its area, so it is more than an entry in a list.
    is_instruction: bool,
}

pub(super) fn reduce(words: Words, headings: &[Heading], span: &Span) -> Vec<Sentence> {
    let clause = Clause {
        ends_negated: words.ends_negated(),
        words: &Vec::from_iter(words),
    };
    let statements = two_statements(clause).unwrap_or_else(|| {
        let kept = without_rejected(clause.words);
        Vec::from_iter(Statement::read(Clause {
            words: &kept,
            ..clause
        }))
    });
    let mut found = Vec::new();
    for statement in statements {
        for purpose in statement.purposes(headings) {
            let topic = FxBuildHasher.hash_one((statement.set, purpose));
            found.extend(statement.choices.iter().map(|&choice| Sentence {
                span: span.clone(),
                topic,
                negated: statement.negated,
                choice: Some(choice.name()),
            }));
        }
    }
    found
}

/// Parts "Think in English, but reply in Japanese" or "Do not use npm, use pnpm".
fn two_statements(clause: Clause) -> Option<Vec<Statement>> {
    let words = clause.words;
    let first = words.iter().position(|word| word.meaning.is_choice())?;
    let joint = first
        + words[first..]
            .iter()
            .position(|word| word.meaning == Meaning::And)?;
    let before = Statement::read(Clause {
        words: &words[..joint],
        ends_negated: false,
    })?;
    let after = Statement::read(Clause {
        words: &words[joint + 1..],
        ..clause
    })?;
    // Any other word in the first clause may narrow the second too.
    let stands_alone = before.is_about_concepts() && !clause.ends_negated;
    let has_verb = after.items.iter().any(|item| !item.is_empty())
        || words[joint..]
            .iter()
            .any(|word| word.meaning == Meaning::Use);
    (stands_alone && has_verb).then(|| vec![before, after])
}

/// "Use pnpm, not npm" without "not npm". To choose one is to turn down the others anyway.
fn without_rejected(words: &[Word]) -> Vec<Word> {
    let mut kept: Vec<Word> = Vec::new();
    let mut is_rejecting = false;
    for (at, &word) in words.iter().enumerate() {
        match word.meaning {
            Meaning::InsteadOf => is_rejecting = true,
            Meaning::Negation | Meaning::Ban if has_choice(&kept) && has_choice(&words[at..]) => {
                is_rejecting = true;
            }
            Meaning::ButRather => {
                kept.retain(|word| {
                    !matches!(word.meaning, Meaning::Choice(..) | Meaning::Width(_))
                });
            }
            Meaning::Choice(..) | Meaning::Width(_) | Meaning::Or if is_rejecting => {}
            // "Instead of npm, use pnpm".
            Meaning::Use if !has_choice(&kept) => {
                is_rejecting = false;
                kept.push(word);
            }
            _ => kept.push(word),
        }
    }
    kept
}

fn has_choice(words: &[Word]) -> bool {
    words.iter().any(|word| word.meaning.is_choice())
}

/// Whether the package manager is what gets installed, and not what installs.
fn installs_the_choice(words: &[Word]) -> bool {
    const ENGLISH: u64 = code("install");
    const JAPANESE: [u64; 2] = [code("を"), code("インストール")];
    words
        .array_windows()
        .any(|[verb, object]| verb.code == ENGLISH && object.meaning.is_choice())
        || words.array_windows().any(|[object, particle, verb]| {
            object.meaning.is_choice() && [particle.code, verb.code] == JAPANESE
        })
}

impl Statement {
    /// `None` unless the clause clearly makes one choice, or forbids some.
    fn read(clause: Clause) -> Option<Self> {
        let set = clause.words.iter().find_map(|word| match word.meaning {
            Meaning::Choice(choice) => Some(choice.set()),
            _ => None,
        })?;
        let mut statement = Self {
            set,
            choices: Vec::new(),
            negated: false,
            items: vec![BTreeSet::new()],
            // "Run" stays in the topic, since what runs a script need not be what installs.
            is_instruction: clause.words.iter().any(|word| word.code == code("run")),
        };
        let mut polarity = Polarity::new(clause.ends_negated);
        for &word in clause.words {
            statement.add(polarity.read(word), word.code)?;
        }
        statement.negated = polarity.negated;
        // A width says which spaces are meant, and is no choice without them.
        if clause.has(|meaning| matches!(meaning, Meaning::Width(_))) && set == Set::Indentation {
            let general = statement
                .choices
                .iter()
                .position(|choice| *choice == Choice::Spaces)?;
            statement.choices.remove(general);
        }
        let has_purpose = statement.items.iter().any(|item| !item.is_empty());
        let is_linked = has_purpose && clause.has(|meaning| meaning == Meaning::Link);
        let is_clear = if statement.negated {
            !clause.has(|meaning| matches!(meaning, Meaning::Required | Meaning::InsteadOf))
        } else {
            statement.choices.len() == 1 && (statement.is_instruction || is_linked)
        };
        (is_clear && !installs_the_choice(clause.words)).then_some(statement)
    }

    /// `None` for a choice from another set.
    fn add(&mut self, meaning: Meaning, spelling: u64) -> Option<()> {
        match meaning {
            Meaning::Choice(choice) if choice.set() != self.set => return None,
            Meaning::Choice(choice) => self.choose(choice),
            Meaning::Width(choice) if self.set == Set::Indentation => self.choose(choice),
            Meaning::Use | Meaning::Write | Meaning::Required | Meaning::Is => {
                self.is_instruction = true;
            }
            Meaning::Names(area) if area == self.set.area() => self.is_instruction = true,
            Meaning::And => self.items.push(BTreeSet::new()),
            other => self
                .items
                .last_mut()?
                .extend(qualifier(self.set, other, spelling)),
        }
        Some(())
    }

    fn choose(&mut self, choice: Choice) {
        if !self.choices.contains(&choice) {
            self.choices.push(choice);
        }
    }

    fn is_about_concepts(&self) -> bool {
        let mut qualifiers = self.items.iter().flatten();
        qualifiers.all(|qualifier| matches!(qualifier, Qualifier::Concept(_)))
    }

    /// Each thing that the choice is for. "Comments and commits" are two.
    fn purposes(&self, headings: &[Heading]) -> Vec<BTreeSet<Qualifier>> {
        let mut purposes = self.items.clone();
        purposes.retain(|item| !item.is_empty());
        if purposes.is_empty() || self.set != Set::Language || !self.is_about_concepts() {
            purposes = vec![purposes.into_iter().flatten().collect()];
        }
        for purpose in &mut purposes {
            match self.set {
                Set::Language if purpose.is_empty() => purpose.extend(subject_of(headings)),
                Set::Indentation => purpose.extend(technologies_in(headings)),
                _ => {}
            }
            simplify(purpose);
        }
        purposes
    }
}

/// `None` for a word that does not narrow a choice from `set`.
fn qualifier(set: Set, meaning: Meaning, spelling: u64) -> Option<Qualifier> {
    match meaning {
        Meaning::Names(area) | Meaning::Implied(area) if area == set.area() => None,
        Meaning::Concept(Concept::Code) if set.area() == Area::Indentation => None,
        Meaning::Technology if set == Set::PythonPackages && spelling == code("python") => None,
        Meaning::Concept(concept) => Some(Qualifier::Concept(concept)),
        Meaning::Unknown
        | Meaning::Technology
        | Meaning::Pronoun
        | Meaning::Names(_)
        | Meaning::Implied(_)
        | Meaning::Width(_)
        | Meaning::InsteadOf
        | Meaning::ButRather => Some(Qualifier::Spelled(spelling)),
        _ => None,
    }
}

/// Drops what goes without saying: code comments are comments.
fn simplify(purpose: &mut BTreeSet<Qualifier>) {
    for (main, needless) in [
        (Concept::Comment, Concept::Code),
        (Concept::Commit, Concept::Message),
        (Concept::Reply, Concept::User),
    ] {
        if purpose.contains(&Qualifier::Concept(main)) {
            purpose.remove(&Qualifier::Concept(needless));
        }
    }
}

fn words_of(heading: &Heading) -> Vec<Word> {
    // Each sentence below reads its headings again, so a long one would cost quadratic time.
    const LONGEST: usize = 120;
    Words::new(&heading.text[..heading.text.floor_char_boundary(LONGEST)]).collect()
}

/// "Write in English" is about whatever the nearest heading names.
fn subject_of(headings: &[Heading]) -> Vec<Qualifier> {
    let words = headings.last().map(words_of).unwrap_or_default();
    let qualifiers = words
        .iter()
        .filter_map(|word| qualifier(Set::Language, word.meaning, word.code));
    qualifiers.collect()
}

/// "Use 4 spaces" under "Python" says nothing of YAML.
fn technologies_in(headings: &[Heading]) -> Vec<Qualifier> {
    headings
        .iter()
        .flat_map(words_of)
        .filter(|word| word.meaning == Meaning::Technology)
        .map(|word| Qualifier::Spelled(word.code))
        .collect()
}
