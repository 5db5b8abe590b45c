//! The changes that are kept so far, file by file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::blame::Blame;
use crate::lints::{Edit, Objection};
use crate::scan::{Edits, Fault, File, Links, View};
use crate::syntax::Span;

#[derive(Clone)]
pub struct Change {
    /// The file as it is on disk. `None` for a new one.
    pub original: Option<Arc<File>>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Draft {
    /// By the path that each file is to have.
    pub files: BTreeMap<PathBuf, Change>,
    pub deleted: Vec<Arc<File>>,
    /// The new target of each symbolic link to a file that moves.
    pub links: BTreeMap<PathBuf, PathBuf>,
}

struct Replacements<'a> {
    file: &'a File,
    list: Vec<(&'a Span, &'a str)>,
}

impl Change {
    pub fn moved_from(&self, path: &Path) -> Option<&Path> {
        self.original
            .as_ref()
            .map(|file| &*file.real)
            .filter(|from| *from != path)
    }

    pub fn is_edited(&self) -> bool {
        self.original
            .as_ref()
            .is_none_or(|file| file.bytes() != self.bytes)
    }
}

impl Draft {
    /// The project as it would be.
    pub fn laid_over(&self, disk: &View) -> View {
        let originals = self
            .files
            .values()
            .filter_map(|change| change.original.as_ref());
        let mut edits: Edits = originals
            .chain(&self.deleted)
            .map(|file| (file.real.clone(), None))
            .collect();
        for (path, change) in &self.files {
            edits.insert(path.clone(), Some(change.bytes.clone()));
        }
        let view = disk.with_edits(&edits);
        if self.links.is_empty() {
            return view;
        }
        let links: Links = self
            .links
            .iter()
            .map(|(path, target)| (path.clone(), Some(target.clone())))
            .collect();
        view.with_links(&links)
    }

    /// Where the file that this draft puts at `path` lies on disk.
    pub(super) fn origin<'a>(&'a self, path: &'a Path) -> &'a Path {
        self.files
            .get(path)
            .and_then(|change| change.moved_from(path))
            .unwrap_or(path)
    }

    /// This draft with `edits`, which were found in it.
    pub(super) fn with<'a>(
        &self,
        disk: &View,
        edits: impl Iterator<Item = &'a Edit>,
    ) -> Result<Self, Vec<Blame>> {
        let mut replacements: BTreeMap<&Path, Replacements> = BTreeMap::new();
        let mut others = Vec::new();
        for edit in edits {
            if let Edit::Replace { file, span, text } = edit {
                let list = Vec::new();
                replacements
                    .entry(&file.real)
                    .or_insert(Replacements { file, list })
                    .list
                    .push((span, text));
            } else {
                others.push(edit);
            }
        }
        let mut draft = self.clone();
        let mut blames = Vec::new();
        for (path, replacements) in replacements {
            if let Err(objection) = replacements
                .applied()
                .and_then(|text| draft.put(disk, path, text.into_bytes()))
            {
                blames.push(Blame::on(self.origin(path), objection));
            }
        }
        for edit in others {
            if let Err(objection) = draft.apply(disk, edit) {
                blames.push(Blame::on(self.origin(edit.path()), objection));
            }
        }
        if blames.is_empty() {
            Ok(draft)
        } else {
            Err(blames)
        }
    }

    fn apply(&mut self, disk: &View, edit: &Edit) -> Result<(), Objection> {
        match edit {
            Edit::Replace { .. } => {}
            Edit::Recode { file, bytes } => self.put(disk, &file.real, bytes.clone())?,
            Edit::Move { from, to } => {
                self.check_new(disk, to)?;
                let change = self.take(disk, from)?;
                self.files.insert(to.clone(), change);
            }
            Edit::Create { path, text } => {
                self.check_new(disk, path)?;
                let (original, bytes) = (None, text.clone().into_bytes());
                self.files.insert(path.clone(), Change { original, bytes });
            }
            Edit::Delete { path } => {
                let change = self.take(disk, path)?;
                self.deleted.extend(change.original);
            }
        }
        Ok(())
    }

    fn put(&mut self, disk: &View, path: &Path, bytes: Vec<u8>) -> Result<(), Objection> {
        let original = self.take(disk, path)?.original;
        self.files
            .insert(path.to_owned(), Change { original, bytes });
        Ok(())
    }

    fn take(&mut self, disk: &View, path: &Path) -> Result<Change, Objection> {
        if let Some(change) = self.files.remove(path) {
            return Ok(change);
        }
        let file = disk.read(path).map_err(|_| Objection::Unreadable)?;
        if let Some(objection) = why_untouchable(disk, path, &file) {
            return Err(objection);
        }
        Ok(Change {
            bytes: file.bytes().to_vec(),
            original: Some(file),
        })
    }

    /// Nothing is overwritten, and nothing goes where git would not have it.
    fn check_new(&self, disk: &View, path: &Path) -> Result<(), Objection> {
        if self.files.contains_key(path) || !is_free(disk, path) {
            return Err(Objection::NameTaken(path.to_owned()));
        }
        let is_blocked = path.ancestors().skip(1).any(|folder| {
            self.files.contains_key(folder) || (!disk.is_folder(folder) && !is_free(disk, folder))
        });
        if is_blocked || disk.place().is_global(path) || disk.real(path) != path {
            return Err(Objection::WayBlocked(path.to_owned()));
        }
        if disk.is_ignored(path) {
            return Err(Objection::WouldBeIgnored(path.to_owned()));
        }
        Ok(())
    }
}

/// A file that a sparse checkout leaves out holds its name too.
fn is_free(disk: &View, path: &Path) -> bool {
    matches!(disk.find(path), Err(Fault::Missing)) && !disk.is_absent(path)
}

pub(super) fn why_untouchable(disk: &View, path: &Path, file: &File) -> Option<Objection> {
    if !disk.may_quote(file) {
        Some(Objection::Private)
    } else if file.real != path {
        Some(Objection::ThroughLink)
    } else if disk.is_tracked_as_link(path) {
        Some(Objection::TrackedAsLink)
    } else {
        disk.obstacle(path).map(Objection::Obstacle)
    }
}

impl Replacements<'_> {
    fn applied(mut self) -> Result<String, Objection> {
        if self.file.garbling().is_some() {
            return Err(Objection::NotUtf8);
        }
        self.list.sort_by_key(|(span, _)| (span.start, span.end));
        self.list.dedup();
        let mut text = String::new();
        let mut copied = 0;
        for (span, new) in self.list {
            text.push_str(
                self.file
                    .text
                    .get(copied..span.start)
                    .ok_or(Objection::Overlap)?,
            );
            text.push_str(new);
            copied = span.end;
        }
        Ok(text + &self.file.text[copied..])
    }
}
