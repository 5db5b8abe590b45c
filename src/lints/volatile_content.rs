//! Progress notes in rules that every conversation gets.

use super::context::Context;
use super::finding::{Cause, Finding, Identity, Remedy};
use super::lint::Lint;
use crate::plan::Item;

const PROGRESS_WORDS: &[&str] = &[
    "done",
    "completed",
    "finished",
    "fixed",
    "implemented",
    "in progress",
    "status",
    "todo",
    "完了",
    "対応済",
    "実装済",
    "作業中",
    "進捗",
];

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for lines in context.lines_sent(Item::is_at_launch, is_volatile) {
        let finding = Finding::new(Lint::VolatileContent, [lines.agent], Cause::ProgressNote)
            .on(lines.first)
            .identified(Identity::Single)
            .of_extent(lines.count);
        findings.push(finding.advise(Remedy::MoveProgress));
    }
    findings
}

fn is_volatile(line: &str) -> bool {
    let is_ticked = line
        .trim_start_matches(['-', '*', '+', ' '])
        .starts_with("[x] ");
    is_ticked || (has_date(line) && PROGRESS_WORDS.iter().any(|word| line.contains(word)))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// `2026-01-31`, `2026/1/31` or `2026年1月`.
fn has_date(line: &str) -> bool {
    line.match_indices("20").any(|(at, _)| {
        let after_year = line[at..].trim_start_matches(is_digit);
        let month = after_year.strip_prefix(['-', '/', '年']);
        line.len() - at - after_year.len() == 4
            && month.is_some_and(|month| month.starts_with(is_digit))
    })
}
