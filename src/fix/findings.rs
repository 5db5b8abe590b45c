//! The findings after a trial, against those before it.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::blame::Blame;
use super::deliveries::{Intended, Side, Trial};
use crate::lints::{Cause, Finding, ImportFault, Level, Lint, Objection, Safety};

/// Findings are counted by this, since an edit shifts their places and may change their text.
#[derive(PartialEq, Eq, Hash)]
struct Tally<'a> {
    lint: Lint,
    level: Level,
    file: &'a Path,
}

/// What the fixes of a trial have taken on.
pub(super) struct Cures {
    /// For each file that they concern, by its place on disk, the worst level that is cured there.
    levels: FxHashMap<PathBuf, Level>,
    /// The lints that must be gone from each file.
    lints: FxHashSet<(Lint, Level, PathBuf)>,
}

fn tally<'a>(side: Side<'a>, finding: &'a Finding) -> Tally<'a> {
    Tally {
        lint: finding.lint,
        level: finding.level,
        file: side.origin_of(finding),
    }
}

/// The files that a finding or its fix concerns, by their places on disk.
pub(super) fn files_of(side: Side, finding: &Finding) -> Vec<PathBuf> {
    let edited = finding
        .edits()
        .iter()
        .map(|edit| side.draft.origin(edit.path()));
    edited
        .chain([side.origin_of(finding)])
        .map(Path::to_owned)
        .collect()
}

pub(super) fn intend(intended: &mut Intended, side: Side, findings: &[&Finding]) {
    for finding in findings {
        for file in files_of(side, finding) {
            let agents = intended.entry(file).or_default();
            for agent in finding.all_agents() {
                if !agents.contains(&agent) {
                    agents.push(agent);
                }
            }
        }
    }
}

impl Cures {
    pub(super) fn of(side: Side, fixed: &[&Finding]) -> Self {
        let mut cures = Self {
            levels: FxHashMap::default(),
            lints: FxHashSet::default(),
        };
        for finding in fixed {
            for file in files_of(side, finding) {
                let level = cures.levels.entry(file).or_insert(finding.level);
                *level = finding.level.max(*level);
            }
            cures.lints.insert((
                finding.lint,
                finding.level,
                side.origin_of(finding).to_owned(),
            ));
        }
        cures
    }
}

/// The findings that are new, or should have gone.
pub(super) fn added<'a>(trial: &Trial<'a>, fixed: &[&'a Finding]) -> Vec<&'a Finding> {
    let (before, after) = (trial.before, trial.after);
    let mut spare: FxHashMap<Tally, isize> = FxHashMap::default();
    for finding in before.analysis.all() {
        *spare.entry(tally(before, finding)).or_default() += 1;
    }
    for finding in fixed {
        *spare.entry(tally(before, finding)).or_default() -= 1;
    }
    for finding in after.analysis.all() {
        *spare.entry(tally(after, finding)).or_default() -= 1;
    }
    after
        .analysis
        .all()
        .filter(|finding| spare[&tally(after, finding)] < 0)
        .collect()
}

pub(super) fn blames(trial: &Trial, cures: &Cures, added: &[&Finding]) -> Vec<Blame> {
    let sent_before: Vec<_> = trial
        .before
        .analysis
        .plans
        .iter()
        .map(|plan| trial.before.sent(plan))
        .collect();
    let least_cured = cures.levels.values().copied().min().unwrap_or(Level::Note);
    let mut blames = Vec::new();
    for finding in added {
        let origin = trial.after.origin_of(finding);
        if cures
            .lints
            .contains(&(finding.lint, finding.level, origin.to_owned()))
            && !only_describes(finding)
        {
            blames.push(Blame::on(origin, Objection::NoCure));
            continue;
        }
        let mut files = vec![origin.to_owned()];
        let mut is_uncovered = false;
        for (plan, was) in trial.after.analysis.plans.iter().zip(&sent_before) {
            let real = finding
                .site
                .as_ref()
                .and_then(|site| site.file.as_ref())
                .map(|file| &file.real);
            if let Some(item) = real.and_then(|real| plan.items.sender_of(real)) {
                is_uncovered |= !was.contains_key(origin);
                files.extend(trial.after.lineage(plan, item));
            }
        }
        files.extend(
            finding
                .caused_by
                .iter()
                .map(|path| trial.after.draft.origin(path).to_owned()),
        );
        let cured = files
            .iter()
            .find_map(|file| cures.levels.get(file))
            .copied()
            .unwrap_or(least_cured);
        if let Some(objection) = objection(finding, cured, is_uncovered, trial.safety) {
            blames.push(Blame { files, objection });
        }
    }
    blames
}

/// These name no new fault: they tell what the mended rule does, or what is left to do after any move.
fn only_describes(finding: &Finding) -> bool {
    matches!(
        finding.cause,
        Cause::UnscopedImport | Cause::BrokenImport(ImportFault::Untracked(_))
    ) || (finding.level == Level::Note
        && matches!(finding.lint, Lint::DisabledRule | Lint::TokenBudget))
}

/// A finding `is_uncovered` if it lies in a file that has only now come to load.
fn objection(
    added: &Finding,
    cured: Level,
    is_uncovered: bool,
    safety: Safety,
) -> Option<Objection> {
    if only_describes(added) || added.level < cured {
        return None;
    }
    let is_harm = matches!(
        added.lint,
        Lint::Secret | Lint::HiddenText | Lint::TruncatedRule | Lint::TokenBudget
    );
    // A run that passed must not begin to fail, and one that failed fails no more than before.
    let keeps_verdict = cured > Level::Note || added.level == Level::Note;
    // The patterns matched nothing while they were ignored, either.
    let was_there = is_uncovered || matches!(added.cause, Cause::NoMatch { .. });
    if was_there && keeps_verdict && !is_harm {
        return (safety == Safety::Safe).then_some(Objection::NotSafe);
    }
    Some(Objection::Adds {
        level: added.level,
        lint: added.lint,
        path: added
            .site
            .as_ref()
            .map(|site| site.path.clone())
            .unwrap_or_default(),
    })
}
