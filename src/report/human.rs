//! The report for a person: the findings that fit on a few screens in full, a line for each lint of the rest,
//! and the summary.

use owo_colors::OwoColorize;

use super::check::{Detail, Report};
use super::folding::{self, Group};
use super::{drawing, safe, summary, wrap};
use crate::lints::{Finding, Level, Lint, Safety};
use crate::scan::View;
use crate::words::findings::Note;
use crate::words::folding::{self as said, NextStep};

const MOST_LINES: usize = 100;
const MOST_NOTES: usize = 5;
/// Under the finding that stands for them.
const MOST_PLACES: usize = 10;
/// The lines that the places of a lint's folded errors or warnings may fill. Notes get one.
const FOLDED_LINES: usize = 3;
/// With so many errors and warnings, a project is new to rulelint.
const MANY_FAULTS: usize = 10;

pub(super) fn render(report: &Report) -> String {
    let findings = report.shown();
    let mut summary = summary::render(report, wrap::columns());
    if let Some(step) = next_step(report, &findings) {
        summary += &wrap::paragraph(&said::next_step(step));
    }
    let body: String = if report.detail == Detail::Full {
        let findings = findings.iter();
        findings.map(|found| finding(report.view, found)).collect()
    } else {
        let room = MOST_LINES.saturating_sub(summary.lines().count());
        fitted(report.view, &folding::groups(&findings), room)
    };
    body + &summary
}

pub(super) fn finding(view: &View, finding: &Finding) -> String {
    drawing::finding(view, finding, None)
}

/// Draws groups while the lines for the rest still fit under them. The first is drawn in any case.
fn fitted(view: &View, groups: &[Group], room: usize) -> String {
    let mut drawn: Vec<(usize, String)> = Vec::new();
    let (mut lines, mut notes) = (0, 0);
    for group in groups {
        notes += usize::from(group.first().level == Level::Note);
        if notes > MOST_NOTES {
            break;
        }
        let text = drawing::finding(view, group.first(), other_places(view, group));
        lines += text.lines().count();
        let rest = folded(view, &groups[drawn.len() + 1..]);
        if !drawn.is_empty() && lines + rest.lines().count() > room {
            break;
        }
        drawn.push((group.position, text));
    }
    let rest = folded(view, &groups[drawn.len()..]);
    drawn.sort();
    drawn.into_iter().map(|(_, text)| text).collect::<String>() + &rest
}

fn other_places(view: &View, group: &Group) -> Option<Note> {
    let (first, others) = group.findings.split_first()?;
    let mut items = Vec::new();
    for other in others.iter().take(MOST_PLACES) {
        let place = drawing::place(view, other.site.as_ref()?);
        let needs_help = !folding::shares_help(first, other);
        items.push(said::other_place(view, other, &place, needs_help));
    }
    (!others.is_empty()).then(|| said::other_places(items, others.len()))
}

/// An entry for each level and lint.
fn folded(view: &View, groups: &[Group]) -> String {
    let mut groups: Vec<&Group> = groups.iter().collect();
    groups.sort_by_key(|group| group.position);
    let mut by_lint: Vec<Vec<&Finding>> = Vec::new();
    for group in groups {
        let Finding { level, lint, .. } = *group.first();
        let mut known = by_lint.iter_mut();
        match known.find(|known| known[0].level == level && known[0].lint == lint) {
            Some(known) => known.extend(&group.findings),
            None => by_lint.push(group.findings.clone()),
        }
    }
    let mut out = String::new();
    for findings in &by_lint {
        out += &folded_lint(view, findings);
    }
    if !out.is_empty() {
        out += &wrap::paragraph(said::SHOW_ALL.get());
        out.push('\n');
    }
    out
}

fn folded_lint(view: &View, findings: &[&Finding]) -> String {
    let Finding { level, lint, .. } = *findings[0];
    let lead = format!("{}: ", heading(level, lint));
    let lines = if level == Level::Note {
        1
    } else {
        FOLDED_LINES
    };
    let mut places = Vec::new();
    let mut text = said::folded(&places, findings.len());
    for site in findings.iter().filter_map(|finding| finding.site.as_ref()) {
        places.push(safe::line(&drawing::place(view, site)));
        let longer = said::folded(&places, findings.len());
        let wrapped = wrap::within(Some(wrap::room()), &lead, "    ", &longer);
        if places.len() > 1 && wrapped.lines().count() > lines {
            break;
        }
        text = longer;
    }
    wrap::indented(&lead, "    ", &text)
}

/// In the colours of a finding that is drawn.
fn heading(level: Level, lint: Lint) -> String {
    let text = format!("{}[{}]", level.code(), lint.name());
    match level {
        Level::Error => text.bright_red().bold().to_string(),
        Level::Warning => text.bright_yellow().bold().to_string(),
        Level::Note => text.bright_green().bold().to_string(),
    }
}

/// For the errors and warnings, or else for the notes. `findings` has the worst first.
fn next_step(report: &Report, findings: &[&Finding]) -> Option<NextStep> {
    let faults = findings.partition_point(|finding| finding.level > Level::Note);
    let urgent = if faults > 0 {
        &findings[..faults]
    } else {
        findings
    };
    let worst = urgent.first()?;
    let fixes = urgent.iter().filter_map(|finding| finding.fix.as_ref());
    let safeties: Vec<Safety> = fixes.map(|fix| fix.safety).collect();
    // A key is to be revoked, not to be lived with.
    let has_secret = urgent.iter().any(|finding| finding.lint == Lint::Secret);
    let has_baseline = !report.analysis.baselined.is_empty();
    Some(if safeties.contains(&Safety::Safe) {
        NextStep::Fix
    } else if faults - safeties.len().min(faults) >= MANY_FAULTS && !has_secret && !has_baseline {
        NextStep::WriteBaseline
    } else if !safeties.is_empty() {
        NextStep::FixUnsafely
    } else {
        NextStep::Explain(worst.lint)
    })
}
