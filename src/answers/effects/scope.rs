//! The files that gain or lose a rule.

use rustc_hash::FxHashSet;

use super::Half;
use crate::agents::conversation::When;
use crate::lints::reach::{self, Shift};
use crate::plan::Item;
use crate::scan::{Quote, View, search};

pub(crate) struct ScopeChange {
    pub removed: Vec<Quote>,
    pub added: Vec<Quote>,
    /// Among the files that there are after the change.
    pub shift: Shift,
}

/// `None` unless the rule waits for a file on either side, and its scope has changed.
pub(crate) fn scope_change(after: &View, old: &Item, new: &Item) -> Option<ScopeChange> {
    let (was, is) = (old.when()?, new.when()?);
    if reach::is_same(was, is) || !(was.is_on_read() || is.is_on_read()) {
        return None;
    }
    Some(ScopeChange {
        removed: patterns_only_in(after, old, new),
        added: patterns_only_in(after, new, old),
        shift: reach::shift(after, was, is),
    })
}

fn patterns_only_in(view: &View, item: &Item, other: &Item) -> Vec<Quote> {
    let known: FxHashSet<&str> = patterns(other).collect();
    let own = patterns(item).filter(|pattern| !known.contains(pattern));
    own.filter_map(|pattern| Some(view.quote(item.file.as_ref()?, pattern)))
        .collect()
}

fn patterns(item: &Item) -> impl Iterator<Item = &str> {
    item.scope()
        .into_iter()
        .flat_map(|scope| &scope.patterns.list)
        .map(|pattern| &*pattern.text)
}

/// The rules whose patterns are as they were, and whose last file the change moves or deletes.
pub(crate) fn unhooked<'a>(before: Half, after: Half<'a>) -> Vec<(&'a Item, ScopeChange)> {
    let scoped: Vec<_> = after
        .plan
        .loaded()
        .filter_map(|item| Some((item, item.scope()?)))
        .collect();
    let wanted: Vec<_> = scoped
        .iter()
        .map(|(_, scope)| (&*scope.base, &scope.patterns.matcher))
        .collect();
    let mut dead = Vec::new();
    for (&(item, scope), found) in scoped
        .iter()
        .zip(search::first_matches(after.view.tree(), &wanted))
    {
        let was = before.plan.items.get(&item.path).and_then(Item::when);
        if found.is_none()
            && was
                .zip(item.when())
                .is_some_and(|(was, is)| reach::is_same(was, is))
        {
            dead.push((item, scope));
        }
    }
    let wanted: Vec<_> = dead
        .iter()
        .map(|(_, scope)| (&*scope.base, &scope.patterns.matcher))
        .collect();
    let mut found = Vec::new();
    for (&(item, scope), earlier) in dead
        .iter()
        .zip(search::first_matches(before.view.tree(), &wanted))
    {
        if earlier.is_some() {
            let shift = reach::shift(before.view, &When::Matching(scope.clone()), &When::Manual);
            let (removed, added) = (Vec::new(), Vec::new());
            found.push((
                item,
                ScopeChange {
                    removed,
                    added,
                    shift,
                },
            ));
        }
    }
    found
}
