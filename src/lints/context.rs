//! What a lint is given, and the questions that several lints ask of the plans.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::finding::{Cause, Evidence, Finding, Remedy, Safety, Site};
use super::house_rules::HouseRules;
use super::lint::Lint;
use super::mentions::Pointers;
use crate::agents::conversation::{Effect, Flaw, FlawKind, Reason, Remark, When};
use crate::agents::{self, Agent};
use crate::plan::{Item, Plan, home_folder, is_sample};
use crate::scan::{File, View, paths};
use crate::syntax::tokens::Tokenizer;
use crate::syntax::{Span, text};

pub struct Context<'a> {
    pub view: &'a View,
    pub plans: &'a [Plan],
    pub tokenizer: Tokenizer,
    pub house_rules: &'a HouseRules,
    /// Some agents that the project uses are left out of this run.
    pub is_partial: bool,
    files: Vec<RuleFile<'a>>,
    by_real_path: FxHashMap<&'a OsStr, usize>,
    pointers: OnceLock<Pointers>,
}

/// An item as one agent sees it.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub plan: &'a Plan,
    pub item: &'a Item,
}

/// One real file, however many agents and paths lead to it.
pub(super) struct RuleFile<'a> {
    pub path: &'a Path,
    pub file: &'a Arc<File>,
    pub seen: Vec<Seen<'a>>,
}

/// Files that one agent turns down for one cause.
pub(super) struct Group<'a> {
    pub plan: &'a Plan,
    pub reason: &'a Reason,
    /// Never empty.
    pub items: Vec<&'a Item>,
}

/// The first line of a rule that a lint has found, and how many there are.
pub(super) struct Lines {
    pub agent: &'static Agent,
    pub first: Site,
    pub count: usize,
}

impl Seen<'_> {
    pub(super) fn finding(self, lint: Lint, cause: Cause) -> Finding {
        let mut finding = Finding::new(lint, [self.plan.agent], cause);
        finding.kind = self.item.details.kind;
        finding.on(Site::of(self.item))
    }

    pub(super) fn finding_at(self, lint: Lint, cause: Cause, span: Span) -> Finding {
        self.finding(lint, cause).on(Site::of(self.item).at(span))
    }

    /// For a file that is never sent, with the reason's usual remedy.
    pub(super) fn unsent(self, lint: Lint, reason: &Reason) -> Finding {
        let cause = Cause::Unsent {
            reason: reason.clone(),
            files: 1,
        };
        self.finding(lint, cause)
            .advise(Remedy::Undo(reason.clone()))
    }

    pub(super) fn remarked(self, lint: Lint, remark: &Remark) -> Finding {
        let cause = Cause::Flawed {
            effect: remark.effect,
            flaw: remark.flaw.kind.clone(),
            is_at_launch: self.item.is_at_launch(),
        };
        at_flaw(self.finding(lint, cause), &remark.flaw).minor_if(remark.is_minor)
    }
}

/// Points a finding at a flaw in its file, and gives it the flaw's remedy.
pub(super) fn at_flaw(mut finding: Finding, flaw: &Flaw) -> Finding {
    finding.site = finding.site.map(|site| site.at(flaw.span.clone()));
    // These change which rules are sent, on a guess at what was meant.
    let is_guess = matches!(
        flaw.kind,
        FlawKind::EmptyScopeIsNoSwitch
            | FlawKind::RelativePattern { .. }
            | FlawKind::AbsoluteName { .. }
            | FlawKind::MisspeltSetting { .. }
            | FlawKind::CutAtHash
    );
    finding
        .replacing(
            Remedy::Mend(flaw.kind.clone()),
            Safety::safe_if(!is_guess),
            flaw.edits.clone(),
        )
        .with(flaw.kind.is_hearsay().then_some(Evidence::FromThirdParties))
}

impl Group<'_> {
    pub(super) fn finding(&self, lint: Lint) -> Finding {
        let cause = Cause::Unsent {
            reason: self.reason.clone(),
            files: self.items.len(),
        };
        let (plan, item) = (self.plan, self.items[0]);
        Seen { plan, item }
            .finding(lint, cause)
            .for_all(self.items.iter().map(|item| item.path.clone()).collect())
            .advise(Remedy::Undo(self.reason.clone()))
    }
}

impl RuleFile<'_> {
    pub(super) fn site(&self) -> Site {
        Site::new(self.path, Some(self.file))
    }

    /// The agents for which one of its items `fits`.
    pub(super) fn agents(&self, fits: fn(&Item) -> bool) -> Vec<&'static Agent> {
        let fitting = self.seen.iter().filter(|seen| fits(seen.item));
        let mut agents: Vec<&Agent> = fitting.map(|seen| seen.plan.agent).collect();
        agents.dedup();
        agents
    }

    pub(super) fn senders(&self) -> Vec<&'static Agent> {
        self.agents(Item::loads)
    }
}

impl<'a> Context<'a> {
    pub fn new(
        view: &'a View,
        plans: &'a [Plan],
        tokenizer: Tokenizer,
        house_rules: &'a HouseRules,
        is_partial: bool,
    ) -> Self {
        let mut files: Vec<RuleFile> = Vec::new();
        let mut by_real_path = FxHashMap::default();
        for plan in plans {
            for item in plan.items.iter() {
                let Some(file) = &item.file else { continue };
                let place = *by_real_path
                    .entry(file.real.as_os_str())
                    .or_insert(files.len());
                if place == files.len() {
                    let is_plain = file.real.as_os_str() == item.path.as_os_str();
                    let path = if is_plain || view.may_quote(file) {
                        &file.real
                    } else {
                        &item.path
                    };
                    let seen = Vec::new();
                    files.push(RuleFile { path, file, seen });
                }
                files[place].seen.push(Seen { plan, item });
            }
        }
        Self {
            view,
            plans,
            tokenizer,
            house_rules,
            is_partial,
            files,
            by_real_path,
            pointers: OnceLock::new(),
        }
    }

    /// Adds files that no plan may have, for the lints on the text itself.
    pub fn with_files(mut self, files: impl IntoIterator<Item = &'a Arc<File>>) -> Self {
        for file in files {
            let count = self.files.len();
            if *self
                .by_real_path
                .entry(file.real.as_os_str())
                .or_insert(count)
                == count
            {
                let (path, seen) = (&*file.real, Vec::new());
                self.files.push(RuleFile { path, file, seen });
            }
        }
        self
    }

    pub(super) fn files(&self) -> &[RuleFile<'a>] {
        &self.files
    }

    pub(super) fn file(&self, real: &Path) -> Option<&RuleFile<'a>> {
        Some(&self.files[*self.by_real_path.get(real.as_os_str())?])
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Seen<'a>> {
        self.plans
            .iter()
            .flat_map(|plan| plan.items.iter().map(move |item| Seen { plan, item }))
    }

    pub(super) fn loaded(&self) -> impl Iterator<Item = Seen<'a>> {
        self.items().filter(|seen| seen.item.loads())
    }

    pub(super) fn unsent(&self) -> impl Iterator<Item = (Seen<'a>, &'a Reason)> {
        self.items()
            .filter_map(|seen| Some((seen, seen.item.reason()?)))
    }

    /// The remarks with this effect on files that load.
    pub(super) fn remarks(&self, effect: Effect) -> Vec<(Seen<'a>, &'a Remark)> {
        let mut found = Vec::new();
        for seen in self.loaded() {
            for remark in seen
                .item
                .details
                .remarks
                .iter()
                .filter(|remark| remark.effect == effect)
            {
                found.push((seen, remark));
            }
        }
        found
    }

    /// Each plan's unsent files for which `key` gives the same value. Files that the plan sends by another path are
    /// left out, and files that the policy treats differently are kept apart.
    pub(super) fn groups<K: Ord>(
        &self,
        key: impl Fn(&'a Item, &'a Reason) -> Option<K>,
    ) -> Vec<Group<'a>> {
        let mut all = Vec::new();
        for plan in self.plans {
            let mut groups = BTreeMap::new();
            for item in plan.items.iter() {
                let Some(reason) = item.reason() else {
                    continue;
                };
                let Some(key) = key(item, reason).filter(|_| !plan.sends(item)) else {
                    continue;
                };
                let in_samples = is_sample(self.view, home_folder(item.details.kind, &item.path));
                let is_excluded = self.house_rules.is_excluded(&item.path);
                let items = Vec::new();
                let group = groups
                    .entry((in_samples, is_excluded, key))
                    .or_insert(Group {
                        plan,
                        reason,
                        items,
                    });
                group.items.push(item);
            }
            all.extend(groups.into_values());
        }
        all
    }

    /// In each rule that `is_wanted`: the lines outside code that `fit` in lower case.
    pub(super) fn lines_sent(
        &self,
        is_wanted: fn(&Item) -> bool,
        fit: fn(&str) -> bool,
    ) -> Vec<Lines> {
        let mut found = Vec::new();
        for Seen { plan, item } in self.items().filter(|seen| is_wanted(seen.item)) {
            let (Some(file), Some(body)) = (&item.file, item.body()) else {
                continue;
            };
            let lines = item
                .spans()
                .iter()
                .flat_map(|span| text::lines(&file.text, span.clone()));
            let mut lines = lines.filter(|(start, line)| {
                fit(&line.to_lowercase()) && !file.outline(body.start).in_code(*start)
            });
            if let Some((start, line)) = lines.next() {
                found.push(Lines {
                    agent: plan.agent,
                    first: Site::of(item).at(text::trimmed(&file.text, start..start + line.len())),
                    count: 1 + lines.count(),
                });
            }
        }
        found
    }

    /// What a rule that loads costs, and when.
    pub(super) fn cost(&self, item: &Item) -> Option<Evidence> {
        Some(Evidence::Cost {
            when: item.when()?.clone(),
            file: item.file.clone()?,
            tokens: item.tokens(self.tokenizer),
        })
    }

    /// Whether some agent in use gets this file after all. Getting it for work inside an agent's own folder, where
    /// it was put as a rule for the project, does not count.
    pub(super) fn is_sent_by_any(&self, item: &Item) -> bool {
        let rule = item.file.as_ref().and_then(|file| self.file(&file.real));
        rule.into_iter()
            .flat_map(|rule| &rule.seen)
            .any(|seen| match seen.item.when() {
                Some(When::Below(folder)) => !agents::is_agent_folder(paths::name(folder)),
                when => when.is_some(),
            })
    }

    /// Whether a rule that loads tells the model of this unsent file, or of this folder of such files.
    pub(super) fn is_pointed_to(&self, path: &Path) -> bool {
        self.pointers
            .get_or_init(|| self.find_pointers())
            .lead_to(path)
    }

    fn find_pointers(&self) -> Pointers {
        let mut targets: Vec<PathBuf> = Vec::new();
        for (seen, reason) in self.unsent() {
            targets.push(seen.item.path.clone());
            if let Reason::Subfolder { folder: top, .. } | Reason::Misplaced { wrong: top, .. } =
                reason
            {
                targets.extend(
                    paths::chain(top, paths::parent(&seen.item.path))
                        .into_iter()
                        .map(Path::to_owned),
                );
            }
        }
        let sent = self
            .files
            .iter()
            .filter(|rule| rule.seen.iter().any(|seen| seen.item.loads()));
        Pointers::find(self.view, sent.map(|rule| &**rule.file), &targets)
    }
}
