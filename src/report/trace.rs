//! `trace`: what each read adds, what is carried along, and the running total.

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{json, safe, summary, table};
use crate::answers::trace::{Brought, Stage, Trace};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;
use crate::words::english::grouped;
use crate::words::{self, trace as said};

#[derive(Serialize)]
struct JsonAgent {
    agent: &'static str,
    launch_tokens: usize,
    steps: Vec<JsonStep>,
}

#[derive(Serialize)]
struct JsonStep {
    read: String,
    added: Vec<JsonRule>,
    carried: Vec<JsonRule>,
    total_tokens: usize,
}

#[derive(Serialize)]
pub(super) struct JsonRule {
    path: String,
    tokens: usize,
    when: String,
}

pub(super) fn json_rules(view: &View, all: &[Brought]) -> Vec<JsonRule> {
    let mut rules = Vec::new();
    for &brought in all {
        rules.push(JsonRule {
            path: view.show(brought.path),
            tokens: brought.tokens,
            when: said::when(view, brought),
        });
    }
    rules
}

fn json_step(view: &View, stage: &Stage) -> JsonStep {
    JsonStep {
        read: view.show(stage.read),
        added: json_rules(view, &stage.added),
        carried: json_rules(view, &stage.carried),
        total_tokens: stage.total_tokens,
    }
}

pub fn json(view: &View, traces: &[Trace], tokenizer: Tokenizer) -> String {
    let mut agents = Vec::new();
    for trace in traces {
        agents.push(JsonAgent {
            agent: trace.plan.agent.id,
            launch_tokens: trace.launch_tokens,
            steps: trace
                .stages
                .iter()
                .map(|stage| json_step(view, stage))
                .collect(),
        });
    }
    safe::json(&json::ByAgent {
        version: json::VERSION,
        tokenizer,
        agents,
    })
}

pub fn human(view: &View, traces: &[Trace], tokenizer: Tokenizer) -> String {
    if traces.is_empty() {
        return summary::looked_in(view, &[]);
    }
    let mut out = String::new();
    for trace in traces {
        out += &format!(
            "{}\n  {}\n",
            words::summary::title(trace.plan).bold(),
            said::launch(trace.launch_tokens)
        );
        for (index, stage) in trace.stages.iter().enumerate() {
            let path = safe::line(&view.show(stage.read)).bold().to_string();
            out += &format!("  {}\n", said::stage(index + 1, &path, stage));
            let added = stage
                .added
                .iter()
                .map(|&rule| row(view, said::ADDED.green().to_string(), rule));
            let carried = stage
                .carried
                .iter()
                .map(|&rule| row(view, said::CARRIED.yellow().to_string(), rule));
            out += &table::render("       ", "<<><", &added.chain(carried).collect::<Vec<_>>());
        }
        out.push('\n');
    }
    safe::for_log(format!(
        "{out}{}\n",
        words::summary::estimates(tokenizer).dimmed()
    ))
}

fn row(view: &View, mark: String, rule: Brought) -> Vec<String> {
    vec![
        mark,
        safe::line(&view.show(rule.path)),
        grouped(rule.tokens),
        safe::line(&said::when(view, rule)),
    ]
}
