//! Trying fixes in rounds, until none is left that holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::blame::Blame;
use super::deliveries::{Intended, Side, Trial};
use super::draft::Draft;
use super::findings::{self, Cures, files_of, intend};
use super::references::{Moves, Reach};
use crate::analysis::{self, Analysis, Options};
use crate::lints::{Edit, Finding, Lint, Objection, Safety};
use crate::plan::Landmarks;
use crate::scan::View;

/// A fix can need another, as in frontmatter with two faults.
const MOST_FOLLOW_UPS: usize = 6;
/// A fix that holds can clear the way for one that was refused. Real chains are far shorter than this.
const MOST_PASSES: usize = 16;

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

pub struct Applied {
    pub finding: Finding,
    pub(super) name: Name,
    /// What the trial showed it to be.
    pub safety: Safety,
}

pub struct Refused {
    pub finding: Finding,
    pub(super) name: Name,
    pub objection: Objection,
}

/// What a finding is known by from one draft to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Name {
    lint: Lint,
    file: PathBuf,
    key: String,
}

/// A draft that holds, with its view and analysis.
struct State {
    draft: Draft,
    view: View,
    analysis: Analysis,
}

/// A draft that holds, and what went into it besides the fixes that were tried.
struct Success {
    state: State,
    follow_ups: Vec<Applied>,
    followed: Vec<Edit>,
}

/// The fixes of one file, or one fix that spans files.
type Group = Vec<Finding>;

struct Fixer<'a> {
    disk: Side<'a>,
    /// For every agent in use, whatever the report is narrowed to.
    options: Options,
    request: &'a Request<'a>,
    safety: Safety,
    /// `None` until a fix is kept.
    state: Option<State>,
    outcome: Outcome,
    refused: FxHashSet<Name>,
    /// Files whose fixes failed together, and are tried one at a time.
    one_by_one: FxHashSet<PathBuf>,
}

impl Name {
    pub(super) fn of(side: Side, finding: &Finding) -> Self {
        Self {
            lint: finding.lint,
            file: side.origin_of(finding).to_owned(),
            key: finding.key().to_owned(),
        }
    }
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
        disk: Side {
            view,
            draft,
            analysis,
        },
        options: options.only(choices),
        request: &request,
        safety: Safety::Safe,
        state: None,
        outcome: Outcome::default(),
        refused: FxHashSet::default(),
        one_by_one: FxHashSet::default(),
    };
    fixer.run()
}

impl State {
    fn side(&self) -> Side<'_> {
        Side {
            view: &self.view,
            draft: &self.draft,
            analysis: &self.analysis,
        }
    }
}

fn first_file(finding: &Finding) -> &Path {
    finding.edits().first().map_or(Path::new(""), Edit::path)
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
        self.state.as_ref().map_or(self.disk, State::side)
    }

    /// The safe fixes go first and by themselves, so that `--fix` does the same with or without the others.
    fn run(mut self) -> Outcome {
        self.run_passes();
        if self.request.safety == Safety::Unsafe {
            self.safety = Safety::Unsafe;
            self.run_passes();
        }
        self.outcome.draft = self.state.map(|state| state.draft).unwrap_or_default();
        self.outcome
    }

    fn run_passes(&mut self) {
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
                self.try_groups(groups);
            }
            if self.outcome.applied.len() == kept || self.outcome.refused.is_empty() {
                break;
            }
        }
    }

    fn can_fix(&self, finding: &Finding) -> bool {
        finding
            .fix
            .as_ref()
            .is_some_and(|fix| fix.safety <= self.safety)
    }

    /// The open fixes. No two groups touch one file, so each stays valid whatever becomes of the others.
    fn next_groups(&self) -> Vec<Group> {
        let side = self.side();
        let mut by_file: BTreeMap<&Path, Vec<&Finding>> = BTreeMap::new();
        for finding in side
            .analysis
            .findings
            .iter()
            .chain(&side.analysis.folded.repeated)
        {
            if self.can_fix(finding)
                && (self.request.is_wanted)(finding)
                && !self.refused.contains(&Name::of(side, finding))
            {
                by_file
                    .entry(first_file(finding))
                    .or_default()
                    .push(finding);
            }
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
        while !groups.is_empty() {
            let blames = match self.attempt(&groups.iter().flatten().collect::<Vec<_>>()) {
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
            let (name, safety) = (Name::of(self.side(), &finding), self.safety);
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

    /// Applies the fixes of `findings`, which were found on `side`. The references' edits go to `followed`.
    fn advance(
        &self,
        side: Side,
        findings: &[&Finding],
        followed: &mut Vec<Edit>,
    ) -> Result<State, Vec<Blame>> {
        let edits: Vec<&Edit> = findings
            .iter()
            .flat_map(|finding| finding.edits())
            .collect();
        let moves = Moves::among(side.view, &edits);
        let references = moves
            .as_ref()
            .map(|moves| moves.edits(&side.analysis.plans, self.request.reach))
            .unwrap_or_default();
        let mut draft = side
            .draft
            .with(self.disk.view, edits.iter().copied().chain(&references))?;
        draft.links.extend(moves.iter().flat_map(Moves::links));
        followed.extend(references);
        let view = draft.laid_over(self.disk.view);
        let analysis = analysis::analyse(&view, &self.options);
        Ok(State {
            draft,
            view,
            analysis,
        })
    }

    fn attempt(&self, fixed: &[&Finding]) -> Result<Success, Vec<Blame>> {
        let before = self.side();
        let cures = Cures::of(before, fixed);
        let mut intended = FxHashMap::default();
        intend(&mut intended, before, fixed);
        let (mut follow_ups, mut followed) = (Vec::new(), Vec::new());
        let mut state = self.advance(before, fixed, &mut followed)?;
        let mut blames = Vec::new();
        for _ in 0..=MOST_FOLLOW_UPS {
            let after = state.side();
            let trial = Trial {
                before,
                after,
                safety: self.safety,
                intended,
            };
            let added = findings::added(&trial, fixed);
            blames = findings::blames(&trial, &cures, &added);
            blames.extend(trial.blames());
            intended = trial.intended;
            if blames.is_empty() {
                return Ok(Success {
                    state,
                    follow_ups,
                    followed,
                });
            }
            let next = self.follow_ups(after, &added, &blames, &intended);
            if next.is_empty() {
                break;
            }
            intend(&mut intended, after, &next);
            for &finding in &next {
                let (name, safety) = (Name::of(after, finding), self.safety);
                follow_ups.push(Applied {
                    finding: finding.clone(),
                    name,
                    safety,
                });
            }
            state = self.advance(after, &next, &mut followed)?;
        }
        Err(blames)
    }

    /// For each fixed file that is objected to, one of its new findings that can be fixed in turn.
    fn follow_ups<'f>(
        &self,
        side: Side<'f>,
        added: &[&'f Finding],
        blames: &[Blame],
        intended: &Intended,
    ) -> Vec<&'f Finding> {
        let mut open: FxHashSet<&Path> = blames
            .iter()
            .flat_map(|blame| &blame.files)
            .map(PathBuf::as_path)
            .collect();
        let mut next = Vec::new();
        for &finding in added.iter().filter(|finding| self.can_fix(finding)) {
            let file = side.draft.origin(first_file(finding));
            if intended.contains_key(file) && open.remove(file) {
                next.push(finding);
            }
        }
        next
    }
}
