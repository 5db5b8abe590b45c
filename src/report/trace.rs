//! `trace`: what each read adds, what is carried along, and the running total.

use std::path::{Path, PathBuf};

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{json, safe, summary, table};
use crate::plan::{Candidate, Fate, Piece, Plan};
use crate::scan::View;
use crate::syntax::text::{counted, grouped};
use crate::syntax::tokens::Tokenizer;

#[derive(Serialize)]
struct Agent {
    agent: &'static str,
    launch_tokens: usize,
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    read: String,
    added: Vec<Rule>,
    /// Rules from earlier reads that were not written for this file.
    carried: Vec<Rule>,
    total_tokens: usize,
}

#[derive(Clone, Serialize)]
pub(super) struct Rule {
    pub path: String,
    pub tokens: usize,
    pub when: String,
}

/// The rules in `pieces`, each with its candidate.
pub(super) fn rules<'a>(
    view: &View,
    plan: &'a Plan,
    pieces: &[Piece],
    tokenizer: Tokenizer,
) -> Vec<(Option<&'a Candidate>, Rule)> {
    let rule = |(piece, tokens): (&Piece, usize)| {
        let candidate = plan
            .candidates
            .get(&piece.path)
            .filter(|candidate| candidate.fate.loads())
            .or_else(|| plan.sender_of(&piece.file.real));
        let when = match candidate {
            Some(Candidate {
                fate: Fate::Launch, ..
            }) => "sent at launch, and now again".to_owned(),
            other => other
                .map(|candidate| candidate.when(view))
                .unwrap_or_default(),
        };
        (
            candidate,
            Rule {
                path: view.show(&piece.path),
                tokens,
                when,
            },
        )
    };
    Piece::by_file(pieces, tokenizer)
        .into_iter()
        .map(rule)
        .collect()
}

fn follow(view: &View, plan: &Plan, reads: &[PathBuf], tokenizer: Tokenizer) -> Agent {
    let launch_tokens = plan.totals(tokenizer).launch_tokens;
    let (mut total_tokens, mut present) = (launch_tokens, Vec::<(Option<&Candidate>, Rule)>::new());
    let mut step = |read: &Path, pieces: &[Piece]| {
        let is_carried = |(candidate, _): &&(Option<&Candidate>, Rule)| {
            candidate.is_some_and(|candidate| !candidate.fate.applies_to(read))
        };
        let carried = present
            .iter()
            .filter(is_carried)
            .map(|(_, rule)| rule.clone())
            .collect();
        let added = rules(view, plan, pieces, tokenizer);
        total_tokens += added.iter().map(|(_, rule)| rule.tokens).sum::<usize>();
        present.extend(added.iter().cloned());
        Step {
            read: view.show(read),
            added: added.into_iter().map(|(_, rule)| rule).collect(),
            carried,
            total_tokens,
        }
    };
    Agent {
        agent: plan.profile.id,
        launch_tokens,
        steps: reads
            .iter()
            .zip(&plan.reads)
            .map(|(read, pieces)| step(read, pieces))
            .collect(),
    }
}

pub fn json(view: &View, plans: &[Plan], reads: &[PathBuf], tokenizer: Tokenizer) -> String {
    let agents: Vec<Agent> = plans
        .iter()
        .map(|plan| follow(view, plan, reads, tokenizer))
        .collect();
    safe::json(
        &serde_json::json!({"version": json::VERSION, "tokenizer": tokenizer, "agents": agents}),
    )
}

pub fn human(view: &View, plans: &[Plan], reads: &[PathBuf], tokenizer: Tokenizer) -> String {
    if plans.is_empty() {
        return summary::looked_in(view, plans);
    }
    let mut out = String::new();
    for plan in plans {
        let agent = follow(view, plan, reads, tokenizer);
        out += &format!(
            "{}\n  at launch: {}\n",
            summary::title(plan).bold(),
            counted(agent.launch_tokens, "token")
        );
        for (number, step) in agent.steps.iter().enumerate() {
            let nothing = if step.added.is_empty() {
                "adds nothing, "
            } else {
                ""
            };
            out += &format!(
                "  {}. read {}: {nothing}{} in all\n",
                number + 1,
                safe::line(&step.read).bold(),
                counted(step.total_tokens, "token")
            );
            let row = |mark: String, rule: &Rule| {
                vec![
                    mark,
                    safe::line(&rule.path),
                    grouped(rule.tokens),
                    safe::line(&rule.when),
                ]
            };
            let added = step
                .added
                .iter()
                .map(|rule| row("added".green().to_string(), rule));
            let carried = step
                .carried
                .iter()
                .map(|rule| row("carried over".yellow().to_string(), rule));
            out += &table::render("       ", "<<><", &added.chain(carried).collect::<Vec<_>>());
        }
        out.push('\n');
    }
    safe::for_log(format!("{out}{}\n", summary::estimates(tokenizer).dimmed()))
}
