//! What can go wrong with a path, and with git.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

/// Why a path gives nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    Missing,
    /// A link whose target is missing.
    Dangling,
    Loop,
    IsFolder,
    /// A pipe, socket or device, which is never opened.
    Special,
    TooLarge,
    NameNotUtf8,
    Io(io::ErrorKind),
    /// git cannot give this part of a revision.
    Git(Arc<Error>),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            io::ErrorKind::InvalidFilename | io::ErrorKind::InvalidInput => Self::Missing,
            other => Self::Io(other),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Git(Arc::new(error))
    }
}

/// Why a question about the repository has no answer. `said` is what git wrote to its standard error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Error {
    NoRepository,
    CannotRunGit(io::ErrorKind),
    GitFailed {
        /// Such as `ls-files`.
        command: &'static str,
        said: String,
    },
    UnknownRevision {
        revision: String,
        is_shallow: bool,
    },
    NoMergeBase {
        one: String,
        other: String,
        is_shallow: bool,
    },
    /// A revision names a file whose contents this clone does not hold.
    MissingFile {
        way: String,
        said: String,
    },
    /// A revision names a commit of a submodule that cannot be listed.
    MissingSubmodule {
        way: String,
        said: String,
    },
    /// A file that decides what git tracks or ignores.
    Unreadable {
        path: PathBuf,
        fault: Fault,
    },
}
