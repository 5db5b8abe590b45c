//! An agent in use that gets none of the project's rules.

use super::context::Context;
use super::finding::{Cause, Evidence, Finding, Identity, Remedy, Safety};
use super::lint::Lint;
use super::sharing::{self, Source};
use crate::agents::conversation::{Kind, Reason, When};
use crate::agents::unmodelled;
use crate::plan::{self, Item, Landmarks, Plan};
use crate::scan::{View, paths};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let bare: Vec<&Plan> = context
        .plans
        .iter()
        .filter(|plan| is_bare(view, plan))
        .collect();
    if bare.is_empty() {
        return Vec::new();
    }
    let left_out = plans_left_out(context);
    let foreign = unmodelled::rules(view);
    // Other agents may have copies of these, so the rules of one are enough.
    let plans = context.plans.iter().chain(&left_out);
    let richest = plans.max_by_key(|plan| {
        shared_rules(view, plan)
            .map(|item| item.text().len())
            .sum::<usize>()
    });
    let mut owner = richest.map(|plan| plan.agent.title);
    let mut sources: Vec<Source> = richest
        .into_iter()
        .flat_map(|plan| shared_rules(view, plan))
        .filter_map(Source::of)
        .collect();
    if sources.is_empty() {
        owner = foreign.first().map(|rule| rule.agent);
        for rule in foreign
            .iter()
            .filter(|rule| Some(rule.agent) == owner && view.may_quote(&rule.file))
        {
            sources.push(Source {
                path: &rule.path,
                file: &rule.file,
                when: &When::Launch,
                kind: Kind::Rule,
            });
        }
    }
    match owner.filter(|_| !sources.is_empty()) {
        Some(owner) => bare
            .iter()
            .map(|plan| report(view, plan, owner, &sources))
            .collect(),
        None => Vec::new(),
    }
}

/// A rule that is meant for the agent and fails to load is a finding of its own, and so are settings that fail.
fn is_bare(view: &View, plan: &Plan) -> bool {
    !plan.items.iter().any(|item| is_meant_for_it(view, item))
        && plan.settings.iter().all(|settings| settings.flaw.is_none())
}

fn is_meant_for_it(view: &View, item: &Item) -> bool {
    let is_anothers = matches!(
        item.reason(),
        Some(Reason::NotARule(_) | Reason::NotNamedIn(_) | Reason::Foreign { .. })
    );
    item.is_rule() && !is_anothers && (!view.place().is_global(&item.path) || is_above(view, item))
}

/// In a folder of several repositories, one file above them may serve them all.
fn is_above(view: &View, item: &Item) -> bool {
    let place = view.place();
    let folder = paths::parent(&item.path);
    item.loads() && place.home.as_deref() != Some(folder) && paths::within(&place.project, folder)
}

fn shared_rules<'a>(view: &'a View, plan: &'a Plan) -> impl Iterator<Item = &'a Item> {
    plan.loaded()
        .filter(|item| item.is_rule() && !view.is_personal(&item.path))
}

fn plans_left_out(context: &Context) -> Vec<Plan> {
    let landmarks = Landmarks::find(context.view);
    let mut choices = plan::in_use(context.view, &landmarks);
    choices.retain(|choice| context.plans.iter().all(|plan| plan.agent != choice.agent));
    choices
        .into_iter()
        .map(|choice| plan::derive(context.view, &landmarks, choice, &[]))
        .collect()
}

fn report(view: &View, plan: &Plan, owner: &'static str, sources: &[Source]) -> Finding {
    let files = sources
        .iter()
        .map(|source| source.path.to_owned())
        .collect();
    let finding = Finding::new(Lint::NoRules, [plan.agent], Cause::NoRules)
        .identified(Identity::Code(plan.agent.id.to_owned()))
        .with(Evidence::RulesAreIn { owner, files });
    let mut at_launch: Vec<Source> = sources
        .iter()
        .copied()
        .filter(|source| matches!(source.when, When::Launch))
        .collect();
    if at_launch.is_empty() {
        at_launch.push(sources[0]);
    }
    let finding = finding.with(
        (at_launch.len() < sources.len())
            .then_some(Evidence::OthersAreScoped(sources.len() - at_launch.len())),
    );
    let mut remedies: Vec<Remedy> = sharing::least_changes(view, plan, &at_launch)
        .into_iter()
        .flatten()
        .collect();
    remedies.sort_by_key(|remedy| !matches!(remedy, Remedy::Undo(_)));
    let mut remedies = remedies.into_iter();
    match remedies.next() {
        Some(Remedy::Import {
            importer,
            mut imports,
            is_new,
        }) => {
            for other in remedies {
                if let Remedy::Import { imports: more, .. } = other {
                    imports.extend(more);
                }
            }
            let edit = sharing::importing(view, &importer, &imports);
            finding.fixed_by(
                Remedy::Import {
                    importer,
                    imports,
                    is_new,
                },
                Safety::Unsafe,
                [edit],
            )
        }
        Some(remedy) => finding.advise(remedy),
        None => finding,
    }
}
