//! The least change that closes each gap.

use std::collections::BTreeMap;

use super::Side;
use super::gaps::{Difference, Gap};
use super::guidance::Guidance;
use crate::agents::unmodelled;
use crate::lints::Remedy;
use crate::lints::copies::Text;
use crate::lints::sharing::{self, Source};
use crate::plan::Item;

/// A file of which an agent lacks so much, in percent, is brought in whole.
const NEARLY_ALL: usize = 80;

pub(super) fn add(all: &[Guidance], gaps: &mut [Gap]) {
    // The past cannot be changed.
    for (index, guidance) in all
        .iter()
        .enumerate()
        .filter(|(_, guidance)| guidance.side.revision.is_none())
    {
        let side = guidance.side;
        let mut sources = Vec::new();
        let mut slots = Vec::new();
        for gap in gaps.iter_mut() {
            let place = gap.others.iter().position(|other| other.side == index);
            let (Some(place), Some(source)) = (place, Source::of(gap.item)) else {
                continue;
            };
            gap.others[place].remedy = for_a_part(guidance, gap);
            let other = &mut gap.others[place];
            if other.remedy.is_none() {
                sources.push(source);
                slots.push(&mut other.remedy);
            }
        }
        if !sources.is_empty() {
            for (slot, remedy) in slots
                .into_iter()
                .zip(sharing::least_changes(side.view, side.plan, &sources))
            {
                *slot = remedy;
            }
        }
    }
}

/// `None` if the file can be shared as it is.
fn for_a_part(guidance: &Guidance, gap: &Gap) -> Option<Remedy> {
    let Side { view, plan, .. } = guidance.side;
    let generator = unmodelled::generator(view);
    match gap.difference {
        Difference::Wording => return Some(Remedy::MakeCopiesAgree { generator }),
        Difference::Scope => return Some(Remedy::MakeScopesAgree),
        Difference::Missing => {}
    }
    let is_as_it_was = view
        .read(&gap.item.path)
        .is_ok_and(|file| file.text == gap.file.text);
    if gap.name().is_some() {
        return (!is_as_it_was).then(|| Remedy::Restore(gap.item.path.clone()));
    }
    let own = plan.items.get(&gap.item.path);
    if let Some(cut) = own
        .and_then(|item| item.cut.as_ref())
        .filter(|_| is_as_it_was)
    {
        return Some(Remedy::Shorten(cut.limit));
    }
    if own.is_some_and(|item| item.loads()) {
        return Some(Remedy::AddTo(gap.item.path.clone()));
    }
    let lacking: usize = gap.stretches.iter().map(|stretch| stretch.span.len()).sum();
    let is_most = gap.is_whole || lacking * 100 >= gap.item.text().len() * NEARLY_ALL;
    if generator.is_some() || (is_most && is_as_it_was) {
        return None;
    }
    match own_copy(guidance, gap.item) {
        Some(copy) => Some(Remedy::AddTo(copy.path.clone())),
        None => sharing::copying(view, plan, Source::of(gap.item)?),
    }
}

/// The side's rule that has most of `item`'s text, if that is a third of it or more.
fn own_copy<'a>(guidance: &Guidance<'a>, item: &Item) -> Option<&'a Item> {
    let text = Text::of(item)?;
    let mut weights: BTreeMap<usize, usize> = BTreeMap::new();
    for passage in text.passages().filter(|passage| !passage.is_heading()) {
        if let Some(holders) = guidance.by_print.get(&passage.print) {
            *weights
                .entry(guidance.entries[holders[0]].text)
                .or_default() += passage.weight;
        }
    }
    let (index, weight) = weights.into_iter().max_by_key(|(_, weight)| *weight)?;
    let copy = guidance.texts[index].item;
    (weight * 3 >= text.weight() && copy.is_rule()).then_some(copy)
}
