//! One cause, one finding.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::finding::{Finding, OtherCause};
use super::lint::Lint;

#[derive(PartialEq, Eq, Hash)]
struct Spot {
    lint: Lint,
    path: PathBuf,
    offset: Option<usize>,
}

/// A span lies in the real file, by whichever link an agent came to it.
fn spot(finding: &Finding) -> Option<Spot> {
    let site = finding.site.as_ref()?;
    let file = site.file.as_ref().filter(|_| site.span.is_some());
    Some(Spot {
        lint: finding.lint,
        path: file.map_or(&site.path, |file| &file.real).clone(),
        offset: site.span.as_ref().map(|span| span.start),
    })
}

/// Joins what several agents share.
pub(super) fn merge(mut findings: Vec<Finding>) -> Vec<Finding> {
    // The certain finding speaks for the others.
    findings.sort_by_key(|finding| finding.is_minor);
    let mut merged: Vec<Finding> = Vec::new();
    let mut places = FxHashMap::default();
    for finding in findings {
        let place = match spot(&finding) {
            Some(spot) => *places.entry(spot).or_insert(merged.len()),
            None => merged.len(),
        };
        match merged.get_mut(place) {
            Some(first) => absorb(first, finding),
            None => merged.push(finding),
        }
    }
    merged
}

fn absorb(
    first: &mut Finding,
    Finding {
        mut agents, cause, ..
    }: Finding,
) {
    agents.retain(|agent| first.all_agents().all(|known| known != *agent));
    if agents.is_empty() {
        return;
    }
    if first.cause == cause {
        first.agents.extend(agents);
    } else if let Some(other) = first.also.iter_mut().find(|other| other.cause == cause) {
        other.agents.extend(agents);
    } else {
        first.also.push(OtherCause { agents, cause });
    }
}
