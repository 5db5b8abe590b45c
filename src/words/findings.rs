//! A whole finding in words, and the page of its lint.

pub(crate) use super::evidence::{Note, label};
use super::grammar::Subject;
use super::language::{Text, pick, say};
use super::{causes, evidence, remedies};
use crate::lints::{Finding, Lint};
use crate::scan::View;

pub(crate) const NOTE: Text = Text("note:", "注記:");
pub(crate) const HELP: Text = Text("help:", "対処:");
pub(crate) const ERROR: Text = Text("error:", "エラー:");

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

/// Markdown, as it is in `docs/lints/`.
pub(crate) fn page(lint: Lint) -> &'static str {
    let page = lint.page();
    pick(page.english, page.japanese)
}

/// In place of a link, where there is nothing to click.
pub(crate) fn link(label: &str, page: &str) -> String {
    say!("{label} (docs/{page})", "{label}（docs/{page}）")
}

/// As the config spells it.
pub(crate) fn default_level(lint: Lint) -> &'static str {
    lint.level().map_or("off", |level| level.code())
}

pub(crate) fn heading(lint: Lint) -> String {
    let (name, level) = (lint.name(), default_level(lint));
    say!(
        "{name} (default level: {level})",
        "{name}（既定のレベル: {level}）"
    )
}

pub(crate) const MORE_ON_LINTS: Text = Text(
    "`rulelint explain LINT` gives examples and the evidence.",
    "例と根拠は `rulelint explain LINT` で確認できます。",
);
