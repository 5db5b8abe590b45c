//! One cause, one finding.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Finding;

fn file_of(finding: &Finding) -> Option<&PathBuf> {
    Some(&finding.site.as_ref()?.file.as_ref()?.real)
}

/// Joins what several agents share, and drops what merely follows from a file's being garbled.
pub fn merge(mut findings: Vec<Finding>) -> Vec<Finding> {
    let garbled: FxHashSet<PathBuf> = findings
        .iter()
        .filter(|finding| finding.lint == "bad-encoding")
        .filter_map(file_of)
        .cloned()
        .collect();
    let follows = |finding: &Finding| {
        !matches!(finding.lint, "bad-encoding" | "secret")
            && file_of(finding).is_some_and(|file| garbled.contains(file))
    };
    findings.retain(|finding| !follows(finding));
    // The certain finding speaks for the others.
    findings.sort_by_key(|finding| finding.is_minor);

    let (mut merged, mut places) = (Vec::<Finding>::new(), FxHashMap::default());
    for finding in findings {
        let key = finding.site.as_ref().map(|site| {
            let path = if site.span.is_some() {
                file_of(&finding).unwrap_or(&site.path)
            } else {
                &site.path
            };
            (
                finding.lint,
                path.clone(),
                site.span.as_ref().map(|span| span.start),
            )
        });
        let place = key.map_or(merged.len(), |key| {
            *places.entry(key).or_insert(merged.len())
        });
        match merged.get_mut(place) {
            Some(first) => absorb(first, finding),
            None => merged.push(finding),
        }
    }
    merged
}

fn absorb(first: &mut Finding, mut other: Finding) {
    other
        .agents
        .retain(|agent| first.agents.iter().all(|known| known.id != agent.id));
    if other.agents.is_empty() {
        return;
    }
    if (first.effect, &first.cause) == (other.effect, &other.cause) {
        first.agents.append(&mut other.agents);
    } else {
        first.notes.push(other.message());
        first.also.append(&mut other.agents);
    }
}
