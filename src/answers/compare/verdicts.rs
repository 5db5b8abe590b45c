//! What becomes of each passage of one side's rules on another side.

use rustc_hash::{FxHashMap, FxHashSet};

use super::guidance::{Entry, Guidance};
use crate::agents::conversation::When;
use crate::lints::{copies, reach};
use crate::syntax::passages::{self, Form};

/// In a passage's weight. A shorter one is alike by chance, unless its neighbours or its file say otherwise.
const SHORT: usize = 30;

/// The numbers are those of the other side's entries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Same,
    OtherScope(usize),
    OtherWording(usize),
    Missing,
}

struct Judge<'g, 'a> {
    own: &'g Guidance<'a>,
    other: &'g Guidance<'a>,
    /// For each two texts that share a passage, whether they are sent at the same times.
    related: FxHashMap<[usize; 2], bool>,
}

/// One for each of the entries of `own`'s rules.
pub(super) fn judge(own: &Guidance, other: &Guidance) -> Vec<Verdict> {
    if std::ptr::addr_eq(own, other) {
        return vec![Verdict::Same; own.rule_entries];
    }
    let mut judge = Judge {
        own,
        other,
        related: FxHashMap::default(),
    };
    let mut verdicts = Vec::new();
    for entry in 0..own.rule_entries {
        verdicts.push(judge.by_print(entry));
    }
    judge.find_rewordings(&mut verdicts);
    smooth(own, &mut verdicts);
    verdicts
}

impl Judge<'_, '_> {
    fn by_print(&mut self, entry: usize) -> Verdict {
        let (own, other) = (self.own, self.other);
        let passage = &own.entries[entry].passage;
        let Some(holders) = other.by_print.get(&passage.print) else {
            return Verdict::Missing;
        };
        if passage.is_heading() {
            return Verdict::Same;
        }
        // A side that has the passage twice has it at the earlier time.
        let first = own.by_print[&passage.print][0];
        let entry = if matches!(own.text_of(first).delivery.when, When::Launch) {
            first
        } else {
            entry
        };
        for &holder in holders {
            if self.is_sent_alike(entry, holder) {
                return Verdict::Same;
            }
        }
        Verdict::OtherScope(holders[0])
    }

    fn is_sent_alike(&mut self, entry: usize, holder: usize) -> bool {
        let (own, other) = (self.own, self.other);
        let pair = [own.entries[entry].text, other.entries[holder].text];
        *self.related.entry(pair).or_insert_with(|| {
            let (one, theirs) = (own.text_of(entry), other.text_of(holder));
            theirs.item.is_rule()
                && reach::is_alike(other.side.view, &one.delivery.when, &theirs.delivery.when)
        })
    }

    fn find_rewordings(&self, verdicts: &mut [Verdict]) {
        let (own, other) = (self.own, self.other);
        let (ones, others) = (unmatched(own, other), unmatched(other, own));
        if ones.is_empty() || others.is_empty() {
            return;
        }
        let rewordings = passages::rewordings_among(&own.wordings(&ones), &other.wordings(&others));
        let mut by_print = FxHashMap::default();
        for (&entry, rewording) in ones.iter().zip(rewordings) {
            let Some(theirs) = rewording.map(|index| others[index]) else {
                continue;
            };
            let passage = &own.entries[entry].passage;
            if copies::differ_by_agent(own.words_of(entry), other.words_of(theirs)) {
                by_print.insert(passage.print, Verdict::Same);
            } else if self.is_credible(entry, theirs) {
                by_print.insert(passage.print, Verdict::OtherWording(theirs));
            }
        }
        for (entry, verdict) in own.entries.iter().zip(verdicts) {
            *verdict = by_print
                .get(&entry.passage.print)
                .copied()
                .unwrap_or(*verdict);
        }
    }

    /// Two short sentences may share most of their words and have nothing to do with each other.
    fn is_credible(&self, entry: usize, theirs: usize) -> bool {
        let (own, other) = (&self.own.entries[entry], &self.other.entries[theirs]);
        let words =
            passages::differing_words(self.own.words_of(entry), self.other.words_of(theirs));
        own.passage.weight >= SHORT
            || self.related.contains_key(&[own.text, other.text])
            || words
                .iter()
                .all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

/// The entries of `own`'s rules that `other` lacks, one for each print.
fn unmatched(own: &Guidance, other: &Guidance) -> Vec<usize> {
    let mut met = FxHashSet::default();
    let mut found = Vec::new();
    for (index, entry) in own.entries[..own.rule_entries].iter().enumerate() {
        let print = entry.passage.print;
        if !entry.passage.is_heading() && !other.by_print.contains_key(&print) && met.insert(print)
        {
            found.push(index);
        }
    }
    found
}

/// Keeps a missing section in one piece.
fn smooth(own: &Guidance, mut verdicts: &mut [Verdict]) {
    for entries in own.entries[..own.rule_entries].chunk_by(|one, next| one.text == next.text) {
        let (of_text, rest) = verdicts.split_at_mut(entries.len());
        absorb_chance_matches(entries, of_text);
        attach_headings(entries, of_text);
        verdicts = rest;
    }
}

/// A short passage between two that are missing is found elsewhere by chance.
fn absorb_chance_matches(entries: &[Entry], verdicts: &mut [Verdict]) {
    let mut after_missing = None;
    for (at, Entry { passage, .. }) in entries.iter().enumerate() {
        if passage.is_heading() {
            continue;
        }
        if verdicts[at] == Verdict::Missing {
            verdicts[after_missing.unwrap_or(at)..at].fill(Verdict::Missing);
            after_missing = Some(at);
        } else if passage.weight
            >= if passage.form == Form::Code {
                SHORT
            } else {
                SHORT / 3
            }
        {
            after_missing = None;
        }
    }
}

/// A heading goes with the text below it.
fn attach_headings(entries: &[Entry], verdicts: &mut [Verdict]) {
    let mut below = Verdict::Same;
    for (entry, verdict) in entries.iter().zip(verdicts).rev() {
        if entry.passage.is_heading() {
            *verdict = if matches!(below, Verdict::OtherWording(_)) {
                Verdict::Same
            } else {
                below
            };
        }
        below = *verdict;
    }
}
