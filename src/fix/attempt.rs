//! One attempt: some fixes are laid over the project, with those that they turn out to need, and judged.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::blame::Blame;
use super::deliveries::{Intended, Side, Trial};
use super::draft::Draft;
use super::findings::{self, Cures, intend};
use super::references::{Moves, Reach};
use crate::analysis::{self, Analysis, Options};
use crate::lints::{Edit, Finding, Lint, Safety};
use crate::scan::View;

/// A fix can need another, as in frontmatter with two faults.
const MOST_FOLLOW_UPS: usize = 6;

pub struct Applied {
    pub finding: Finding,
    pub(super) name: Name,
    /// What the trial showed it to be.
    pub safety: Safety,
}

/// What a finding is known by from one draft to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Name {
    lint: Lint,
    file: PathBuf,
    key: String,
}

/// A draft that holds, with its view and analysis.
pub(super) struct State {
    pub draft: Draft,
    view: View,
    analysis: Analysis,
}

/// A draft that holds, and what went into it besides the fixes that were tried.
pub(super) struct Success {
    pub state: State,
    pub follow_ups: Vec<Applied>,
    pub followed: Vec<Edit>,
}

/// What all attempts have in common.
pub(super) struct Bench<'a> {
    pub disk: Side<'a>,
    /// For every agent in use, whatever the report is narrowed to.
    pub options: Options,
    pub reach: Reach,
    /// The least safe fixes that are tried now.
    pub safety: Safety,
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

impl State {
    pub(super) fn side(&self) -> Side<'_> {
        Side {
            view: &self.view,
            draft: &self.draft,
            analysis: &self.analysis,
        }
    }
}

pub(super) fn first_file(finding: &Finding) -> &Path {
    finding.edits().first().map_or(Path::new(""), Edit::path)
}

impl Bench<'_> {
    pub(super) fn can_fix(&self, finding: &Finding) -> bool {
        finding
            .fix
            .as_ref()
            .is_some_and(|fix| fix.safety <= self.safety)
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
            .map(|moves| moves.edits(&side.analysis.plans, self.reach))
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

    pub(super) fn attempt(&self, before: Side, fixed: &[&Finding]) -> Result<Success, Vec<Blame>> {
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
