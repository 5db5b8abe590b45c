//! Scopes that match no file, and patterns that cannot match in the agent's dialect.

mod broken;
mod examples;
mod suggestions;

use std::path::Path;

use self::broken::Broken;
use self::suggestions::Suggestion;
use super::context::{Context, Seen, at_flaw};
use super::finding::{Cause, Evidence, Finding, Identity, Label, Remedy, Safety, Site};
use super::lint::Lint;
use crate::agents::conversation::{Defect, FlawKind, Pattern, Scope};
use crate::scan::{View, paths};
use crate::syntax::braces::{self, Nesting};

const LINT: Lint = Lint::DeadPaths;
const MOST_LABELLED: usize = 3;
const MOST_EXPANDED: usize = 16;

#[derive(Clone, Copy)]
struct Rule<'a> {
    seen: Seen<'a>,
    scope: &'a Scope,
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let rules: Vec<Rule> = context
        .items()
        .filter_map(|seen| {
            Some(Rule {
                seen,
                scope: seen.item.scope()?,
            })
        })
        .collect();
    let scopes: Vec<&Scope> = rules.iter().map(|rule| rule.scope).collect();
    let wanted: Vec<_> = scopes
        .iter()
        .map(|scope| (*scope, &scope.patterns.matcher))
        .collect();
    let examples = examples::find(view, &wanted);

    let mut findings = Vec::new();
    let mut dead = Vec::new();
    for ((&rule, example), broken) in rules.iter().zip(examples).zip(broken::find(view, &scopes)) {
        let is_dead = example.is_none() && can_be_judged(view, rule);
        if !broken.is_empty() {
            findings.extend(report_broken(view, rule, &broken, is_dead));
        } else if is_dead {
            dead.push(rule);
        }
    }
    let scopes: Vec<&Scope> = dead.iter().map(|rule| rule.scope).collect();
    for (&rule, suggestion) in dead.iter().zip(suggestions::nearest(view, &scopes)) {
        findings.extend(report_dead(view, rule, suggestion));
    }
    findings.extend(dead_entries(context));
    findings
}

fn dead_entries(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for plan in context.plans {
        for settings in &plan.settings {
            for flaw in &settings.dead_entries {
                let finding = Finding::new(LINT, [plan.agent], Cause::DeadEntry(flaw.kind.clone()));
                findings.push(at_flaw(
                    finding.on(Site::new(&settings.path, Some(&settings.file))),
                    flaw,
                ));
            }
        }
    }
    findings
}

fn report_broken(
    view: &View,
    rule: Rule,
    broken: &[Broken],
    is_rule_dead: bool,
) -> Option<Finding> {
    let (item, first) = (rule.seen.item, broken.first()?);
    let (file, defect) = (item.file.as_ref()?, first.defect);
    let cause = Cause::BrokenPattern {
        defect,
        is_rule_dead,
    };
    let mut finding = rule
        .seen
        .finding_at(LINT, cause, first.pattern.span.clone());
    if let Some(edits) = rule
        .scope
        .patterns
        .salvaged
        .as_ref()
        .filter(|_| defect == Defect::Leftovers)
    {
        finding = finding.with(Evidence::Salvaged(view.quote(file, &first.pattern.text)));
        return Some(finding.replacing(
            Remedy::Mend(FlawKind::NoPatternLeft),
            Safety::Safe,
            edits.clone(),
        ));
    }
    for other in broken.iter().skip(1).take(MOST_LABELLED) {
        finding = finding.beside(
            Site::of(item)
                .at(other.pattern.span.clone())
                .labelled(Label::AlsoBroken(other.defect)),
        );
    }
    let Some(mended) = first.mended() else {
        return Some(finding.advise(Remedy::WriteRelativePattern));
    };
    let edits: Option<Vec<_>> = broken
        .iter()
        .map(|broken| broken.pattern.replaced_by(&broken.mended()?))
        .collect();
    Some(finding.replacing(
        Remedy::Write(view.quote(file, &mended)),
        Safety::Safe,
        edits.unwrap_or_default(),
    ))
}

/// Not if the rule serves other projects too, or points where the walk does not see.
fn can_be_judged(view: &View, Rule { seen, scope }: Rule) -> bool {
    let place = view.place();
    let mut user_folders = seen
        .plan
        .agent
        .folders
        .iter()
        .filter_map(|folder| place.in_home(folder));
    let is_users = place.is_global(&seen.item.path)
        || user_folders.any(|folder| paths::within(&seen.item.path, &folder));
    if is_users || place.is_global(&scope.base) || examples::is_absent(view, scope) {
        return false;
    }
    for pattern in scope
        .patterns
        .list
        .iter()
        .filter(|pattern| !pattern.is_negation() && pattern.defect.is_none())
    {
        for choice in
            braces::expand(&pattern.text, Nesting::Paired, MOST_EXPANDED).unwrap_or_default()
        {
            if scope.bases().any(|base| is_unseen(view, base, &choice)) {
                return false;
            }
        }
    }
    true
}

fn is_unseen(view: &View, base: &Path, pattern: &str) -> bool {
    let names: Vec<&str> = pattern
        .split('/')
        .filter(|name| !name.is_empty() && *name != "**")
        .collect();
    let mut folder = base.to_owned();
    for name in names
        .iter()
        .take_while(|name| !name.contains(['*', '?', '[', '{']))
    {
        folder.push(name);
        // A link, or a folder that git keeps for files to come, as for a submodule.
        if view.link_target(&folder).is_some()
            || view.list(&folder).is_ok_and(|listing| listing.is_empty())
        {
            return true;
        }
    }
    let sample = paths::join(base, names.join("/").replace(['*', '?'], "x"));
    names.contains(&"node_modules")
        || names.contains(&".git")
        || view.is_ignored(&sample)
        || view.is_ignored_as(&sample, true)
}

fn report_dead(
    view: &View,
    Rule { seen, scope }: Rule,
    suggestion: Option<Suggestion>,
) -> Option<Finding> {
    let (list, file) = (&scope.patterns.list, seen.item.file.as_ref()?);
    let pattern = suggestion
        .as_ref()
        .map_or(list.first()?, |suggestion| suggestion.replaces);
    let cause = if list.iter().all(Pattern::is_negation) {
        Cause::OnlyNegations
    } else {
        Cause::NoMatch {
            patterns: list.len(),
        }
    };
    let mut finding = seen
        .finding_at(LINT, cause, pattern.span.clone())
        .identified(Identity::Single)
        .with(
            (scope.base != view.place().start).then(|| Evidence::PatternsFrom(scope.base.clone())),
        );
    let Some(Suggestion { text, example, .. }) = suggestion else {
        return Some(finding.advise(Remedy::PointAtFiles));
    };
    if let Some(client) = scope.patterns.floats_in
        && (scope.patterns.compile)(&[&format!("**/{}", pattern.text)]).matches(&example)
    {
        finding = finding
            .with(Evidence::MayMatchAnywhere { client })
            .minor_if(true);
    }
    let remedy = Remedy::WritePattern {
        pattern: view.quote(file, &text),
        example,
    };
    Some(finding.replacing(remedy, Safety::Unsafe, pattern.replaced_by(&text)))
}
