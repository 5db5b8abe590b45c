//! Two rules that can be in one prompt and say the opposite.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Context, Finding, Site};
use crate::plan::{Candidate, Fate, Plan, Trigger};
use crate::syntax::sentences::{self, Sentence};

pub(super) fn sentences_of(candidate: &Candidate) -> Arc<Vec<Sentence>> {
    let Some((file, _)) = candidate.body() else {
        return Arc::default();
    };
    file.memo(&candidate.sent, || {
        candidate
            .sent
            .iter()
            .flat_map(|span| sentences::read(&file.text, span.clone()))
            .collect()
    })
}

type Said<'a> = (&'a Candidate, &'a Sentence);

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for plan in context
        .plans
        .iter()
        .filter(|plan| plan.loaded().nth(1).is_some())
    {
        let mut rules: Vec<_> = plan
            .loaded()
            .map(|candidate| (candidate, sentences_of(candidate)))
            .collect();
        // The finding goes on the later one, which should be the project's, and the narrower.
        rules.sort_by_key(|(candidate, _)| {
            (
                !context.view.place().is_global(&candidate.path),
                !matches!(candidate.fate, Fate::Launch),
            )
        });
        let all = || {
            rules.iter().flat_map(|(candidate, sentences)| {
                sentences.iter().map(move |sentence| (*candidate, sentence))
            })
        };
        // Each stance on a topic is kept once, so that the work stays linear however often it is repeated.
        let mut stances: FxHashMap<u64, Vec<Said>> = all()
            .filter(|(_, sentence)| sentence.negated || sentence.choice.is_some())
            .map(|(_, sentence)| (sentence.topic, Vec::new()))
            .collect();
        for (candidate, sentence) in all() {
            let Some(known) = stances.get_mut(&sentence.topic) else {
                continue;
            };
            if known.iter().all(|(_, other)| {
                (other.negated, other.choice) != (sentence.negated, sentence.choice)
            }) {
                // A file that takes both sides is telling cases apart.
                let is_own = known.iter().any(|(other, _)| other.path == candidate.path);
                let opposed = known
                    .iter()
                    .find(|(_, other)| !is_own && sentence.contradicts(other));
                findings.extend(
                    opposed.map(|&earlier| report(context, plan, earlier, (candidate, sentence))),
                );
                known.push((candidate, sentence));
            }
        }
    }
    findings
}

fn report(context: &Context, plan: &Plan, earlier: Said, later: Said) -> Finding {
    let view = context.view;
    let site = |(candidate, sentence): Said| Site::of(candidate).at(sentence.span.clone());
    let mut finding = Finding::new(&[plan], "can get two rules that contradict each other", "")
        .on(site(later).labelled("this says one thing"))
        .beside(site(earlier).labelled("and this says the opposite"))
        .caused_by(&earlier.0.path)
        .help("make them agree, or say in each where it holds");
    for (candidate, _) in [later, earlier].into_iter().filter(|(candidate, _)| {
        matches!(
            candidate.fate,
            Fate::Triggered(Trigger::Below(_) | Trigger::Matching(_))
        )
    }) {
        finding = finding.note(format!(
            "{} loads {}, and is then carried over to work in every other folder",
            view.show(&candidate.path),
            candidate.when(view)
        ));
    }
    finding
}
