//! Trying fixes in rounds, until none is left that holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::{Applied, Bench, Name, State, Success, first_file};
use super::blame::Blame;
use super::deliveries::Side;
use super::draft::Draft;
use super::findings::files_of;
use super::references::Reach;
use crate::analysis::{self, Analysis, Options};
use crate::lints::{Edit, Finding, Objection, Safety};
use crate::plan::Landmarks;
use crate::scan::View;

/// A fix that holds can clear the way for one that was refused. Real chains are far shorter than this.
const MOST_PASSES: usize = 16;
/// For the safe fixes, and again for the others. A run takes a few, unless many fixes fail only together, as those
/// that overfill a listing do. Each attempt analyses the whole project.
const MOST_ATTEMPTS: usize = 48;

pub struct Request<'a> {
    /// The least safe fixes that are tried.
    pub safety: Safety,
    pub reach: Reach,
    pub is_wanted: &'a dyn Fn(&Finding) -> bool,
}

#[derive(Default)]
pub struct Outcome {
    pub draft: Draft,
    pub applied: Vec<Applied>,
    pub refused: Vec<Refused>,
    /// The edits by which references follow a move.
    pub followed: Vec<Edit>,
}

pub struct Refused {
    pub finding: Finding,
    pub(super) name: Name,
    pub objection: Objection,
}

/// The fixes of one file, or one fix that spans files.
type Group = Vec<Finding>;

struct Fixer<'a> {
    bench: Bench<'a>,
    request: &'a Request<'a>,
    /// `None` until a fix is kept.
    state: Option<State>,
    outcome: Outcome,
    attempts_left: usize,
    refused: FxHashSet<Name>,
    /// Files whose fixes failed together, and are tried one at a time.
    one_by_one: FxHashSet<PathBuf>,
}

/// `analysis` is that of `view` with `options`.
pub fn work_out(view: &View, options: &Options, analysis: &Analysis, request: &Request) -> Outcome {
    if !analysis
        .findings
        .iter()
        .any(|finding| finding.fix.is_some() && (request.is_wanted)(finding))
    {
        return Outcome::default();
    }
    let mut choices = options.choices(view);
    let picked: Vec<_> = choices.iter().map(|choice| choice.agent).collect();
    let of_all;
    let mut analysis = analysis;
    if analysis.is_partial {
        choices.extend(options.left_out(view, &Landmarks::find(view)));
        of_all = analysis::analyse(view, &options.only(choices.clone()));
        analysis = &of_all;
    }
    let request = Request {
        is_wanted: &|finding| {
            let concerns_run = finding.agents.is_empty()
                || finding.all_agents().any(|agent| picked.contains(&agent));
            concerns_run && (request.is_wanted)(finding)
        },
        ..*request
    };
    let draft = &Draft::default();
    let fixer = Fixer {
        bench: Bench {
            disk: Side {
                view,
                draft,
                analysis,
            },
            options: options.only(choices),
            reach: request.reach,
            safety: Safety::Safe,
        },
        request: &request,
        state: None,
        outcome: Outcome::default(),
        attempts_left: 0,
        refused: FxHashSet::default(),
        one_by_one: FxHashSet::default(),
    };
    fixer.run()
}

fn only_replaces(finding: &Finding) -> bool {
    finding
        .edits()
        .iter()
        .all(|edit| matches!(edit, Edit::Replace { .. }))
}

fn touched(finding: &Finding) -> impl Iterator<Item = &Path> {
    finding
        .edits()
        .iter()
        .flat_map(|edit| [Some(edit.path()), edit.destination()])
        .flatten()
}

impl Fixer<'_> {
    fn side(&self) -> Side<'_> {
        self.state.as_ref().map_or(self.bench.disk, State::side)
    }

    /// The safe fixes go first and by themselves, so that `--fix` does the same with or without the others.
    fn run(mut self) -> Outcome {
        self.run_passes();
        if self.request.safety == Safety::Unsafe {
            self.bench.safety = Safety::Unsafe;
            self.run_passes();
        }
        self.outcome.draft = self.state.map(|state| state.draft).unwrap_or_default();
        self.outcome
    }

    fn run_passes(&mut self) {
        self.attempts_left = MOST_ATTEMPTS;
        for _ in 0..MOST_PASSES {
            self.refused.clear();
            self.one_by_one.clear();
            self.outcome.refused.clear();
            let kept = self.outcome.applied.len();
            // Each round keeps a fix, refuses one, or parts a file's fixes, so the rounds end.
            loop {
                let groups = self.next_groups();
                if groups.is_empty() {
                    break;
                }
                if self.attempts_left == 0 {
                    return self.leave_the_rest();
                }
                self.try_groups(groups);
            }
            if self.outcome.applied.len() == kept
                || self.outcome.refused.is_empty()
                || self.attempts_left == 0
            {
                break;
            }
        }
    }

    /// The findings whose fixes are neither kept nor refused.
    fn open(&self) -> impl Iterator<Item = &Finding> {
        let side = self.side();
        let all = side
            .analysis
            .findings
            .iter()
            .chain(&side.analysis.folded.repeated);
        all.filter(move |finding| {
            self.bench.can_fix(finding)
                && (self.request.is_wanted)(finding)
                && !self.refused.contains(&Name::of(side, finding))
        })
    }

    fn leave_the_rest(&mut self) {
        let rest: Vec<Finding> = self.open().cloned().collect();
        for finding in rest {
            self.give_up(vec![finding], Objection::Untried);
        }
    }

    /// The open fixes. No two groups touch one file, so each stays valid whatever becomes of the others.
    fn next_groups(&self) -> Vec<Group> {
        let mut by_file: BTreeMap<&Path, Vec<&Finding>> = BTreeMap::new();
        for finding in self.open() {
            by_file
                .entry(first_file(finding))
                .or_default()
                .push(finding);
        }
        let mut claimed = FxHashSet::default();
        let mut groups = Vec::new();
        for (file, mut group) in by_file {
            if self.one_by_one.contains(file) || !group.iter().all(|finding| only_replaces(finding))
            {
                group.truncate(1);
            }
            if group
                .iter()
                .flat_map(|finding| touched(finding))
                .all(|path| !claimed.contains(path))
            {
                claimed.extend(group.iter().flat_map(|finding| touched(finding)));
                groups.push(group.into_iter().cloned().collect());
            }
        }
        groups
    }

    /// Stops at the first success, after which the remaining fixes must be found anew.
    fn try_groups(&mut self, mut groups: Vec<Group>) {
        while !groups.is_empty() && self.attempts_left > 0 {
            self.attempts_left -= 1;
            let blames = match self
                .bench
                .attempt(self.side(), &groups.iter().flatten().collect::<Vec<_>>())
            {
                Ok(success) => return self.keep(groups, success),
                Err(blames) => blames,
            };
            let mut objections = self.share_out(&groups, blames);
            if objections.is_empty() {
                groups.truncate(groups.len() / 2);
            }
            for (index, group) in std::mem::take(&mut groups).into_iter().enumerate() {
                match objections.remove(&index) {
                    Some(objection) => self.give_up(group, objection),
                    None => groups.push(group),
                }
            }
        }
    }

    /// The objection to each group that is to blame, by the group's index.
    fn share_out(&self, groups: &[Group], blames: Vec<Blame>) -> FxHashMap<usize, Objection> {
        let mut owners: FxHashMap<PathBuf, usize> = FxHashMap::default();
        for (index, group) in groups.iter().enumerate() {
            for file in group
                .iter()
                .flat_map(|finding| files_of(self.side(), finding))
            {
                owners.entry(file).or_insert(index);
            }
        }
        let mut objections = FxHashMap::default();
        for Blame { files, objection } in blames {
            let owner = files.iter().find_map(|file| owners.get(file)).copied();
            if let Some(index) = owner.or((groups.len() == 1).then_some(0)) {
                // Any other objection stands against the unsafe fix too.
                let known = objections.entry(index).or_insert(Objection::NotSafe);
                if *known == Objection::NotSafe {
                    *known = objection;
                }
            }
        }
        objections
    }

    fn keep(&mut self, groups: Vec<Group>, success: Success) {
        for finding in groups.into_iter().flatten() {
            let (name, safety) = (Name::of(self.side(), &finding), self.bench.safety);
            self.outcome.applied.push(Applied {
                finding,
                name,
                safety,
            });
        }
        self.outcome.applied.extend(success.follow_ups);
        self.outcome.followed.extend(success.followed);
        self.state = Some(success.state);
    }

    fn give_up(&mut self, mut group: Group, objection: Objection) {
        if group.len() > 1 {
            self.one_by_one.insert(first_file(&group[0]).to_owned());
        } else if let Some(finding) = group.pop() {
            let name = Name::of(self.side(), &finding);
            self.refused.insert(name.clone());
            self.outcome.refused.push(Refused {
                finding,
                name,
                objection,
            });
        }
    }
}
