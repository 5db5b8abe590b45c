//! Works out which fixes to keep, on an overlay; `write` alone touches the disk.
//!
//! A fix is kept only if its finding goes, none is added, and no agent is harmed. Fixes are tried together,
//! and those that are to blame for a failure are dropped, so a run takes a few analyses and not one for each fix.

mod draft;
mod verdict;
pub mod write;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

pub use self::draft::{Change, Draft};
use self::verdict::Objection;
use crate::analysis::{self, Analysis, Options};
use crate::lints::Finding;
use crate::scan::View;

/// A fix can uncover another that can be fixed too, as in a header with two faults.
const MOST_FOLLOW_UPS: usize = 4;

pub struct Outcome {
    pub draft: Draft,
    /// The analysis of the draft.
    pub analysis: Analysis,
    pub fixed: Vec<Finding>,
    /// Fixes that were tried and not kept, with the reason.
    pub refused: Vec<(Finding, String)>,
}

struct Fixer<'a> {
    view: &'a View,
    options: &'a Options,
    with_unsafe: bool,
    outcome: Outcome,
    refused: FxHashSet<Identity>,
    /// Files whose fixes failed together, and are tried one at a time.
    one_by_one: FxHashSet<PathBuf>,
}

type Identity = (&'static str, PathBuf, String);

fn file_of(finding: &Finding) -> &Path {
    finding
        .fix
        .iter()
        .flat_map(|fix| &fix.edits)
        .next()
        .map_or(Path::new(""), |edit| edit.path())
}

/// Tries the fix of every finding that is `wanted`.
pub fn work_out(
    view: &View,
    options: &Options,
    with_unsafe: bool,
    wanted: &dyn Fn(&Finding) -> bool,
) -> Outcome {
    let outcome = Outcome {
        draft: Draft::default(),
        analysis: analysis::analyse(view, options),
        fixed: Vec::new(),
        refused: Vec::new(),
    };
    let (refused, one_by_one) = (FxHashSet::default(), FxHashSet::default());
    let mut fixer = Fixer {
        view,
        options,
        with_unsafe,
        outcome,
        refused,
        one_by_one,
    };
    // Each round keeps a fix, refuses one, or parts a file's fixes, so the rounds end.
    loop {
        let groups = fixer.next_groups(wanted);
        if groups.is_empty() {
            return fixer.outcome;
        }
        fixer.try_groups(groups);
    }
}

impl Fixer<'_> {
    fn identity(&self, finding: &Finding) -> Identity {
        (
            finding.lint,
            file_of(finding).to_owned(),
            finding.anchor(self.view),
        )
    }

    fn can_fix(&self, finding: &Finding) -> bool {
        finding
            .fix
            .as_ref()
            .is_some_and(|fix| fix.is_safe || self.with_unsafe)
    }

    /// The open fixes, by file. No two groups touch one file, so each stays valid whatever becomes of the others.
    fn next_groups(&self, wanted: &dyn Fn(&Finding) -> bool) -> Vec<Vec<Finding>> {
        let mut open: Vec<&Finding> = self
            .outcome
            .analysis
            .findings
            .iter()
            .chain(&self.outcome.analysis.repeated)
            .filter(|finding| {
                self.can_fix(finding)
                    && wanted(finding)
                    && !self.refused.contains(&self.identity(finding))
            })
            .collect();
        open.sort_by_key(|finding| file_of(finding));
        let mut claimed = FxHashSet::default();
        let mut groups = Vec::new();
        for of_file in open.chunk_by(|one, other| file_of(one) == file_of(other)) {
            let together = !self.one_by_one.contains(file_of(of_file[0]))
                && of_file.iter().all(|finding| draft::only_replaces(finding));
            let group = if together { of_file } else { &of_file[..1] };
            let touched: Vec<&Path> = group
                .iter()
                .flat_map(|finding| draft::touched(finding))
                .collect();
            if touched.iter().all(|path| !claimed.contains(path)) {
                claimed.extend(touched);
                groups.push(group.iter().copied().cloned().collect());
            }
        }
        groups
    }

    fn try_groups(&mut self, mut groups: Vec<Vec<Finding>>) {
        while !groups.is_empty() {
            let objections = match self.attempt(&groups.iter().flatten().collect::<Vec<_>>()) {
                Ok((draft, analysis)) => {
                    (self.outcome.draft, self.outcome.analysis) = (draft, analysis);
                    return self.outcome.fixed.extend(groups.into_iter().flatten());
                }
                Err(objections) => objections,
            };
            let by_path: rustc_hash::FxHashMap<&Path, &Objection> = objections
                .iter()
                .map(|objection| (&*objection.path, objection))
                .collect();
            let is_alone = groups.len() == 1;
            let blame = |group: &[Finding]| {
                group
                    .iter()
                    .flat_map(draft::touched)
                    .find_map(|path| by_path.get(path).copied())
                    .or(objections.first().filter(|_| is_alone))
            };
            let blamed: Vec<Vec<Finding>> = groups
                .extract_if(.., |group| blame(group).is_some())
                .collect();
            if blamed.is_empty() {
                let half = groups.split_off(groups.len() / 2);
                self.try_groups(std::mem::replace(&mut groups, half));
            }
            for group in blamed {
                let reason = blame(&group)
                    .map(|objection| objection.reason.clone())
                    .unwrap_or_default();
                self.give_up(group, reason);
            }
        }
    }

    fn give_up(&mut self, mut group: Vec<Finding>, reason: String) {
        if group.len() > 1 {
            self.one_by_one.insert(file_of(&group[0]).to_owned());
        } else if let Some(finding) = group.pop() {
            self.refused.insert(self.identity(&finding));
            self.outcome.refused.push((finding, reason));
        }
    }

    fn attempt(&self, findings: &[&Finding]) -> Result<(Draft, Analysis), Vec<Objection>> {
        let mut draft = self.outcome.draft.with(self.view, findings)?;
        let mut follow_ups = 0;
        loop {
            let after = analysis::analyse(&self.view.with_edits(&draft.edits()), self.options);
            let comparison = verdict::Comparison {
                view: self.view,
                before: (&self.outcome.draft, &self.outcome.analysis),
                after: (&draft, &after),
                fixed: findings,
            };
            let added = comparison.added();
            let mut seen = FxHashSet::default();
            let fixable: Vec<&Finding> = added
                .iter()
                .copied()
                .filter(|finding| {
                    self.can_fix(finding)
                        && draft.changes_file(file_of(finding))
                        && seen.insert(file_of(finding))
                })
                .collect();
            if fixable.is_empty() || follow_ups == MOST_FOLLOW_UPS {
                let objections = comparison.objections(&added);
                return if objections.is_empty() {
                    Ok((draft, after))
                } else {
                    Err(objections)
                };
            }
            (draft, follow_ups) = (draft.with(self.view, &fixable)?, follow_ups + 1);
        }
    }
}
