//! The JSON report. These types are a promise to users; the crate's own are free to change.

use serde::Serialize;

use super::check::Report;
use super::{lines, safe};
use crate::lints::{Finding, Level, Site};
use crate::plan::{self, Plan};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;
use crate::words::findings as words;

pub(super) const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document {
    version: u32,
    diagnostics: Vec<Diagnostic>,
    totals: Vec<Totals>,
    tokenizer: Tokenizer,
    hidden: Hidden,
}

/// The answer of `list` or `trace`.
#[derive(Serialize)]
pub(super) struct ByAgent<T> {
    pub version: u32,
    pub tokenizer: Tokenizer,
    pub agents: Vec<T>,
}

#[derive(Serialize)]
pub(super) struct Diagnostic {
    lint: &'static str,
    level: Level,
    agents: Vec<&'static str>,
    message: String,
    #[serde(flatten)]
    place: Place,
    related: Vec<Place>,
    notes: Vec<String>,
    help: Option<String>,
    /// `safe`, `unsafe` or null.
    fix: Option<&'static str>,
}

#[derive(Default, Serialize)]
struct Place {
    path: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    label: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Totals {
    agent: &'static str,
    agent_version: Option<String>,
    /// `recording` or `documents`.
    evidence: &'static str,
    rules: usize,
    skills: usize,
    commands: usize,
    subagents: usize,
    launch_tokens: usize,
    /// A part of `launch_tokens`.
    listing_tokens: usize,
    on_demand_tokens: usize,
}

#[derive(Serialize)]
struct Hidden {
    suppressed: usize,
    excluded: usize,
    repeated: usize,
    consequences: usize,
    baselined: usize,
    stale_baseline_entries: usize,
}

impl Place {
    fn new(view: &View, site: &Site) -> Self {
        let (start, end) = (site.start(), site.end());
        Self {
            path: Some(view.show(&site.path)),
            line: Some(start.line),
            column: Some(start.column),
            end_line: Some(end.line),
            end_column: Some(end.column),
            label: site.label.as_ref().map(words::label),
        }
    }
}

impl Diagnostic {
    pub(super) fn new(view: &View, finding: &Finding) -> Self {
        let notes = words::notes(view, finding);
        Self {
            lint: finding.lint.name(),
            level: finding.level,
            agents: finding.all_agents().map(|agent| agent.id).collect(),
            message: words::message(view, finding),
            place: finding
                .site
                .as_ref()
                .map(|site| Place::new(view, site))
                .unwrap_or_default(),
            related: finding
                .related
                .iter()
                .map(|site| Place::new(view, site))
                .collect(),
            notes: notes
                .iter()
                .map(|note| lines::with_items(note, str::to_owned))
                .collect(),
            help: words::help(view, finding),
            fix: finding.fix.as_ref().map(|fix| fix.safety.code()),
        }
    }
}

impl Totals {
    pub(super) fn new(plan: &Plan, totals: plan::Totals) -> Self {
        Self {
            agent: plan.agent.id,
            agent_version: plan.version.map(|version| version.to_string()),
            evidence: if plan.agent.rests_on_documents() {
                "documents"
            } else {
                "recording"
            },
            rules: totals.rules,
            skills: totals.skills,
            commands: totals.commands,
            subagents: totals.subagents,
            launch_tokens: totals.launch_tokens,
            listing_tokens: totals.listing_tokens,
            on_demand_tokens: totals.on_demand_tokens,
        }
    }
}

pub(super) fn render(report: &Report) -> String {
    let Report {
        view,
        analysis,
        tokenizer,
        ..
    } = *report;
    safe::json(&Document {
        version: VERSION,
        diagnostics: analysis
            .findings
            .iter()
            .map(|finding| Diagnostic::new(view, finding))
            .collect(),
        totals: analysis
            .plans
            .iter()
            .map(|plan| Totals::new(plan, plan.totals(tokenizer)))
            .collect(),
        tokenizer,
        hidden: Hidden {
            suppressed: analysis.silenced.suppressed,
            excluded: analysis.silenced.excluded,
            repeated: analysis.folded.surplus(analysis.all()),
            consequences: analysis.folded.consequences.len(),
            baselined: analysis.baselined.len(),
            stale_baseline_entries: analysis.stale,
        },
    })
}
