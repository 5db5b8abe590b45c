//! Adding up, for each rule, what was predicted and what was sent.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::blame::{self, Excess, Suspect};
use super::lines::{Counter, Counts, LineId, Lines, times};
use super::rule::{Delivery, Rule};
use crate::probe::error::Error;
use crate::probe::prediction::{Prediction, Step};
use crate::scan::File;

pub(crate) struct Comparison<'a> {
    steps: &'a [Step],
    /// The real path of each file that is read.
    reads: Vec<PathBuf>,
    /// By how many bytes the simulation may miss the place of a cut.
    cut_slack: usize,
    rules: Vec<Rule>,
    counter: Counter,
}

/// What was predicted and what was sent of one file.
pub(crate) struct Tally {
    pub(crate) file: Arc<File>,
    pub(crate) predicted: Vec<Delivery>,
    pub(crate) sent: Vec<Delivery>,
    pub(crate) differs: bool,
    /// The first line that was sent more or less often than predicted.
    pub(crate) first_difference: Option<usize>,
}

impl<'a> Comparison<'a> {
    /// `files` are looked for besides those that are predicted.
    pub(in crate::probe) fn new(
        prediction: &'a Prediction,
        files: &[Arc<File>],
        reads: Vec<PathBuf>,
        cut_slack: usize,
    ) -> Result<Self, Error> {
        let mut lines = Lines::default();
        let mut seen = FxHashSet::default();
        let mut rules = Vec::new();
        for file in prediction.parts().map(|part| &part.file).chain(files) {
            if seen.insert(&file.real) {
                rules.push(rule_of(file, prediction, &mut lines));
            }
        }
        Ok(Self {
            steps: &prediction.steps,
            reads,
            cut_slack,
            rules,
            counter: lines.into_counter().map_err(Error::TooLarge)?,
        })
    }

    /// `own_words` holds the requests of a run in which no rule said anything, or is empty.
    pub(crate) fn tally(&self, requests: &[String], own_words: &[String]) -> Vec<Tally> {
        let sent = self.counter.count_added(requests);
        let own_words = self.counter.count_added(own_words);
        let mut tallies: Vec<Tally> = self.rules.iter().map(Tally::empty).collect();
        for (number, (step, sent)) in self.steps.iter().zip(&sent).enumerate() {
            let mut excused = own_words.get(number).cloned().unwrap_or_default();
            self.excuse_read(number, &mut excused);
            let excess = excess(&self.counter.count(&step.text), sent, &excused);
            let suspects = self.suspects(step);
            let shares = blame::share_out(&excess, &suspects);
            let uncertain = self.near_cut(step).unwrap_or_default();
            for (index, rule) in self.rules.iter().enumerate() {
                let tally = &mut tallies[index];
                tally.add_deliveries(rule, number, &suspects[index].predicted, &shares[index]);
                tally.add_differences(rule, &shares[index], &uncertain);
            }
        }
        tallies
    }

    /// A rule file that is read is in the request as the tool's result too.
    fn excuse_read(&self, step: usize, excused: &mut Counts) {
        let read = step.checked_sub(1).and_then(|index| self.reads.get(index));
        if let Some(rule) = read.and_then(|real| self.rule_at(real)) {
            for (&id, count) in &rule.known {
                *excused.entry(id).or_default() += count;
            }
        }
    }

    fn suspects(&self, step: &Step) -> Vec<Suspect<'_>> {
        self.rules
            .iter()
            .map(|rule| Suspect {
                known: &rule.known,
                predicted: self.predicted(rule, step),
            })
            .collect()
    }

    fn predicted(&self, rule: &Rule, step: &Step) -> Counts {
        let texts: Vec<&str> = step
            .parts
            .iter()
            .filter(|part| part.file.real == rule.file.real)
            .map(|part| &*part.text)
            .collect();
        let mut counts = self.counter.count(&texts.join("\n"));
        counts.retain(|id, _| rule.known.contains_key(id));
        counts
    }

    fn rule_at(&self, real: &Path) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.file.real == real)
    }

    /// The lines that may fall on either side of a cut.
    fn near_cut(&self, step: &Step) -> Option<FxHashSet<LineId>> {
        let at = step.cut_at.filter(|_| self.cut_slack > 0)?;
        let part = step.parts.last()?;
        let around = at.saturating_sub(self.cut_slack)..at + self.cut_slack;
        let whole = self.rule_at(&part.file.real)?.lines_in(around);
        let broken = self.counter.count(part.text.lines().last()?);
        Some(whole.chain(broken.into_keys()).collect())
    }
}

impl Tally {
    fn empty(rule: &Rule) -> Self {
        Self {
            file: rule.file.clone(),
            predicted: Vec::new(),
            sent: Vec::new(),
            differs: false,
            first_difference: None,
        }
    }

    fn add_deliveries(&mut self, rule: &Rule, step: usize, predicted: &Counts, share: &Excess) {
        let mut sent = predicted.clone();
        for (&id, &more) in share {
            sent.insert(id, times(predicted, id).saturating_add_signed(more));
        }
        self.predicted.extend(rule.delivery(step, predicted));
        self.sent.extend(rule.delivery(step, &sent));
    }

    fn add_differences(&mut self, rule: &Rule, share: &Excess, uncertain: &FxHashSet<LineId>) {
        let astray: FxHashSet<&LineId> =
            share.keys().filter(|id| !uncertain.contains(id)).collect();
        self.differs |= !astray.is_empty();
        if self.first_difference.is_none() {
            self.first_difference = rule.first_line(|id| astray.contains(&id));
        }
    }
}

fn rule_of(file: &Arc<File>, prediction: &Prediction, lines: &mut Lines) -> Rule {
    let import_starts = prediction.import_starts.get(&file.real);
    let mut rule = Rule::new(file, import_starts.map_or(&[], Vec::as_slice), lines);
    for part in prediction.parts() {
        if part.file.real == file.real {
            rule.learn(&part.text, lines);
        }
    }
    rule
}

/// `excused` lines may be there without being predicted.
fn excess(predicted: &Counts, sent: &Counts, excused: &Counts) -> Excess {
    let mut excess = Excess::default();
    for &id in sent.keys().chain(predicted.keys()) {
        let extra = times(sent, id).saturating_sub(times(predicted, id) + times(excused, id));
        let missing = times(predicted, id).saturating_sub(times(sent, id));
        if extra != missing {
            excess.insert(id, extra.cast_signed() - missing.cast_signed());
        }
    }
    excess
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excuse_covers_an_extra_line_and_never_a_missing_one() {
        let predicted = Counts::from_iter([(0, 1), (1, 1)]);
        let sent = Counts::from_iter([(0, 2), (2, 3)]);
        let excused = Counts::from_iter([(0, 1), (1, 1), (2, 1)]);
        let wanted = Excess::from_iter([(1, -1), (2, 2)]);
        assert_eq!(excess(&predicted, &sent, &excused), wanted);
    }
}
