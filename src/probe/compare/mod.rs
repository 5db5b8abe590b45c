//! A plan against the requests that were recorded.
//!
//! Each line of each rule is counted in the predicted text and in the sent text, step by step. Order is not compared,
//! because several agents take it from the disk.

mod lines;
mod rule;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::lines::{Counter, Counts, LineId, Lines, times};
pub use self::rule::Delivery;
use self::rule::Rule;
use crate::plan::{Piece, Plan};
use crate::scan::File;

pub struct Comparison<'a> {
    plan: &'a Plan,
    /// The real path of each file that is read.
    reads: Vec<&'a Path>,
    cut_slack: usize,
    rules: Vec<Rule>,
    counter: Counter,
}

/// What was predicted and what was sent of one file.
pub struct Tally {
    pub file: Arc<File>,
    pub predicted: Vec<Delivery>,
    pub sent: Vec<Delivery>,
    pub differs: bool,
    /// The first line that was sent more or less often than predicted.
    pub first_difference: Option<usize>,
}

/// By how much each line's count is above the prediction.
type Excess = FxHashMap<LineId, isize>;

/// The pieces of the launch, then those of each read.
pub fn steps(plan: &Plan) -> impl Iterator<Item = &[Piece]> {
    std::iter::once(&plan.launch)
        .chain(&plan.reads)
        .map(Vec::as_slice)
}

fn pieces_of<'a>(file: &'a File, pieces: &'a [Piece]) -> impl Iterator<Item = &'a Piece> {
    pieces.iter().filter(|piece| piece.file.real == file.real)
}

impl<'a> Comparison<'a> {
    /// `files` are looked for besides those that the plan sends.
    pub fn new(
        plan: &'a Plan,
        files: &[Arc<File>],
        reads: Vec<&'a Path>,
        cut_slack: usize,
    ) -> Result<Self, String> {
        let (mut lines, mut seen) = (Lines::default(), FxHashSet::default());
        let files = steps(plan)
            .flatten()
            .map(|piece| &piece.file)
            .chain(files)
            .filter(|file| seen.insert(&file.real));
        let rules = files
            .map(|file| Rule::new(file, plan, &mut lines))
            .collect();
        let counter = lines
            .into_counter()
            .map_err(|error| format!("the rules are too large to compare: {error}"))?;
        Ok(Self {
            plan,
            reads,
            cut_slack,
            rules,
            counter,
        })
    }

    /// `control` holds the requests of a run in which no rule said anything, or is empty.
    pub fn tally(&self, requests: &[String], control: &[String]) -> Vec<Tally> {
        let (sent, background) = (
            self.counter.count_added(requests),
            self.counter.count_added(control),
        );
        let blank = |rule: &Rule| {
            let (predicted, sent, differs, first_difference) = Default::default();
            Tally {
                file: rule.file.clone(),
                predicted,
                sent,
                differs,
                first_difference,
            }
        };
        let mut tallies: Vec<Tally> = self.rules.iter().map(blank).collect();
        for ((step, pieces), sent) in steps(self.plan).enumerate().zip(&sent) {
            let predicted: Vec<Counts> = self
                .rules
                .iter()
                .map(|rule| self.predicted(rule, pieces))
                .collect();
            let shares = self.share_out(
                &self.excess(step, pieces, sent, background.get(step)),
                &predicted,
            );
            let uncertain = self.near_cut(pieces);
            for (((rule, tally), mut counts), share) in self
                .rules
                .iter()
                .zip(&mut tallies)
                .zip(predicted)
                .zip(shares)
            {
                tally.predicted.extend(rule.delivery(step, &counts));
                for (&id, &more) in &share {
                    counts.insert(id, times(&counts, id).saturating_add_signed(more));
                }
                tally.sent.extend(rule.delivery(step, &counts));
                let is_astray = |id: LineId| share.contains_key(&id) && !uncertain.contains(&id);
                tally.differs |= share.keys().copied().any(is_astray);
                tally.first_difference = tally.first_difference.or(rule.first_line(is_astray));
            }
        }
        tallies
    }

    fn predicted(&self, rule: &Rule, pieces: &[Piece]) -> Counts {
        let texts: Vec<_> = pieces_of(&rule.file, pieces).map(Piece::text).collect();
        let mut counts = self.counter.count(&texts.join("\n"));
        counts.retain(|id, _| rule.known.contains_key(id));
        counts
    }

    fn rule_at(&self, real: &Path) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.file.real == real)
    }

    fn excess(
        &self,
        step: usize,
        pieces: &[Piece],
        sent: &Counts,
        background: Option<&Counts>,
    ) -> Excess {
        let predicted = self.counter.count(&Piece::render(pieces));
        // A rule file that is read is in the request as the tool's result too.
        let read = step
            .checked_sub(1)
            .and_then(|index| self.rule_at(self.reads.get(index)?))
            .map(|rule| &rule.known);
        let excess = |&id: &LineId| {
            let innocent: usize = [background, read]
                .into_iter()
                .flatten()
                .map(|counts| times(counts, id))
                .sum();
            let (sent, predicted) = (times(sent, id), times(&predicted, id));
            let more = sent.saturating_sub(predicted + innocent).cast_signed();
            let excess = more - predicted.saturating_sub(sent).cast_signed();
            (excess != 0).then_some((id, excess))
        };
        sent.keys()
            .chain(predicted.keys())
            .filter_map(excess)
            .collect()
    }

    /// The lines that may fall on either side of a cut, which is always in a step's last piece.
    fn near_cut(&self, pieces: &[Piece]) -> FxHashSet<LineId> {
        let around = |piece: &Piece| {
            let at = piece.spans.last()?.end;
            let candidate = self.plan.sender_of(&piece.file.real)?;
            // A large read can bring on a cut that the rule would not suffer by itself.
            let is_cut = candidate.cut.is_some() || at < candidate.sent.last()?.end;
            let rule = self.rule_at(&piece.file.real).filter(|_| is_cut)?;
            let broken = self.counter.count(piece.text().lines().last()?).into_keys();
            Some(
                rule.lines_in(at.saturating_sub(self.cut_slack)..at + self.cut_slack)
                    .chain(broken)
                    .collect(),
            )
        };
        pieces
            .last()
            .filter(|_| self.cut_slack > 0)
            .and_then(around)
            .unwrap_or_default()
    }

    /// Gives each line's excess to one rule. Of those that share the line, it is the one with most of its lines astray.
    fn share_out(&self, excess: &Excess, predicted: &[Counts]) -> Vec<Excess> {
        let mut suspects: FxHashMap<LineId, (usize, (f64, bool))> = FxHashMap::default();
        for (index, (rule, predicted)) in self.rules.iter().zip(predicted).enumerate() {
            // Only what was predicted can be missing.
            for (sign, lines) in [(1, &rule.known), (-1, predicted)] {
                let is_astray =
                    |id: &&LineId| excess.get(*id).is_some_and(|more| more.signum() == sign);
                let astray: Vec<&LineId> = lines.keys().filter(is_astray).collect();
                // Of two files with one text, a second copy is more likely the one that was not expected.
                let guilt = (
                    astray.len() as f64 / lines.len() as f64,
                    predicted.is_empty(),
                );
                for &id in astray {
                    let suspect = suspects.entry(id).or_insert((index, guilt));
                    if suspect.1 < guilt {
                        *suspect = (index, guilt);
                    }
                }
            }
        }
        let mut shares = vec![Excess::default(); self.rules.len()];
        for (id, (index, _)) in suspects {
            shares[index].insert(id, excess[&id]);
        }
        shares
    }
}
