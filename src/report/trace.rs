//! `trace`: what each step adds and drops, what is carried along, and the running total.

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{json, safe, summary, table};
use crate::agents::conversation::Step;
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
    /// `read`, `compact` or `subagent`.
    step: &'static str,
    read: Option<String>,
    subagent: Option<String>,
    attached: Option<String>,
    added: Vec<JsonRule>,
    dropped: Vec<JsonRule>,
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
    worded(view, all, said::when)
}

fn worded(view: &View, all: &[Brought], when: fn(&View, Brought) -> String) -> Vec<JsonRule> {
    let mut rules = Vec::new();
    for &brought in all {
        rules.push(JsonRule {
            path: view.show(brought.path),
            tokens: brought.tokens,
            when: when(view, brought),
        });
    }
    rules
}

fn json_step(view: &View, stage: &Stage) -> JsonStep {
    let (step, subagent) = match stage.step {
        Step::Read(_) => ("read", None),
        Step::Attach(_) => ("attach", None),
        Step::Compact => ("compact", None),
        Step::Subagent(name) => ("subagent", Some(name.clone())),
    };
    JsonStep {
        step,
        subagent,
        attached: match stage.step {
            Step::Attach(path) => Some(view.show(path)),
            _ => None,
        },
        read: stage.step.file().map(|path| view.show(path)),
        dropped: worded(view, &stage.dropped, said::when_dropped),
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
            out += &stage_lines(view, index + 1, stage);
        }
        out.push('\n');
    }
    safe::for_log(format!(
        "{out}{}\n",
        words::summary::estimates(tokenizer).dimmed()
    ))
}

fn stage_lines(view: &View, number: usize, stage: &Stage) -> String {
    let target = match stage.step {
        Step::Read(path) | Step::Attach(path) => view.show(path),
        Step::Compact => String::new(),
        Step::Subagent(name) => name.clone(),
    };
    let heading = said::stage(number, &safe::line(&target).bold().to_string(), stage);
    let mut all = rows(said::ADDED.green(), json_rules(view, &stage.added));
    all.extend(rows(
        said::DROPPED.red(),
        worded(view, &stage.dropped, said::when_dropped),
    ));
    all.extend(rows(
        said::CARRIED.yellow(),
        json_rules(view, &stage.carried),
    ));
    format!("  {heading}\n{}", table::render("       ", "<<><", &all))
}

fn rows(mark: impl ToString, rules: Vec<JsonRule>) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for JsonRule { path, tokens, when } in rules {
        rows.push(vec![
            mark.to_string(),
            safe::line(&path),
            grouped(tokens),
            safe::line(&when),
        ]);
    }
    rows
}
