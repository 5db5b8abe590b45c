//! The lines under the findings: each agent's totals, and the counts.

use owo_colors::OwoColorize;

use super::{Report, safe, table};
use crate::agents;
use crate::lints::Level;
use crate::plan::Plan;
use crate::scan::View;
use crate::syntax::text::{counted, grouped};
use crate::syntax::tokens::Tokenizer;

pub(super) fn render(report: &Report) -> String {
    if report
        .analysis
        .plans
        .iter()
        .all(|plan| plan.candidates.iter().len() == 0)
        && report.analysis.findings.is_empty()
    {
        return looked_in(report.view, &report.analysis.plans);
    }
    let has_plural = report
        .analysis
        .plans
        .iter()
        .any(|plan| plan.loaded().count() != 1);
    let row = |plan: &Plan| {
        let totals = plan.totals(report.tokenizer);
        let more = if totals.on_demand_tokens > 0 {
            format!(
                ", up to {} more as files are read",
                grouped(totals.on_demand_tokens)
            )
        } else {
            String::new()
        };
        let rules = counted(totals.rules, "rule")
            + if totals.rules == 1 && has_plural {
                " "
            } else {
                ""
            };
        let tokens = format!(
            "{} at launch{more}{}",
            counted(totals.launch_tokens, "token"),
            standing(plan)
        );
        (
            plan.profile.title.bold().to_string(),
            rules,
            grouped(totals.launch_tokens).len(),
            tokens,
        )
    };
    let rows: Vec<_> = report.analysis.plans.iter().map(row).collect();
    let widest = rows
        .iter()
        .map(|(_, _, digits, _)| *digits)
        .max()
        .unwrap_or(0);
    let rows: Vec<_> = rows
        .into_iter()
        .map(|(title, rules, digits, tokens)| {
            vec![title, rules, " ".repeat(widest - digits) + &tokens]
        })
        .collect();
    format!(
        "{}{}\n{}\n",
        table::render("", "<><", &rows),
        estimates(report.tokenizer).dimmed(),
        counts(report)
    )
}

/// How far a plan can be relied on, to follow its title or figures.
pub(super) fn standing(plan: &Plan) -> &'static str {
    match plan.only_suggested {
        true => " (only AGENTS.md suggests it)",
        false if plan.profile.rests_on_documents() => " (from documents, not recorded)",
        false => "",
    }
}

/// The agent with the version that is modelled.
pub(super) fn title(plan: &Plan) -> String {
    format!("{} {}", plan.profile.title, plan.version)
        .trim_end()
        .to_owned()
        + standing(plan)
}

pub(super) fn estimates(tokenizer: Tokenizer) -> String {
    format!(
        "Tokens are {} counts: estimates for a model whose tokenizer is not public.",
        tokenizer.name()
    )
}

pub(super) fn counts(report: &Report) -> String {
    let (analysis, findings) = (report.analysis, &report.analysis.findings);
    let of_level = [Level::Error, Level::Warning, Level::Note].map(|level| {
        (
            findings
                .iter()
                .filter(|finding| finding.level == level)
                .count(),
            level.name(),
        )
    });
    let found: Vec<String> = of_level
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, name)| counted(*count, name))
        .collect();
    let fixes = |is_safe: bool| {
        findings
            .iter()
            .filter(|finding| {
                finding
                    .fix
                    .as_ref()
                    .is_some_and(|fix| fix.is_safe == is_safe)
            })
            .count()
    };
    let asides = [
        (analysis.hidden.suppressed, "suppressed"),
        (analysis.hidden.excluded, "excluded"),
        (analysis.repeated.len(), "more of the same"),
        (analysis.baselined.len(), "in the baseline"),
        (
            analysis.stale,
            "stale in the baseline: `--write-baseline` drops them",
        ),
        (fixes(true), "to try with `--fix`"),
        (fixes(false), "to try with `--fix --unsafe-fixes`"),
    ];
    let asides: Vec<String> = asides
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(*count)))
        .collect();
    let found = if found.is_empty() {
        "No findings".to_owned()
    } else {
        found.join(", ")
    };
    if asides.is_empty() {
        found
    } else {
        format!("{found} ({})", asides.join("; "))
    }
}

/// For a project without rule files. `plans` are those of the agents that were asked for, if any.
pub fn looked_in(view: &View, plans: &[Plan]) -> String {
    let asked = agents::ALL
        .iter()
        .map(|agent| &agent.profile)
        .filter(|profile| {
            plans.is_empty() || plans.iter().any(|plan| plan.profile.id == profile.id)
        });
    let rows: Vec<_> = asked
        .map(|profile| vec![profile.title.to_owned(), profile.places.to_owned()])
        .collect();
    let project = safe::line(&view.place().project.display().to_string());
    let hint = if plans.is_empty() {
        "To check an agent's global rules alone, name it with `--agent`.\n"
    } else {
        ""
    };
    format!(
        "No rule files in {project}, so nothing was examined. Looked for:\n{}{hint}",
        table::render("  ", "<<", &rows)
    )
}
