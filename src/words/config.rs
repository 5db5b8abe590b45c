//! Mistakes in the config and the baseline, and in the name of an agent.

use super::english::{code, either, grouped, listed};
use super::{remedies, scan, syntax};
use crate::agents;
use crate::config::{Mistake, MistakeKind, Stored};
use crate::plan::{Choice, ChoiceError};
use crate::syntax::{text, yaml};

pub(crate) const BASELINE_HEADING: &str = "# Findings that rulelint does not report. `rulelint check --write-baseline` rewrites this file.\n";

pub(crate) fn message(mistake: &Mistake) -> String {
    match &mistake.kind {
        MistakeKind::Unreadable(fault) => format!("cannot read this file: {}", scan::fault(fault)),
        MistakeKind::Utf16 => "this file is UTF-16".into(),
        MistakeKind::NotUtf8 => "this file is not UTF-8".into(),
        MistakeKind::Private => "this file links out of the project, and is not valid".into(),
        MistakeKind::NearName { .. } => "this file is not read".into(),
        MistakeKind::Yaml { problem, .. } => syntax::yaml_problem(problem),
        MistakeKind::UnknownKey { written, .. } => format!("unknown key `{written}`"),
        MistakeKind::UnknownValue { written, .. } => format!("unknown value `{written}`"),
        MistakeKind::UnknownLint { written, .. } => format!("unknown lint `{written}`"),
        MistakeKind::Agent(error) => choice_error(error),
        MistakeKind::TooManyPatterns { most } => {
            format!(
                "the braces in this list expand past the limit of {} patterns",
                grouped(*most)
            )
        }
        MistakeKind::NewerFormat { found, newest } => {
            format!("this file has version {found}, and this rulelint reads up to version {newest}")
        }
        MistakeKind::Other(message) => message
            .replace(
                "expected usize or map",
                "expected a whole number, or one for each agent",
            )
            .replace("expected struct Config", "expected a mapping of settings")
            .replace("expected usize", "expected a whole number"),
    }
}

pub(crate) fn help(mistake: &Mistake) -> Option<String> {
    Some(match &mistake.kind {
        MistakeKind::Unreadable(_) => "check the path and its permissions".into(),
        MistakeKind::Utf16 | MistakeKind::NotUtf8 => "save it as UTF-8".into(),
        MistakeKind::NearName { right } => format!("rename it to {right}"),
        MistakeKind::NewerFormat { .. } => "upgrade rulelint".into(),
        _ if mistake.stored == Stored::Baseline => {
            "correct it, or write it anew with `rulelint check --write-baseline`".into()
        }
        MistakeKind::Yaml {
            problem: yaml::Problem::Tabs,
            ..
        } => "indent with spaces".into(),
        MistakeKind::Yaml {
            needs_quotes: true, ..
        } => "put the value in quotes".into(),
        MistakeKind::UnknownKey { written, known }
        | MistakeKind::UnknownValue { written, known } => {
            match text::closest(written, known.iter().map(String::as_str)) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("write {}", either(known.iter().map(code))),
            }
        }
        MistakeKind::UnknownLint { nearest, .. } => remedies::lint_advice(*nearest),
        _ => return None,
    })
}

pub(crate) fn choice_error(error: &ChoiceError) -> String {
    match error {
        ChoiceError::UnknownAgent { name, guess } => {
            let guess = guess
                .map(|guess| format!("did you mean `{guess}`? "))
                .unwrap_or_default();
            let known = listed(agents::ALL.iter().map(|agent| agent.id), agents::ALL.len());
            format!("unknown agent `{name}`; {guess}the agents are {known}")
        }
        ChoiceError::NoVersion { written } => {
            format!(
                "`{written}` is not a version; write numbers and dots, or leave `@{written}` out"
            )
        }
        ChoiceError::OtherLoader { agent, version } => format!(
            "{} {version} has another loader, which rulelint does not model; use `{}` for the current one",
            agent.title, agent.id
        ),
        ChoiceError::TwoVersions { agent } => format!(
            "{} is named in two versions; check one at a time",
            agent.title
        ),
    }
}

pub(crate) fn stand_in(choice: Choice) -> String {
    let title = choice.agent.title;
    match choice.asked.zip(choice.version) {
        Some((asked, recorded)) => {
            format!("{title} {asked} was not recorded; using the model of {recorded}")
        }
        None => format!("{title} is modelled from its documents, whatever the version"),
    }
}
