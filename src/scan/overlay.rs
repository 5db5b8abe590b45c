//! Unsaved edits laid over another source.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Answers;
use super::{Fault, File, Kind, Listing, Source, paths};

/// New contents by real path; `None` removes the file.
pub type Edits = BTreeMap<PathBuf, Option<Vec<u8>>>;

pub(super) struct Overlay {
    base: Arc<dyn Source>,
    files: BTreeMap<PathBuf, Result<Arc<File>, Fault>>,
    /// The listings of the folders that hold edits.
    merged: Answers<Arc<Listing>>,
}

impl Overlay {
    pub(super) fn new(base: Arc<dyn Source>, edits: &Edits) -> Self {
        let file = |path: &Path, bytes: &Option<Vec<u8>>| {
            File::new(path, bytes.clone().ok_or(Fault::Missing)?)
        };
        Self {
            base,
            merged: Answers::default(),
            files: edits
                .iter()
                .map(|(path, bytes)| (path.clone(), file(path, bytes)))
                .collect(),
        }
    }

    /// The edited paths within `folder`, and whether each exists.
    fn edited_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = (&'a PathBuf, bool)> {
        let from = self.files.range::<Path, _>((
            std::ops::Bound::Included(folder),
            std::ops::Bound::Unbounded,
        ));
        from.take_while(move |(path, _)| paths::within(path, folder))
            .map(|(path, file)| (path, !matches!(file, Err(Fault::Missing))))
    }

    fn merge(&self, folder: &Path, base: Option<&Listing>) -> Listing {
        let mut listing = Listing::default();
        for (path, _) in self.edited_in(folder).filter(|(_, exists)| *exists) {
            let way = paths::below(path, folder).unwrap_or_default();
            match way.split_once('/') {
                Some((name, _)) => listing.push(name, Kind::Folder),
                None => listing.push(&way, Kind::File),
            }
        }
        for (name, kind) in base.iter().flat_map(|base| base.iter()) {
            if !self.files.contains_key(&folder.join(name)) {
                listing.push(name, kind);
            }
        }
        listing.sorted()
    }
}

impl Source for Overlay {
    fn kind(&self, path: &Path) -> Result<Kind, Fault> {
        match self.files.get(path) {
            Some(Err(Fault::Missing)) => Err(Fault::Missing),
            Some(_) => Ok(Kind::File),
            None if self.edited_in(path).any(|(_, exists)| exists) => Ok(Kind::Folder),
            None => self.base.kind(path),
        }
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        self.base.link_target(path)
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        let base = self.base.list(folder);
        if self.edited_in(folder).next().is_none() {
            return base;
        }
        Ok(self.merged.get_or(folder, || {
            Arc::new(self.merge(folder, base.ok().as_deref()))
        }))
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.files
            .get(path)
            .cloned()
            .unwrap_or_else(|| self.base.read(path))
    }
}
