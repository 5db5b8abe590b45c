//! `why`: for each agent, the loader's checks up to the one that decides, and the remedy.

use std::path::Path;

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{human, json, safe, summary, table, trace};
use crate::agents::conversation::{Reason, When};
use crate::agents::description::Check;
use crate::answers::why::{Answer, Checked, Question, Verdict};
use crate::plan::Compaction;
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;
use crate::words::english::counted;
use crate::words::{self, why as said};

/// Whether the path that was asked about exists.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence<'a> {
    Present,
    /// With the likeliest file that was meant.
    Missing(Option<&'a Path>),
}

#[derive(Serialize)]
pub struct JsonDocument {
    version: u32,
    path: String,
    line: Option<usize>,
    exists: bool,
    nearest: Option<String>,
    tokenizer: Tokenizer,
    agents: Vec<JsonAnswer>,
    diagnostics: Vec<json::Diagnostic>,
}

#[derive(Serialize)]
struct JsonAnswer {
    agent: &'static str,
    kind: Option<&'static str>,
    /// Null for a file that is no item of this agent.
    fate: Option<&'static str>,
    reason: Option<&'static str>,
    verdict: String,
    steps: Vec<JsonStep>,
    name: Option<String>,
    position: Option<usize>,
    tokens: Option<usize>,
    brings_in: Vec<trace::JsonRule>,
    /// Both are null where that is not modelled.
    missed_by_subagents: Option<Vec<String>>,
    after_compaction: Option<&'static str>,
    notes: Vec<String>,
    remedy: Option<String>,
}

#[derive(Serialize)]
struct JsonStep {
    step: &'static str,
    passed: bool,
    detail: String,
}

/// The answer to `--text`.
pub fn json_matches(matches: &[JsonDocument]) -> String {
    safe::json(&serde_json::json!({"version": json::VERSION, "matches": matches}))
}

pub fn json(question: &Question, presence: Presence) -> JsonDocument {
    let view = question.view;
    let nearest = match presence {
        Presence::Missing(nearest) => nearest,
        Presence::Present => None,
    };
    let findings = question.findings_on_it();
    JsonDocument {
        version: json::VERSION,
        path: view.show(question.path),
        line: question.line.map(|line| line.number),
        exists: presence == Presence::Present,
        nearest: nearest.map(|path| view.show(path)),
        tokenizer: question.tokenizer,
        agents: question
            .answers()
            .iter()
            .map(|answer| json_answer(view, answer))
            .collect(),
        diagnostics: findings
            .iter()
            .map(|finding| json::Diagnostic::new(view, finding))
            .collect(),
    }
}

fn json_answer(view: &View, answer: &Answer) -> JsonAnswer {
    let item = match answer.verdict {
        Verdict::Item(item) | Verdict::Line(item, _) => Some(item),
        _ => None,
    };
    let outlook = answer.outlook.as_ref();
    JsonAnswer {
        agent: answer.plan.agent.id,
        kind: item.map(|item| item.details.kind.code()),
        fate: match answer.verdict {
            Verdict::Line(_, fate) => Some(fate.map_or("never", When::code)),
            _ => item.map(|item| item.fate_code()),
        },
        reason: item.and_then(|item| item.reason()).map(Reason::code),
        verdict: said::verdict(view, answer.verdict),
        steps: answer
            .checks
            .iter()
            .map(|checked| json_step(view, checked))
            .collect(),
        name: item
            .and_then(|item| item.shown_name(view))
            .map(str::to_owned),
        position: answer.position,
        tokens: answer.tokens,
        brings_in: trace::json_rules(view, &answer.brings_in),
        missed_by_subagents: outlook
            .filter(|outlook| !outlook.subagents.is_empty())
            .map(|outlook| outlook.missed_by.clone()),
        after_compaction: outlook
            .and_then(|outlook| outlook.compaction)
            .map(Compaction::code),
        notes: answer
            .notes
            .iter()
            .map(|note| said::note(view, note))
            .collect(),
        remedy: said::advice(view, answer),
    }
}

fn json_step(view: &View, checked: &Checked) -> JsonStep {
    JsonStep {
        step: match checked.check {
            Check::StartFolder => "start folder",
            Check::Place => "place",
            Check::Extension => "extension",
            Check::Frontmatter => "header",
            Check::Body => "body",
            Check::Switch => "switch",
            Check::Id => "ID",
            Check::Scope => "scope",
            Check::Size => "size",
        },
        passed: checked.detail.has_passed(),
        detail: said::detail(view, checked),
    }
}

pub fn human(question: &Question, presence: Presence) -> String {
    let view = question.view;
    let line = question.line.map(|line| format!(":{}", line.number));
    let path = safe::line(&(view.show(question.path) + &line.unwrap_or_default()))
        .bold()
        .to_string();
    let mut out = match presence {
        Presence::Present if question.plans.is_empty() => {
            format!(
                "{path}\n{} {}",
                said::NO_AGENT_READS_IT,
                summary::looked_in(view, &[])
            )
        }
        Presence::Present => format!("{path}\n"),
        Presence::Missing(nearest) => {
            let nearest = nearest.map(|path| safe::line(&view.show(path)));
            format!("{}\n", said::missing(&path, nearest.as_deref()))
        }
    };
    for answer in question.answers() {
        if presence == Presence::Present || !answer.brings_in.is_empty() {
            out += &section(question, &answer);
        }
    }
    let findings: String = question
        .findings_on_it()
        .iter()
        .map(|finding| human::finding(view, finding))
        .collect();
    if !findings.is_empty() {
        out += &format!("\n{}\n", findings.trim_end());
    }
    safe::for_log(out)
}

fn section(question: &Question, answer: &Answer) -> String {
    let view = question.view;
    let verdict = safe::line(&said::verdict(view, answer.verdict));
    let mut out = format!(
        "\n{}: {verdict}\n",
        words::summary::title(answer.plan).bold()
    );
    let checks: Vec<_> = answer
        .checks
        .iter()
        .map(|checked| check_row(view, checked))
        .collect();
    out += &table::render("  ", "<<<", &checks);
    let mut rules = Vec::new();
    for &rule in &answer.brings_in {
        let when = safe::line(&words::trace::when(view, rule));
        rules.push(vec![
            safe::line(&view.show(rule.path)),
            counted(rule.tokens, "token"),
            when,
        ]);
    }
    out += &table::render("    ", "<><", &rules);
    for note in &answer.notes {
        out += &format!("  {}\n", safe::line(&said::note(view, note)));
    }
    if !question.has_finding_with_advice_of(answer)
        && let Some(advice) = said::advice(view, answer)
    {
        out += &format!(
            "  {} {}\n",
            words::findings::HELP.bold(),
            safe::line(&advice)
        );
    }
    out
}

fn check_row(view: &View, checked: &Checked) -> Vec<String> {
    let mark = if checked.detail.has_passed() {
        "✓".green().to_string()
    } else {
        "✗".red().to_string()
    };
    vec![
        mark,
        said::check(checked.check).to_owned(),
        safe::line(&said::detail(view, checked)),
    ]
}
