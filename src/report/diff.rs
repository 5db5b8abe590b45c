//! `diff`: what a change does to each agent's prompt.

use std::collections::BTreeMap;

use owo_colors::OwoColorize;
use serde::Serialize;

use super::json::{self, Totals};
use super::list::{self, Row};
use super::{markdown, safe, summary, table};
use crate::plan::{Candidate, Plan};
use crate::scan::View;
use crate::syntax::text::grouped;
use crate::syntax::tokens::Tokenizer;

#[derive(Serialize)]
pub struct Diff {
    version: u32,
    revision: String,
    tokenizer: Tokenizer,
    agents: Vec<Agent>,
}

#[derive(Serialize)]
struct Agent {
    agent: &'static str,
    #[serde(skip)]
    title: String,
    before: Totals,
    after: Totals,
    launch_tokens_change: isize,
    on_demand_tokens_change: isize,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    path: String,
    change: Kind,
    tokens_change: isize,
    before: Option<Row>,
    after: Option<Row>,
}

/// In the order in which a reviewer should see them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    StopsLoading,
    /// A new file that the agent does not get.
    NeverLoads,
    Cut,
    StartsLoading,
    ChangesScope,
    Renamed,
    Edited,
    /// A file that loads only from another start folder is added, edited or deleted.
    Elsewhere,
}

fn difference(before: usize, after: usize) -> isize {
    after.cast_signed() - before.cast_signed()
}

fn signed(change: isize) -> String {
    format!(
        "{}{}",
        ["-", "±", "+"][(change.signum() + 1).cast_unsigned()],
        grouped(change.unsigned_abs())
    )
}

/// A row, with all of its scope's patterns and its text, which the row only summarises.
type Side<'a> = (Row, Vec<&'a str>, String);

fn sides<'a>(view: &View, plan: &'a Plan, tokenizer: Tokenizer) -> BTreeMap<String, Side<'a>> {
    let by_path: BTreeMap<String, &Candidate> = plan
        .candidates
        .iter()
        .map(|candidate| (view.show(&candidate.path), candidate))
        .collect();
    let side = |row: Row| {
        let candidate = by_path.get(&row.path)?;
        let patterns = candidate
            .fate
            .scope()
            .iter()
            .flat_map(|scope| &scope.patterns.list)
            .map(|pattern| &*pattern.text)
            .collect();
        let text = if is_elsewhere(&row) {
            candidate.file.as_ref()?.text.clone()
        } else {
            candidate.text().into_owned()
        };
        Some((row.path.clone(), (row, patterns, text)))
    };
    list::rows(view, plan, tokenizer)
        .into_iter()
        .filter_map(side)
        .collect()
}

fn is_elsewhere(row: &Row) -> bool {
    row.reason == Some("other-start-folder")
}

fn kind(before: Option<&Side>, after: Option<&Side>) -> Option<Kind> {
    let loading = |side: &&Side| side.0.reason.is_none();
    match (before.filter(loading), after.filter(loading)) {
        (None, None)
            if before
                .iter()
                .chain(&after)
                .any(|side| is_elsewhere(&side.0)) =>
        {
            (before.map(|side| &side.2) != after.map(|side| &side.2)).then_some(Kind::Elsewhere)
        }
        (None, None) => (before.is_none()
            && !matches!(after?.0.reason, Some("not-a-rule" | "repeat")))
        .then_some(Kind::NeverLoads),
        (None, Some(_)) => Some(Kind::StartsLoading),
        (Some(_), None) => Some(Kind::StopsLoading),
        (Some(old), Some(new)) if old.0.cut_at_line.is_none() && new.0.cut_at_line.is_some() => {
            Some(Kind::Cut)
        }
        (Some(old), Some(new)) if (&old.0.when, &old.1) != (&new.0.when, &new.1) => {
            Some(Kind::ChangesScope)
        }
        (Some(old), Some(new)) => {
            (old.2 != new.2 || old.0.tokens != new.0.tokens).then_some(Kind::Edited)
        }
    }
}

fn changes(mut before: BTreeMap<String, Side>, after: BTreeMap<String, Side>) -> Vec<Change> {
    let is_gone =
        |(path, side): &(&String, &Side)| !after.contains_key(*path) && side.0.reason.is_none();
    let mut gone: BTreeMap<(String, String), String> = before
        .iter()
        .filter(is_gone)
        .map(|(path, side)| ((side.0.when.clone(), side.2.clone()), path.clone()))
        .collect();
    let mut pairs = Vec::new();
    for (path, new) in after {
        let old = before.remove(&path);
        let renamed = old
            .is_none()
            .then(|| before.remove(&gone.remove(&(new.0.when.clone(), new.2.clone()))?))
            .flatten();
        let change = if renamed.is_some() {
            Some(Kind::Renamed)
        } else {
            kind(old.as_ref(), Some(&new))
        };
        pairs.push((path, change, old.or(renamed), Some(new)));
    }
    pairs.extend(
        before
            .into_iter()
            .map(|(path, old)| (path, kind(Some(&old), None), Some(old), None)),
    );
    let change =
        |(path, change, before, after): (String, Option<Kind>, Option<Side>, Option<Side>)| {
            let [before, after] = [before, after].map(|side| side.map(|(row, ..)| row));
            let tokens = |row: &Option<Row>| row.as_ref().map_or(0, |row| row.tokens);
            Some(Change {
                path,
                change: change?,
                tokens_change: difference(tokens(&before), tokens(&after)),
                before,
                after,
            })
        };
    let mut changes: Vec<Change> = pairs.into_iter().filter_map(change).collect();
    changes.sort_by(|one, other| (one.change, &one.path).cmp(&(other.change, &other.path)));
    changes
}

impl Change {
    /// What happens, and the details.
    fn words(&self) -> (&'static str, String) {
        let [before, after] = [&self.before, &self.after]
            .map(|row| row.as_ref().map(Row::described).unwrap_or_default());
        let reason = after.trim_start_matches("never: ").to_owned();
        match self.change {
            Kind::StopsLoading if self.after.is_none() => (
                "stops loading",
                "it is deleted, or no longer imported".to_owned(),
            ),
            Kind::StopsLoading => ("stops loading", reason),
            Kind::NeverLoads => ("new, never loads", reason),
            Kind::Cut => ("is now cut", after),
            Kind::StartsLoading => ("starts loading", after),
            Kind::ChangesScope => ("changes scope", format!("{before} → {after}")),
            Kind::Renamed => (
                "renamed",
                format!("from {}", self.before.as_ref().map_or("", |row| &row.path)),
            ),
            Kind::Edited => ("edited", after),
            Kind::Elsewhere if self.after.is_none() => (
                "deleted elsewhere",
                before.replacen("never: it loads", "it loaded", 1),
            ),
            Kind::Elsewhere => (
                if self.before.is_none() {
                    "added elsewhere"
                } else {
                    "edited elsewhere"
                },
                reason,
            ),
        }
    }
}

impl Agent {
    fn figures(&self) -> [String; 2] {
        let span = |before: usize, after: usize| match before == after {
            true => format!("{} (unchanged)", grouped(after)),
            false => format!(
                "{} → {} ({})",
                grouped(before),
                grouped(after),
                signed(difference(before, after))
            ),
        };
        [
            span(self.before.launch_tokens, self.after.launch_tokens),
            span(self.before.on_demand_tokens, self.after.on_demand_tokens),
        ]
    }
}

impl Diff {
    /// Both sides have a view and the plans of the same agents.
    pub fn new(
        revision: &str,
        before: (&View, &[Plan]),
        after: (&View, &[Plan]),
        tokenizer: Tokenizer,
    ) -> Self {
        let agent = |(old, new): (&Plan, &Plan)| {
            let [was, is] = [old, new].map(|plan| Totals::new(plan, tokenizer));
            Agent {
                agent: new.profile.id,
                title: summary::title(new),
                launch_tokens_change: difference(was.launch_tokens, is.launch_tokens),
                on_demand_tokens_change: difference(was.on_demand_tokens, is.on_demand_tokens),
                changes: changes(
                    sides(before.0, old, tokenizer),
                    sides(after.0, new, tokenizer),
                ),
                before: was,
                after: is,
            }
        };
        Self {
            version: json::VERSION,
            revision: revision.to_owned(),
            tokenizer,
            agents: before.1.iter().zip(after.1).map(agent).collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.agents.iter().all(|agent| agent.changes.is_empty())
    }

    pub fn json(&self) -> String {
        safe::json(self)
    }

    pub fn human(&self) -> String {
        if self.is_empty() {
            return format!(
                "No agent's prompt differs from {}.\n",
                safe::line(&self.revision)
            );
        }
        let mut out = String::new();
        for agent in &self.agents {
            let [launch, on_demand] = agent.figures();
            out += &format!(
                "{}: tokens at launch {launch}, on demand {on_demand}\n",
                agent.title.bold()
            );
            let row = |change: &Change| {
                let (what, details) = change.words();
                let what = if change.change < Kind::StartsLoading {
                    what.red().to_string()
                } else {
                    what.green().to_string()
                };
                vec![
                    what,
                    safe::line(&change.path),
                    signed(change.tokens_change),
                    safe::line(&details),
                ]
            };
            out += &(table::render(
                "  ",
                "<<><",
                &agent.changes.iter().map(row).collect::<Vec<_>>(),
            ) + "\n");
        }
        safe::for_log(format!(
            "{out}{}\n",
            summary::estimates(self.tokenizer).dimmed()
        ))
    }

    pub fn markdown(&self) -> String {
        let mut out = format!(
            "## Prompt changes against {}\n\n",
            safe::markdown_path(&self.revision)
        );
        if self.is_empty() {
            return out + "No agent's prompt changes.\n";
        }
        out.push_str("| agent | tokens at launch | tokens on demand |\n| --- | --- | --- |\n");
        self.agents.iter().for_each(|agent| {
            out += &format!("| {} | {} |\n", agent.title, agent.figures().join(" | "))
        });
        for agent in self.agents.iter().filter(|agent| !agent.changes.is_empty()) {
            out += &format!(
                "\n### {}\n\n| change | rule | tokens | details |\n| --- | --- | ---: | --- |\n",
                agent.title
            );
            let row = |change: &Change| {
                let (what, details) = change.words();
                let what = if change.change < Kind::StartsLoading {
                    format!("**{what}**")
                } else {
                    what.to_owned()
                };
                format!(
                    "| {what} | {} | {} | {} |\n",
                    safe::markdown_path(&change.path),
                    signed(change.tokens_change),
                    safe::markdown(&details)
                )
            };
            markdown::push_rows(&mut out, agent.changes.iter().map(row));
        }
        format!("{out}\n{}\n", summary::estimates(self.tokenizer))
    }
}
