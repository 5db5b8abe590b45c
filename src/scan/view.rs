//! What the loaders see of the file system, and the views that are made from another.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use super::cache::Answers;
use super::checkout::Checkout;
use super::ignored::{IGNORE_FILE, Rules};
use super::overlay::{Change, Changes, Overlay};
use super::revision::{Extent, Revision};
use super::walk::{self, Earlier};
use super::{Edits, Error, Fault, File, Found, Kind, Links, Listing, Obstacle, Place, Source};
use super::{Tree, disk, git, paths};
use crate::parallel;

/// A snapshot: it reads each path once and never notices a later change.
pub struct View {
    pub(super) checkout: Arc<Checkout>,
    pub(super) source: Arc<dyn Source>,
    /// The checkout's, unless an overlay changes them.
    pub(super) rules: Arc<Rules>,
    /// If there is one, it says what is tracked, in place of the index.
    pub(super) revision: Option<Arc<Revision>>,
    pub(super) real_folders: Answers<Result<Arc<Found>, Fault>>,
    pub(super) personal: Answers<bool>,
    tree: OnceLock<Arc<Tree>>,
    /// The tree under an overlay, most of which still holds.
    earlier: Option<Earlier>,
}

impl View {
    pub fn of_disk(place: Place) -> Self {
        Self::of_checkout(Arc::new(Checkout::new(place)))
    }

    fn of_checkout(checkout: Arc<Checkout>) -> Self {
        Self {
            source: checkout.disk.clone(),
            rules: checkout.rules.clone(),
            checkout,
            revision: None,
            real_folders: Answers::default(),
            personal: Answers::default(),
            tree: OnceLock::new(),
            earlier: None,
        }
    }

    /// The project as it would be if `revision` were checked out here: global and git-ignored files stay, and what
    /// a sparse checkout lacks is lacking there too. `main...` and `main...HEAD` stand for the commit at which
    /// the branches parted.
    pub fn at_revision(&self, revision: &str) -> Result<Self, Error> {
        let parted_from = revision
            .strip_suffix("...")
            .or_else(|| revision.strip_suffix("...HEAD"));
        match parted_from {
            Some(other) => {
                let commit = git::merge_base(self.place(), other, "HEAD")?;
                self.open(&commit, Extent::AsCheckedOut)
            }
            None => self.open(revision, Extent::AsCheckedOut),
        }
    }

    /// Two revisions to compare with each other. Both are whole, also in a sparse checkout, and have the bytes that
    /// were committed.
    pub fn at_revisions(&self, one: &str, other: &str) -> Result<[Self; 2], Error> {
        let (one, other) = parallel::both(
            || self.open(one, Extent::AsCommitted),
            || self.open(other, Extent::AsCommitted),
        );
        Ok([one?, other?])
    }

    fn open(&self, revision: &str, extent: Extent) -> Result<Self, Error> {
        let revision = Arc::new(Revision::open(self.checkout.clone(), revision, extent)?);
        Ok(Self {
            source: revision.clone(),
            revision: Some(revision),
            ..Self::of_checkout(self.checkout.clone())
        })
    }

    pub fn with_edits(&self, edits: &Edits) -> Self {
        let mut changes = Changes::default();
        for (path, bytes) in edits {
            let change = match bytes {
                Some(bytes) => Change::File(self.checkout.edited(path, bytes)),
                None => Change::Removal,
            };
            changes.insert(path.into(), change);
        }
        self.with_changes(changes)
    }

    pub fn with_links(&self, links: &Links) -> Self {
        let mut changes = Changes::default();
        for (path, target) in links {
            let change = target.clone().map_or(Change::Removal, Change::Link);
            changes.insert(path.into(), change);
        }
        self.with_changes(changes)
    }

    fn with_changes(&self, changes: Changes) -> Self {
        let changes_rules = changes
            .keys()
            .any(|path| paths::name(Path::new(path)) == IGNORE_FILE);
        let mut reshaped: Vec<String> = changes
            .iter()
            .map(|(path, change)| (Path::new(path), change))
            .filter(|(path, change)| self.source.kind(path).ok() != change.kind())
            .filter_map(|(path, _)| paths::below(path, &self.place().project))
            .collect();
        reshaped.sort_unstable();
        let disk = self.checkout.disk.clone();
        let mut view = Self {
            source: Arc::new(Overlay::new(self.source.clone(), disk, changes)),
            rules: self.rules.clone(),
            revision: self.revision.clone(),
            ..Self::of_checkout(self.checkout.clone())
        };
        if changes_rules {
            view.rules = Arc::new(self.rules.read_from(view.source.clone()));
        } else if reshaped.is_empty() {
            view.tree = OnceLock::from(self.shared_tree().clone());
        } else {
            let tree = self.shared_tree().clone();
            view.earlier = Some(Earlier { tree, reshaped });
        }
        view
    }

    pub fn place(&self) -> &Place {
        &self.checkout.place
    }

    pub fn show(&self, path: &Path) -> String {
        self.place().show(path)
    }

    pub fn tree(&self) -> &Tree {
        self.shared_tree()
    }

    fn shared_tree(&self) -> &Arc<Tree> {
        self.tree
            .get_or_init(|| Arc::new(walk::walk(self, self.earlier.as_ref())))
    }

    /// The first failure of git, or of reading git's files, so far. Answers given since then may be wrong.
    pub fn trouble(&self) -> Option<Error> {
        let first = self.checkout.trouble.get();
        first
            .or_else(|| self.revision.as_ref()?.trouble.get())
            .cloned()
    }

    /// Keeps a failure of git, which a loader would take for an unreadable file.
    pub(super) fn noting<T>(&self, result: Result<T, Fault>) -> Result<T, Fault> {
        if let Err(Fault::Git(error)) = &result
            && let Some(revision) = &self.revision
        {
            revision.trouble.get_or_init(|| Error::clone(error));
        }
        result
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.find(path).is_ok()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.find(path).is_ok_and(|found| found.kind == Kind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.find(path)
            .is_ok_and(|found| found.kind == Kind::Folder)
    }

    pub fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.read_found(&self.find(path)?)
    }

    /// Reads a file that the user named, also where globals are left out.
    pub fn read_named(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.read_found(&self.resolve(path)?)
    }

    pub fn read_found(&self, found: &Found) -> Result<Arc<File>, Fault> {
        match found.kind {
            Kind::File => self.noting(self.source.read(&found.real)),
            Kind::Folder => Err(Fault::IsFolder),
            Kind::Link | Kind::Special => Err(Fault::Special),
        }
    }

    pub fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        let found = self.find(folder)?;
        if found.kind != Kind::Folder {
            return Err(Fault::Missing);
        }
        self.noting(self.source.list(&found.real))
    }

    /// When the file on disk was last written. Overlays and revisions have no times of their own.
    pub fn modified(&self, path: &Path) -> Option<SystemTime> {
        let found = self.find(path).ok()?;
        found.real.metadata().ok()?.modified().ok()
    }

    /// Why a fix may not replace the file on disk. If `path` is a link, the link is meant.
    pub fn obstacle(&self, path: &Path) -> Option<Obstacle> {
        disk::obstacle(&self.unfollowed(path))
    }

    /// The nearest folder at or above `folder` that holds one of `markers`.
    pub fn nearest_with<'a>(
        &self,
        folder: &'a Path,
        markers: &[impl AsRef<Path>],
    ) -> Option<&'a Path> {
        paths::ancestors(folder).find(|folder| {
            markers
                .iter()
                .any(|marker| self.exists(&paths::join(folder, marker)))
        })
    }

    /// The main checkout, if the project is a linked worktree.
    pub fn main_checkout(&self) -> Option<PathBuf> {
        let folders = self.checkout.repository.as_ref()?.folders()?;
        (folders.common != folders.private).then(|| self.real(paths::parent(&folders.common)))
    }
}
