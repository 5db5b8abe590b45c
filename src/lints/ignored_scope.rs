//! Rules that the author scoped and the agent loads regardless.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::context::{Context, Seen};
use super::finding::{Cause, Edit, Evidence, Finding, Remedy, Safety};
use super::lint::Lint;
use crate::agents::SKILL_MD;
use crate::agents::conversation::{Effect, FlawKind, ImportOutcome, Remark, When};
use crate::plan::{Item, Plan};
use crate::scan::paths;
use crate::syntax::header;

const LINT: Lint = Lint::IgnoredScope;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, remark) in context.remarks(Effect::IgnoredScope) {
        if is_honoured_elsewhere(context, seen) {
            continue;
        }
        let once_worked = match &remark.flaw.kind {
            FlawKind::ScopeUnsupported { key } => key == "paths",
            kind => *kind == FlawKind::EmptyScopeIsNoSwitch,
        };
        let finding = seen
            .remarked(LINT, remark)
            .with(once_worked.then_some(Evidence::ScopeOnceWorked));
        let finding = match as_skill(seen, remark) {
            Some((skill, edits)) => {
                finding.fixed_by(Remedy::MakeSkill(skill), Safety::Unsafe, edits)
            }
            None => finding,
        };
        findings.push(finding.with(context.cost(seen.item)));
    }
    for plan in context.plans {
        findings.extend(unscoped_imports(context, plan));
    }
    findings
}

/// A rule that Cursor would load on demand, without patterns, is what other agents call a skill.
fn as_skill(seen: Seen, remark: &Remark) -> Option<(PathBuf, [Edit; 2])> {
    if !matches!(
        remark.flaw.kind,
        FlawKind::ForeignKey {
            has_patterns: false,
            ..
        }
    ) {
        return None;
    }
    let (agent, from, file) = (seen.plan.agent, &seen.item.path, seen.item.file.as_ref()?);
    let place = agent.place_of(from).filter(|place| place.is_folder())?;
    let owner = paths::parent(
        from.ancestors()
            .find(|folder| folder.ends_with(place.path))?,
    );
    let library = owner.join("skills");
    agent
        .libraries
        .iter()
        .find(|known| library.ends_with(known.path))?;

    let name = paths::name(from).split('.').next()?;
    let end = file.text[remark.flaw.span.end..]
        .find("\n---")
        .map(|at| at + remark.flaw.span.end)?;
    let fields = header::fields(&file.text, 0..end);
    let is_described = fields
        .iter()
        .any(|field| field.name == "description" && !field.inline.is_empty());
    let key = if is_described {
        format!("name: {}", header::quoted(name))
    } else {
        "disable-model-invocation: true".to_owned()
    };
    let skill = library.join(name).join(SKILL_MD);
    let (from, to) = (from.clone(), skill.clone());
    Some((
        skill,
        [
            Edit::replace(file, remark.flaw.span.clone(), key),
            Edit::Move { from, to },
        ],
    ))
}

/// A file that two agents share may carry a scope for the one that reads it.
fn is_honoured_elsewhere(context: &Context, seen: Seen) -> bool {
    let rule = seen
        .item
        .file
        .as_ref()
        .and_then(|file| context.file(&file.real));
    let mut others = rule
        .iter()
        .flat_map(|rule| &rule.seen)
        .filter(|other| other.plan.agent != seen.plan.agent);
    // For this agent the rule is not too wide, but missing.
    let is_never_applied = matches!(seen.item.when(), Some(When::Described));
    !is_never_applied
        && others.any(|other| {
            let mut remarks = other.item.details.remarks.iter();
            !remarks.any(|remark| remark.effect == Effect::IgnoredScope)
                && matches!(
                    other.item.when(),
                    Some(When::Matching(_) | When::Described | When::Manual)
                )
        })
}

fn is_narrowed(item: &Item) -> bool {
    item.scope().is_some_and(|scope| scope.patterns.narrows())
}

/// The plain imports of a scoped rule load as unconditional rules, without it.
fn unscoped_imports(context: &Context, plan: &Plan) -> Vec<Finding> {
    let unscoped = plan.loaded().filter(|item| !is_narrowed(item));
    let mut accounted_for: FxHashSet<&Path> = unscoped
        .flat_map(Item::imports)
        .map(|import| &*import.target)
        .collect();
    let mut findings = Vec::new();
    for item in plan.loaded().filter(|item| is_narrowed(item)) {
        for import in item
            .imports()
            .iter()
            .filter(|import| import.outcome == ImportOutcome::Taken)
        {
            let Some(imported) = plan.items.get(&import.target) else {
                continue;
            };
            let leaks = imported.loads()
                && imported.scope().is_none()
                && imported.details.importer.as_ref() == Some(&item.path);
            let is_rule_anyway = plan
                .agent
                .place_of(&import.target)
                .is_some_and(|place| place.is_folder());
            if leaks && !is_rule_anyway && accounted_for.insert(&import.target) {
                let finding = Seen { plan, item }.finding_at(
                    LINT,
                    Cause::UnscopedImport,
                    import.span.clone(),
                );
                findings.push(
                    finding
                        .with(context.cost(imported))
                        .advise(Remedy::ScopeTheImport),
                );
            }
        }
    }
    findings
}
