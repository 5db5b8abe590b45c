//! `probe`: for each rule, what was predicted and what was sent.

use std::path::{Path, PathBuf};

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{json, safe, table};
use crate::plan::Profile;
use crate::probe::replay::Replayed;
use crate::probe::{Agreement, Delivery, Probe, Trouble, Verdict};
use crate::scan::View;
use crate::syntax::secrets;
use crate::syntax::text::{counted, grouped};

const LAST_LINES: usize = 15;
const LINE_COLUMNS: usize = 400;

pub struct Report<'a> {
    pub view: &'a View,
    pub reads: &'a [PathBuf],
    pub probes: &'a [(&'static Profile, Result<Probe, Trouble>)],
}

#[derive(Serialize)]
struct Agent<'a> {
    agent: &'static str,
    #[serde(flatten)]
    answer: Answer<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    Probed {
        installed: &'a str,
        modelled: &'a str,
        agrees: bool,
        rules: Vec<Rule>,
    },
    Failed {
        error: &'a str,
        output: Vec<String>,
    },
}

#[derive(Serialize)]
struct Rule {
    path: String,
    result: &'static str,
    predicted: Vec<Sending>,
    sent: Vec<Sending>,
    first_differing_line: Option<usize>,
}

#[derive(Serialize)]
struct Sending {
    /// `None` for the launch.
    read: Option<String>,
    times: usize,
    cut_after_line: Option<usize>,
}

fn code(agreement: Agreement) -> &'static str {
    match agreement {
        Agreement::Agrees => "agrees",
        Agreement::Differs => "differs",
        Agreement::DiskDecides => "disk-decides",
        Agreement::NotProbed => "not-probed",
    }
}

impl Report<'_> {
    fn sendings(&self, deliveries: &[Delivery]) -> Vec<Sending> {
        let sending = |delivery: &Delivery| Sending {
            read: delivery
                .step
                .checked_sub(1)
                .map(|index| self.view.show(&self.reads[index])),
            times: delivery.times,
            cut_after_line: delivery.cut_after,
        };
        deliveries.iter().map(sending).collect()
    }

    pub fn json(&self) -> String {
        let rule = |verdict: &Verdict| Rule {
            path: self.view.show(&verdict.path),
            result: code(verdict.agreement),
            predicted: self.sendings(&verdict.predicted),
            sent: self.sendings(&verdict.sent),
            first_differing_line: verdict.first_difference,
        };
        let agents = self.probes.iter().map(|(profile, result)| {
            let answer = match result {
                Ok(probe) => Answer::Probed {
                    installed: &probe.version,
                    modelled: probe.modelled,
                    agrees: probe.agrees(),
                    rules: probe.verdicts.iter().map(rule).collect(),
                },
                Err(trouble) => Answer::Failed {
                    error: &trouble.message,
                    output: last_lines(trouble),
                },
            };
            Agent {
                agent: profile.id,
                answer,
            }
        });
        safe::json(
            &serde_json::json!({"version": json::VERSION, "agents": agents.collect::<Vec<_>>()}),
        )
    }

    pub fn human(&self) -> String {
        let probed = self
            .probes
            .iter()
            .filter_map(|(profile, result)| Some((profile, result.as_ref().ok()?)));
        safe::for_log(
            probed
                .map(|(profile, probe)| self.section(profile, probe))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    fn section(&self, profile: &Profile, probe: &Probe) -> String {
        let name = format!("{} {}", profile.title, safe::line(&probe.version));
        let heading = format!("{}, against the model of {}\n", name.bold(), probe.modelled);
        if probe.verdicts.is_empty() {
            return format!("{heading}No rule was predicted, and none was sent.\n");
        }
        let head = ["rule", "predicted", "sent"]
            .map(|word| word.dimmed().to_string())
            .to_vec();
        let rows: Vec<_> = [head]
            .into_iter()
            .chain(probe.verdicts.iter().map(|verdict| self.row(verdict)))
            .collect();
        let compared = counted(
            probe.verdicts.len() - probe.count(Agreement::NotProbed),
            "rule",
        );
        let mut summary = match probe.count(Agreement::Differs) {
            0 => format!("The agent and the model agree on {compared}.\n"),
            differing => format!(
                "The agent and the model differ on {} of {compared}. Trust what was sent, and report the difference to rulelint.\n",
                grouped(differing)
            ),
        };
        if probe.count(Agreement::NotProbed) > 0 {
            summary += "A file is not probed if it is unsafe to copy, or would load otherwise in the scratch copy.\n";
        }
        format!("{heading}{}{summary}", table::render("  ", "<<<<", &rows))
    }

    fn row(&self, verdict: &Verdict) -> Vec<String> {
        let times = [&verdict.predicted, &verdict.sent].map(|deliveries| self.when(deliveries));
        let ([predicted, sent], result) = match (verdict.agreement, verdict.first_difference) {
            (Agreement::Agrees, _) => (times, "agrees".green().to_string()),
            (Agreement::Differs, Some(line)) if times[0] == times[1] => {
                (times, format!("differs at line {line}").red().to_string())
            }
            (Agreement::Differs, _) => (times, "differs".red().to_string()),
            (Agreement::DiskDecides, _) => (times, "the disk's order decides".yellow().to_string()),
            (Agreement::NotProbed, _) => (Default::default(), "not probed".yellow().to_string()),
        };
        vec![
            safe::line(&self.view.show(&verdict.path)),
            predicted,
            sent,
            result,
        ]
    }

    fn when(&self, deliveries: &[Delivery]) -> String {
        let describe = |Sending {
                            read,
                            times,
                            cut_after_line,
                        }| {
            let moment = read.map_or_else(
                || "at launch".to_owned(),
                |read| format!("on reading {read}"),
            );
            let times = if times > 1 {
                format!(", {times} times")
            } else {
                String::new()
            };
            let extent = match cut_after_line {
                None => String::new(),
                Some(0) => ", in part".to_owned(),
                Some(line) => format!(", up to line {}", grouped(line)),
            };
            format!("{moment}{times}{extent}")
        };
        match deliveries {
            [] if self.reads.is_empty() => "not at launch".to_owned(),
            [] => "not sent".to_owned(),
            _ => safe::line(
                &self
                    .sendings(deliveries)
                    .into_iter()
                    .map(describe)
                    .collect::<Vec<_>>()
                    .join("; "),
            ),
        }
    }
}

/// Masked before it is clipped, which would hide a key's shape.
fn last_lines(trouble: &Trouble) -> Vec<String> {
    let output = secrets::mask(&trouble.output);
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
pub fn last_output(trouble: &Trouble) -> String {
    let quoted: String = last_lines(trouble)
        .iter()
        .map(|line| format!("  | {}\n", safe::line(line)))
        .collect();
    if quoted.is_empty() {
        quoted
    } else {
        format!("its last output:\n{quoted}")
    }
}

/// A case whose replay is not what is stored.
pub fn differing_case(path: &Path, replayed: &Replayed) -> String {
    let stored = replayed
        .stored
        .as_ref()
        .map_or_else(|| "nothing".to_owned(), |stored| format!("{stored:?}"));
    safe::block(&format!(
        "{}\n  stored  {stored}\n  sent    {:?}\n",
        safe::line(&path.to_string_lossy()),
        replayed.sent
    ))
}
