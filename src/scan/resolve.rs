//! Follows a path through links and other spellings to the file that it means.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Fault, Kind, View, paths};

/// As on Linux.
const MAX_LINKS: usize = 40;

/// Where a path leads.
#[derive(Clone, Debug)]
pub struct Found {
    /// Without links, and spelt as on disk.
    pub real: PathBuf,
    /// Never a link.
    pub kind: Kind,
}

impl View {
    /// Without globals, a path outside the project is missing; a link that leads there is still followed.
    pub fn find(&self, path: &Path) -> Result<Found, Fault> {
        if !self.place().globals && self.place().is_global(path) {
            return Err(Fault::Missing);
        }
        self.resolve(path)
    }

    /// The real path, also of a file that does not exist yet.
    pub fn real(&self, path: &Path) -> PathBuf {
        for ancestor in paths::ancestors(path) {
            if let Ok(found) = self.resolve(ancestor)
                && let Ok(rest) = path.strip_prefix(ancestor)
            {
                return paths::join(&found.real, rest);
            }
        }
        path.to_owned()
    }

    /// The target as written, if the last name of `path` is a link.
    pub fn link_target(&self, path: &Path) -> Option<PathBuf> {
        let (parent, name) = paths::split(path)?;
        let folder = self.resolve_folder(parent).ok()?;
        let link = self.unfollowed(&paths::join(&folder.real, name));
        if self.source.kind(&link) != Ok(Kind::Link) {
            return None;
        }
        self.noting(self.source.link_target(&link)).ok()
    }

    /// The real path, except that the last name stays if it is a link.
    pub(super) fn unfollowed(&self, path: &Path) -> PathBuf {
        let Some((parent, name)) = paths::split(path) else {
            return path.to_owned();
        };
        if paths::is_too_long(path) {
            return path.to_owned();
        }
        let Ok(folder) = self.resolve_folder(parent) else {
            return self.real(parent).join(name);
        };
        let mut path = paths::join(&folder.real, name);
        if let Ok(entry) = self.source.entry(&path)
            && let Some(name) = entry.respelt
        {
            path.set_file_name(name);
        }
        path
    }

    pub(super) fn resolve(&self, path: &Path) -> Result<Found, Fault> {
        if paths::is_too_long(path) {
            return Err(Fault::Missing);
        }
        let Some((parent, name)) = paths::split(path) else {
            return Ok(Found {
                real: path.to_owned(),
                kind: Kind::Folder,
            });
        };
        match self.resolve_folder(parent) {
            Ok(folder) => self.step(&folder, name.as_ref(), &mut 0),
            Err(Fault::Dangling) => Err(Fault::Missing),
            Err(fault) => Err(fault),
        }
    }

    fn resolve_folder(&self, folder: &Path) -> Result<Arc<Found>, Fault> {
        self.real_folders
            .get_or(folder, || self.resolve(folder).map(Arc::new))
    }

    /// Goes from `folder` to `name`. `links` counts those followed so far.
    fn step(&self, folder: &Found, name: &Path, links: &mut usize) -> Result<Found, Fault> {
        if folder.kind != Kind::Folder {
            return Err(Fault::Missing);
        }
        let mut real = paths::join(&folder.real, name);
        let entry = self.noting(self.source.entry(&real))?;
        if let Some(name) = entry.respelt {
            real.set_file_name(name);
        }
        if entry.kind != Kind::Link {
            let kind = entry.kind;
            return Ok(Found { real, kind });
        }
        *links += 1;
        if *links > MAX_LINKS {
            return Err(Fault::Loop);
        }
        match self.follow(&real, links) {
            Err(Fault::Missing) => Err(Fault::Dangling),
            other => other,
        }
    }

    fn follow(&self, link: &Path, links: &mut usize) -> Result<Found, Fault> {
        let target = self.noting(self.source.link_target(link))?;
        let mut found = Found {
            real: paths::parent(link).to_owned(),
            kind: Kind::Folder,
        };
        for component in target.components() {
            match component {
                Component::Normal(name) => found = self.step(&found, name.as_ref(), links)?,
                other => found.real = paths::join(&found.real, other),
            }
        }
        Ok(found)
    }
}
