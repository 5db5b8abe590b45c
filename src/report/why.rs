//! `why`: for each agent, the loader's checks up to the one that decides, and the remedy.

use std::path::Path;

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{human, json, safe, summary, table, trace, wrap};
use crate::agents::conversation::{Reason, When};
use crate::agents::description::Check;
use crate::answers::why::applying::Applying;
use crate::answers::why::risks;
use crate::answers::why::{Answer, Checked, Question, Verdict};
use crate::plan::Compaction;
use crate::scan::{Quote, View};
use crate::syntax::tokens::Tokenizer;
use crate::words::grammar::{listed, tokens};
use crate::words::{self, advice, installed, why as said};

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
    /// The recorded version that the answer is for.
    version: Option<String>,
    installed: Option<JsonInstallation>,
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
    applies: Vec<JsonApplying>,
    /// Both are null where that is not simulated.
    missed_by_subagents: Option<Vec<String>>,
    after_compaction: Option<&'static str>,
    notes: Vec<String>,
    remedy: Option<String>,
}

#[derive(Serialize)]
struct JsonInstallation {
    version: String,
    path: String,
}

#[derive(Serialize)]
struct JsonApplying {
    path: String,
    fate: &'static str,
    pattern: Option<String>,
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
    let mut all_notes = Vec::from_iter(installed::version(view, &answer.basis));
    all_notes.extend(notes(view, answer));
    if answer.is_sound_rule {
        all_notes.extend(own_risks(view, answer));
    }
    JsonAnswer {
        agent: answer.plan.agent.id,
        version: answer.plan.version.map(|version| version.to_string()),
        installed: answer.basis.installed.map(|found| JsonInstallation {
            version: found.version.to_string(),
            path: view.show(&found.path),
        }),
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
        applies: answer
            .applying
            .iter()
            .map(|rule| json_applying(view, rule))
            .collect(),
        missed_by_subagents: outlook
            .filter(|outlook| !outlook.subagents.is_empty())
            .map(|outlook| outlook.missed_by.clone()),
        after_compaction: outlook
            .and_then(|outlook| outlook.compaction)
            .map(Compaction::code),
        notes: all_notes,
        remedy: advice::help(view, answer),
    }
}

fn json_applying(view: &View, rule: &Applying) -> JsonApplying {
    let quote = rule
        .pattern
        .zip(rule.item.file.as_ref())
        .map(|(pattern, file)| view.quote(file, &pattern.text));
    JsonApplying {
        path: view.show(&rule.item.path),
        fate: rule.item.fate_code(),
        pattern: match quote {
            Some(Quote::Text(text) | Quote::Clipped(text)) => Some(text),
            Some(Quote::Withheld) | None => None,
        },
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

/// How much of an answer is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Whole,
    /// One of several: what went well is left out.
    Brief,
}

/// `FILE` or `FILE:LINE`.
fn subject(question: &Question) -> String {
    let line = question.line.map(|line| format!(":{}", line.number));
    safe::line(&(question.view.show(question.path) + &line.unwrap_or_default()))
}

pub fn human(question: &Question, presence: Presence, depth: Depth) -> String {
    let view = question.view;
    let path = subject(question).bold().to_string();
    let mut out = match presence {
        Presence::Present if question.plans.is_empty() => {
            format!(
                "{path}\n{}{}",
                wrap::paragraph(said::NO_AGENT_READS_IT.get()),
                summary::looked_in(view, &[])
            )
        }
        Presence::Present => format!("{path}\n"),
        Presence::Missing(nearest) => {
            let nearest = nearest.map(|path| safe::line(&view.show(path)));
            wrap::paragraph(&said::missing(&path, nearest.as_deref()))
        }
    };
    let answers = question.answers();
    for answer in &answers {
        if presence == Presence::Present || !answer.brings_in.is_empty() {
            out += &section(question, answer, depth);
        }
    }
    if depth == Depth::Whole {
        out += &next_steps(view, &answers);
        let findings = question.findings_on_it();
        let findings: String = findings
            .iter()
            .map(|finding| human::finding(view, finding))
            .collect();
        if !findings.is_empty() {
            out += &format!("\n{}\n", findings.trim_end());
        }
    }
    safe::for_log(out)
}

/// Follows the last of several brief answers.
pub fn ask_for_more(question: &Question) -> String {
    safe::for_log(wrap::paragraph(&said::ask_for_more(&subject(question))))
}

fn section(question: &Question, answer: &Answer, depth: Depth) -> String {
    let (view, is_whole) = (question.view, depth == Depth::Whole);
    let verdict = safe::line(&said::verdict(view, answer.verdict));
    let title = words::summary::title(answer.plan);
    let mut out = if is_whole { "\n" } else { "" }.to_owned();
    out += &wrap::indented("", "    ", &format!("{}: {verdict}", title.bold()));
    if let Some(version) =
        installed::version(view, &answer.basis).filter(|_| is_whole || answer.basis.is_borrowed())
    {
        let mark = if answer.basis.is_borrowed() {
            format!("  {} ", "!".yellow().bold())
        } else {
            "  ".to_owned()
        };
        out += &wrap::hanging(&mark, &safe::line(&version));
    }
    let checks = answer
        .checks
        .iter()
        .filter(|checked| is_whole || !checked.detail.has_passed());
    let checks: Vec<_> = checks.map(|checked| check_row(view, checked)).collect();
    out += &table::render("  ", "<<<", &checks);
    if is_whole {
        out += &table::render("    ", "<><", &rule_rows(question, answer));
        for note in notes(view, answer) {
            out += &wrap::indented("  ", "    ", &safe::line(&note));
        }
    }
    if !(is_whole && question.has_finding_with_advice_of(answer))
        && let Some(help) = advice::help(view, answer)
    {
        let lead = format!("  {} ", words::findings::HELP.bold());
        out += &wrap::hanging(&lead, &safe::line(&help));
    }
    out
}

/// The rules that a read brings in, then the others that apply.
fn rule_rows(question: &Question, answer: &Answer) -> Vec<Vec<String>> {
    let view = question.view;
    let row = |path: &Path, cost: usize, why: String| {
        vec![safe::line(&view.show(path)), tokens(cost), safe::line(&why)]
    };
    let mut others: Vec<&Applying> = answer.applying.iter().collect();
    let mut rows = Vec::new();
    for &brought in &answer.brings_in {
        let at = others
            .iter()
            .position(|rule| rule.item.path == brought.path);
        let why = match at {
            Some(at) => said::applies(view, others.remove(at)),
            None => words::trace::when(view, brought),
        };
        rows.push(row(brought.path, brought.tokens, why));
    }
    for rule in others {
        let cost = rule.item.tokens(question.tokenizer);
        rows.push(row(&rule.item.path, cost, said::applies(view, rule)));
    }
    rows
}

/// The risks of a sound rule are left to [`next_steps`].
fn notes(view: &View, answer: &Answer) -> Vec<String> {
    let mut notes: Vec<String> = answer
        .notes
        .iter()
        .map(|note| said::note(view, note))
        .collect();
    if !answer.is_sound_rule {
        notes.extend(own_risks(view, answer));
    }
    // Only what is sent has tokens.
    if answer.tokens.is_some() {
        notes.push(installed::host(&answer.basis));
    }
    notes
}

fn own_risks(view: &View, answer: &Answer) -> Vec<String> {
    let risks = answer.risks.iter();
    risks
        .map(|risk| advice::risk(view, risk, &[answer.plan.agent]))
        .collect()
}

/// One list for all agents. A step that is not for all of them names its own.
fn next_steps(view: &View, answers: &[Answer]) -> String {
    let steps = risks::gathered(answers);
    if steps.is_empty() {
        return String::new();
    }
    let sound = answers.iter().filter(|answer| answer.is_sound_rule);
    let sound: Vec<_> = sound.map(|answer| answer.plan.agent).collect();
    let heading = advice::if_still_ignored(&sound, sound.len() == answers.len());
    let mut out = format!("\n{}", wrap::paragraph(&heading.bold().to_string()));
    for (index, step) in steps.iter().enumerate() {
        let mut text = advice::risk(view, step.risk, &step.agents);
        if step.agents.len() < sound.len() && step.risk.is_particular() {
            let titles = step.agents.iter().map(|agent| agent.title);
            text = format!("{}: {text}", listed(titles, step.agents.len()));
        }
        out += &wrap::hanging(&format!("  {}. ", index + 1), &safe::line(&text));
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
