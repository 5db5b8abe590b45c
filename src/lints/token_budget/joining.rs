//! One note for all agents that are over the usual budget.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::LARGEST_NAMED;
use crate::lints::finding::{Cause, Evidence, Excess, Finding, Section, Spending, Weight};

fn usual_excess(finding: &Finding) -> Option<&Excess> {
    match &finding.cause {
        Cause::OverBudget(excess) if !excess.is_set_by_user => Some(excess),
        _ => None,
    }
}

/// Makes the first of these notes speak for the others, which it takes out and returns.
pub(in crate::lints) fn join(findings: &mut Vec<Finding>) -> Vec<Finding> {
    let Some(first) = findings
        .iter()
        .position(|finding| usual_excess(finding).is_some())
    else {
        return Vec::new();
    };
    let others: Vec<Finding> = findings
        .extract_if(first + 1.., |finding| usual_excess(finding).is_some())
        .collect();
    if !others.is_empty() {
        speak_for(&mut findings[first], &others);
    }
    others
}

fn speak_for(note: &mut Finding, others: &[Finding]) {
    let all: Vec<&Finding> = std::iter::once(&*note).chain(others).collect();
    let mut totals = Vec::new();
    for finding in &all {
        let tokens = usual_excess(finding).map_or(0, |excess| excess.tokens);
        totals.extend(finding.agents.iter().map(|&agent| (agent, tokens)));
    }
    let spent = combined(&all);
    note.agents = totals.iter().map(|&(agent, _)| agent).collect();
    totals.sort_by_key(|&(_, tokens)| Reverse(tokens));
    if let (Cause::OverBudget(excess), [(_, most), .., (_, least)]) = (&mut note.cause, &totals[..])
    {
        excess.tokens = *most;
        excess.is_highest = most != least;
    }
    let spent = std::iter::once(Spending::ByAgent(totals)).chain(spent);
    note.evidence
        .retain(|fact| !matches!(fact, Evidence::Spending(_)));
    note.evidence.splice(..0, spent.map(Evidence::Spending));
    for site in others.iter().flat_map(|other| &other.related) {
        if note.related.iter().all(|known| known.path != site.path) {
            note.related.push(site.clone());
        }
    }
}

fn combined(findings: &[&Finding]) -> Vec<Spending> {
    let (mut largest, mut sections, mut scopable) = (Vec::new(), Vec::new(), Vec::new());
    let mut repetitions = Vec::new();
    for fact in findings.iter().flat_map(|finding| &finding.evidence) {
        match fact {
            Evidence::Spending(Spending::Largest(files)) => largest.extend(files),
            Evidence::Spending(Spending::Sections(more)) => sections.extend(more),
            Evidence::Spending(Spending::Twice(repetition)) => repetitions.push(repetition),
            Evidence::Spending(Spending::Scopable(files)) => scopable.extend(files),
            _ => {}
        }
    }
    let mut largest = distinct_files(largest);
    largest.truncate(LARGEST_NAMED);
    let mut spent = vec![Spending::Largest(largest)];
    spent.extend((!sections.is_empty()).then(|| Spending::Sections(largest_sections(sections))));
    let worst = repetitions.into_iter().max_by_key(|twice| twice.tokens);
    spent.extend(worst.cloned().map(Spending::Twice));
    spent.extend((!scopable.is_empty()).then(|| Spending::Scopable(distinct_files(scopable))));
    spent
}

fn distinct_files(mut files: Vec<&Weight>) -> Vec<Weight> {
    files.sort_by_key(|file| Reverse(file.amount));
    let mut seen = FxHashSet::default();
    files.retain(|&file| seen.insert(&file.path));
    files.into_iter().cloned().collect()
}

fn largest_sections(mut sections: Vec<&Section>) -> Vec<Section> {
    sections.sort_by_key(|section| Reverse(section.tokens));
    let mut seen = FxHashSet::default();
    sections.retain(|&section| seen.insert((&section.path, section.heading.line)));
    sections.into_iter().take(LARGEST_NAMED).cloned().collect()
}
