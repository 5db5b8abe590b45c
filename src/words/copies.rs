//! Text that one agent gets twice, that two get differently, or that one lacks.

use std::path::{Path, PathBuf};

use super::english::{Subject, code, counted, grouped, listed};
use crate::lints::Cited;
use crate::scan::{Quote, View, paths};

const MOST_LISTED: usize = 3;

/// A sentence often holds backticks, so it is not set in them.
pub(super) fn sentence(quote: &Quote) -> String {
    match quote {
        Quote::Text(text) => format!("\"{text}\""),
        Quote::Clipped(text) => format!("\"{text}…\""),
        Quote::Withheld => "\"…\"".into(),
    }
}

pub(super) fn files(view: &View, files: &[PathBuf]) -> String {
    listed(files.iter().map(|path| view.show(path)), MOST_LISTED)
}

pub(super) fn repeats(view: &View, who: &Subject, of: &Path, more: usize, tokens: usize) -> String {
    let effect = who.does(
        "get",
        &format!("{} of this file twice", counted(tokens, "token")),
    );
    match more {
        0 => format!("{effect}: {} says the same", view.show(of)),
        _ => format!(
            "{effect}: {} and {} say the same",
            view.show(of),
            counted(more, "more file")
        ),
    }
}

pub(super) fn drifted(view: &View, who: &Subject, from: &Path, places: usize) -> String {
    who.does(
        "get",
        &format!(
            "a copy of {} that differs from it in {}",
            view.show(from),
            counted(places, "place")
        ),
    )
}

pub(super) fn differs(
    view: &View,
    here: Option<&Cited>,
    there: Option<&Cited>,
    other: &Path,
) -> String {
    let other = view.show(other);
    match (here, there) {
        (Some(here), Some(there)) => {
            format!(
                "line {} says {}, and {other}:{} says {}",
                here.line,
                sentence(&here.text),
                there.line,
                sentence(&there.text)
            )
        }
        (Some(here), None) => format!(
            "only this file says {}, in line {}",
            sentence(&here.text),
            here.line
        ),
        (None, Some(there)) => format!(
            "only {other} says {}, in line {}",
            sentence(&there.text),
            there.line
        ),
        (None, None) => String::new(),
    }
}

pub(super) fn others_are_scoped(rules: usize) -> String {
    format!(
        "some load only on demand ({} of them); `rulelint compare` shows how to bring those over",
        grouped(rules)
    )
}

pub(super) fn keep_in(view: &View, kept: &[PathBuf], generator: Option<&str>) -> String {
    let kept = files(view, kept);
    match generator {
        Some(generator) => format!(
            "set {generator} to write this text only to {kept}; no agent in use loses it by that"
        ),
        None => format!("keep this text only in {kept}; no agent in use loses it by that"),
    }
}

pub(super) fn share_one_file(generator: Option<&str>) -> String {
    match generator {
        Some(generator) => format!("each file serves an agent of its own; see whether {generator} can write one file for both"),
        None => "each file serves an agent of its own: move the shared text to a file that all of them read".into(),
    }
}

pub(super) fn make_agree(generator: Option<&str>) -> String {
    match generator {
        Some(generator) => {
            format!("put the right wording in the source that {generator} reads, and run it again")
        }
        None => "make them agree, or keep one file and link to it or import it".into(),
    }
}

pub(super) fn import(view: &View, importer: &Path, imports: &[String], is_new: bool) -> String {
    let lines = listed(imports.iter().map(code), MOST_LISTED);
    let noun = if imports.len() == 1 { "line" } else { "lines" };
    if is_new {
        format!("create {} with the {noun} {lines}", view.show(importer))
    } else {
        format!("add the {noun} {lines} to {}", view.show(importer))
    }
}

pub(super) fn link(view: &View, link: &Path, target: &Path) -> String {
    format!(
        "make {} a symbolic link to {}",
        view.show(link),
        paths::relative(target, paths::parent(link))
    )
}
