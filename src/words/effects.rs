//! What `diff` says of a change's effects.

use super::compare::timing;
use super::english::{code, counted, grouped, listed};
use super::scan::quoted;
use crate::answers::effects::{BrokenPath, Move, ScopeChange};
use crate::lints::reach::Tally;
use crate::scan::View;

pub(crate) const BROKEN_PATHS: &str = "Paths that rules still name";
const MOST_PATTERNS: usize = 10;

pub(crate) fn scope(change: &ScopeChange) -> Vec<String> {
    let mut lines = Vec::new();
    for (verb, patterns) in [("removed", &change.removed), ("added", &change.added)] {
        let noun = if patterns.len() == 1 {
            "pattern"
        } else {
            "patterns"
        };
        if !patterns.is_empty() {
            lines.push(format!(
                "{noun} {verb}: {}",
                listed(patterns.iter().map(quoted), MOST_PATTERNS)
            ));
        }
    }
    let shift = &change.shift;
    lines.extend(tally(&shift.lost, "lose"));
    lines.extend(tally(&shift.gained, "gain"));
    if shift.lost.files + shift.gained.files == 0 {
        lines.push("no file gains or loses the rule".into());
    } else if shift.kept + shift.gained.files == 0 {
        lines.push("no file has the rule any more".into());
    }
    lines
}

fn tally(tally: &Tally, verb: &str) -> Option<String> {
    let example = tally.example.as_ref()?;
    Some(match tally.files {
        1 => format!("1 file {verb}s the rule: {example}"),
        files => format!(
            "{} files {verb} the rule, such as {example}",
            grouped(files)
        ),
    })
}

pub(crate) fn moved(now: &View, moved: &Move) -> String {
    let (tokens, path) = (counted(moved.tokens, "token"), now.show(&moved.to.path));
    format!(
        "{tokens} moved to {path}, which is sent {}",
        timing(now, moved.to)
    )
}

pub(crate) fn more_lines(lines: usize) -> String {
    format!("and {}", counted(lines, "more changed line"))
}

/// Follows the place of the rule.
pub(crate) fn broken_path(now: &View, broken: &BrokenPath) -> String {
    let path = code(&broken.written);
    match &broken.moved_to {
        Some(new) => format!(
            "names {path}, which this change removes; {} is new",
            now.show(new)
        ),
        None => format!("names {path}, which this change removes"),
    }
}
