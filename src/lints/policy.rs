//! The one place that decides levels and what is hidden, after the lints have run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Context, Finding, Level, Lint, suppression, unused_ignore};
use crate::agents;
use crate::plan::Fate;
use crate::scan::paths;
use crate::syntax::matcher::IgnoreList;

/// More findings of one lint in one file help nobody, and each costs a pass over its line.
const MOST_IN_ONE_FILE: usize = 100;

/// What the user has asked for. A level of `None` is off.
#[derive(Clone, Default)]
pub struct Policy {
    pub levels: BTreeMap<&'static str, Option<Level>>,
    /// The last that fits wins.
    pub overrides: Vec<Override>,
    pub exclude: IgnoreList,
    /// The folder from which `exclude` and the overrides' paths are read.
    pub base: PathBuf,
    pub budget: Budget,
}

#[derive(Clone)]
pub struct Override {
    pub paths: IgnoreList,
    pub levels: BTreeMap<&'static str, Option<Level>>,
}

#[derive(Clone, Default)]
pub struct Budget {
    pub for_all: Option<usize>,
    pub by_agent: BTreeMap<&'static str, usize>,
}

/// How many findings the report leaves out, by reason.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hidden {
    pub suppressed: usize,
    pub excluded: usize,
}

impl Policy {
    pub(super) fn may_report(&self, lint: &Lint) -> bool {
        let in_override = self
            .overrides
            .iter()
            .any(|entry| matches!(entry.levels.get(lint.name), Some(Some(_))));
        in_override || self.levels.get(lint.name).unwrap_or(&lint.level).is_some()
    }

    fn covers(&self, list: &IgnoreList, path: &Path) -> bool {
        paths::below(path, &self.base).is_some_and(|way| list.covers(&way))
    }

    fn chosen_level(&self, finding: &Finding) -> Option<Option<Level>> {
        let fitting = self.overrides.iter().rev().filter(|entry| {
            finding
                .site
                .as_ref()
                .is_some_and(|site| self.covers(&entry.paths, &site.path))
        });
        fitting
            .map(|entry| &entry.levels)
            .chain([&self.levels])
            .find_map(|levels| levels.get(finding.lint))
            .copied()
    }

    pub(super) fn is_excluded(&self, path: &Path) -> bool {
        self.covers(&self.exclude, path)
    }

    /// A finding on several files goes only if all are excluded.
    fn excludes(&self, finding: &Finding) -> bool {
        let mut files = finding
            .site
            .iter()
            .chain(finding.related.iter().filter(|_| finding.extent.is_some()));
        finding.site.is_some() && files.all(|site| self.is_excluded(&site.path))
    }
}

pub(super) fn settle(context: &Context, mut findings: Vec<Finding>) -> (Vec<Finding>, Hidden) {
    let before = findings.len();
    let unused = suppression::apply(context, &mut findings);
    let mut hidden = Hidden {
        suppressed: before - findings.len(),
        ..Hidden::default()
    };
    findings.extend(unused_ignore::report(context, &unused));
    findings.retain_mut(|finding| set_level(context, finding).is_some());
    hidden.excluded = findings
        .extract_if(.., |finding| context.policy.excludes(finding))
        .count();

    let place = |finding: &Finding| {
        finding.site.as_ref().map(|site| {
            (
                context.view.place().is_global(&site.path),
                site.path.clone(),
                site.span.as_ref().map(|span| span.start),
            )
        })
    };
    findings.sort_by_cached_key(|finding| {
        (
            std::cmp::Reverse(finding.level),
            finding.site.is_none(),
            place(finding),
        )
    });
    (findings, hidden)
}

/// Takes out the findings past the limit for one lint in one file.
pub fn take_repeated(findings: &mut Vec<Finding>) -> Vec<Finding> {
    let mut counts = FxHashMap::default();
    let is_over = |finding: &mut Finding| {
        let count = counts
            .entry((
                finding.lint,
                finding.site.as_ref().map(|site| site.path.clone()),
            ))
            .or_insert(0);
        *count += 1;
        *count > MOST_IN_ONE_FILE
    };
    findings.extract_if(.., is_over).collect()
}

/// `None` if the lint is off there.
fn set_level(context: &Context, finding: &mut Finding) -> Option<()> {
    let view = context.view;
    let mut usual = finding.raised.or(Lint::named(finding.lint)?.level);
    // A finding about the text itself rests on no loader.
    let is_about_loading = !finding.effect.is_empty();
    if is_about_loading
        && finding
            .agents
            .iter()
            .all(|agent| agent.rests_on_documents())
    {
        usual = usual.map(|level| level.min(Level::Warning));
        if !finding
            .notes
            .iter()
            .any(|note| note.contains("third parties"))
        {
            finding
                .notes
                .push("this rests on documents, not on a recording of the agent".to_owned());
        }
    }
    finding.level = context.policy.chosen_level(finding).unwrap_or(usual)?;

    let is_suggested = |id: &str| {
        context
            .plans
            .iter()
            .any(|plan| plan.profile.id == id && plan.only_suggested)
    };
    let is_unsure = is_about_loading && finding.agents().all(|agent| is_suggested(agent.id));
    let path = finding.site.as_ref().map(|site| site.path.clone());
    let is_sent_at_launch = |path: &Path| {
        let real = view.real(path);
        context
            .plans
            .iter()
            .filter_map(|plan| plan.sender_of(&real))
            .any(|sender| matches!(sender.fate, Fate::Launch))
    };
    let is_sample =
        |path: &Path| agents::is_sample(view, paths::parent(path)) && !is_sent_at_launch(path);
    let is_others = path
        .as_ref()
        .is_some_and(|path| view.place().is_global(path) || is_sample(path));
    if is_unsure && !finding.is_minor && !is_others && finding.level > Level::Note {
        finding.notes.push("nothing but AGENTS.md suggests that this agent is used; name it under `agents` in the config to make this fail".to_owned());
    }
    if finding.is_minor || is_unsure || is_others {
        finding.level = Level::Note;
    }
    let edits_outside = finding
        .fix
        .iter()
        .flat_map(|fix| &fix.edits)
        .any(|edit| view.place().is_global(edit.path()));
    if is_others || is_unsure || edits_outside {
        finding.fix = None;
    }
    finding
        .fix
        .iter_mut()
        .for_each(|fix| fix.is_safe &= !finding.is_minor);
    if let Some(personal) = finding
        .caused_by
        .iter()
        .chain(&path)
        .find(|path| view.is_personal(path))
    {
        let kind = if view.place().is_global(personal) {
            "outside the project"
        } else {
            "ignored by git"
        };
        finding.notes.push(format!(
            "this holds on this machine only: {} is {kind}",
            view.show(personal)
        ));
    }
    Some(())
}
