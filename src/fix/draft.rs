//! The changes that are kept so far, file by file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::verdict::Objection;
use crate::lints::{Edit, Finding};
use crate::scan::{Edits, Fault, File, View};
use crate::syntax::Span;

#[derive(Clone)]
pub struct Change {
    /// The file as it is on disk.
    pub original: Arc<File>,
    pub bytes: Vec<u8>,
}

/// Each change, by the path that its file is to have.
#[derive(Clone, Default)]
pub struct Draft(BTreeMap<PathBuf, Change>);

fn edits_of(finding: &Finding) -> &[Edit] {
    finding.fix.as_ref().map_or(&[], |fix| &fix.edits)
}

pub(super) fn only_replaces(finding: &Finding) -> bool {
    edits_of(finding)
        .iter()
        .all(|edit| matches!(edit, Edit::Replace { .. }))
}

pub(super) fn touched(finding: &Finding) -> impl Iterator<Item = &Path> {
    edits_of(finding)
        .iter()
        .flat_map(|edit| {
            [
                Some(edit.path()),
                if let Edit::Move { to, .. } = edit {
                    Some(&**to)
                } else {
                    None
                },
            ]
        })
        .flatten()
}

impl Draft {
    pub fn changes(&self) -> impl Iterator<Item = (&Path, &Change)> {
        self.0.iter().map(|(path, change)| (&**path, change))
    }

    pub(super) fn changes_file(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    /// Where the file that this draft puts at `path` lies on disk.
    pub(super) fn origin<'a>(&'a self, path: &'a Path) -> &'a Path {
        self.0
            .get(path)
            .map_or(path, |change| &change.original.real)
    }

    pub fn edits(&self) -> Edits {
        let removed = self
            .0
            .values()
            .map(|change| (change.original.real.clone(), None));
        let mut edits: Edits = removed.collect();
        edits.extend(
            self.0
                .iter()
                .map(|(path, change)| (path.clone(), Some(change.bytes.clone()))),
        );
        edits
    }

    /// This draft with the fixes of `findings`, which were found in it. `view` shows the disk.
    pub(super) fn with(&self, view: &View, findings: &[&Finding]) -> Result<Self, Vec<Objection>> {
        let (mut draft, mut objections) = (self.clone(), Vec::new());
        let mut replacements = BTreeMap::new();
        let mut object = |path: &Path, result: Result<(), &str>| {
            objections.extend(result.err().map(|reason| Objection {
                path: path.to_owned(),
                reason: reason.to_owned(),
            }))
        };
        for edit in findings.iter().flat_map(|finding| edits_of(finding)) {
            match edit {
                Edit::Replace { file, span, text } => replacements
                    .entry(&file.real)
                    .or_insert((file, Vec::new()))
                    .1
                    .push((span, &**text)),
                Edit::Recode { file, bytes } => {
                    object(&file.real, draft.put(view, &file.real, bytes.clone()))
                }
                Edit::Move { from, to } => object(from, draft.rename(view, from, to)),
            }
        }
        for (path, (file, edits)) in replacements {
            object(
                path,
                replaced(file, edits).and_then(|text| draft.put(view, path, text.into_bytes())),
            );
        }
        if objections.is_empty() {
            Ok(draft)
        } else {
            Err(objections)
        }
    }

    fn take(&mut self, view: &View, path: &Path) -> Result<Change, &'static str> {
        if let Some(change) = self.0.remove(path) {
            return Ok(change);
        }
        let original = view.read(path).map_err(|_| "the file cannot be read")?;
        match original.real == path {
            _ if !view.may_quote(&original) => Err("the file is outside the project"),
            true => Ok(Change {
                bytes: original.bytes().to_vec(),
                original,
            }),
            false => Err("the file is reached through a link"),
        }
    }

    fn put(&mut self, view: &View, path: &Path, bytes: Vec<u8>) -> Result<(), &'static str> {
        let change = Change {
            bytes,
            ..self.take(view, path)?
        };
        self.0.insert(path.to_owned(), change);
        Ok(())
    }

    fn rename(&mut self, view: &View, from: &Path, to: &Path) -> Result<(), &'static str> {
        if self.0.contains_key(to) || !matches!(view.find(to), Err(Fault::Missing)) {
            return Err("a file of the new name exists");
        }
        let is_blocked = |folder: &Path| {
            !view.is_folder(folder) && !matches!(view.find(folder), Err(Fault::Missing))
        };
        if view.real(to) != to
            || view.place().is_global(to)
            || to.ancestors().skip(1).any(is_blocked)
        {
            return Err("the way to the new place leads through a link or a file");
        }
        if view.is_personal(from) && !view.is_ignored(to) {
            return Err(
                "git ignores the file here and would not in the new place; add that to .gitignore first",
            );
        }
        let change = self.take(view, from)?;
        self.0.insert(to.to_owned(), change);
        Ok(())
    }
}

fn replaced(file: &File, mut edits: Vec<(&Span, &str)>) -> Result<String, &'static str> {
    if file.garbling().is_some() {
        return Err("the file is not UTF-8");
    }
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    edits.dedup();
    let (mut text, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        text.extend([
            file.text
                .get(copied..span.start)
                .ok_or("two fixes overlap")?,
            new,
        ]);
        copied = span.end;
    }
    Ok(text + &file.text[copied..])
}
