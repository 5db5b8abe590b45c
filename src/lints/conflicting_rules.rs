//! Two rules that can be in one prompt and say the opposite.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::context::Context;
use super::finding::{Cause, Evidence, Finding, Label, Remedy, Site};
use super::lint::Lint;
use crate::plan::{Item, Plan};
use crate::syntax::sentences::{self, Sentence};

#[derive(Clone, Copy)]
struct Said<'a> {
    item: &'a Item,
    sentence: &'a Sentence,
}

pub(super) fn sentences_of(item: &Item) -> Arc<Vec<Sentence>> {
    // Skills are for separate tasks, and need not agree.
    let Some(file) = item.file.as_ref().filter(|_| item.is_rule()) else {
        return Arc::default();
    };
    file.memo(item.spans(), || {
        item.spans()
            .iter()
            .flat_map(|span| sentences::read(&file.text, span.clone()))
            .collect()
    })
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for plan in context
        .plans
        .iter()
        .filter(|plan| plan.loaded().nth(1).is_some())
    {
        let mut rules: Vec<&Item> = plan.loaded().collect();
        // The finding goes on the later one, which should be the project's, and the narrower.
        rules.sort_by_key(|item| {
            (
                !context.view.place().is_global(&item.path),
                !item.is_at_launch(),
            )
        });
        let sentences: Vec<_> = rules.iter().map(|item| sentences_of(item)).collect();
        let mut all = Vec::new();
        for (item, sentences) in rules.iter().zip(&sentences) {
            all.extend(sentences.iter().map(|sentence| Said { item, sentence }));
        }
        findings.extend(conflicts(plan, &all));
    }
    findings
}

fn conflicts(plan: &Plan, all: &[Said]) -> Vec<Finding> {
    // Each stance on a topic is kept once, so that the work stays linear however often it is repeated.
    let mut stances: FxHashMap<u64, Vec<Said>> = FxHashMap::default();
    for Said { sentence, .. } in all {
        if sentence.negated || sentence.choice.is_some() {
            stances.entry(sentence.topic).or_default();
        }
    }
    let mut findings = Vec::new();
    for &said in all {
        let Some(known) = stances.get_mut(&said.sentence.topic) else {
            continue;
        };
        if known.iter().any(|other| other.has_stance_of(said)) {
            continue;
        }
        // A file that takes both sides is telling cases apart.
        if known.iter().all(|other| other.item.path != said.item.path)
            && let Some(&earlier) = known
                .iter()
                .find(|other| said.sentence.contradicts(other.sentence))
        {
            findings.push(report(plan, earlier, said));
        }
        known.push(said);
    }
    findings
}

impl Said<'_> {
    fn has_stance_of(self, other: Self) -> bool {
        self.sentence.negated == other.sentence.negated
            && self.sentence.choice == other.sentence.choice
    }

    fn site(self, label: Label) -> Site {
        Site::of(self.item)
            .at(self.sentence.span.clone())
            .labelled(label)
    }

    fn carried_over(self) -> Option<Evidence> {
        Some(Evidence::CarriedOver {
            when: self.item.when().filter(|when| when.is_on_read())?.clone(),
            path: self.item.path.clone(),
            file: self.item.file.clone()?,
        })
    }
}

fn report(plan: &Plan, earlier: Said, later: Said) -> Finding {
    Finding::new(Lint::ConflictingRules, [plan.agent], Cause::Conflict)
        .on(later.site(Label::SaysOneThing))
        .beside(earlier.site(Label::SaysTheOpposite))
        .caused_by(&earlier.item.path)
        .with(later.carried_over())
        .with(earlier.carried_over())
        .advise(Remedy::MakeAgree)
}
