//! All file access. A [`View`] shows the disk, a git revision, or either with edits laid over it.

mod cache;
mod disk;
mod file;
mod git;
mod ignored;
mod listing;
mod overlay;
pub mod paths;
mod place;
pub mod search;
mod tree;
mod view;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use file::{File, Garbling, MAX_FILE_BYTES, Position};
pub use listing::{Kind, Listing};
pub use overlay::Edits;
pub use place::{Environment, Place};
pub use tree::{Folder, Tree};
pub use view::{Found, View};

/// Why a path gives nothing.
#[derive(Clone, Debug, PartialEq)]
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

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Missing => out.write_str("no file has this name"),
            Self::Dangling => out.write_str("it links to a file that does not exist"),
            Self::Loop => out.write_str("its links form a loop"),
            Self::IsFolder => out.write_str("it is a folder"),
            Self::Special => out.write_str("it is a pipe, socket or device"),
            Self::TooLarge => out.write_str("it is over rulelint's limit of 16 MiB"),
            Self::NameNotUtf8 => out.write_str("its name is not UTF-8"),
            Self::Io(kind) => write!(out, "{kind}"),
        }
    }
}

/// Where a view's files come from. Paths are absolute, and only their last name may be a link.
trait Source: Send + Sync {
    fn kind(&self, path: &Path) -> Result<Kind, Fault>;
    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault>;
    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault>;
    fn read(&self, path: &Path) -> Result<Arc<File>, Fault>;
}

/// The locks here guard caches, which are whole between any two statements.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
