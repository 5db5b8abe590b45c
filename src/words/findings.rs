//! A whole finding in words.

use super::english::Subject;
pub(crate) use super::evidence::{Note, label};
use super::{causes, evidence, remedies};
use crate::lints::{Finding, Lint};
use crate::scan::View;

pub(crate) const NOTE: &str = "note:";
pub(crate) const HELP: &str = "help:";
pub(crate) const ERROR: &str = "error:";

pub(crate) fn message(view: &View, finding: &Finding) -> String {
    causes::headline(
        view,
        &Subject::of(&finding.agents),
        finding.kind,
        &finding.cause,
    )
}

pub(crate) fn notes(view: &View, finding: &Finding) -> Vec<Note> {
    let mut notes = Vec::new();
    for other in &finding.also {
        notes.push(
            causes::headline(
                view,
                &Subject::of(&other.agents),
                finding.kind,
                &other.cause,
            )
            .into(),
        );
    }
    notes.extend(
        finding
            .evidence
            .iter()
            .map(|fact| evidence::note(view, fact)),
    );
    notes
}

pub(crate) fn help(view: &View, finding: &Finding) -> Option<String> {
    remedies::help(view, finding.remedy.as_ref()?)
}

/// The first paragraph of the lint's page.
pub(crate) fn summary(lint: Lint) -> String {
    let lines = lint
        .page()
        .lines()
        .skip(2)
        .take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

/// All of its page before the examples.
pub(crate) fn description(lint: Lint) -> String {
    let lines = lint
        .page()
        .lines()
        .skip(2)
        .take_while(|line| !line.starts_with("## "));
    lines.collect::<Vec<_>>().join(" ")
}

pub(crate) fn default_level(lint: Lint) -> &'static str {
    lint.level().map_or("off", |level| level.code())
}

pub(crate) fn explanation(lint: Lint) -> String {
    format!("{}\nDefault level: {}\n", lint.page(), default_level(lint))
}

pub(crate) const MORE_ON_LINTS: &str = "`rulelint explain LINT` gives examples and the evidence.";
pub(crate) const LINT_COLUMNS: [&str; 3] = ["lint", "level", "fires when"];
