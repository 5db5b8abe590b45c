//! `probe`: for each rule, what was predicted and what was sent.

use std::path::{Path, PathBuf};

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{json, safe, table, wrap};
use crate::probe::{Agreement, Delivery, Error, Probe, Replayed, Verdict};
use crate::scan::View;
use crate::syntax::secrets;
use crate::words::probe as words;

const LAST_LINES: usize = 15;
const LINE_COLUMNS: usize = 400;

/// How the probe of one agent ended.
pub struct Answer {
    pub id: &'static str,
    pub title: &'static str,
    pub result: Result<Probe, Error>,
}

pub struct Report<'a> {
    view: &'a View,
    /// As reports give them.
    reads: Vec<String>,
    answers: &'a [Answer],
}

#[derive(Serialize)]
struct JsonReport<'a> {
    version: u32,
    agents: Vec<JsonAgent<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonAgent<'a> {
    Probed {
        agent: &'a str,
        installed: &'a str,
        modelled: &'a str,
        agrees: bool,
        rules: Vec<JsonRule<'a>>,
    },
    Failed {
        agent: &'a str,
        error: String,
        output: Vec<String>,
    },
}

#[derive(Serialize)]
struct JsonRule<'a> {
    path: String,
    result: &'static str,
    predicted: Vec<JsonDelivery<'a>>,
    sent: Vec<JsonDelivery<'a>>,
    first_differing_line: Option<usize>,
}

#[derive(Serialize)]
struct JsonDelivery<'a> {
    /// `None` for the launch.
    read: Option<&'a str>,
    times: usize,
    cut_after_line: Option<usize>,
}

impl<'a> Report<'a> {
    pub fn new(view: &'a View, reads: &[PathBuf], answers: &'a [Answer]) -> Self {
        Self {
            view,
            reads: reads.iter().map(|path| view.show(path)).collect(),
            answers,
        }
    }

    pub fn json(&self) -> String {
        let agents = self.answers.iter().map(|answer| self.json_agent(answer));
        safe::json(&JsonReport {
            version: json::VERSION,
            agents: agents.collect(),
        })
    }

    fn json_agent(&self, answer: &'a Answer) -> JsonAgent<'_> {
        match &answer.result {
            Ok(probe) => JsonAgent::Probed {
                agent: answer.id,
                installed: &probe.version,
                modelled: &probe.modelled,
                agrees: probe.agrees(),
                rules: probe
                    .verdicts
                    .iter()
                    .map(|one| self.json_rule(one))
                    .collect(),
            },
            Err(error) => JsonAgent::Failed {
                agent: answer.id,
                error: words::error(error),
                output: last_lines(error),
            },
        }
    }

    fn json_rule(&self, verdict: &Verdict) -> JsonRule<'_> {
        JsonRule {
            path: self.view.show(&verdict.path),
            result: code(verdict.agreement),
            predicted: self.json_deliveries(&verdict.predicted),
            sent: self.json_deliveries(&verdict.sent),
            first_differing_line: verdict.first_difference,
        }
    }

    fn json_deliveries(&self, deliveries: &[Delivery]) -> Vec<JsonDelivery<'_>> {
        deliveries
            .iter()
            .map(|delivery| JsonDelivery {
                read: delivery.read().map(|index| &*self.reads[index]),
                times: delivery.times,
                cut_after_line: delivery.cut_after,
            })
            .collect()
    }

    pub fn human(&self) -> String {
        let mut sections = Vec::new();
        for answer in self.answers {
            if let Ok(probe) = &answer.result {
                sections.push(self.section(answer.title, probe));
            }
        }
        safe::for_log(sections.join("\n"))
    }

    fn section(&self, title: &str, probe: &Probe) -> String {
        let release = format!("{title} {}", safe::line(&probe.version));
        let heading = words::heading(&release.bold().to_string(), &probe.modelled);
        if probe.verdicts.is_empty() {
            return format!("{heading}\n{}\n", words::no_rules());
        }
        let not_probed = probe.count(Agreement::NotProbed);
        let compared = probe.verdicts.len() - not_probed;
        let summary = words::summary(compared, probe.count(Agreement::Differs));
        let section =
            wrap::paragraph(&heading) + &self.table(&probe.verdicts) + &wrap::paragraph(&summary);
        match not_probed {
            0 => section,
            _ => section + &wrap::paragraph(words::why_not_probed()),
        }
    }

    fn table(&self, verdicts: &[Verdict]) -> String {
        let head = words::columns().map(|column| column.dimmed().to_string());
        let mut rows = vec![head.to_vec()];
        rows.extend(verdicts.iter().map(|verdict| self.row(verdict)));
        table::render("  ", "<<<<", &rows)
    }

    fn row(&self, verdict: &Verdict) -> Vec<String> {
        let path = safe::line(&self.view.show(&verdict.path));
        let predicted = safe::line(&words::deliveries(&verdict.predicted, &self.reads));
        let sent = safe::line(&words::deliveries(&verdict.sent, &self.reads));
        let look_alike = verdict.predicted == verdict.sent;
        let line = verdict.first_difference.filter(|_| look_alike);
        let result = words::agreement(verdict.agreement, line);
        match verdict.agreement {
            Agreement::Agrees => vec![path, predicted, sent, result.green().to_string()],
            Agreement::Differs => vec![path, predicted, sent, result.red().to_string()],
            Agreement::DiskDecides => vec![path, predicted, sent, result.yellow().to_string()],
            Agreement::NotProbed => {
                vec![
                    path,
                    String::new(),
                    String::new(),
                    result.yellow().to_string(),
                ]
            }
        }
    }
}

fn code(agreement: Agreement) -> &'static str {
    match agreement {
        Agreement::Agrees => "agrees",
        Agreement::Differs => "differs",
        Agreement::DiskDecides => "disk-decides",
        Agreement::NotProbed => "not-probed",
    }
}

/// Masked before it is clipped, which would hide a key's shape.
fn last_lines(error: &Error) -> Vec<String> {
    let output = secrets::mask(error.output());
    let lines: Vec<&str> = output
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    lines[lines.len().saturating_sub(LAST_LINES)..]
        .iter()
        .map(|line| table::clip_start(line, LINE_COLUMNS))
        .collect()
}

/// The end of what the agent printed, to go under the error.
pub fn last_output(error: &Error) -> String {
    let quoted: String = last_lines(error)
        .iter()
        .map(|line| format!("  | {}\n", safe::line(line)))
        .collect();
    if quoted.is_empty() {
        return quoted;
    }
    format!("{}\n{quoted}", words::last_output())
}

/// A case whose replay is not what is stored.
pub fn differing_case(path: &Path, replayed: &Replayed) -> String {
    let path = safe::line(&path.to_string_lossy());
    let stored = words::stored(replayed.stored.as_ref());
    let sent = words::sent(&replayed.sent);
    safe::block(&format!("{path}\n  {stored}\n  {sent}\n"))
}
