//! What `compare` says.

use super::english::{counted, grouped, listed};
use super::{copies, fates, remedies};
use crate::agents::conversation::{Kind, Part};
use crate::answers::compare::{Comparison, Difference, Gap, Side, Stretch};
use crate::lints::{Cited, Remedy};
use crate::plan::Item;
use crate::scan::{File, View};
use crate::syntax::Span;

pub(crate) const HEADING: &str = "Guidance by agent";
pub(crate) const SUMMARY_COLUMNS: [&str; 5] = ["agent", "rules", "tokens", "skills", "subagents"];
pub(crate) const GAP_COLUMNS: [&str; 4] = ["difference", "place", "tokens", "details"];
pub(crate) const LEGEND: &str = "Each percentage is how much of the row's rule text the column's agent gets too, in the same words.";
pub(crate) const ONE_AGENT: &str =
    "There are no two agents to compare. Name them, as in `rulelint compare cline claude-code`.";
pub(crate) const ALL_THE_SAME: &str = "All get the same guidance from the project.";

pub(crate) fn title(side: Side) -> String {
    match side.revision {
        Some(revision) => format!("{} at {revision}", side.plan.agent.title),
        None => side.plan.agent.title.to_owned(),
    }
}

/// As it is typed.
pub(crate) fn column(side: Side) -> String {
    match side.revision {
        Some(revision) => format!("{}@{revision}", side.plan.agent.id),
        None => side.plan.agent.id.to_owned(),
    }
}

pub(crate) fn count(count: Option<usize>) -> String {
    count.map_or("-".into(), grouped)
}

pub(crate) fn percentage(overlap: Option<usize>) -> String {
    overlap.map_or("-".into(), |overlap| format!("{overlap}%"))
}

pub(crate) fn what(gap: &Gap) -> String {
    match gap.difference {
        Difference::Missing if gap.item.details.kind == Kind::Rule && !gap.is_whole => {
            "missing text".into()
        }
        Difference::Missing => format!("missing {}", fates::noun(gap.item.details.kind)),
        Difference::Wording => "other wording".into(),
        Difference::Scope => "other scope".into(),
    }
}

pub(crate) fn tokens(tokens: usize) -> String {
    counted(tokens, "token")
}

/// All that is said under a gap's heading, but for the help.
pub(crate) fn details(comparison: &Comparison, gap: &Gap) -> Vec<String> {
    let given = titles(comparison, &gap.given_to);
    let others = titles(
        comparison,
        &gap.others
            .iter()
            .map(|other| other.side)
            .collect::<Vec<_>>(),
    );
    let (view, other_view) = (
        comparison.side(gap.given_to[0]).view,
        comparison.side(gap.others[0].side).view,
    );
    let mut lines = match (gap.difference, gap.counterpart) {
        (Difference::Scope, Some(counterpart)) => vec![
            format!("sent to {given} {}", timing(view, gap.item)),
            format!(
                "sent to {others} {}, from {}",
                timing(other_view, counterpart),
                view.show(&counterpart.path)
            ),
        ],
        (Difference::Wording, Some(counterpart)) => {
            vec![format!(
                "sent to {given}; {} is sent to {others}",
                view.show(&counterpart.path)
            )]
        }
        _ => vec![format!(
            "sent to {given} {}, and not to {others}",
            timing(view, gap.item)
        )],
    };
    for stretch in &gap.stretches {
        lines.extend((!stretch.opening.is_empty()).then(|| describe(view, gap, stretch)));
        let theirs = gap
            .counterpart
            .and_then(|item| item.file.as_ref())
            .zip(stretch.theirs.as_ref());
        lines.extend(
            theirs.map(|(file, span)| format!("  against {}", cite(other_view, file, span))),
        );
    }
    lines
}

fn describe(view: &View, gap: &Gap, stretch: &Stretch) -> String {
    let opening = Cited::at(view, gap.file, &stretch.opening);
    let (first, last) = (
        opening.line,
        gap.file.line(stretch.span.end.saturating_sub(1)).0,
    );
    let text = copies::sentence(&opening.text);
    let size = if gap.stretches.len() > 1 {
        format!(", {}", tokens(stretch.tokens))
    } else {
        String::new()
    };
    match (first == last, stretch.span == stretch.opening) {
        (true, true) => format!("line {first}{size}: {text}"),
        (true, false) => format!("line {first}{size}, from {text}"),
        (false, _) => format!("lines {first}-{last}{size}, from {text}"),
    }
}

fn cite(view: &View, file: &File, span: &Span) -> String {
    let cited = Cited::at(view, file, span);
    format!("line {}: {}", cited.line, copies::sentence(&cited.text))
}

/// When an item's text is sent. That of a skill comes later than its name.
pub(super) fn timing(view: &View, item: &Item) -> String {
    let body = item
        .deliveries()
        .iter()
        .find(|delivery| delivery.part == Part::Body);
    match (item.details.kind, body, &item.file) {
        (Kind::Rule, Some(body), Some(file)) => fates::when(view, &body.when, file),
        (kind, ..) => format!("as a {}", fates::noun(kind)),
    }
}

fn titles(comparison: &Comparison, sides: &[usize]) -> String {
    listed(
        sides.iter().map(|&side| title(comparison.side(side))),
        sides.len(),
    )
}

/// One line for each remedy, with the sides that it is for.
pub(crate) fn helps(comparison: &Comparison, gap: &Gap) -> Vec<String> {
    let mut remedies: Vec<&Remedy> = Vec::new();
    for remedy in gap.others.iter().filter_map(|other| other.remedy.as_ref()) {
        if !remedies.contains(&remedy) {
            remedies.push(remedy);
        }
    }
    let mut lines = Vec::new();
    for remedy in remedies {
        let served = gap
            .others
            .iter()
            .filter(|other| other.remedy.as_ref() == Some(remedy));
        let sides: Vec<usize> = served.map(|other| other.side).collect();
        let Some(help) = remedies::help(comparison.side(sides[0]).view, remedy) else {
            continue;
        };
        let is_for_all = sides.len() == gap.others.len();
        lines.push(if is_for_all {
            help
        } else {
            format!("for {}, {help}", titles(comparison, &sides))
        });
    }
    lines
}

pub(crate) fn counts(comparison: &Comparison) -> String {
    format!(
        "{}. Global and git-ignored files are left out.",
        counted(comparison.gaps.len(), "difference")
    )
}
