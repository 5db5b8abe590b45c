//! A git revision as a source. What git does not hold, such as global and ignored files, is taken from the disk,
//! so that it is the same on both sides of a comparison.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::cache::Answers;
use super::checkout::Checkout;
use super::git::{self, Commit, Mode};
use super::spelling::Folding;
use super::{Entry, Error, Fault, File, Kind, Listing, Source, paths};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// To compare with the working tree: as sparse as that is, and with its line ends and encodings.
    AsCheckedOut,
    AsCommitted,
}

pub(super) struct Revision {
    checkout: Arc<Checkout>,
    pub(super) extent: Extent,
    /// The first failure that a view has passed on.
    pub(super) trouble: OnceLock<Error>,
    commit: Arc<Commit>,
    /// `None` for one that is not checked out, which has no objects to read.
    submodules: Answers<Result<Option<Arc<Commit>>, Fault>>,
    /// Those that are known to be folders on disk, with no link on the way.
    real_folders: Answers<()>,
    listings: Answers<Result<Arc<Listing>, Fault>>,
    files: Answers<Result<Arc<File>, Fault>>,
}

impl Revision {
    pub(super) fn open(
        checkout: Arc<Checkout>,
        revision: &str,
        extent: Extent,
    ) -> Result<Self, Error> {
        let repository = checkout.repository.as_ref().ok_or(Error::NoRepository)?;
        let commit = Commit::open_named(repository, revision, checkout.disk.folding())?;
        Ok(Self {
            checkout,
            extent,
            trouble: OnceLock::new(),
            commit: Arc::new(commit),
            submodules: Answers::default(),
            real_folders: Answers::default(),
            listings: Answers::default(),
            files: Answers::default(),
        })
    }

    /// What the revision has at `path`. A submodule that cannot be read has its say when it is listed.
    pub(super) fn mode(&self, path: &Path) -> Option<Mode> {
        self.commit_for(paths::parent(path)).ok()?.mode(path)
    }

    /// The commit that has the entries of `folder`: a submodule's, or else the project's.
    fn commit_for(&self, folder: &Path) -> Result<Arc<Commit>, Fault> {
        let mut commit = self.commit.clone();
        if !commit.has_submodules {
            return Ok(commit);
        }
        for place in paths::chain(&self.checkout.place.project, folder) {
            if commit.mode(place) != Some(Mode::Submodule) {
                continue;
            }
            let inner = self
                .submodules
                .get_or(place, || self.open_submodule(&commit, place))?;
            commit = inner.unwrap_or(commit);
        }
        Ok(commit)
    }

    fn open_submodule(&self, outer: &Commit, root: &Path) -> Result<Option<Arc<Commit>>, Fault> {
        let Some(repository) = self.checkout.rules.repository_at(root) else {
            return Ok(None);
        };
        let id = outer.id(root).ok_or(Fault::Missing)?;
        match Commit::open(repository, id, self.checkout.disk.folding()) {
            Err(Error::GitFailed { said, .. }) => {
                let way = paths::relative(root, &self.checkout.place.project);
                Err(Error::MissingSubmodule { way, said }.into())
            }
            other => Ok(Some(Arc::new(other?))),
        }
    }

    /// Whether no revision can have a say at `path`.
    fn is_outside(&self, path: &Path) -> bool {
        let way = paths::below(path, &self.checkout.place.project);
        way.is_none_or(|way| way.split('/').any(|name| name == ".git"))
    }

    /// The folder on disk. It must not be listed through a link that has since taken its place, or a parent's.
    fn present(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        let (disk, project) = (&self.checkout.disk, &self.checkout.place.project);
        let unchecked = paths::ancestors(folder).take_while(|place| {
            paths::within(place, project) && self.real_folders.get(place).is_none()
        });
        for place in Vec::from_iter(unchecked).into_iter().rev() {
            if disk.kind(place)? != Kind::Folder {
                return Err(Fault::Missing);
            }
            self.real_folders.set(place, ());
        }
        disk.list(folder)
    }

    fn merge(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        let commit = self.commit_for(folder)?;
        let present = match self.present(folder) {
            Err(Fault::Missing) if self.mode(folder).is_some() => Arc::default(),
            other => other?,
        };
        let mut listing = self.committed(&commit, folder, &present);
        if listing.iter().eq(present.iter()) {
            return Ok(present);
        }
        let mut kept = Vec::new();
        for (name, kind) in present.iter() {
            if listing.get(name).is_none() && self.is_kept(&folder.join(name), kind) {
                kept.push((name, kind));
            }
        }
        for (name, kind) in kept {
            listing.push(name, kind);
        }
        Ok(Arc::new(listing.sorted()))
    }

    fn committed(&self, commit: &Commit, folder: &Path, present: &Listing) -> Listing {
        let mut listing = Listing::with_room();
        let mut on_disk = present.iter();
        for child in commit.children(folder) {
            let kind = match child.mode {
                Mode::Link if self.makes_links(commit) => Kind::Link,
                Mode::File | Mode::Link => Kind::File,
                Mode::Folder | Mode::Submodule => Kind::Folder,
            };
            // git checks out no such name, though a commit can hold one.
            if matches!(child.name, "" | "." | ".." | ".git") {
                continue;
            }
            // The names mostly come in the disk's order, which saves a search.
            let is_present = on_disk.next().is_some_and(|(name, _)| name == child.name)
                || present.get(child.name).is_some();
            if is_present || self.extent == Extent::AsCommitted {
                listing.push(child.name, kind);
            } else if let Some(name) = self.checked_out_name(commit, folder, child.name, present) {
                listing.push(&name, kind);
            }
        }
        listing.sorted()
    }

    fn makes_links(&self, commit: &Commit) -> bool {
        self.extent == Extent::AsCommitted || commit.repository.settings().makes_links
    }

    /// For a committed name that the disk does not list. `None` if the checkout leaves it out.
    fn checked_out_name(
        &self,
        commit: &Commit,
        folder: &Path,
        name: &str,
        present: &Listing,
    ) -> Option<String> {
        let path = folder.join(name);
        let entry = present.entry(name, self.checkout.disk.folding());
        match entry.and_then(|entry| entry.respelt) {
            // git has not been told of the other spelling, and so sees no change.
            Some(on_disk) if commit.repository.spells(&path) => Some(on_disk),
            None if self.checkout.gaps().has_files_in(&path) => None,
            _ => Some(name.to_owned()),
        }
    }

    /// Whether an entry on disk that the revision lacks is shown all the same.
    fn is_kept(&self, path: &Path, kind: Kind) -> bool {
        let rules = &self.checkout.rules;
        let is_folder = kind == Kind::Folder;
        let folding = self.checkout.disk.folding();
        if folding != Folding::NONE && self.mode(path).is_some() {
            return false;
        }
        paths::name(path) == ".git"
            || rules.ignore(path, is_folder)
            || rules.scope(paths::parent(path)).is_apart
            || (is_folder && self.is_kept_for_contents(path))
    }

    /// A new folder is kept for the ignored files in it, and so is one that is empty, which git cannot know of.
    fn is_kept_for_contents(&self, folder: &Path) -> bool {
        let mut pending = vec![folder.to_owned()];
        while let Some(folder) = pending.pop() {
            // Listing it later will give the fault.
            let Ok(listing) = self.checkout.disk.list(&folder) else {
                return true;
            };
            if listing.is_empty() || self.checkout.rules.scope(&folder).is_apart {
                return true;
            }
            for (name, kind) in listing.iter().filter(|(name, _)| *name != ".git") {
                let path = folder.join(name);
                if self.checkout.rules.ignore(&path, kind == Kind::Folder) {
                    return true;
                }
                if kind == Kind::Folder {
                    pending.push(path);
                }
            }
        }
        false
    }

    /// The file on disk under this very path.
    fn file_now(&self, path: &Path) -> Option<Arc<File>> {
        let present = self.present(paths::parent(path)).ok()?;
        if present.get(paths::name(path)) != Some(Kind::File) {
            return None;
        }
        // The working tree's own view reports it if it cannot be read.
        self.checkout.disk.read(path).ok()
    }

    /// An unchanged file is shared with the working tree, and so is all that has been worked out from it.
    fn read_file(&self, path: &Path) -> Result<Arc<File>, Fault> {
        let commit = self.commit_for(paths::parent(path))?;
        let Some(id) = commit.id(path) else {
            return self.checkout.disk.read(path);
        };
        let Some(now) = self.file_now(path) else {
            return File::new(path, commit.contents(path, id)?);
        };
        let repository = &commit.repository;
        let bytes = match self.extent {
            Extent::AsCommitted => commit.contents(path, id)?,
            // This also holds for a file that a filter, such as Git LFS, has changed beyond recognition.
            Extent::AsCheckedOut if repository.unchanged_id(path).as_deref() == Some(id) => {
                return Ok(now);
            }
            Extent::AsCheckedOut => {
                git::like_checkout(repository, commit.contents(path, id)?, &now)?
            }
        };
        if bytes == now.bytes() {
            return Ok(now);
        }
        File::new(path, bytes)
    }
}

impl Source for Revision {
    fn entry(&self, path: &Path) -> Result<Entry, Fault> {
        let disk = &self.checkout.disk;
        if self.is_outside(paths::parent(path)) || self.checkout.place.vouches_for(path) {
            return disk.entry(path);
        }
        let listing = self.list(paths::parent(path))?;
        let entry = listing.entry(paths::name(path), disk.folding());
        entry.ok_or(Fault::Missing)
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        let commit = self.commit_for(paths::parent(path))?;
        let Some(id) = commit.id(path) else {
            return self.checkout.disk.link_target(path);
        };
        let target = commit.contents(path, id)?;
        Ok(String::from_utf8_lossy(&target).as_ref().into())
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        if self.is_outside(folder) {
            return self.checkout.disk.list(folder);
        }
        self.listings.get_or(folder, || self.merge(folder))
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.files.get_or(path, || self.read_file(path))
    }
}
