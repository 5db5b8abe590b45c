//! What a change does to each agent's prompt.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use super::effects::{self, Half, Line, Move, ScopeChange};
use super::list::{self, Row};
use crate::agents::conversation::{Reason, When};
use crate::plan::{Plan, Totals};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub view: &'a View,
    pub plans: &'a [Plan],
}

pub(crate) struct AgentDiff<'a> {
    /// That of the later side.
    pub plan: &'a Plan,
    pub before: Totals,
    pub after: Totals,
    pub changes: Vec<Change<'a>>,
}

pub(crate) struct Change<'a> {
    pub path: &'a Path,
    pub kind: ChangeKind,
    pub before: Option<Row<'a>>,
    pub after: Option<Row<'a>>,
    pub scope: Option<ScopeChange>,
    /// Text that has left this file for others.
    pub moves: Vec<Move<'a>>,
    pub lines: Vec<Line>,
}

/// In the order in which a reviewer should see them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChangeKind {
    StopsLoading,
    /// Its patterns are as they were, and the last file that they matched is gone.
    LosesFiles,
    /// A new file that the agent does not get.
    NeverLoads,
    Cut,
    StartsLoading,
    ChangesScope,
    Renamed,
    Edited,
    /// A file that loads only from another start folder is added, edited or deleted.
    Elsewhere,
}

/// When a file is sent, in a form that can be compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Timing<'a> {
    code: &'static str,
    folder: Option<&'a Path>,
    patterns: Vec<&'a str>,
}

pub(crate) fn difference(before: usize, after: usize) -> isize {
    after.cast_signed() - before.cast_signed()
}

impl<'a> Change<'a> {
    fn new(
        path: &'a Path,
        kind: ChangeKind,
        before: Option<Row<'a>>,
        after: Option<Row<'a>>,
    ) -> Self {
        Self {
            path,
            kind,
            before,
            after,
            scope: None,
            moves: Vec::new(),
            lines: Vec::new(),
        }
    }

    pub(crate) fn tokens_change(&self) -> isize {
        let [before, after] = [self.before, self.after].map(|row| row.map_or(0, |row| row.tokens));
        difference(before, after)
    }
}

impl ChangeKind {
    pub(crate) fn is_loss(self) -> bool {
        self < Self::StartsLoading
    }
}

/// Both sides have the plans of the same agents.
pub(crate) fn compare<'a>(
    before: Side<'a>,
    after: Side<'a>,
    tokenizer: Tokenizer,
) -> Vec<AgentDiff<'a>> {
    let mut diffs = Vec::new();
    for (old, new) in before.plans.iter().zip(after.plans) {
        diffs.push(AgentDiff {
            plan: new,
            before: old.totals(tokenizer),
            after: new.totals(tokenizer),
            changes: with_effects(
                Half {
                    view: before.view,
                    plan: old,
                },
                Half {
                    view: after.view,
                    plan: new,
                },
                tokenizer,
            ),
        });
    }
    diffs
}

fn with_effects<'a>(before: Half<'a>, after: Half<'a>, tokenizer: Tokenizer) -> Vec<Change<'a>> {
    let (old_rows, new_rows) = (rows(before.plan, tokenizer), rows(after.plan, tokenizer));
    let changes = changes(old_rows.clone(), new_rows.clone());
    let mut by_path: BTreeMap<&Path, Change> = changes
        .into_iter()
        .map(|change| (change.path, change))
        .collect();
    // A file that is only renamed has no change under its old path.
    for moved in effects::moves(before.plan, after.plan, tokenizer) {
        if let Some(change) = by_path.get_mut(&*moved.from.path) {
            change.moves.push(moved);
        }
    }
    for change in by_path.values_mut() {
        if let (Some(Row { item: old, .. }), Some(Row { item: new, .. })) =
            (change.before, change.after)
            && old.loads() == new.loads()
        {
            change.scope = effects::scope_change(after.view, old, new);
            change.lines = effects::changed_lines(before.view, old, after.view, new);
            change.lines.retain(|line| {
                line.is_added
                    || !change
                        .moves
                        .iter()
                        .any(|moved| moved.takes_line(line.number))
            });
        }
    }
    for (item, scope) in effects::unhooked(before, after) {
        let path = &*item.path;
        let unhooked = Change::new(
            path,
            ChangeKind::LosesFiles,
            old_rows.get(path).copied(),
            new_rows.get(path).copied(),
        );
        by_path.entry(path).or_insert(unhooked).scope = Some(scope);
    }
    let mut changes: Vec<Change> = by_path.into_values().collect();
    changes.sort_by_key(|change| change.kind);
    changes
}

fn rows(plan: &Plan, tokenizer: Tokenizer) -> BTreeMap<&Path, Row<'_>> {
    list::rows(plan, tokenizer)
        .into_iter()
        .map(|row| (&*row.item.path, row))
        .collect()
}

fn timing(row: Row<'_>) -> Timing<'_> {
    let (folder, patterns) = match row.item.when() {
        Some(When::Below(folder)) => (Some(&**folder), Vec::new()),
        Some(When::Matching(scope)) => (
            Some(&*scope.base),
            scope
                .patterns
                .list
                .iter()
                .map(|pattern| &*pattern.text)
                .collect(),
        ),
        _ => (None, Vec::new()),
    };
    Timing {
        code: row.item.fate_code(),
        folder,
        patterns,
    }
}

fn is_elsewhere(row: Row) -> bool {
    matches!(row.item.reason(), Some(Reason::OtherStart { .. }))
}

fn text(row: Row<'_>) -> Cow<'_, str> {
    match &row.item.file {
        Some(file) if is_elsewhere(row) || !row.item.is_rule() => file.text.as_str().into(),
        _ => row.item.text(),
    }
}

fn changes<'a>(
    mut before: BTreeMap<&'a Path, Row<'a>>,
    after: BTreeMap<&'a Path, Row<'a>>,
) -> Vec<Change<'a>> {
    let mut gone = BTreeMap::new();
    for (&path, &row) in &before {
        if row.item.loads() && !after.contains_key(path) {
            gone.insert((timing(row), text(row)), path);
        }
    }
    let mut changes = Vec::new();
    for (path, new) in after {
        let mut old = before.remove(path);
        let mut kind = kind_of(old, Some(new));
        if old.is_none()
            && let Some(earlier) = gone.remove(&(timing(new), text(new)))
        {
            (old, kind) = (before.remove(earlier), Some(ChangeKind::Renamed));
        }
        changes.extend(kind.map(|kind| Change::new(path, kind, old, Some(new))));
    }
    for (path, old) in before {
        changes
            .extend(kind_of(Some(old), None).map(|kind| Change::new(path, kind, Some(old), None)));
    }
    changes
}

fn kind_of(before: Option<Row>, after: Option<Row>) -> Option<ChangeKind> {
    let [old, new] = [before, after].map(|row| row.filter(|row| row.item.loads()));
    match (old, new) {
        (None, None) if before.into_iter().chain(after).any(is_elsewhere) => {
            (before.map(text) != after.map(text)).then_some(ChangeKind::Elsewhere)
        }
        (None, None) => {
            let is_loss = !matches!(
                after?.effective.reason()?,
                Reason::NotARule(_) | Reason::Repeat { .. }
            );
            (before.is_none() && is_loss && !after?.item.is_other_agents())
                .then_some(ChangeKind::NeverLoads)
        }
        (None, Some(_)) => Some(ChangeKind::StartsLoading),
        (Some(_), None) => Some(ChangeKind::StopsLoading),
        (Some(old), Some(new)) if old.item.cut.is_none() && new.item.cut.is_some() => {
            Some(ChangeKind::Cut)
        }
        (Some(old), Some(new)) if timing(old) != timing(new) => Some(ChangeKind::ChangesScope),
        (Some(old), Some(new)) => {
            (text(old) != text(new) || old.tokens != new.tokens).then_some(ChangeKind::Edited)
        }
    }
}
