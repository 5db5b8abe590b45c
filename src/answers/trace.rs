//! What each read adds, what is carried along, and the running total.

use std::path::Path;

use crate::agents::conversation::{Piece, Step};
use crate::plan::{Item, Plan, Share};
use crate::syntax::tokens::Tokenizer;

pub struct Trace<'a> {
    pub plan: &'a Plan,
    pub launch_tokens: usize,
    pub stages: Vec<Stage<'a>>,
}

pub struct Stage<'a> {
    pub read: &'a Path,
    pub added: Vec<Brought<'a>>,
    /// Rules from earlier reads that were not written for this file.
    pub carried: Vec<Brought<'a>>,
    pub total_tokens: usize,
}

/// A file that a step brings in.
#[derive(Clone, Copy)]
pub struct Brought<'a> {
    pub path: &'a Path,
    /// `None` in a folder that is not searched for rules.
    pub item: Option<&'a Item>,
    pub tokens: usize,
}

pub fn brought<'a>(plan: &'a Plan, pieces: &'a [Piece], tokenizer: Tokenizer) -> Vec<Brought<'a>> {
    let mut all = Vec::new();
    for Share { piece, tokens } in Share::all(pieces, tokenizer) {
        let own = plan.items.get(&piece.path).filter(|item| item.loads());
        let item = own.or_else(|| plan.items.sender_of(&piece.file.real));
        all.push(Brought {
            path: &piece.path,
            item,
            tokens,
        });
    }
    all
}

impl Brought<'_> {
    fn is_carried_to(self, read: &Path) -> bool {
        self.item
            .and_then(Item::when)
            .is_some_and(|when| !when.applies_to(read))
    }
}

pub fn follow<'a>(plan: &'a Plan, steps: &'a [Step], tokenizer: Tokenizer) -> Trace<'a> {
    let launch_tokens = plan.totals(tokenizer).launch_tokens;
    let mut total_tokens = launch_tokens;
    let mut present: Vec<Brought> = Vec::new();
    let mut stages = Vec::new();
    for (Step::Read(read), pieces) in steps.iter().zip(&plan.steps) {
        let carried = present
            .iter()
            .copied()
            .filter(|rule| rule.is_carried_to(read))
            .collect();
        let added = brought(plan, pieces, tokenizer);
        total_tokens += added.iter().map(|rule| rule.tokens).sum::<usize>();
        present.extend(&added);
        stages.push(Stage {
            read,
            added,
            carried,
            total_tokens,
        });
    }
    Trace {
        plan,
        launch_tokens,
        stages,
    }
}
