//! `list`: every candidate of each agent in prompt order, after a matrix if there are several agents.

use std::collections::BTreeMap;

use owo_colors::OwoColorize;
use serde::Serialize;

use super::json::{self, Totals};
use super::{safe, summary, table};
use crate::plan::{Candidate, Fate, Plan, Reason};
use crate::scan::View;
use crate::syntax::text::{counted, grouped};
use crate::syntax::tokens::Tokenizer;

const BAR_WIDTH: usize = 10;
const MATRIX_WIDTH: usize = 100;
const PATH_WIDTH: usize = 60;

/// One candidate, as `list` and `diff` give it in JSON.
#[derive(Clone, Serialize)]
pub(super) struct Row {
    pub path: String,
    pub fate: &'static str,
    pub reason: Option<&'static str>,
    pub when: String,
    pub name: Option<String>,
    pub imported_by: Option<String>,
    pub tokens: usize,
    pub cut_at_line: Option<usize>,
}

#[derive(Serialize)]
struct Agent {
    #[serde(flatten)]
    totals: Totals,
    files: Vec<Row>,
}

impl Row {
    pub(super) fn new(view: &View, candidate: &Candidate, tokens: usize) -> Self {
        let cut = candidate.cut.as_ref().zip(candidate.file.as_ref());
        Self {
            path: view.show(&candidate.path),
            fate: candidate.fate.code(),
            reason: candidate.fate.reason().map(Reason::code),
            when: candidate.when(view),
            name: candidate.shown_name(view),
            imported_by: candidate
                .importer
                .as_ref()
                .map(|importer| view.show(importer)),
            tokens,
            cut_at_line: cut.map(|(cut, file)| file.line(cut.at).0),
        }
    }

    fn loads(&self) -> bool {
        self.reason.is_none()
    }

    /// When it loads, with what else there is to know.
    pub(super) fn described(&self) -> String {
        let importer = self
            .imported_by
            .iter()
            .map(|importer| format!(", imported by {importer}"));
        let cut = self.cut_at_line.iter().map(|line| {
            if self.loads() {
                format!(", cut at line {line}")
            } else {
                format!("; there it is cut at line {line}")
            }
        });
        [self.when.clone()]
            .into_iter()
            .chain(importer)
            .chain(cut.filter(|_| self.reason != Some("budget-used-up")))
            .collect()
    }
}

/// Those of the launch in prompt order, then those on demand, then those that never load.
pub(super) fn rows(view: &View, plan: &Plan, tokenizer: Tokenizer) -> Vec<Row> {
    let at_launch = plan
        .launch_files(tokenizer)
        .into_iter()
        .filter_map(|(piece, tokens)| Some((plan.candidates.get(&piece.path)?, tokens)));
    let mut rest: Vec<&Candidate> = plan
        .candidates
        .iter()
        .filter(|candidate| !matches!(candidate.fate, Fate::Launch))
        .collect();
    rest.sort_by_key(|candidate| !candidate.fate.loads());
    let rest = rest.into_iter().map(|candidate| {
        (
            candidate,
            if candidate.fate.loads() {
                candidate.tokens(tokenizer)
            } else {
                0
            },
        )
    });
    at_launch
        .filter(|(candidate, _)| matches!(candidate.fate, Fate::Launch))
        .chain(rest)
        .map(|(candidate, tokens)| Row::new(view, candidate, tokens))
        .collect()
}

fn agents(view: &View, plans: &[Plan], tokenizer: Tokenizer) -> Vec<Agent> {
    plans
        .iter()
        .map(|plan| Agent {
            totals: Totals::new(plan, tokenizer),
            files: rows(view, plan, tokenizer),
        })
        .collect()
}

pub fn json(view: &View, plans: &[Plan], tokenizer: Tokenizer) -> String {
    safe::json(
        &serde_json::json!({"version": json::VERSION, "tokenizer": tokenizer, "agents": agents(view, plans, tokenizer)}),
    )
}

pub fn human(view: &View, plans: &[Plan], tokenizer: Tokenizer) -> String {
    if plans.iter().all(|plan| plan.candidates.iter().len() == 0) {
        return summary::looked_in(view, plans);
    }
    let agents = agents(view, plans, tokenizer);
    let mut out = if plans.len() > 1 {
        matrix(plans, &agents) + "\n"
    } else {
        String::new()
    };
    for (plan, Agent { totals, files }) in plans.iter().zip(&agents) {
        let more = if totals.on_demand_tokens > 0 {
            format!(
                ", up to {} more on demand",
                grouped(totals.on_demand_tokens)
            )
        } else {
            String::new()
        };
        out += &format!(
            "{}: {}, {} at launch{more}\n",
            summary::title(plan).bold(),
            counted(totals.rules, "rule"),
            counted(totals.launch_tokens, "token")
        );
        let whole = (totals.launch_tokens + totals.on_demand_tokens).max(1);
        let cells = |row: &Row| {
            let (path, when) = (
                table::clip_start(&safe::line(&row.path), PATH_WIDTH),
                safe::line(&row.described()),
            );
            match row.loads() {
                true => vec![
                    grouped(row.tokens),
                    "█"
                        .repeat((row.tokens * BAR_WIDTH).div_ceil(whole))
                        .cyan()
                        .to_string(),
                    path,
                    when,
                ],
                false => vec![
                    "-".to_owned(),
                    String::new(),
                    path,
                    when.dimmed().to_string(),
                ],
            }
        };
        out += &(table::render("  ", "><<<", &files.iter().map(cells).collect::<Vec<_>>()) + "\n");
    }
    safe::for_log(format!("{out}{}\n", summary::estimates(tokenizer).dimmed()))
}

fn matrix(plans: &[Plan], agents: &[Agent]) -> String {
    let mut files: BTreeMap<(bool, &str), Vec<String>> = BTreeMap::new();
    for (column, agent) in agents.iter().enumerate() {
        for row in agent
            .files
            .iter()
            .filter(|row| row.reason != Some("not-a-rule"))
        {
            let cell = match row.fate {
                _ if row.cut_at_line.is_some() && row.loads() => "cut".red().to_string(),
                "launch" => "launch".green().to_string(),
                "on-read" => "on read".cyan().to_string(),
                "never" => "never".yellow().to_string(),
                "manual" => "manual".cyan().to_string(),
                _ => "on ask".cyan().to_string(),
            };
            files
                .entry((row.path.starts_with('~'), &row.path))
                .or_insert_with(|| vec!["never".dimmed().to_string(); agents.len()])[column] = cell;
        }
    }
    let heading = plans
        .iter()
        .map(|plan| {
            plan.profile
                .title
                .split(' ')
                .next()
                .unwrap_or_default()
                .bold()
                .to_string()
        })
        .collect();
    let figures = |figure: fn(&Totals) -> usize| {
        agents
            .iter()
            .map(|agent| grouped(figure(&agent.totals)))
            .collect()
    };
    let mut rows: Vec<(String, Vec<String>)> = vec![(String::new(), heading)];
    rows.extend(
        files
            .into_iter()
            .map(|((_, path), cells)| (safe::line(path), cells)),
    );
    rows.push((
        "tokens at launch".to_owned(),
        figures(|totals| totals.launch_tokens),
    ));
    rows.push((
        "tokens on demand".to_owned(),
        figures(|totals| totals.on_demand_tokens),
    ));
    let taken: usize = (0..agents.len())
        .map(|column| {
            rows.iter()
                .map(|(_, cells)| table::width(&cells[column]))
                .max()
                .unwrap_or(0)
                + 2
        })
        .sum();
    let rows: Vec<Vec<String>> = rows
        .into_iter()
        .map(|(path, cells)| {
            [table::clip_start(&path, MATRIX_WIDTH.saturating_sub(taken))]
                .into_iter()
                .chain(cells)
                .collect()
        })
        .collect();
    table::render("", &"<".repeat(agents.len() + 1), &rows)
}
