//! What `list` says.

use super::english::{counted, grouped};
use super::{fates, summary};
use crate::agents::Agent;
use crate::agents::conversation::{Limit, Reason, When};
use crate::answers::list::Row;
use crate::plan::{Item, Totals};
use crate::scan::View;

pub(crate) const AT_LAUNCH: &str = "tokens at launch";
pub(crate) const IN_LISTINGS: &str = "  of those, in listings";
pub(crate) const ON_DEMAND: &str = "tokens on demand";
pub(crate) const NEVER: &str = "never";

pub(crate) fn totals(totals: Totals) -> String {
    let mut line = format!("{}, {}", summary::rules(totals), summary::at_launch(totals));
    if totals.on_demand_tokens > 0 {
        line += &format!(
            ", up to {} more on demand",
            grouped(totals.on_demand_tokens)
        );
    }
    line
}

/// When its text is sent, by whichever path.
pub(crate) fn when(view: &View, row: Row) -> String {
    let when = fates::fate(view, row.effective);
    match row.sent_as() {
        Some(sender) => format!("{when}, as {}", view.show(&sender.path)),
        None => when,
    }
}

/// The same, with what else there is to know.
pub(crate) fn described(view: &View, row: Row) -> String {
    let mut text = when(view, row);
    if let Some(importer) = &row.item.details.importer {
        text += &format!(", imported by {}", view.show(importer));
    }
    if let Some(tokens) = row.body_tokens {
        text += match row.item.cut.as_ref().map(|cut| cut.limit) {
            Some(Limit::Listing(_)) => ", with no room for its whole description",
            Some(_) => ", with its description cut short",
            None => "",
        };
        return format!(
            "{text}; {} more when it is called",
            counted(tokens, "token")
        );
    }
    match (row.item.cut_line(), row.item.reason()) {
        (None, _) | (_, Some(Reason::Starved { .. })) => text,
        (Some(line), None) => format!("{text}, cut at line {line}"),
        (Some(line), Some(_)) => format!("{text}; there it is cut at line {line}"),
    }
}

/// For the matrix.
pub(crate) fn cell(item: &Item) -> &'static str {
    match item.when() {
        None => NEVER,
        Some(_) if item.cut.is_some() => "cut",
        Some(When::Launch) if item.is_listed() => "listed",
        Some(When::Launch) => "launch",
        Some(When::Matching(scope)) if scope.patterns.needs_attachment => "attached",
        Some(When::Below(_) | When::Matching(_)) => "on read",
        Some(When::Described) => "on ask",
        Some(When::Manual) => "manual",
    }
}

/// The first word of the agent's title, where that tells it from the others.
pub(crate) fn column(agent: &Agent) -> &'static str {
    match agent.title.split_once(' ') {
        Some((first, _)) if first.len() > 2 => first,
        _ => agent.title,
    }
}
