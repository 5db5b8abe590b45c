//! Two rules that can be in one prompt and say the opposite.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cap::Capped;
use super::context::Context;
use super::finding::{Cause, Evidence, Finding, Label, Remedy, Site};
use super::lint::Lint;
use crate::plan::{Item, Plan};
use crate::syntax::sentences::{self, Sentence};

/// Only rules for many different file types take more stances on one topic.
const MOST_STANCES: usize = 64;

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
    let mut findings = Capped::default();
    for of_rule in all.chunk_by(|one, next| std::ptr::eq(one.item, next.item)) {
        let mut own: Vec<Said> = of_rule
            .iter()
            .copied()
            .filter(|said| stances.contains_key(&said.sentence.topic))
            .collect();
        // A rule that contradicts itself is telling cases apart.
        let mut settled = self_contradicted(&own);
        own.retain(|said| !settled.contains(&said.sentence.topic));
        let mut last_span = None;
        for said in own {
            let known = stances.entry(said.sentence.topic).or_default();
            if known.len() == MOST_STANCES
                || known
                    .iter()
                    .any(|other| other.has_stance_of(said) && other.can_meet(said))
            {
                continue;
            }
            // A sentence comes once for each of its topics, and a rule may take its side in several sentences.
            if let Some(&earlier) = known
                .iter()
                .find(|other| said.sentence.contradicts(other.sentence) && other.can_meet(said))
                && settled.insert(said.sentence.topic)
                && last_span.replace(&said.sentence.span) != Some(&said.sentence.span)
            {
                findings.push(report(plan, earlier, said));
            }
            known.push(said);
        }
    }
    findings.finish()
}

/// The topics on which the sentences of one rule contradict each other.
fn self_contradicted(own: &[Said]) -> FxHashSet<u64> {
    let mut topics = FxHashSet::default();
    let mut stances: FxHashMap<u64, Vec<Said>> = FxHashMap::default();
    for &said in own {
        let known = stances.entry(said.sentence.topic).or_default();
        if known
            .iter()
            .any(|other| said.sentence.contradicts(other.sentence))
        {
            topics.insert(said.sentence.topic);
        } else if !known.iter().any(|other| other.has_stance_of(said)) {
            known.push(said);
        }
    }
    topics
}

/// The extensions that a rule's patterns end in. Empty unless each pattern names some.
fn file_types(item: &Item) -> Vec<&str> {
    let mut types = Vec::new();
    let patterns = item
        .scope()
        .into_iter()
        .flat_map(|scope| &scope.patterns.list);
    for pattern in patterns.filter(|pattern| !pattern.is_negation()) {
        match pattern
            .text
            .rsplit_once('.')
            .filter(|(_, end)| !end.contains(['/', '*']))
        {
            Some((_, end)) => types.extend(end.trim_matches(['{', '}']).split(',')),
            None => return Vec::new(),
        }
    }
    types
}

impl Said<'_> {
    fn has_stance_of(self, other: Self) -> bool {
        self.sentence.negated == other.sentence.negated
            && self.sentence.choice == other.sentence.choice
    }

    /// Indentation goes by file type, and a rule for some types is an exception to one for all.
    fn can_meet(self, other: Self) -> bool {
        if !self.sentence.is_about_indentation() {
            return true;
        }
        let (own, theirs) = (file_types(self.item), file_types(other.item));
        own == theirs || own.iter().any(|extension| theirs.contains(extension))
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
