//! What a fix changes, and why one is not kept.

use super::english::{counted, listed};
use super::scan::quoted;
use crate::fix::write::{Error, Unwritten};
use crate::lints::{Edit, Objection};
use crate::scan::{File, Obstacle, View};
use crate::syntax::{Span, text};

const MOST_EDITS: usize = 3;
const MOST_FILES: usize = 5;

pub(crate) const NOT_FIXED: &str = "not fixed";
pub(crate) const MOVED: &str = "moved, with its text unchanged";
pub(crate) const RECODED: &str = "saved as UTF-8";
pub(crate) const DELETED: &str = "deleted";
pub(crate) const PRIVATE: &str = "changed; the file is private, so its text is not shown";

/// Whether the edits have been written.
#[derive(Clone, Copy, PartialEq)]
pub enum Tense {
    Done,
    Previewed,
}

pub(crate) fn verb(tense: Tense) -> &'static str {
    match tense {
        Tense::Done => "fixed",
        Tense::Previewed => "would fix",
    }
}

pub(crate) fn relinked(target: &str) -> String {
    format!("now links to {target}")
}

pub(crate) fn edits(view: &View, edits: &[Edit]) -> String {
    let mut changes: Vec<String> = edits.iter().map(|one| edit(view, one)).collect();
    changes.dedup();
    listed(changes, MOST_EDITS)
}

fn edit(view: &View, edit: &Edit) -> String {
    match edit {
        Edit::Replace { file, span, text } => replacement(view, file, span.clone(), text),
        Edit::Recode { .. } => RECODED.into(),
        Edit::Move { from, to } => format!("moved {} to {}", view.show(from), view.show(to)),
        Edit::Create { path, .. } => format!("created {}", view.show(path)),
        Edit::Delete { path } => format!("deleted {}", view.show(path)),
    }
}

fn replacement(view: &View, file: &File, span: Span, new: &str) -> String {
    let (old, line) = (&file.masked()[span.clone()], file.line(span.start).0);
    let [was, is] = [old, new].map(|part| quoted(&view.quote(file, text::trim(part))));
    match (text::trim(old), text::trim(new)) {
        _ if span.is_empty() && new.contains('\n') && !text::trim(new).is_empty() => {
            format!("added {is} to {}", view.show(&file.real))
        }
        (old, new) if old.contains('\n') || new.contains('\n') => {
            format!("rewrote the text from line {line}")
        }
        ("", "") if old == "\u{feff}" => "removed the BOM".into(),
        ("", "") => format!("changed the spacing in line {line}"),
        (old, new) if old == new => format!("changed the spacing around {is}"),
        ("", _) => format!("added {is}"),
        (_, "") => format!("removed {was}"),
        _ => format!("changed {was} to {is}"),
    }
}

pub(crate) fn objection(view: &View, objection: &Objection) -> String {
    match objection {
        Objection::Unreadable => "the file cannot be read".into(),
        Objection::NotUtf8 => "the file is not UTF-8".into(),
        Objection::Private => "the file is outside the project, or git ignores it".into(),
        Objection::ThroughLink => "the file is reached through a link".into(),
        Objection::TrackedAsLink => {
            "git has this file as a link; run `git rm --cached` on it first".into()
        }
        Objection::Obstacle(Obstacle::ReadOnly) => "the file or its folder is read-only".into(),
        Objection::Obstacle(Obstacle::HardLinked) => write_error(&Error::HardLinked),
        Objection::Overlap => "another fix changes the same place".into(),
        Objection::NameTaken(path) => format!("{} exists already", view.show(path)),
        Objection::WayBlocked(path) => format!(
            "the way to {} leads through a link or a file",
            view.show(path)
        ),
        Objection::WouldBeIgnored(path) => format!(
            "git would ignore {}, so nobody else would get it",
            view.show(path)
        ),
        Objection::NoCure => "the edit alone does not cure it".into(),
        Objection::Adds { level, lint, path } => {
            format!(
                "the edit would bring {}[{}] in {}",
                level.code(),
                lint.name(),
                view.show(path)
            )
        }
        Objection::Loses { agent, path } => {
            format!("{} would lose text of {}", agent.title, view.show(path))
        }
        Objection::ChangesTrigger { agent, path } => format!(
            "{} would get {} at other times than now",
            agent.title,
            view.show(path)
        ),
        Objection::SendsIgnored { agent, path } => format!(
            "{} would send {}, which git ignores",
            agent.title,
            view.show(path)
        ),
        Objection::SendsSecret { agent, path } => format!(
            "{} would send {}, which holds a key",
            agent.title,
            view.show(path)
        ),
        Objection::StillUnread => "the file would not load in the new place either".into(),
        Objection::NotSafe => "it changes more than a safe fix may; add `--unsafe-fixes`".into(),
    }
}

pub(crate) fn write_error(error: &Error) -> String {
    match error {
        Error::ChangedMeanwhile => "it changed while rulelint ran".into(),
        Error::HardLinked => "it has other hard links, which would keep the old text".into(),
        Error::Io(error) => error.to_string(),
    }
}

pub(crate) fn unwritten(view: &View, failures: &[Unwritten]) -> String {
    let files = failures
        .iter()
        .map(|file| format!("{} ({})", view.show(&file.path), write_error(&file.cause)));
    format!(
        "cannot fix {}: {}; nothing there is lost",
        counted(failures.len(), "file"),
        listed(files, MOST_FILES)
    )
}
