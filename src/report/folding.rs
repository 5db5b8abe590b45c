//! Which findings the human report shows as one, and which it shows first. This is layout: no finding is dropped.

use std::cmp::Reverse;
use std::mem::discriminant;

use rustc_hash::FxHashMap;

use crate::agents::conversation::Reason;
use crate::lints::{Cause, Evidence, Finding, Level, Lint, Remedy};

/// Fewer findings with one cause are each shown with their excerpt.
const MANY: usize = 3;
/// A finding is compared with no more groups of its lint than this, so that time stays linear.
const MOST_COMPARED: usize = 32;

/// Findings with one cause. The first is drawn, and the others are listed under it.
pub(super) struct Group<'a> {
    /// Never empty.
    pub findings: Vec<&'a Finding>,
    /// That of the first, in the report.
    pub position: usize,
}

impl<'a> Group<'a> {
    pub(super) fn first(&self) -> &'a Finding {
        self.findings[0]
    }
}

/// The most worth showing come first: the worst level, and within it each lint's first group before any lint's second.
pub(super) fn groups<'a>(findings: &[&'a Finding]) -> Vec<Group<'a>> {
    let mut by_lint: FxHashMap<Lint, Vec<Vec<usize>>> = FxHashMap::default();
    for (position, finding) in findings.iter().enumerate() {
        let known = by_lint.entry(finding.lint).or_default();
        let mut latest = known.iter_mut().rev().take(MOST_COMPARED);
        match latest.find(|positions| is_alike(findings[positions[0]], finding)) {
            Some(positions) => positions.push(position),
            None => known.push(vec![position]),
        }
    }
    let mut groups = Vec::new();
    for positions in by_lint.into_values().flatten() {
        let size = if positions.len() < MANY {
            1
        } else {
            positions.len()
        };
        groups.extend(positions.chunks(size).map(|positions| Group {
            findings: positions.iter().map(|&at| findings[at]).collect(),
            position: positions[0],
        }));
    }
    by_worth(groups)
}

fn by_worth(mut groups: Vec<Group>) -> Vec<Group> {
    groups.sort_by_key(|group| group.position);
    let mut counts: FxHashMap<(&str, Lint), usize> = FxHashMap::default();
    let mut ranked: Vec<(Reverse<Level>, usize, Group)> = Vec::new();
    for group in groups {
        let Finding { level, lint, .. } = *group.first();
        let count = counts.entry((level.code(), lint)).or_default();
        *count += 1;
        ranked.push((Reverse(level), *count, group));
    }
    ranked.sort_by_key(|&(level, count, _)| (level, count));
    ranked.into_iter().map(|(.., group)| group).collect()
}

fn is_alike(one: &Finding, other: &Finding) -> bool {
    let mut also = one.also.iter().zip(&other.also);
    one.level == other.level
        && one.kind == other.kind
        && is_one_cause(&one.cause, &other.cause)
        && one.agents == other.agents
        && one.remedy.as_ref().map(discriminant) == other.remedy.as_ref().map(discriminant)
        && one.also.len() == other.also.len()
        && also.all(|(one, other)| {
            one.agents == other.agents && is_one_cause(&one.cause, &other.cause)
        })
        && is_only_here(one) == is_only_here(other)
        && has_one_file(one)
        && has_one_file(other)
}

/// That a finding holds on this machine only must not be said of the others in its group.
fn is_only_here(finding: &Finding) -> bool {
    let mut evidence = finding.evidence.iter();
    evidence.any(|fact| {
        matches!(
            fact,
            Evidence::OnlyHereOutside(_) | Evidence::OnlyHereIgnored(_)
        )
    })
}

/// A place in a list can stand for it. A conflict between two files needs both.
fn has_one_file(finding: &Finding) -> bool {
    let mut labelled = finding.related.iter().filter(|site| site.label.is_some());
    let site = finding.site.as_ref();
    site.is_some_and(|own| labelled.all(|site| site.path == own.path))
}

fn is_one_cause(one: &Cause, other: &Cause) -> bool {
    match (one, other) {
        (Cause::Unsent { reason: one, .. }, Cause::Unsent { reason: other, .. }) => {
            is_one_reason(one, other)
        }
        _ => one == other,
    }
}

/// It overlooks what only says where in each file, or in which folder.
fn is_one_reason(one: &Reason, other: &Reason) -> bool {
    match (one, other) {
        (Reason::BadFrontmatter(one), Reason::BadFrontmatter(other))
        | (Reason::NoFrontmatter(one), Reason::NoFrontmatter(other)) => one.kind == other.kind,
        (Reason::Subfolder { .. }, Reason::Subfolder { .. })
        | (Reason::OtherStart { .. }, Reason::OtherStart { .. })
        | (Reason::Extension { .. }, Reason::Extension { .. })
        | (Reason::Disabled(_), Reason::Disabled(_)) => true,
        _ => one == other,
    }
}

/// Whether the help of the group's first finding serves `other` too, as it stands or as an example.
pub(super) fn shares_help(first: &Finding, other: &Finding) -> bool {
    first.remedy == other.remedy
        || matches!(
            other.remedy,
            Some(Remedy::MoveUp { .. } | Remedy::Undo(_) | Remedy::MakeSkill(_))
        )
}
