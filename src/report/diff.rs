//! `diff`: what a change does to each agent's prompt.

use owo_colors::OwoColorize;
use serde::Serialize;

use super::effects::{self, Effects, JsonBrokenPath, JsonEffects};
use super::list::JsonRow;
use super::{json, markdown, safe, table, wrap};
use crate::answers::diff::{self, AgentDiff, Change, ChangeKind, Side, difference};
use crate::answers::effects::{BrokenPath, broken_paths};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;
use crate::words::grammar::signed;
use crate::words::{diff as said, estimate, summary};

pub struct Diff<'a> {
    revision: &'a str,
    then: &'a View,
    now: &'a View,
    tokenizer: Tokenizer,
    agents: Vec<AgentDiff<'a>>,
    broken_paths: Vec<BrokenPath<'a>>,
}

#[derive(Serialize)]
struct JsonDocument<'a> {
    version: u32,
    revision: &'a str,
    tokenizer: Tokenizer,
    agents: Vec<JsonAgent<'a>>,
    broken_paths: Vec<JsonBrokenPath<'a>>,
}

#[derive(Serialize)]
struct JsonAgent<'a> {
    agent: &'static str,
    before: json::Totals,
    after: json::Totals,
    launch_tokens_change: isize,
    on_demand_tokens_change: isize,
    changes: Vec<JsonChange<'a>>,
}

#[derive(Serialize)]
struct JsonChange<'a> {
    path: String,
    change: &'static str,
    tokens_change: isize,
    before: Option<JsonRow>,
    after: Option<JsonRow>,
    #[serde(flatten)]
    effects: JsonEffects<'a>,
}

impl<'a> Diff<'a> {
    pub fn new(revision: &'a str, before: Side<'a>, after: Side<'a>, tokenizer: Tokenizer) -> Self {
        Self {
            revision,
            then: before.view,
            now: after.view,
            tokenizer,
            agents: diff::compare(before, after, tokenizer),
            broken_paths: broken_paths(before.view, after.view, after.plans),
        }
    }

    fn is_empty(&self) -> bool {
        self.agents.iter().all(|agent| agent.changes.is_empty())
    }

    pub fn json(&self) -> String {
        safe::json(&JsonDocument {
            version: json::VERSION,
            revision: self.revision,
            tokenizer: self.tokenizer,
            agents: self
                .agents
                .iter()
                .map(|agent| self.json_agent(agent))
                .collect(),
            broken_paths: self
                .broken_paths
                .iter()
                .map(|broken| JsonBrokenPath::new(self.now, broken))
                .collect(),
        })
    }

    fn json_agent<'d>(&self, agent: &'d AgentDiff) -> JsonAgent<'d> {
        let AgentDiff {
            plan,
            before,
            after,
            ..
        } = *agent;
        JsonAgent {
            agent: plan.agent.id,
            before: json::Totals::new(plan, before),
            after: json::Totals::new(plan, after),
            launch_tokens_change: difference(before.launch_tokens, after.launch_tokens),
            on_demand_tokens_change: difference(before.on_demand_tokens, after.on_demand_tokens),
            changes: agent
                .changes
                .iter()
                .map(|change| self.json_change(change))
                .collect(),
        }
    }

    fn json_change<'d>(&self, change: &'d Change) -> JsonChange<'d> {
        JsonChange {
            path: self.now.show(change.path),
            change: code(change.kind),
            tokens_change: change.tokens_change(),
            before: change.before.map(|row| JsonRow::new(self.then, row)),
            after: change.after.map(|row| JsonRow::new(self.now, row)),
            effects: JsonEffects::new(self.now, change),
        }
    }

    pub fn human(&self) -> String {
        let broken_paths = effects::human_broken_paths(self.now, &self.broken_paths);
        if self.is_empty() {
            let verdict = said::no_difference(&safe::line(self.revision));
            return safe::for_log(broken_paths + &wrap::paragraph(&verdict));
        }
        let mut out = String::new();
        let mut effects = Effects::new(self.now);
        for agent in &self.agents {
            let rows: Vec<_> = agent
                .changes
                .iter()
                .map(|change| self.human_row(change))
                .collect();
            let title = summary::title(agent.plan);
            let heading = format!("{}: {}", title.bold(), said::totals(agent));
            out += &wrap::indented("", "  ", &heading);
            let rows = table::each_row(wrap::columns(), "  ", "<<><", &rows);
            for (row, change) in rows.into_iter().zip(&agent.changes) {
                out.extend([row, effects.human(change)]);
            }
            out.push('\n');
        }
        out += &broken_paths;
        safe::for_log(out + &super::summary::caveat(self.tokenizer))
    }

    fn human_row(&self, change: &Change) -> Vec<String> {
        let what = said::what(change);
        vec![
            if change.kind.is_loss() {
                what.red().to_string()
            } else {
                what.green().to_string()
            },
            safe::line(&self.now.show(change.path)),
            signed(change.tokens_change()),
            safe::line(&said::details(self.then, self.now, change)),
        ]
    }

    pub fn markdown(&self) -> String {
        let mut out = format!(
            "## {}\n\n",
            said::heading(&safe::markdown_path(self.revision))
        );
        if self.is_empty() {
            out += &format!("{}\n", said::NO_CHANGE);
            effects::push_broken_paths(&mut out, self.now, &self.broken_paths);
            return out;
        }
        let mut effects = Effects::new(self.now);
        out += &markdown::heading(&said::totals_columns(), "<<<");
        for agent in &self.agents {
            let [launch, on_demand] = said::figures(agent);
            out += &markdown::row(&[summary::title(agent.plan), launch, on_demand]);
        }
        for agent in self.agents.iter().filter(|agent| !agent.changes.is_empty()) {
            out += &format!("\n### {}\n\n", summary::title(agent.plan));
            out += &markdown::heading(&said::change_columns(), "<<><");
            markdown::push_rows(
                &mut out,
                agent.changes.iter().map(|change| self.markdown_row(change)),
            );
            let mut details = Vec::new();
            for change in &agent.changes {
                details.push(effects.markdown(change));
            }
            details.retain(|details| !details.is_empty());
            markdown::push_rows(&mut out, details.into_iter());
        }
        effects::push_broken_paths(&mut out, self.now, &self.broken_paths);
        format!("{out}\n{}\n", estimate::caveat(self.tokenizer))
    }

    fn markdown_row(&self, change: &Change) -> String {
        let what = said::what(change);
        markdown::row(&[
            if change.kind.is_loss() {
                format!("**{what}**")
            } else {
                what.to_owned()
            },
            safe::markdown_path(&self.now.show(change.path)),
            signed(change.tokens_change()),
            safe::markdown(&said::details(self.then, self.now, change)),
        ])
    }
}

fn code(kind: ChangeKind) -> &'static str {
    match kind {
        ChangeKind::StopsLoading => "stops-loading",
        ChangeKind::LosesFiles => "loses-files",
        ChangeKind::NeverLoads => "never-loads",
        ChangeKind::Cut => "cut",
        ChangeKind::StartsLoading => "starts-loading",
        ChangeKind::ChangesScope => "changes-scope",
        ChangeKind::Renamed => "renamed",
        ChangeKind::Edited => "edited",
        ChangeKind::Elsewhere => "elsewhere",
    }
}
