//! What `diff` says.

use super::english::{grouped, signed};
use super::{list, reasons};
use crate::agents::conversation::Reason;
use crate::answers::diff::{AgentDiff, Change, ChangeKind, difference};
use crate::answers::list::Row;
use crate::scan::View;

pub(crate) const TOTALS_COLUMNS: [&str; 3] = ["agent", list::AT_LAUNCH, list::ON_DEMAND];
pub(crate) const CHANGE_COLUMNS: [&str; 4] = ["change", "rule", "tokens", "details"];
pub(crate) const NO_CHANGE: &str = "No agent's prompt changes.";

pub(crate) fn no_difference(revision: &str) -> String {
    format!("No agent's prompt differs from {revision}.")
}

pub(crate) fn heading(revision: &str) -> String {
    format!("Prompt changes against {revision}")
}

/// The tokens at launch and on demand.
pub(crate) fn figures(diff: &AgentDiff) -> [String; 2] {
    [
        figure(diff.before.launch_tokens, diff.after.launch_tokens),
        figure(diff.before.on_demand_tokens, diff.after.on_demand_tokens),
    ]
}

pub(crate) fn totals(diff: &AgentDiff) -> String {
    let [launch, on_demand] = figures(diff);
    format!("tokens at launch {launch}, on demand {on_demand}")
}

fn figure(before: usize, after: usize) -> String {
    if before == after {
        return format!("{} (unchanged)", grouped(after));
    }
    format!(
        "{} → {} ({})",
        grouped(before),
        grouped(after),
        signed(difference(before, after))
    )
}

pub(crate) fn what(change: &Change) -> &'static str {
    match change.kind {
        ChangeKind::StopsLoading => "stops loading",
        ChangeKind::LosesFiles => "loses its files",
        ChangeKind::NeverLoads => "new, never loads",
        ChangeKind::Cut => "is now cut",
        ChangeKind::StartsLoading => "starts loading",
        ChangeKind::ChangesScope => "changes scope",
        ChangeKind::Renamed => "renamed",
        ChangeKind::Edited => "edited",
        ChangeKind::Elsewhere if change.after.is_none() => "deleted elsewhere",
        ChangeKind::Elsewhere if change.before.is_none() => "added elsewhere",
        ChangeKind::Elsewhere => "edited elsewhere",
    }
}

/// `then` and `now` are the views of the two sides.
pub(crate) fn details(then: &View, now: &View, change: &Change) -> String {
    match (change.kind, change.before, change.after) {
        // The patterns that differ are told below the row.
        (ChangeKind::ChangesScope, Some(before), Some(after))
            if before.item.scope().is_some() && after.item.scope().is_some() =>
        {
            list::described(now, after)
        }
        (ChangeKind::ChangesScope, Some(before), Some(after)) => {
            format!(
                "{} → {}",
                list::described(then, before),
                list::described(now, after)
            )
        }
        (ChangeKind::Renamed, Some(before), _) => format!("from {}", then.show(&before.item.path)),
        (_, _, Some(after)) => state(now, after),
        (_, before, None) => match before.and_then(|row| row.item.reason()) {
            Some(Reason::OtherStart { folder, .. }) => format!(
                "it loaded only when the agent started in {}/",
                then.show(folder)
            ),
            _ => "it is deleted, or no longer imported".into(),
        },
    }
}

fn state(view: &View, row: Row) -> String {
    match row.effective.reason() {
        Some(reason) => reasons::cause(view, reason),
        None => list::described(view, row),
    }
}
