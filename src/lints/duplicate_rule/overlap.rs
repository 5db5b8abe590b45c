//! Rules that repeat much of others: near copies, and files that hold others whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::keeper;
use crate::agents::conversation::When;
use crate::agents::unmodelled;
use crate::lints::context::{Context, Seen};
use crate::lints::copies::{self, Text};
use crate::lints::finding::{Cause, Evidence, Finding, Identity, Remedy, Weight};
use crate::lints::lint::Lint;
use crate::plan::{Plan, is_sample};
use crate::scan::paths;
use crate::syntax::Span;
use crate::syntax::passages::Form;

/// In a passage's weight, which is about four to a token. A smaller repeat is not worth an edit.
const LEAST_IN_ALL: usize = 120;
/// So much counts even where it is a small part of both rules.
const MUCH: usize = 600;
/// A shorter run of passages is alike by chance.
const SHORTEST_RUN: usize = 24;

struct Rule<'a> {
    text: Text<'a>,
    weight: usize,
}

/// Passages in a row that one earlier rule has too.
struct Run {
    original: usize,
    span: Span,
    weight: usize,
    has_prose: bool,
}

/// The rules in which a print was met.
struct Owner {
    original: usize,
    latest: usize,
}

#[derive(Default)]
struct Shared {
    spans: Vec<Span>,
    weight: usize,
}

/// `exact` has the paths of the copies that are reported already.
pub(super) fn check(context: &Context, plan: &Plan, exact: &FxHashSet<&Path>) -> Vec<Finding> {
    let rules = in_order(context, plan, exact);
    let mut owners = FxHashMap::default();
    owners.reserve(rules.iter().map(|rule| rule.text.passages().count()).sum());
    let mut findings = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        let mut shared: BTreeMap<usize, Shared> = BTreeMap::new();
        for run in runs(&rules, index, &mut owners) {
            // Examples of code begin alike, and say different things.
            if run.weight
                >= if run.has_prose {
                    SHORTEST_RUN
                } else {
                    LEAST_IN_ALL
                }
            {
                let shared = shared.entry(run.original).or_default();
                shared.spans.push(run.span);
                shared.weight += run.weight;
            }
        }
        shared.retain(|&original, shared| {
            shared.weight >= MUCH || shared.weight * 2 >= rule.weight.min(rules[original].weight)
        });
        if shared.values().map(|shared| shared.weight).sum::<usize>() >= LEAST_IN_ALL {
            findings.extend(report(context, plan, &rules, rule, shared));
        }
    }
    if findings.len() > 1 && unmodelled::generator(context.view).is_some() {
        return Vec::from_iter(as_one(findings));
    }
    findings
}

/// A generator repeats all its rules for one reason.
fn as_one(findings: Vec<Finding>) -> Option<Finding> {
    let mut findings = findings.into_iter();
    let first = findings.next()?;
    let others = findings.filter_map(|finding| Some(finding.site?.path));
    Some(first.with(Evidence::SameIn(others.collect())))
}

/// The rule that comes later is taken for the copy: the project's, the narrower, and the one that holds others.
fn in_order<'a>(context: &Context, plan: &'a Plan, exact: &FxHashSet<&Path>) -> Vec<Rule<'a>> {
    let mut rules = Vec::new();
    if plan.loaded().nth(1).is_none() {
        return rules;
    }
    for item in plan
        .loaded()
        .filter(|item| item.is_rule() && !exact.contains(&*item.path))
    {
        if let Some(text) = Text::of(item) {
            let weight = text.weight();
            rules.push(Rule { text, weight });
        }
    }
    rules.sort_by_cached_key(|Rule { text, weight }| {
        let is_at_launch = text.item.is_at_launch();
        let is_global = context.view.place().is_global(&text.item.path);
        (
            !is_at_launch,
            !is_global,
            if is_at_launch { *weight } else { 0 },
        )
    });
    rules
}

fn runs(rules: &[Rule], index: usize, owners: &mut FxHashMap<u64, Owner>) -> Vec<Run> {
    let text = &rules[index].text;
    let mut runs: Vec<Run> = Vec::new();
    let mut last = None;
    for passage in text.passages().filter(|passage| !passage.is_heading()) {
        let owner = owners.entry(passage.print).or_insert(Owner {
            original: index,
            latest: index,
        });
        if owner.original == index
            || !covers(
                &rules[owner.original].text.delivery.when,
                &text.delivery.when,
            )
        {
            owner.original = index;
            last = None;
            continue;
        }
        // The original may have it only once.
        if std::mem::replace(&mut owner.latest, index) == index {
            continue;
        }
        if last.replace(owner.original) != Some(owner.original) {
            runs.push(Run {
                original: owner.original,
                span: passage.span.clone(),
                weight: 0,
                has_prose: false,
            });
        }
        if let Some(run) = runs.last_mut() {
            run.span.end = passage.span.end;
            run.weight += passage.weight;
            run.has_prose |= passage.form == Form::Prose;
        }
    }
    runs
}

/// Whether the first is in the prompt whenever the second is. Rules for two packages may well say the same.
pub(super) fn covers(one: &When, other: &When) -> bool {
    match (one, other) {
        (When::Launch, _) => true,
        (When::Below(outer), When::Below(inner)) => paths::within(inner, outer),
        (When::Matching(one), When::Matching(other)) => copies::is_same_scope(one, other),
        _ => false,
    }
}

fn report(
    context: &Context,
    plan: &Plan,
    rules: &[Rule],
    copy: &Rule,
    shared: BTreeMap<usize, Shared>,
) -> Option<Finding> {
    let Text { item, file, .. } = copy.text;
    if is_sample(context.view, paths::parent(&item.path))
        || copies::points_to_neighbour(context.view, item)
    {
        return None;
    }
    let originals: Vec<_> = shared
        .keys()
        .map(|&original| rules[original].text.item)
        .collect();
    let remedy = keeper::remedy(context, &originals, item);
    if matches!(remedy, Remedy::ShareOneFile { generator: Some(_) }) {
        return None;
    }
    let first = shared
        .values()
        .map(|shared| &shared.spans[0])
        .min_by_key(|span| span.start)?;
    let first = first.start..first.end.min(file.line(first.start).1.end);
    let mut weights = Vec::new();
    for (original, shared) in originals.iter().zip(shared.into_values()) {
        let amount = copies::tokens_in(file, shared.spans, context.tokenizer);
        weights.push(Weight {
            path: original.path.clone(),
            amount,
        });
    }
    weights.sort_by_key(|weight| Reverse(weight.amount));
    let cause = Cause::Repeats {
        of: weights[0].path.clone(),
        more: weights.len() - 1,
        tokens: weights.iter().map(|weight| weight.amount).sum(),
    };
    let finding = Seen { plan, item }
        .finding_at(Lint::DuplicateRule, cause, first)
        .identified(Identity::Code("overlap".to_owned()))
        .caused_by(&weights[0].path)
        .with((weights.len() > 1).then_some(Evidence::RepeatedFrom(weights)))
        .with(context.cost(item));
    Some(finding.advise(remedy))
}
