//! The working tree as it is on disk, which all views of one run share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::cache::Answers;
use super::disk::Disk;
use super::git::{Mode, Repository, Trouble};
use super::ignored::Rules;
use super::{Fault, File, Kind, Place, Source, paths};

pub(super) struct Checkout {
    pub(super) place: Arc<Place>,
    pub(super) disk: Arc<Disk>,
    pub(super) repository: Option<Arc<Repository>>,
    pub(super) rules: Arc<Rules>,
    pub(super) trouble: Trouble,
    gaps: OnceLock<Gaps>,
    /// The latest text that an overlay has given each file.
    edited: Answers<Arc<File>>,
}

/// What git has and the disk, on purpose, does not.
#[derive(Default)]
pub(super) struct Gaps {
    /// Left out of a sparse checkout. In order, so that the files of a folder are together.
    pub(super) files: Vec<PathBuf>,
    /// Not checked out.
    submodules: Vec<PathBuf>,
}

impl Checkout {
    pub(super) fn new(place: Place) -> Self {
        let place = Arc::new(place);
        let disk = Arc::new(Disk::new(place.clone()));
        let trouble = Trouble::default();
        let repository = place
            .in_git
            .then(|| Arc::new(Repository::new(&place, &place.project, &trouble)));
        let rules = Rules::new(&place, disk.clone(), repository.clone(), &trouble);
        Self {
            place,
            disk,
            repository,
            rules: Arc::new(rules),
            trouble,
            gaps: OnceLock::new(),
            edited: Answers::default(),
        }
    }

    /// One overlay after another has the same edit, and they share what has been worked out from it.
    pub(super) fn edited(&self, path: &Path, bytes: &[u8]) -> Result<Arc<File>, Fault> {
        if let Some(known) = self.edited.get(path).filter(|file| file.bytes() == bytes) {
            return Ok(known);
        }
        let file = File::new(path, bytes.to_vec())?;
        self.edited.set(path, file.clone());
        Ok(file)
    }

    pub(super) fn gaps(&self) -> &Gaps {
        self.gaps.get_or_init(|| {
            let mut gaps = Gaps::default();
            if let Some(repository) = &self.repository {
                self.find_gaps(repository, &mut gaps);
            }
            gaps.files.sort_unstable();
            gaps
        })
    }

    fn find_gaps(&self, repository: &Repository, gaps: &mut Gaps) {
        let index = repository.index();
        // A sparse checkout lacks whole folders, so one look at the disk answers for many files.
        let mut missing: Option<PathBuf> = None;
        for record in index.records() {
            if !record.is_skipped && record.mode != Mode::Submodule {
                continue;
            }
            let path = paths::join(&repository.root, index.way(record));
            // Only a damaged index leads out of its repository.
            if path == repository.root || !paths::within(&path, &repository.root) {
                continue;
            }
            if record.mode == Mode::Submodule {
                match self.rules.repository_at(&path) {
                    Some(inner) => self.find_gaps(&inner, gaps),
                    None => gaps.submodules.push(path),
                }
                continue;
            }
            if !missing
                .as_ref()
                .is_some_and(|top| paths::within(&path, top))
            {
                missing = self.first_missing(&repository.root, &path);
            }
            if missing.is_some() {
                gaps.files.push(path);
            }
        }
    }

    fn first_missing(&self, root: &Path, path: &Path) -> Option<PathBuf> {
        for place in paths::chain(root, path) {
            match self.disk.kind(place) {
                Err(Fault::Missing) => return Some(place.to_owned()),
                Ok(Kind::Folder) => {}
                _ => break,
            }
        }
        None
    }
}

impl Gaps {
    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty() && self.submodules.is_empty()
    }

    /// Whether a file at or below `path` is left out.
    pub(super) fn has_files_in(&self, path: &Path) -> bool {
        let first = self.files.partition_point(|file| file.as_path() < path);
        let first = self.files.get(first);
        first.is_some_and(|file| paths::within(file, path))
    }

    /// Whether a submodule that is not checked out lies in `path`, or `path` in it.
    pub(super) fn has_submodule_near(&self, path: &Path) -> bool {
        self.submodules
            .iter()
            .any(|submodule| paths::within(submodule, path) || paths::within(path, submodule))
    }
}
