//! What each agent gets after a trial, against what it got before.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::blame::Blame;
use super::draft::Draft;
use super::prose;
use crate::agents::conversation::{Reason, Scope, When};
use crate::agents::{self, Agent};
use crate::analysis::Analysis;
use crate::lints::{Finding, Objection, Safety};
use crate::plan::{Item, Plan};
use crate::scan::{Origin, View, paths};

/// The project on one side of a trial.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub view: &'a View,
    pub draft: &'a Draft,
    pub analysis: &'a Analysis,
}

/// The agents that each file is fixed for, by its place on disk.
pub(super) type Intended = FxHashMap<PathBuf, Vec<&'static Agent>>;

pub(super) struct Trial<'a> {
    pub before: Side<'a>,
    pub after: Side<'a>,
    pub safety: Safety,
    pub intended: Intended,
}

impl<'a> Side<'a> {
    /// Where the item's file lies on disk.
    pub(super) fn origin(self, item: &'a Item) -> &'a Path {
        self.draft
            .origin(item.file.as_ref().map_or(&item.path, |file| &file.real))
    }

    pub(super) fn origin_of(self, finding: &'a Finding) -> &'a Path {
        let site = finding.site.as_ref();
        site.map_or(Path::new(""), |site| {
            self.draft
                .origin(site.file.as_ref().map_or(&site.path, |file| &file.real))
        })
    }

    /// The item's file, then those whose imports lead to it.
    pub(super) fn lineage(self, plan: &'a Plan, item: &'a Item) -> Vec<PathBuf> {
        const LONGEST: usize = 16;
        let chain = std::iter::successors(Some(item), |item| {
            plan.items.get(item.details.importer.as_ref()?)
        });
        chain
            .take(LONGEST)
            .map(|item| self.origin(item).to_owned())
            .collect()
    }

    /// Each file that the agent gets, by its place on disk. One that only work in an agent's own folder brings in is
    /// there by accident.
    pub(super) fn sent(self, plan: &'a Plan) -> FxHashMap<&'a Path, &'a Item> {
        let mut sent = FxHashMap::default();
        for file in plan.loaded().filter_map(|item| item.file.as_ref()) {
            if let Some(item) = plan.items.sender_of(&file.real)
                && !matches!(item.when(), Some(When::Below(folder)) if agents::is_agent_folder(paths::name(folder)))
            {
                sent.insert(self.origin(item), item);
            }
        }
        sent
    }
}

impl<'a> Trial<'a> {
    pub(super) fn blames(&self) -> Vec<Blame> {
        let mut blames = Vec::new();
        let mut sent_by_any = FxHashSet::default();
        for (old, new) in self
            .before
            .analysis
            .plans
            .iter()
            .zip(&self.after.analysis.plans)
        {
            let (was, is) = (self.before.sent(old), self.after.sent(new));
            sent_by_any.extend(is.keys().copied());
            for (origin, item) in &was {
                if let Some(objection) = self.of_old(new, origin, item, is.get(origin).copied()) {
                    let files = self.before.lineage(old, item);
                    blames.push(Blame { files, objection });
                }
            }
            for (origin, item) in is.iter().filter(|(origin, _)| !was.contains_key(*origin)) {
                if let Some(objection) = self.of_new(new, origin, item) {
                    let files = self.after.lineage(new, item);
                    blames.push(Blame { files, objection });
                }
            }
        }
        // A move is for the sake of loading.
        for (path, change) in &self.after.draft.files {
            if let Some(from) = change.moved_from(path)
                && !self.before.draft.files.contains_key(path)
                && !sent_by_any.contains(from)
                && !self.is_known_otherwise(path)
            {
                blames.push(Blame::on(from, Objection::StillUnread));
            }
        }
        blames.sort_by(|one, other| one.files.cmp(&other.files));
        blames
    }

    /// As settings, or as a rule that its author has switched off.
    fn is_known_otherwise(&self, path: &Path) -> bool {
        self.after.analysis.plans.iter().any(|plan| {
            let reason = plan.items.get(path).and_then(Item::reason);
            matches!(reason, Some(Reason::Disabled(_)))
                || plan.settings.iter().any(|settings| settings.path == path)
        })
    }

    fn is_intended(&self, agent: &Agent, origin: &Path) -> bool {
        self.intended
            .get(origin)
            .is_some_and(|agents| agents.contains(&agent))
    }

    fn unless_unsafe(&self) -> Option<Objection> {
        (self.safety == Safety::Safe).then_some(Objection::NotSafe)
    }

    /// For a file that the agent got before.
    fn of_old(
        &self,
        plan: &Plan,
        origin: &Path,
        was: &Item,
        is: Option<&Item>,
    ) -> Option<Objection> {
        let (agent, path) = (plan.agent, was.path.clone());
        let is_intended = self.is_intended(agent, origin);
        let Some(is) = is else {
            return match plan.items.get(&was.path).and_then(Item::reason) {
                Some(Reason::Repeat { .. }) => None,
                Some(Reason::Disabled(_)) if is_intended => self.unless_unsafe(),
                Some(Reason::Excluded { settings }) if self.is_intended(agent, settings) => {
                    self.unless_unsafe()
                }
                _ => Some(Objection::Loses { agent, path }),
            };
        };
        if is.cut.is_some() && was.cut.is_none() {
            return Some(Objection::Loses { agent, path });
        }
        let (old_file, new_file) = (was.file.as_ref()?, is.file.as_ref()?);
        if !is_intended {
            match self.compare(was.when()?, is.when()?) {
                Likeness::Same => {}
                Likeness::SameToday => return self.unless_unsafe(),
                Likeness::Different => return Some(Objection::ChangesTrigger { agent, path }),
            }
        }
        let is_edited =
            self.after.draft.files.contains_key(&new_file.real) && old_file.text != new_file.text;
        if self.safety == Safety::Safe
            && is_edited
            && old_file.garbling().is_none()
            && !prose::is_same(was, is)
        {
            return Some(Objection::NotSafe);
        }
        None
    }

    /// For a file that the agent gets only now.
    fn of_new(&self, plan: &Plan, origin: &Path, item: &Item) -> Option<Objection> {
        let (agent, path, view) = (plan.agent, item.path.clone(), self.after.view);
        let file = item.file.as_ref()?;
        let source = view.origin(&file.real);
        // The user's own files may load again once the project's settings stop the agent no more.
        let importer = item.details.importer.as_ref();
        if source == Origin::Ignored
            && (importer.is_some()
                || self.after.draft.files.contains_key(&file.real)
                || file.real != path)
        {
            return Some(Objection::SendsIgnored { agent, path });
        }
        if file.has_secret() {
            return Some(Objection::SendsSecret { agent, path });
        }
        let is_plain = match importer {
            Some(importer) => {
                source == Origin::Tracked
                    || (source == Origin::Untracked && view.origin(&view.real(importer)) == source)
            }
            None => {
                self.intended.contains_key(origin)
                    || plan
                        .settings
                        .iter()
                        .any(|settings| self.is_intended(agent, &settings.file.real))
            }
        };
        if is_plain { None } else { self.unless_unsafe() }
    }

    fn compare(&self, was: &When, is: &When) -> Likeness {
        match (was, is) {
            (When::Launch, When::Launch)
            | (When::Described, When::Described)
            | (When::Manual, When::Manual) => Likeness::Same,
            (When::Below(was), When::Below(is)) if was == is => Likeness::Same,
            (When::Below(was), When::Below(is)) if paths::within(was, is) => Likeness::SameToday,
            (When::Below(_), When::Launch) => Likeness::SameToday,
            (When::Matching(was), When::Matching(is)) if fingerprint(was) == fingerprint(is) => {
                Likeness::Same
            }
            (When::Matching(was), When::Matching(is)) if self.match_alike(was, is) => {
                Likeness::SameToday
            }
            _ => Likeness::Different,
        }
    }

    fn match_alike(&self, was: &Scope, is: &Scope) -> bool {
        let tree = self.before.view.tree();
        tree.files(0..tree.folders.len()).all(|(way, name)| {
            let path = paths::join(&tree.root, way).join(name);
            was.matches(&path) == is.matches(&path)
        })
    }
}

enum Likeness {
    Same,
    /// For the files that the project has now, the rule is there as before.
    SameToday,
    Different,
}

fn fingerprint(scope: &Scope) -> u64 {
    FxBuildHasher.hash_one((&scope.base, &scope.other_base, &scope.patterns.matcher))
}
