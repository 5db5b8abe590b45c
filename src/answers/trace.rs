//! What each step adds and drops, what is carried along, and the running total.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::agents::conversation::{Part, Piece, Step};
use crate::plan::{Item, Plan, Share};
use crate::syntax::tokens::Tokenizer;

pub struct Trace<'a> {
    pub plan: &'a Plan,
    pub launch_tokens: usize,
    pub stages: Vec<Stage<'a>>,
}

pub struct Stage<'a> {
    pub step: &'a Step,
    pub added: Vec<Brought<'a>>,
    /// What was in the prompt before a compaction or a subagent's start, and is not after it.
    pub dropped: Vec<Brought<'a>>,
    /// Rules from earlier reads that were not written for this file.
    pub carried: Vec<Brought<'a>>,
    pub total_tokens: usize,
}

/// A file that a step brings in.
#[derive(Clone, Copy)]
pub struct Brought<'a> {
    pub path: &'a Path,
    pub part: Part,
    /// `None` in a folder that is not searched for rules.
    pub item: Option<&'a Item>,
    pub tokens: usize,
}

pub(crate) fn brought<'a>(
    plan: &'a Plan,
    pieces: &'a [Piece],
    tokenizer: Tokenizer,
) -> Vec<Brought<'a>> {
    let mut all = Vec::new();
    for Share { piece, tokens } in Share::all(pieces, tokenizer) {
        let own = plan.items.get(&piece.path).filter(|item| item.loads());
        let item = own.or_else(|| plan.items.sender_of(&piece.file.real));
        all.push(Brought {
            path: &piece.path,
            part: piece.part,
            item,
            tokens,
        });
    }
    all
}

impl Brought<'_> {
    fn is_carried_to(self, read: &Path) -> bool {
        let when = self
            .item
            .filter(|item| !item.is_rule() || self.part == Part::Body)
            .and_then(Item::when);
        when.is_some_and(|when| !when.applies_to(read))
    }
}

fn without<'a>(all: &[Brought<'a>], others: &[Brought]) -> Vec<Brought<'a>> {
    let others: FxHashSet<_> = others
        .iter()
        .map(|other| (other.path, other.part))
        .collect();
    all.iter()
        .copied()
        .filter(|one| !others.contains(&(one.path, one.part)))
        .collect()
}

pub(crate) fn follow<'a>(plan: &'a Plan, steps: &'a [Step], tokenizer: Tokenizer) -> Trace<'a> {
    let launch_tokens = plan.totals(tokenizer).launch_tokens;
    let mut present = brought(plan, &plan.launch, tokenizer);
    let mut stages = Vec::new();
    for (step, pieces) in steps.iter().zip(&plan.steps) {
        let sent = brought(plan, pieces, tokenizer);
        let mut stage = Stage {
            step,
            added: Vec::new(),
            dropped: Vec::new(),
            carried: Vec::new(),
            total_tokens: 0,
        };
        if let Some(read) = step.file() {
            stage.carried = present
                .iter()
                .copied()
                .filter(|rule| rule.is_carried_to(read))
                .collect();
            present.extend(&sent);
            stage.added = sent;
        } else {
            (stage.added, stage.dropped) = (without(&sent, &present), without(&present, &sent));
            present = sent;
        }
        stage.total_tokens = present.iter().map(|rule| rule.tokens).sum();
        stages.push(stage);
    }
    Trace {
        plan,
        launch_tokens,
        stages,
    }
}
