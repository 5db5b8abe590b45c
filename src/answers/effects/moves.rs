//! Text that a change takes out of one file and puts into another.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lints::copies::{self, Text};
use crate::plan::{Item, Plan};
use crate::syntax::Span;
use crate::syntax::passages::Passage;
use crate::syntax::tokens::Tokenizer;

/// In a passage's weight. Less is alike by chance.
const LEAST_MOVED: usize = 30;

pub(crate) struct Move<'a> {
    /// As it was.
    pub from: &'a Item,
    /// As it is.
    pub to: &'a Item,
    /// In the old file.
    pub spans: Vec<Span>,
    pub tokens: usize,
}

#[derive(Default)]
struct Moved {
    spans: Vec<Span>,
    weight: usize,
}

impl Move<'_> {
    /// Whether this line of the old file has moved, so that it need not be shown as removed.
    pub(crate) fn takes_line(&self, number: usize) -> bool {
        let Some(file) = &self.from.file else {
            return false;
        };
        let after = self
            .spans
            .partition_point(|span| file.line(span.end - 1).0 < number);
        self.spans
            .get(after)
            .is_some_and(|span| file.line(span.start).0 <= number)
    }
}

pub(crate) fn moves<'a>(before: &'a Plan, after: &'a Plan, tokenizer: Tokenizer) -> Vec<Move<'a>> {
    let (olds, news) = (changed_texts(before, after), changed_texts(after, before));
    let mut arrivals: FxHashMap<u64, usize> = FxHashMap::default();
    for (index, new) in news.iter().enumerate() {
        for passage in only_in(new, before).into_iter().flatten() {
            arrivals.entry(passage.print).or_insert(index);
        }
    }
    let mut moves = Vec::new();
    for old in &olds {
        for (index, moved) in by_destination(&only_in(old, after), &arrivals) {
            if moved.weight >= LEAST_MOVED {
                let tokens = copies::tokens_in(old.file, moved.spans.clone(), tokenizer);
                moves.push(Move {
                    from: old.item,
                    to: news[index].item,
                    spans: moved.spans,
                    tokens,
                });
            }
        }
    }
    moves
}

fn by_destination(
    departures: &[Option<&Passage>],
    arrivals: &FxHashMap<u64, usize>,
) -> BTreeMap<usize, Moved> {
    let mut found: BTreeMap<usize, Moved> = BTreeMap::new();
    let mut last = None;
    for passage in departures {
        let destination = passage.and_then(|passage| arrivals.get(&passage.print).copied());
        if let (Some(passage), Some(index)) = (passage, destination) {
            let moved = found.entry(index).or_default();
            match moved.spans.last_mut().filter(|_| last == destination) {
                Some(span) => span.end = passage.span.end,
                None => moved.spans.push(passage.span.clone()),
            }
            moved.weight += if passage.is_heading() {
                0
            } else {
                passage.weight
            };
        }
        last = destination;
    }
    found
}

fn changed_texts<'a>(plan: &'a Plan, other: &Plan) -> Vec<Text<'a>> {
    let changed = plan.loaded().filter(|item| {
        let counterpart = other.items.get(&item.path).filter(|item| item.loads());
        counterpart.is_none_or(|theirs| source(theirs) != source(item))
    });
    changed.filter_map(Text::of).collect()
}

fn source(item: &Item) -> Option<&str> {
    Some(&item.file.as_ref()?.text)
}

/// For each passage: itself, unless the file at the same path in `other` has it too.
fn only_in<'t>(text: &'t Text, other: &Plan) -> Vec<Option<&'t Passage>> {
    let counterpart = other.items.get(&text.item.path).and_then(Text::of);
    let kept: FxHashSet<u64> = counterpart
        .iter()
        .flat_map(Text::passages)
        .map(|passage| passage.print)
        .collect();
    text.passages()
        .map(|passage| (!kept.contains(&passage.print)).then_some(passage))
        .collect()
}
