//! `list`: every item of each agent in prompt order, after a matrix if there are several agents.

use std::collections::BTreeMap;

use owo_colors::OwoColorize;
use serde::Serialize;

use super::{json, safe, summary, table, wrap};
use crate::agents::conversation::Reason;
use crate::answers::list::{self, Row};
use crate::plan::{Item, Plan, Totals};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;
use crate::words::grammar::grouped;
use crate::words::{self, list as said};

const BAR_WIDTH: usize = 10;
/// A terminal that is narrower than this gets bars of half the width.
const ROOM_FOR_BARS: usize = 100;
const PATH_WIDTH: usize = 60;
/// The matrix keeps so much of each path, and rather goes on in a second table.
const NARROWEST_PATH: usize = 28;

/// One item, as `list` and `diff` give it.
#[derive(Serialize)]
pub(super) struct JsonRow {
    path: String,
    kind: &'static str,
    fate: &'static str,
    reason: Option<&'static str>,
    when: String,
    name: Option<String>,
    imported_by: Option<String>,
    sent_as: Option<String>,
    tokens: usize,
    tokens_when_called: Option<usize>,
    cut_at_line: Option<usize>,
}

#[derive(Serialize)]
struct JsonAgent {
    #[serde(flatten)]
    totals: json::Totals,
    files: Vec<JsonRow>,
}

struct Listed<'a> {
    plan: &'a Plan,
    totals: Totals,
    rows: Vec<Row<'a>>,
}

impl JsonRow {
    pub(super) fn new(view: &View, row: Row) -> Self {
        Self {
            path: view.show(&row.item.path),
            fate: row.effective.fate_code(),
            reason: row.effective.reason().map(Reason::code),
            when: said::when(view, row),
            name: row.item.shown_name(view).map(str::to_owned),
            imported_by: row
                .item
                .details
                .importer
                .as_ref()
                .map(|path| view.show(path)),
            sent_as: row.sent_as().map(|item| view.show(&item.path)),
            tokens: row.tokens,
            tokens_when_called: row.body_tokens,
            kind: row.item.details.kind.code(),
            cut_at_line: row.item.cut_line(),
        }
    }
}

pub fn json(view: &View, plans: &[Plan], tokenizer: Tokenizer) -> String {
    let mut agents = Vec::new();
    for plan in plans {
        let rows = list::rows(plan, tokenizer);
        agents.push(JsonAgent {
            totals: json::Totals::new(plan, plan.totals(tokenizer)),
            files: rows
                .into_iter()
                .map(|row| JsonRow::new(view, row))
                .collect(),
        });
    }
    safe::json(&json::ByAgent {
        version: json::VERSION,
        tokenizer,
        agents,
    })
}

pub fn human(view: &View, plans: &[Plan], tokenizer: Tokenizer) -> String {
    if plans.iter().all(|plan| plan.items.is_empty()) {
        return summary::looked_in(view, plans);
    }
    let mut agents = Vec::new();
    for plan in plans {
        let (totals, rows) = (plan.totals(tokenizer), list::rows(plan, tokenizer));
        agents.push(Listed { plan, totals, rows });
    }
    let mut out = if agents.len() > 1 {
        matrix(view, &agents) + "\n"
    } else {
        String::new()
    };
    for Listed { plan, totals, rows } in &agents {
        // The matrix has said so.
        let rows = rows
            .iter()
            .filter(|row| agents.len() == 1 || !row.item.is_other_agents());
        let rows: Vec<_> = rows.map(|&row| cells(view, row, *totals)).collect();
        let heading = format!(
            "{}: {}",
            words::summary::title(plan).bold(),
            said::totals(*totals, summary::claude_estimate(plan, tokenizer))
        );
        out += &wrap::indented("", "  ", &heading);
        out += &format!("{}\n", table::render("  ", "><<<", &rows));
    }
    safe::for_log(out + &summary::caveat(tokenizer))
}

fn cells(view: &View, row: Row, totals: Totals) -> Vec<String> {
    let path = table::clip_start(&safe::line(&view.show(&row.item.path)), PATH_WIDTH);
    let when = safe::line(&said::described(view, row));
    if !row.item.loads() {
        return vec![
            "-".to_owned(),
            String::new(),
            path,
            when.dimmed().to_string(),
        ];
    }
    let whole = (totals.launch_tokens + totals.on_demand_tokens).max(1);
    let longest = if wrap::room() < ROOM_FOR_BARS {
        BAR_WIDTH / 2
    } else {
        BAR_WIDTH
    };
    let bar = "█".repeat((row.tokens * longest).div_ceil(whole).min(longest));
    vec![grouped(row.tokens), bar.cyan().to_string(), path, when]
}

fn cell(item: &Item) -> String {
    let word = said::cell(item);
    if !item.loads() {
        word.yellow().to_string()
    } else if item.cut.is_some() {
        word.red().to_string()
    } else if item.is_at_launch() {
        word.green().to_string()
    } else {
        word.cyan().to_string()
    }
}

fn matrix(view: &View, agents: &[Listed]) -> String {
    let mut heading = vec![String::new()];
    let mut at_launch = vec![said::AT_LAUNCH.into()];
    let mut in_listings = vec![said::IN_LISTINGS.into()];
    let mut on_demand = vec![said::ON_DEMAND.into()];
    for agent in agents {
        heading.push(said::column(agent.plan.agent).bold().to_string());
        at_launch.push(grouped(agent.totals.launch_tokens));
        in_listings.push(grouped(agent.totals.listing_tokens));
        on_demand.push(grouped(agent.totals.on_demand_tokens));
    }
    let mut rows = vec![heading];
    rows.extend(file_rows(view, agents));
    rows.push(at_launch);
    rows.extend(
        agents
            .iter()
            .any(|agent| agent.totals.listing_tokens > 0)
            .then_some(in_listings),
    );
    rows.push(on_demand);
    let taken: usize = (1..=agents.len())
        .map(|column| table::widest(&rows, column) + 2)
        .sum();
    let room = wrap::room().saturating_sub(taken).max(NARROWEST_PATH);
    for row in &mut rows {
        row[0] = table::clip_start(&row[0], room);
    }
    table::grid(&"<".repeat(agents.len() + 1), &rows)
}

/// A path and a cell for each agent. Files in the home folder come last.
fn file_rows(view: &View, agents: &[Listed]) -> Vec<Vec<String>> {
    let mut files = BTreeMap::new();
    for (column, agent) in agents.iter().enumerate() {
        for row in agent
            .rows
            .iter()
            .filter(|row| !matches!(row.item.reason(), Some(Reason::NotARule(_))))
        {
            let path = safe::line(&view.show(&row.item.path));
            let cells = files
                .entry((path.starts_with('~'), path.clone()))
                .or_insert_with(|| {
                    let mut cells = vec![said::NEVER.dimmed().to_string(); agents.len() + 1];
                    cells[0] = path;
                    cells
                });
            cells[column + 1] = cell(row.effective);
        }
    }
    files.into_values().collect()
}
