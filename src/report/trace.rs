//! `trace`: what each step adds and drops, what is carried along, and the running total.

use std::path::Path;

use owo_colors::OwoColorize;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{json, safe, summary, table, wrap};
use crate::agents::conversation::Step;
use crate::answers::trace::{Brought, Stage, Trace};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;
use crate::words::grammar::grouped;
use crate::words::{self, trace as said};

/// Of the rows under a step.
const INDENT: &str = "       ";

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
        let mut named = FxHashSet::default();
        for (index, stage) in trace.stages.iter().enumerate() {
            out += &stage_lines(view, index + 1, stage, &mut named);
        }
        out.push('\n');
    }
    safe::for_log(out + &summary::caveat(tokenizer))
}

/// A rule is `named` when it is first carried over and only counted after that, so the output grows linearly.
fn stage_lines<'a>(
    view: &View,
    number: usize,
    stage: &Stage<'a>,
    named: &mut FxHashSet<&'a Path>,
) -> String {
    let (mut new, mut known) = (Vec::new(), Vec::new());
    for &rule in &stage.carried {
        if named.insert(rule.path) {
            new.push(rule);
        } else {
            known.push(rule);
        }
    }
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
    all.extend(rows(said::CARRIED.yellow(), json_rules(view, &new)));
    let mut out = wrap::indented("  ", "     ", &heading) + &table::render(INDENT, "<<><", &all);
    if !known.is_empty() {
        out += &wrap::hanging(INDENT, &said::still_carried(&known));
    }
    out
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
