//! The files of one commit of one repository.

use std::path::Path;
use std::sync::Arc;

use super::Repository;
use super::command::Git;
use super::index::{Child, Index, Mode};
use super::objects::Objects;
use crate::scan::spelling::Folding;
use crate::scan::{Error, Fault, Place, paths};

pub(in crate::scan) struct Commit {
    pub(in crate::scan) repository: Arc<Repository>,
    files: Index,
    /// That of the disk, where the files would be checked out.
    folding: Folding,
    pub(in crate::scan) has_submodules: bool,
    objects: Objects,
}

impl Commit {
    pub(in crate::scan) fn open(
        repository: Arc<Repository>,
        revision: &str,
        folding: Folding,
    ) -> Result<Self, Error> {
        let tree = format!("{revision}^{{tree}}");
        let arguments = ["-r", "-z", "--end-of-options", &tree];
        let files = Index::of_rows(repository.git().output("ls-tree", &arguments)?);
        let has_submodules = files
            .records()
            .iter()
            .any(|record| record.mode == Mode::Submodule);
        Ok(Self {
            repository,
            files,
            folding,
            has_submodules,
            objects: Objects::default(),
        })
    }

    /// As [`Self::open`], for a revision that the user typed.
    pub(in crate::scan) fn open_named(
        repository: &Arc<Repository>,
        revision: &str,
        folding: Folding,
    ) -> Result<Self, Error> {
        Self::open(repository.clone(), revision, folding).or_else(|error| {
            verify(repository.git(), revision)?;
            Err(error)
        })
    }

    fn way(&self, path: &Path) -> Option<String> {
        paths::below(path, &self.repository.root)
    }

    pub(in crate::scan) fn mode(&self, path: &Path) -> Option<Mode> {
        self.files.mode(&self.way(path)?, self.folding)
    }

    pub(in crate::scan) fn id(&self, path: &Path) -> Option<&str> {
        let record = self.files.record(&self.way(path)?, self.folding)?;
        self.files.id(record)
    }

    pub(in crate::scan) fn children(&self, folder: &Path) -> Vec<Child<'_>> {
        match self.way(folder) {
            Some(way) => self.files.children(&way, self.folding),
            None => Vec::new(),
        }
    }

    pub(in crate::scan) fn contents(&self, path: &Path, id: &str) -> Result<Vec<u8>, Fault> {
        let way = paths::relative(path, &self.repository.place.project);
        self.objects.read(self.repository.git(), id, &way)
    }
}

/// The ID of the commit at which two revisions parted.
pub fn merge_base(place: &Place, one: &str, other: &str) -> Result<String, Error> {
    if !place.in_git {
        return Err(Error::NoRepository);
    }
    let git = Git::new(place, &place.project);
    let error = match git.text("merge-base", &["--end-of-options", one, other]) {
        Ok(id) => return Ok(id),
        Err(error) => error,
    };
    verify(git, one)?;
    verify(git, other)?;
    if !is_silent(&error) {
        return Err(error);
    }
    Err(Error::NoMergeBase {
        one: one.to_owned(),
        other: other.to_owned(),
        is_shallow: is_shallow(git)?,
    })
}

/// Tells a revision that is not there from a repository that git cannot read.
fn verify(git: Git, revision: &str) -> Result<(), Error> {
    // A full ID passes for a revision unless its object is asked for.
    let object = format!("{revision}^{{object}}");
    let arguments = ["--verify", "--quiet", "--end-of-options", &object];
    match git.output("rev-parse", &arguments) {
        Ok(_) => Ok(()),
        Err(error) if is_silent(&error) => Err(Error::UnknownRevision {
            revision: revision.to_owned(),
            is_shallow: is_shallow(git)?,
        }),
        Err(error) => Err(error),
    }
}

/// Plumbing answers "no" by failing without a word.
fn is_silent(error: &Error) -> bool {
    matches!(error, Error::GitFailed { said, .. } if said.is_empty())
}

fn is_shallow(git: Git) -> Result<bool, Error> {
    Ok(git.text("rev-parse", &["--is-shallow-repository"])? == "true")
}
