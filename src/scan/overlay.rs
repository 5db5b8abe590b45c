//! Unsaved changes laid over another source.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cache::Answers;
use super::disk::Disk;
use super::{Entry, Fault, File, Kind, Listing, Source, paths};

/// New contents by real path; `None` removes the file.
pub type Edits = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// New targets, as written, by the path of the link in its real folder; `None` removes the link.
pub type Links = BTreeMap<PathBuf, Option<PathBuf>>;

/// The keys are paths, as strings, since hashing a `Path` parses it.
pub(super) type Changes = FxHashMap<OsString, Change>;

pub(super) enum Change {
    File(Result<Arc<File>, Fault>),
    Link(PathBuf),
    Removal,
}

impl Change {
    pub(super) fn kind(&self) -> Option<Kind> {
        match self {
            Self::File(_) => Some(Kind::File),
            Self::Link(_) => Some(Kind::Link),
            Self::Removal => None,
        }
    }
}

pub(super) struct Overlay {
    base: Arc<dyn Source>,
    /// Says whether a new file will answer to other spellings.
    disk: Arc<Disk>,
    changes: Changes,
    /// For each folder above a change, what the changes put into it. That is nothing if they only remove.
    additions: FxHashMap<OsString, Listing>,
    /// Some change takes the place of a folder or a link, and so of all that lies behind it.
    covers_folders: bool,
    /// The listings of the folders above the changes.
    merged: Answers<Result<Arc<Listing>, Fault>>,
}

/// A folder that gains an entry is entered in the one above it, and so on up. So the way up can end at the first
/// folder that has one already, in whatever order the changes come.
fn additions(changes: &Changes) -> FxHashMap<OsString, Listing> {
    let mut additions: FxHashMap<OsString, Listing> = FxHashMap::default();
    for (path, change) in changes {
        let mut kind = change.kind();
        for (folder, name) in paths::ancestors(Path::new(path)).filter_map(paths::split) {
            let listing = additions.entry(folder.into()).or_default();
            let was_filled = !listing.is_empty();
            if let Some(kind) = kind {
                listing.push(&name.to_string_lossy(), kind);
            }
            if was_filled {
                break;
            }
            kind = kind.map(|_| Kind::Folder);
        }
    }
    let sorted = additions
        .into_iter()
        .map(|(folder, listing)| (folder, listing.sorted()));
    sorted.collect()
}

impl Overlay {
    pub(super) fn new(base: Arc<dyn Source>, disk: Arc<Disk>, changes: Changes) -> Self {
        let covers_folders = changes
            .keys()
            .any(|path| matches!(base.kind(Path::new(path)), Ok(Kind::Folder | Kind::Link)));
        Self {
            base,
            disk,
            additions: additions(&changes),
            covers_folders,
            changes,
            merged: Answers::default(),
        }
    }

    fn added_to(&self, folder: &Path) -> Option<&Listing> {
        self.additions
            .get(folder.as_os_str())
            .filter(|listing| !listing.is_empty())
    }

    /// Whether the base has no say at `path`. It would still look through a link that was removed.
    fn hides(&self, path: &Path) -> bool {
        let is_changed = |place: &Path| self.changes.contains_key(place.as_os_str());
        if self.covers_folders {
            paths::ancestors(path).any(is_changed)
        } else {
            is_changed(path)
        }
    }

    fn base_listing(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        if self.hides(folder) {
            return Err(Fault::Missing);
        }
        self.base.list(folder)
    }

    fn merge(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        let base = match self.base_listing(folder) {
            Err(Fault::Missing) if self.added_to(folder).is_some() => Arc::default(),
            other => other?,
        };
        let mut listing = self.added_to(folder).cloned().unwrap_or_default();
        for (name, kind) in base.iter() {
            if !self
                .changes
                .contains_key(paths::join(folder, name).as_os_str())
            {
                listing.push(name, kind);
            }
        }
        Ok(Arc::new(listing.sorted()))
    }

    /// The entry, if the changes decide it.
    fn changed_entry(&self, path: &Path) -> Option<Result<Kind, Fault>> {
        if self.added_to(path).is_some() {
            return Some(Ok(Kind::Folder));
        }
        if let Some(kind) = self.changes.get(path.as_os_str()).and_then(Change::kind) {
            return Some(Ok(kind));
        }
        self.hides(path).then_some(Err(Fault::Missing))
    }

    fn entry_by_old_names(&self, path: &Path) -> Result<Entry, Fault> {
        if let Some(kind) = self.changed_entry(path) {
            return kind.map(Entry::exact);
        }
        let mut entry = self.base.entry(path)?;
        if let Some(name) = &entry.respelt
            && let Some(kind) = self.changed_entry(&path.with_file_name(name))
        {
            entry.kind = kind?;
        }
        Ok(entry)
    }
}

impl Source for Overlay {
    fn entry(&self, path: &Path) -> Result<Entry, Fault> {
        let entry = self.entry_by_old_names(path);
        if matches!(entry, Err(Fault::Missing))
            && let Some(added) = self.added_to(paths::parent(path))
        {
            return added
                .entry(paths::name(path), self.disk.folding())
                .ok_or(Fault::Missing);
        }
        entry
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        match self.changes.get(path.as_os_str()) {
            Some(Change::Link(target)) => Ok(target.clone()),
            Some(_) => Err(Fault::Missing),
            None => self.base.link_target(path),
        }
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        if !self.additions.contains_key(folder.as_os_str()) {
            return self.base_listing(folder);
        }
        self.merged.get_or(folder, || self.merge(folder))
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        match self.changes.get(path.as_os_str()) {
            Some(Change::File(file)) => file.clone(),
            Some(_) => Err(Fault::Missing),
            None => self.base.read(path),
        }
    }
}
