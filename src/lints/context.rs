//! What a lint is given, and the questions that several lints ask of the plans.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Policy, Site, conflicting_rules, hidden_text};
use crate::parallel;
use crate::plan::{Candidate, Fate, Plan, Reason, Remark};
use crate::scan::{File, View, paths};
use crate::syntax::text;
use crate::syntax::tokens::Tokenizer;

/// With less text than this, a second thread saves less than it costs.
const MUCH_TEXT: usize = 96 * 1024;

pub struct Context<'a> {
    pub view: &'a View,
    pub plans: &'a [Plan],
    pub tokenizer: Tokenizer,
    pub policy: &'a Policy,
    /// Some agents that the project uses are left out of this run.
    pub is_partial: bool,
    files: Vec<RuleFile<'a>>,
    mentions: OnceLock<FxHashSet<String>>,
}

/// One real file, however many agents and paths lead to it.
pub struct RuleFile<'a> {
    pub path: &'a Path,
    pub file: &'a Arc<File>,
    pub candidates: Vec<(&'a Plan, &'a Candidate)>,
}

impl<'a> RuleFile<'a> {
    pub fn site(&self) -> Site {
        Site::new(self.path, Some(self.file))
    }

    /// The plans in which one of its candidates `fits`.
    pub fn plans(&self, fits: impl Fn(&Candidate) -> bool) -> Vec<&'a Plan> {
        let mut plans: Vec<&Plan> = self
            .candidates
            .iter()
            .filter(|(_, candidate)| fits(candidate))
            .map(|(plan, _)| *plan)
            .collect();
        plans.dedup_by_key(|plan| plan.profile.id);
        plans
    }

    pub fn senders(&self) -> Vec<&'a Plan> {
        self.plans(|candidate| candidate.fate.loads())
    }
}

impl<'a> Context<'a> {
    pub fn new(
        view: &'a View,
        plans: &'a [Plan],
        tokenizer: Tokenizer,
        policy: &'a Policy,
        is_partial: bool,
    ) -> Self {
        let (mut files, mut places) = (Vec::<RuleFile>::new(), FxHashMap::default());
        for (plan, candidate) in plans.iter().flat_map(|plan| {
            plan.candidates
                .iter()
                .map(move |candidate| (plan, candidate))
        }) {
            let Some(file) = &candidate.file else {
                continue;
            };
            let place = *places.entry(file.real.as_os_str()).or_insert(files.len());
            if place == files.len() {
                let path = if view.may_quote(file) {
                    &file.real
                } else {
                    &candidate.path
                };
                files.push(RuleFile {
                    path,
                    file,
                    candidates: Vec::new(),
                });
            }
            files[place].candidates.push((plan, candidate));
        }
        Self {
            view,
            plans,
            tokenizer,
            policy,
            is_partial,
            files,
            mentions: OnceLock::new(),
        }
    }

    /// Does the work that grows with the text on all cores. Each file keeps its results for the lints.
    pub(super) fn warm_up(&self) {
        let bytes: usize = self
            .files
            .iter()
            .filter(|rule| !rule.file.is_warm())
            .map(|rule| rule.file.text.len())
            .sum();
        parallel::map(&self.files, bytes > MUCH_TEXT, |rule| {
            rule.file.masked();
            hidden_text::scan(rule.file);
            for (_, candidate) in rule
                .candidates
                .iter()
                .filter(|(_, candidate)| candidate.fate.loads())
            {
                candidate.tokens(self.tokenizer);
                conflicting_rules::sentences_of(candidate);
            }
        });
    }

    pub(super) fn files(&self) -> &[RuleFile<'a>] {
        &self.files
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = (&'a Plan, &'a Candidate)> {
        self.plans.iter().flat_map(|plan| {
            plan.candidates
                .iter()
                .map(move |candidate| (plan, candidate))
        })
    }

    pub(super) fn unsent(&self) -> impl Iterator<Item = (&'a Plan, &'a Candidate, &'a Reason)> {
        self.candidates()
            .filter_map(|(plan, candidate)| Some((plan, candidate, candidate.fate.reason()?)))
    }

    pub(super) fn remarks(&self) -> impl Iterator<Item = (&'a Plan, &'a Candidate, &'a Remark)> {
        let loaded = self
            .candidates()
            .filter(|(_, candidate)| candidate.fate.loads());
        loaded.flat_map(|(plan, candidate)| {
            candidate
                .remarks
                .iter()
                .map(move |remark| (plan, candidate, remark))
        })
    }

    /// Each plan's unsent files for which `key` gives the same value. Files that the plan sends by another path are left out.
    pub(super) fn groups<K: Ord>(
        &self,
        key: impl Fn(&'a Candidate, &'a Reason) -> Option<K>,
    ) -> Vec<(&'a Plan, &'a Reason, Vec<&'a Candidate>)> {
        let mut groups = BTreeMap::new();
        for (number, plan) in self.plans.iter().enumerate() {
            for (candidate, reason) in plan
                .candidates
                .iter()
                .filter_map(|candidate| Some((candidate, candidate.fate.reason()?)))
            {
                if let Some(key) = key(candidate, reason).filter(|_| !sends(plan, candidate)) {
                    let in_samples =
                        crate::agents::is_sample(self.view, paths::parent(&candidate.path));
                    groups
                        .entry((
                            number,
                            in_samples,
                            self.policy.is_excluded(&candidate.path),
                            key,
                        ))
                        .or_insert((plan, reason, Vec::new()))
                        .2
                        .push(candidate);
                }
            }
        }
        groups.into_values().collect()
    }

    /// In each rule that loads `when`: the first line outside code that `fits` in lower case, and how many do.
    pub(super) fn lines_sent(
        &self,
        when: fn(&Fate) -> bool,
        fits: fn(&str) -> bool,
    ) -> Vec<(&'a Plan, Site, usize)> {
        let first_line = |(plan, candidate): (&'a Plan, &Candidate)| {
            let (file, body) = candidate.body()?;
            let lines = candidate
                .sent
                .iter()
                .flat_map(|span| text::lines(&file.text, span.clone()));
            let mut lines = lines.filter(|(start, line)| {
                fits(&line.to_lowercase()) && !file.outline(body.start).in_code(*start)
            });
            let (start, line) = lines.next()?;
            Some((
                plan,
                Site::of(candidate).at(text::trimmed(&file.text, start..start + line.len())),
                1 + lines.count(),
            ))
        };
        self.candidates()
            .filter(|(_, candidate)| when(&candidate.fate))
            .filter_map(first_line)
            .collect()
    }

    /// What a rule that loads costs, and when.
    pub(super) fn cost(&self, candidate: &Candidate) -> String {
        format!(
            "it is sent {}, and costs {}",
            candidate.when(self.view),
            text::counted(candidate.tokens(self.tokenizer), "token")
        )
    }

    /// Whether some agent in use gets this file after all, or is told of it by a rule that it gets.
    pub(super) fn is_used_otherwise(&self, candidate: &Candidate) -> bool {
        let mentions = self.mentions.get_or_init(|| self.find_mentions());
        self.plans.iter().any(|plan| sends(plan, candidate))
            || mentions.contains(paths::name(&candidate.path))
    }

    pub(super) fn mentions_folder(&self, folder: &Path) -> bool {
        let mentions = self.mentions.get_or_init(|| self.find_mentions());
        let name = paths::name(folder);
        mentions.contains(&format!("{}/{name}/", paths::name(paths::parent(folder))))
            || mentions.contains(&format!("./{name}/"))
    }

    /// The names of unsent files that loaded rules hold, and their folders as `parent/folder/` or `./folder/`.
    fn find_mentions(&self) -> FxHashSet<String> {
        let mut needles: Vec<String> = Vec::new();
        for (_, candidate, _) in self.unsent() {
            needles.push(paths::name(&candidate.path).to_owned());
            for folder in candidate.path.ancestors().skip(1).take(3) {
                needles.push(format!(
                    "{}/{}",
                    paths::name(paths::parent(folder)),
                    paths::name(folder)
                ));
                needles.push(format!("./{}", paths::name(folder)));
            }
        }
        needles.sort_unstable();
        needles.dedup();
        needles.retain(|needle| needle.contains(['.', '/']));
        let Ok(finder) = aho_corasick::AhoCorasick::new(&needles) else {
            return FxHashSet::default();
        };
        let is_in_name =
            |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
        let mut found = FxHashSet::default();
        for rule in self.files.iter().filter(|rule| !rule.senders().is_empty()) {
            let text = &rule.file.text;
            for hit in finder.find_overlapping_iter(text) {
                let (needle, after) = (&needles[hit.pattern()], &text[hit.end()..]);
                let is_whole = !text[..hit.start()].ends_with(is_in_name)
                    && !after.trim_start_matches('/').starts_with(is_in_name);
                if is_whole {
                    found.insert(if needle.contains('/') {
                        format!("{needle}/")
                    } else {
                        needle.clone()
                    });
                }
            }
        }
        found
    }
}

fn sends(plan: &Plan, candidate: &Candidate) -> bool {
    candidate
        .file
        .as_ref()
        .is_some_and(|file| plan.sender_of(&file.real).is_some())
}
