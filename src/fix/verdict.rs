//! Whether a trial did what its fixes promised, and nothing else.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Draft;
use crate::analysis::Analysis;
use crate::lints::{Finding, Level};
use crate::plan::{Candidate, Fate, Reason, Trigger};
use crate::scan::View;

pub(super) struct Objection {
    /// The file to blame, if that is known.
    pub path: PathBuf,
    pub reason: String,
}

pub(super) struct Comparison<'a> {
    pub view: &'a View,
    pub before: (&'a Draft, &'a Analysis),
    pub after: (&'a Draft, &'a Analysis),
    pub fixed: &'a [&'a Finding],
}

/// These notes name no fault. They tell that a mended header now switches its rule off, or that a mended rule has a cost.
fn only_describes(finding: &Finding) -> bool {
    finding.level == Level::Note && matches!(finding.lint, "disabled-rule" | "token-budget")
}

impl<'a> Comparison<'a> {
    fn file_of(&self, draft: &'a Draft, finding: &'a Finding) -> &'a Path {
        finding.site.as_ref().map_or(Path::new(""), |site| {
            draft.origin(site.real_path(self.view))
        })
    }

    /// Findings are counted by lint, level and file, since an edit shifts their places and may change their text.
    fn key(&self, draft: &'a Draft, finding: &'a Finding) -> (&'static str, Level, &'a Path) {
        (finding.lint, finding.level, self.file_of(draft, finding))
    }

    /// The findings that are new, or should have gone.
    pub fn added(&self) -> Vec<&'a Finding> {
        let mut spare: FxHashMap<_, isize> = FxHashMap::default();
        self.before
            .1
            .all()
            .for_each(|finding| *spare.entry(self.key(self.before.0, finding)).or_default() += 1);
        self.fixed
            .iter()
            .for_each(|finding| *spare.entry(self.key(self.before.0, finding)).or_default() -= 1);
        self.after
            .1
            .all()
            .for_each(|finding| *spare.entry(self.key(self.after.0, finding)).or_default() -= 1);
        self.after
            .1
            .all()
            .filter(|finding| {
                spare[&self.key(self.after.0, finding)] < 0 && !only_describes(finding)
            })
            .collect()
    }

    pub fn objections(&self, added: &[&'a Finding]) -> Vec<Objection> {
        let objection = |finding: &&'a Finding| Objection {
            path: self.file_of(self.after.0, finding).to_owned(),
            reason: format!(
                "it would leave {}[{}]: {}",
                finding.level.name(),
                finding.lint,
                finding.message()
            ),
        };
        added.iter().map(objection).chain(self.harm()).collect()
    }

    /// What an agent got before, it must still get. Only the agents that a fix is for may get it at other times.
    fn harm(&self) -> Vec<Objection> {
        let (before, after) = (self.before, self.after);
        let intended: FxHashSet<(&str, &Path)> = self
            .fixed
            .iter()
            .flat_map(|finding| {
                finding
                    .agents()
                    .map(|agent| (agent.id, self.file_of(before.0, finding)))
            })
            .collect();
        let mut objections = Vec::new();
        let mut sent_after = FxHashSet::default();
        for plan in &before.1.plans {
            let same_agent = || {
                after
                    .1
                    .plans
                    .iter()
                    .filter(|other| other.profile.id == plan.profile.id)
            };
            let loaded = same_agent().flat_map(|other| other.loaded());
            let mut now: FxHashMap<&Path, Vec<&Candidate>> = FxHashMap::default();
            loaded
                .filter_map(|candidate| {
                    Some((after.0.origin(&candidate.file.as_ref()?.real), candidate))
                })
                .for_each(|(file, candidate)| now.entry(file).or_default().push(candidate));
            sent_after.extend(now.keys().copied());
            for (candidate, file) in plan.loaded().filter_map(|candidate| {
                Some((candidate, before.0.origin(&candidate.file.as_ref()?.real)))
            }) {
                let is_intended = intended.contains(&(plan.profile.id, file));
                let is_kept = now.get(file).is_some_and(|now| {
                    is_intended || now.iter().any(|now| is_as_good(&candidate.fate, &now.fate))
                });
                let is_switched_off = || {
                    same_agent()
                        .filter_map(|other| other.candidates.get(&candidate.path))
                        .any(|now| matches!(now.fate.reason(), Some(Reason::Disabled(_))))
                };
                if !(is_kept || (is_intended && is_switched_off())) {
                    let reason = format!(
                        "{} would no longer get {} as it does now",
                        plan.profile.title,
                        self.view.show(&candidate.path)
                    );
                    objections.push(Objection {
                        path: file.to_owned(),
                        reason,
                    });
                }
            }
        }
        // A move is for the sake of loading, except that of a settings file.
        let is_settings = |path: &Path| {
            after
                .1
                .plans
                .iter()
                .flat_map(|plan| &plan.settings)
                .any(|settings| settings.path == path)
        };
        let in_vain = after.0.changes().filter(|(path, change)| {
            *path != change.original.real
                && !sent_after.contains(&*change.original.real)
                && !is_settings(path)
        });
        objections.extend(in_vain.map(|(_, change)| Objection {
            path: change.original.real.clone(),
            reason: "it would not load in the new place either".to_owned(),
        }));
        objections
    }
}

fn is_as_good(before: &Fate, after: &Fate) -> bool {
    match (before, after) {
        (Fate::Triggered(Trigger::Below(_)), Fate::Launch) | (Fate::Launch, Fate::Launch) => true,
        (Fate::Triggered(one), Fate::Triggered(other)) => {
            std::mem::discriminant(one) == std::mem::discriminant(other)
        }
        _ => false,
    }
}
