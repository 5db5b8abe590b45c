//! A finding's sentences as lines that are safe to print.

use super::safe;
use crate::config::Mistake;
use crate::lints::{Finding, Site};
use crate::scan::View;
use crate::words::config;
use crate::words::findings::{self, HELP, NOTE, Note};

pub fn message(view: &View, finding: &Finding) -> String {
    safe::line(&findings::message(view, finding))
}

pub fn label(site: &Site) -> Option<String> {
    Some(safe::line(&findings::label(site.label.as_ref()?)))
}

/// The notes and the help.
pub fn details(view: &View, finding: &Finding) -> Vec<String> {
    let mut lines = Vec::new();
    for note in findings::notes(view, finding) {
        lines.push(format!("{NOTE} {}", with_items(&note, safe::line)));
    }
    lines.extend(findings::help(view, finding).map(|text| help(&text)));
    lines
}

pub(super) fn with_items(note: &Note, escape: fn(&str) -> String) -> String {
    let parts = std::iter::once(&note.text).chain(&note.items);
    parts
        .map(|part| escape(part))
        .collect::<Vec<_>>()
        .join("\n  ")
}

pub(super) fn help(text: &str) -> String {
    format!("{HELP} {}", safe::line(text))
}

/// The message with its details, for formats that have one text.
pub fn full_message(view: &View, finding: &Finding) -> String {
    let mut lines = details(view, finding);
    lines.insert(0, message(view, finding));
    lines.join("\n")
}

pub fn full_mistake(mistake: &Mistake) -> String {
    let message = safe::line(&config::message(mistake));
    match config::help(mistake) {
        Some(text) => format!("{message}\n{}", help(&text)),
        None => message,
    }
}
