//! The lines under the findings: each agent's totals, and the counts.

use super::english::{counted, grouped};
use crate::agents::Agent;
use crate::agents::description::Role;
use crate::analysis::Analysis;
use crate::lints::{Level, Safety};
use crate::plan::{Plan, Totals};
use crate::syntax::tokens::Tokenizer;

pub(crate) const NOTHING_EXAMINED: &str = "No rule files were found, so nothing was examined.";
pub(crate) const NAME_AN_AGENT: &str =
    "To check an agent's global rules alone, name it with `--agent`.";
pub(crate) const TOTALS_COLUMNS: [&str; 4] = [
    "agent",
    "rules",
    "tokens at launch",
    "more as files are read",
];
pub(crate) const FINDING_COLUMNS: [&str; 4] = ["level", "lint", "place", "finding"];

/// The agent with the version that is modelled.
pub(crate) fn title(plan: &Plan) -> String {
    match plan.version {
        Some(version) => format!("{} {version}", plan.agent.title),
        None => format!("{}{}", plan.agent.title, standing(plan)),
    }
}

fn standing(plan: &Plan) -> &'static str {
    if plan.agent.rests_on_documents() {
        " (from documents, not recorded)"
    } else {
        ""
    }
}

/// It begins with the number of rules.
pub(crate) fn rules(totals: Totals) -> String {
    let mut line = counted(totals.rules, "rule");
    for (count, noun) in [
        (totals.skills, "skill"),
        (totals.commands, "command"),
        (totals.subagents, "subagent"),
    ] {
        if count > 0 {
            line += &format!(", {}", counted(count, noun));
        }
    }
    line
}

pub(crate) fn at_launch(totals: Totals) -> String {
    let all = format!("{} at launch", counted(totals.launch_tokens, "token"));
    match totals.listing_tokens {
        0 => all,
        listing => format!("{all} ({} in listings)", grouped(listing)),
    }
}

/// It begins with the tokens at launch.
pub(crate) fn tokens(plan: &Plan, totals: Totals) -> String {
    let mut line = at_launch(totals);
    if totals.on_demand_tokens > 0 {
        line += &format!(
            ", up to {} more as files are read",
            grouped(totals.on_demand_tokens)
        );
    }
    line + standing(plan)
}

pub(crate) fn estimates(tokenizer: Tokenizer) -> String {
    format!(
        "Tokens are {} counts: estimates for a model whose tokenizer is not public.",
        tokenizer.name()
    )
}

pub(crate) fn counts(analysis: &Analysis) -> String {
    let mut found = Vec::new();
    for level in [Level::Error, Level::Warning, Level::Note] {
        match analysis
            .findings
            .iter()
            .filter(|finding| finding.level == level)
            .count()
        {
            0 => {}
            count => found.push(counted(count, level.code())),
        }
    }
    let found = if found.is_empty() {
        "No findings".into()
    } else {
        found.join(", ")
    };
    match asides(analysis) {
        asides if asides.is_empty() => found,
        asides => format!("{found} ({})", asides.join("; ")),
    }
}

fn asides(analysis: &Analysis) -> Vec<String> {
    let all = [
        (analysis.silenced.suppressed, "suppressed"),
        (analysis.silenced.excluded, "excluded"),
        (analysis.folded.repeated.len(), "more of the same"),
        (
            analysis.folded.consequences.len(),
            "more that follow from these",
        ),
        (analysis.baselined.len(), "in the baseline"),
        (
            analysis.stale,
            "stale in the baseline: `--write-baseline` drops them",
        ),
        (fixes(analysis, Safety::Safe), "fixable with `--fix`"),
        (
            fixes(analysis, Safety::Unsafe),
            "fixable with `--fix --unsafe-fixes`",
        ),
    ];
    let present = all.into_iter().filter(|(count, _)| *count > 0);
    present
        .map(|(count, what)| format!("{} {what}", grouped(count)))
        .collect()
}

fn fixes(analysis: &Analysis, safety: Safety) -> usize {
    let fixes = analysis
        .findings
        .iter()
        .filter_map(|finding| finding.fix.as_ref());
    fixes.filter(|fix| fix.safety == safety).count()
}

pub(crate) fn no_rules_in(project: &str) -> String {
    format!("No rule files in {project}, so nothing was examined. Looked for:")
}

/// Where an agent looks for rules.
pub(crate) fn places(agent: &Agent) -> String {
    let mut places: Vec<String> = Vec::new();
    for place in agent
        .places
        .iter()
        .filter(|place| !matches!(place.role, Role::IfNamedIn(_)))
    {
        let slash = if place.is_folder() { "/" } else { "" };
        places.push(format!("{}{slash}", place.path));
    }
    places.join(", ")
}

pub(crate) fn rows_left_out(count: usize) -> String {
    format!("{} more rows are left out for size.", grouped(count))
}
