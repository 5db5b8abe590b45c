//! Which of two copies can go, without any agent losing the text.

use super::overlap::covers;
use crate::agents::{AGENTS_MD, unmodelled};
use crate::lints::context::{Context, RuleFile};
use crate::lints::finding::Remedy;
use crate::plan::Item;
use crate::scan::paths;

pub(super) fn remedy(context: &Context, originals: &[&Item], copy: &Item) -> Remedy {
    let generator = unmodelled::generator(context.view);
    // An agent that this run leaves out may need either.
    if context.is_partial {
        return Remedy::KeepOne;
    }
    let can_drop_copy = originals
        .iter()
        .all(|original| can_replace(context, original, copy));
    let can_keep_copy = originals
        .iter()
        .all(|original| can_replace(context, copy, original));
    // That file also serves agents of which the project shows no sign.
    let is_for_anyone = paths::name(&copy.path) == AGENTS_MD;
    let kept = match (can_drop_copy, can_keep_copy) {
        (false, false) => return Remedy::ShareOneFile { generator },
        (_, true) if is_for_anyone || !can_drop_copy => vec![copy],
        _ => originals.to_vec(),
    };
    Remedy::KeepIn {
        files: kept.iter().map(|item| item.path.clone()).collect(),
        generator,
    }
}

/// Whether everyone who gets `dropped` gets `kept` at that time too. Other people have no personal file.
fn can_replace(context: &Context, kept: &Item, dropped: &Item) -> bool {
    let view = context.view;
    let Some(rule) = rule_of(context, dropped) else {
        return false;
    };
    if view.is_personal(&kept.path) && !view.is_personal(&dropped.path) {
        return false;
    }
    // Of two ways to one file only a link can go, and that concerns only those who come by it.
    let is_one_file = kept
        .file
        .as_ref()
        .is_some_and(|file| file.real == rule.file.real);
    if is_one_file && dropped.path == rule.file.real {
        return false;
    }
    let mut readers = rule
        .seen
        .iter()
        .filter(|seen| !is_one_file || seen.item.path == dropped.path);
    readers.all(|seen| {
        let theirs = seen
            .plan
            .items
            .get(&kept.path)
            .map(|item| seen.plan.effective(item));
        match (theirs.and_then(Item::when), seen.item.when()) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some(one), Some(other)) => covers(one, other),
        }
    })
}

fn rule_of<'c, 'a>(context: &'c Context<'a>, item: &Item) -> Option<&'c RuleFile<'a>> {
    context.file(&item.file.as_ref()?.real)
}
