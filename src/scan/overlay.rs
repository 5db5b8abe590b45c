//! Unsaved changes laid over another source.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Answers;
use super::disk::Disk;
use super::{Entry, Fault, File, Kind, Listing, Source, paths};

/// New contents by real path; `None` removes the file.
pub type Edits = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// New targets, as written, by the path of the link in its real folder; `None` removes the link.
pub type Links = BTreeMap<PathBuf, Option<PathBuf>>;

pub(super) type Changes = BTreeMap<PathBuf, Change>;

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
    /// The listings of the folders that hold changes.
    merged: Answers<Result<Arc<Listing>, Fault>>,
    added: Answers<Arc<Listing>>,
}

impl Overlay {
    pub(super) fn new(base: Arc<dyn Source>, disk: Arc<Disk>, changes: Changes) -> Self {
        Self {
            base,
            disk,
            changes,
            merged: Answers::default(),
            added: Answers::default(),
        }
    }

    fn changes_in<'a>(
        &'a self,
        folder: &'a Path,
    ) -> impl Iterator<Item = (&'a PathBuf, &'a Change)> {
        self.changes
            .range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded))
            .take_while(move |(path, _)| paths::within(path, folder))
    }

    fn adds_to(&self, folder: &Path) -> bool {
        self.changes_in(folder)
            .any(|(_, change)| change.kind().is_some())
    }

    /// Whether the base has no say at `path`. It would still look through a link that was removed.
    fn hides(&self, path: &Path) -> bool {
        path.ancestors()
            .any(|place| self.changes.contains_key(place))
    }

    /// What the changes put into `folder`, in no order.
    fn additions(&self, folder: &Path) -> Listing {
        let mut listing = Listing::default();
        for (path, change) in self.changes_in(folder) {
            let Some(kind) = change.kind() else {
                continue;
            };
            let way = paths::below(path, folder).unwrap_or_default();
            match way.split_once('/') {
                Some((name, _)) => listing.push(name, Kind::Folder),
                None => listing.push(&way, kind),
            }
        }
        listing
    }

    fn base_listing(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        if self.hides(folder) {
            return Err(Fault::Missing);
        }
        self.base.list(folder)
    }

    fn merge(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        let base = match self.base_listing(folder) {
            Err(Fault::Missing) if self.adds_to(folder) => Arc::default(),
            other => other?,
        };
        let mut listing = self.additions(folder);
        for (name, kind) in base.iter() {
            if !self.changes.contains_key(&folder.join(name)) {
                listing.push(name, kind);
            }
        }
        Ok(Arc::new(listing.sorted()))
    }

    /// The entry, if the changes decide it.
    fn changed_entry(&self, path: &Path) -> Option<Result<Kind, Fault>> {
        if self.adds_to(path) {
            return Some(Ok(Kind::Folder));
        }
        if let Some(kind) = self.changes.get(path).and_then(Change::kind) {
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
        let folder = paths::parent(path);
        match self.entry_by_old_names(path) {
            Err(Fault::Missing) if self.adds_to(folder) => {
                let additions = self
                    .added
                    .get_or(folder, || Arc::new(self.additions(folder).sorted()));
                let entry = additions.entry(paths::name(path), self.disk.folding());
                entry.ok_or(Fault::Missing)
            }
            other => other,
        }
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        match self.changes.get(path) {
            Some(Change::Link(target)) => Ok(target.clone()),
            Some(_) => Err(Fault::Missing),
            None => self.base.link_target(path),
        }
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        if self.changes_in(folder).next().is_none() {
            return self.base_listing(folder);
        }
        self.merged.get_or(folder, || self.merge(folder))
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        match self.changes.get(path) {
            Some(Change::File(file)) => file.clone(),
            Some(_) => Err(Fault::Missing),
            None => self.base.read(path),
        }
    }
}
