//! Progress notes in rules that every conversation gets.

use super::{Context, Finding};
use crate::plan::Fate;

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
    let findings = context
        .lines_sent(|fate| matches!(fate, Fate::Launch), is_volatile)
        .into_iter()
        .map(|(plan, site, count)| {
            let finding = Finding::new(
                &[plan],
                "send{s} a progress note with every conversation",
                "it will soon be out of date",
            )
            .on(site)
            .anchored("");
            Finding {
                extent: Some(count),
                ..finding.help("keep progress in a file of its own, and have a rule point to it")
            }
        });
    findings.collect()
}

fn is_volatile(line: &str) -> bool {
    let is_ticked = line
        .trim_start_matches(['-', '*', '+', ' '])
        .starts_with("[x] ");
    is_ticked || (has_date(line) && PROGRESS_WORDS.iter().any(|word| line.contains(word)))
}

/// `2026-01-31`, `2026/1/31` or `2026年1月`.
fn has_date(line: &str) -> bool {
    line.match_indices("20").any(|(at, _)| {
        let after_year = line[at..].trim_start_matches(|digit: char| digit.is_ascii_digit());
        line.len() - at - after_year.len() == 4
            && after_year
                .strip_prefix(['-', '/', '年'])
                .is_some_and(|month| month.starts_with(|digit: char| digit.is_ascii_digit()))
    })
}
