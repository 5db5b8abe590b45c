//! The one place that sets a finding's level, or hides it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Context;
use super::finding::{Cause, Evidence, Finding, ImportFault, Remedy, Safety};
use super::lint::{Level, Lint};
use super::{stake, suppression, token_budget, unused_ignore};
use crate::agents;
use crate::agents::conversation::{Effect, Kind, Limit, Reason};
use crate::plan::{Item, home_folder, is_sample};
use crate::scan::{Origin, View};

/// More findings of one lint in one file help nobody, and each costs a pass over its line.
const MOST_IN_ONE_FILE: usize = 100;

/// How many findings the user has asked not to see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silenced {
    pub suppressed: usize,
    pub excluded: usize,
}

/// Findings that add nothing to those that are shown.
#[derive(Default)]
pub struct Folded {
    /// They may only follow from their file's being garbled.
    pub consequences: Vec<Finding>,
    /// They are past the limit for one lint in one file, or a finding that is shown speaks for them.
    pub repeated: Vec<Finding>,
}

impl Folded {
    /// How many are past the limit, with those that `all` the findings have only counted.
    pub fn surplus<'a>(&self, all: impl Iterator<Item = &'a Finding>) -> usize {
        let repeated = self.repeated.iter();
        let kept = repeated.filter(|finding| finding.lint != Lint::TokenBudget);
        kept.count() + all.map(|finding| finding.not_kept).sum::<usize>()
    }
}

/// Applies the user's suppressions, levels and excludes, and puts the worst first.
pub fn settle(context: &Context, findings: &mut Vec<Finding>) -> Silenced {
    let mut silenced = Silenced::default();
    let found = findings.len();
    let unused = suppression::apply(context, findings);
    silenced.suppressed = found - findings.len();
    findings.extend(unused_ignore::report(context, &unused));

    for mut finding in std::mem::take(findings) {
        finding.kind = kind_of(context, &finding);
        let Some(level) = level_of(context, &finding) else {
            continue;
        };
        if is_excluded(context, &finding) {
            silenced.excluded += 1;
            continue;
        }
        finding.level = level;
        limit_remedy(context, &mut finding);
        add_caveats(context.view, &mut finding);
        findings.push(finding);
    }
    findings.sort_by_cached_key(|finding| {
        let place = finding.site.as_ref().map(|site| {
            let is_global = context.view.place().is_global(&site.path);
            (
                is_global,
                site.path.clone(),
                site.span.as_ref().map(|span| span.start),
            )
        });
        (Reverse(finding.level), place.is_none(), place)
    });
    silenced
}

/// Runs after the baseline, so that a finding which is not shown hides no other.
pub fn fold(findings: &mut Vec<Finding>) -> Folded {
    let garbled = findings
        .iter()
        .filter(|finding| finding.lint == Lint::BadEncoding);
    let garbled: FxHashSet<PathBuf> = garbled.filter_map(real_file).map(Path::to_owned).collect();
    let mut folded = Folded::default();
    let mut counts = FxHashMap::default();
    for finding in std::mem::take(findings) {
        let stands_alone = matches!(finding.lint, Lint::BadEncoding | Lint::Secret);
        if !stands_alone && real_file(&finding).is_some_and(|file| garbled.contains(file)) {
            folded.consequences.push(finding);
            continue;
        }
        let count = counts
            .entry((finding.lint, path_of(&finding).map(Path::to_owned)))
            .or_insert(0);
        *count += 1;
        if *count > MOST_IN_ONE_FILE {
            folded.repeated.push(finding);
        } else {
            findings.push(finding);
        }
    }
    folded.repeated.extend(token_budget::join(findings));
    folded
}

/// A lint that looks at a file's text does not say what the file is.
fn kind_of(context: &Context, finding: &Finding) -> Kind {
    // A file of settings in a skill's folder belongs to that skill.
    if finding.lint == Lint::InvalidSettings
        && let Some(library) = path_of(finding).and_then(agents::library_of)
    {
        return library.kind;
    }
    let file = real_file(finding).and_then(|real| context.file(real));
    match file.filter(|file| {
        finding.kind == Kind::Rule && file.seen.iter().all(|seen| !seen.item.is_rule())
    }) {
        Some(file) => file
            .seen
            .first()
            .map_or(finding.kind, |seen| seen.item.details.kind),
        None => finding.kind,
    }
}

fn path_of(finding: &Finding) -> Option<&Path> {
    Some(&finding.site.as_ref()?.path)
}

fn real_file(finding: &Finding) -> Option<&Path> {
    Some(&finding.site.as_ref()?.file.as_ref()?.real)
}

/// A finding on several files goes only if all are excluded.
fn is_excluded(context: &Context, finding: &Finding) -> bool {
    let others = finding.related.iter().filter(|_| finding.extent.is_some());
    finding.site.is_some()
        && finding
            .site
            .iter()
            .chain(others)
            .all(|site| context.house_rules.is_excluded(&site.path))
}

/// `None` if the lint is off there.
fn level_of(context: &Context, finding: &Finding) -> Option<Level> {
    let path = path_of(finding);
    let chosen = context.house_rules.chosen_level(finding.lint, path);
    let level = chosen
        .unwrap_or_else(|| Some(usual_level(finding)?.min(stake::ceiling(context, finding))))?;
    if finding.lint == Lint::Secret && can_load(context, finding) {
        return Some(level);
    }
    let is_global = path.is_some_and(|path| context.view.place().is_global(path));
    let is_doubtful = finding.is_minor || is_among_samples(context, finding);
    Some(if is_global || (is_doubtful && chosen.is_none()) {
        Level::Note
    } else {
        level
    })
}

fn usual_level(finding: &Finding) -> Option<Level> {
    match finding.cause {
        Cause::OverBudget(ref excess) if excess.is_set_by_user => Some(Level::Error),
        // It still works in this checkout.
        Cause::BrokenImport(ImportFault::Untracked(_)) => Some(Level::Warning),
        // The entry is listed all the same.
        Cause::Flawed {
            effect: Effect::ShortDescription,
            ..
        }
        | Cause::Cut {
            limit: Limit::Description { .. },
            ..
        } => Some(Level::Warning),
        _ if rests_on_documents(finding) => Some(finding.lint.level()?.min(Level::Warning)),
        _ => finding.lint.level(),
    }
}

fn rests_on_documents(finding: &Finding) -> bool {
    finding.cause.is_about_loading()
        && finding
            .agents
            .iter()
            .all(|agent| agent.rests_on_documents())
}

/// From this start folder or another.
fn can_load(context: &Context, finding: &Finding) -> bool {
    let Some(rule) = real_file(finding).and_then(|real| context.file(real)) else {
        return false;
    };
    rule.seen
        .iter()
        .any(|seen| matches!(seen.item.reason(), None | Some(Reason::OtherStart { .. })))
}

/// A sample that is sent at launch is in use like any rule.
fn is_among_samples(context: &Context, finding: &Finding) -> bool {
    let Some(path) =
        path_of(finding).filter(|path| is_sample(context.view, home_folder(finding.kind, path)))
    else {
        return false;
    };
    let real = context.view.real(path);
    !context
        .plans
        .iter()
        .filter_map(|plan| plan.items.sender_of(&real))
        .any(Item::is_at_launch)
}

/// Other people's files are not edited, and what may be deliberate is not edited unasked.
fn limit_remedy(context: &Context, finding: &mut Finding) {
    let path = path_of(finding).map(Path::to_owned);
    let is_private = finding
        .edits()
        .iter()
        .map(|edit| edit.path())
        .chain(path.as_deref())
        .any(|path| context.view.is_personal(path));
    if is_private || is_among_samples(context, finding) {
        finding.fix = None;
    }
    if let Some(fix) = finding.fix.as_mut().filter(|_| finding.is_minor) {
        fix.safety = Safety::Unsafe;
    }
    if finding.remedy.as_ref().is_some_and(Remedy::is_withheld) {
        finding.remedy = path.map(Remedy::AskWhy);
    }
}

fn add_caveats(view: &View, finding: &mut Finding) {
    let has_source = finding
        .evidence
        .iter()
        .any(|evidence| matches!(evidence, Evidence::FromThirdParties));
    if rests_on_documents(finding) && !has_source {
        finding.evidence.push(Evidence::FromDocuments);
    }
    let mut files = finding
        .caused_by
        .iter()
        .map(PathBuf::as_path)
        .chain(path_of(finding))
        .filter(|path| view.is_personal(path));
    let only_here = files.find_map(|path| match view.origin(path) {
        Origin::Global => Some(Evidence::OnlyHereOutside(path.to_owned())),
        Origin::Ignored => Some(Evidence::OnlyHereIgnored(path.to_owned())),
        Origin::Tracked | Origin::Untracked | Origin::Absent => None,
    });
    finding.evidence.extend(only_here);
}
