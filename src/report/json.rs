//! The JSON report. These types are a promise to users; the crate's own are free to change.

use serde::Serialize;

use super::{Report, safe};
use crate::lints::{Finding, Hidden, Level, Site};
use crate::plan::Plan;
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;

pub(super) const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document {
    version: u32,
    diagnostics: Vec<Diagnostic>,
    totals: Vec<Totals>,
    tokenizer: Tokenizer,
    hidden: Left,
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

#[derive(Clone, Serialize)]
pub(super) struct Totals {
    pub agent: &'static str,
    pub agent_version: Option<&'static str>,
    /// `recording` or `documents`.
    pub evidence: &'static str,
    pub rules: usize,
    pub launch_tokens: usize,
    pub on_demand_tokens: usize,
}

#[derive(Serialize)]
struct Left {
    suppressed: usize,
    excluded: usize,
    repeated: usize,
    baselined: usize,
    stale_baseline_entries: usize,
}

impl Place {
    fn new(view: &View, site: &Site) -> Self {
        let (start, end) = (site.start(), site.end());
        let label = Some(site.label.clone()).filter(|label| !label.is_empty());
        Self {
            path: Some(view.show(&site.path)),
            line: Some(start.line),
            column: Some(start.column),
            end_line: Some(end.line),
            end_column: Some(end.column),
            label,
        }
    }
}

impl Diagnostic {
    pub(super) fn new(view: &View, finding: &Finding) -> Self {
        Self {
            lint: finding.lint,
            level: finding.level,
            agents: finding.agents().map(|agent| agent.id).collect(),
            message: finding.message(),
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
            notes: finding.notes.clone(),
            help: finding.help.clone(),
            fix: finding
                .fix
                .as_ref()
                .map(|fix| if fix.is_safe { "safe" } else { "unsafe" }),
        }
    }
}

impl Totals {
    pub(super) fn new(plan: &Plan, tokenizer: Tokenizer) -> Self {
        let crate::plan::Totals {
            rules,
            launch_tokens,
            on_demand_tokens,
        } = plan.totals(tokenizer);
        let evidence = if plan.profile.rests_on_documents() {
            "documents"
        } else {
            "recording"
        };
        Self {
            agent: plan.profile.id,
            agent_version: Some(plan.version).filter(|version| !version.is_empty()),
            evidence,
            rules,
            launch_tokens,
            on_demand_tokens,
        }
    }
}

pub(super) fn render(report: &Report) -> String {
    let Report {
        view,
        analysis,
        tokenizer,
    } = *report;
    let Hidden {
        suppressed,
        excluded,
    } = analysis.hidden;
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
            .map(|plan| Totals::new(plan, tokenizer))
            .collect(),
        tokenizer,
        hidden: Left {
            suppressed,
            excluded,
            repeated: analysis.repeated.len(),
            baselined: analysis.baselined.len(),
            stale_baseline_entries: analysis.stale,
        },
    })
}
