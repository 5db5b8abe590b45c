//! All file access. A [`View`] shows the disk, a git revision, or either with edits laid over it.
//!
//! It settles, for each file, its name on disk, its [`Origin`] and whether it may be quoted. A *way* is a
//! relative path with `/`, as git writes it.

mod cache;
mod checkout;
mod disk;
mod error;
mod file;
mod git;
mod ignored;
mod listing;
mod origin;
mod overlay;
pub mod paths;
mod place;
mod quote;
mod resolve;
mod revision;
pub mod search;
mod spelling;
mod tree;
mod view;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::parallel::lock;

pub use disk::Obstacle;
pub use error::{Error, Fault};
pub use file::{File, Garbling, MAX_FILE_BYTES, Position};
pub use git::{History, Removal, merge_base};
pub use listing::{Kind, Listing};
pub use origin::Origin;
pub use overlay::{Edits, Links};
pub use place::{Environment, Place};
pub use quote::Quote;
pub use resolve::Found;
pub use tree::{Folder, Tree};
pub use view::View;

/// Where a view's files come from. Paths are absolute, and only their last name may be a link or be spelt
/// otherwise than on disk.
trait Source: Send + Sync {
    fn entry(&self, path: &Path) -> Result<Entry, Fault>;
    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault>;
    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault>;
    fn read(&self, path: &Path) -> Result<Arc<File>, Fault>;

    fn kind(&self, path: &Path) -> Result<Kind, Fault> {
        Ok(self.entry(path)?.kind)
    }
}

/// What a name in a folder stands for.
#[derive(Clone)]
struct Entry {
    kind: Kind,
    /// The name on disk, if it is not the one that was asked for.
    respelt: Option<String>,
}

impl Entry {
    fn exact(kind: Kind) -> Self {
        Self {
            kind,
            respelt: None,
        }
    }

    fn respelt(name: &str, kind: Kind) -> Self {
        Self {
            kind,
            respelt: Some(name.to_owned()),
        }
    }
}
