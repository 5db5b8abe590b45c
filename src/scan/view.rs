//! What the loaders see of the file system: paths resolved through links, and files read once.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashSet;

use super::cache::{Answers, Cached};
use super::disk::Disk;
use super::git::Revision;
use super::ignored::Ignores;
use super::overlay::Overlay;
use super::{Edits, Fault, File, Kind, Listing, Place, Source, Tree, lock, paths};
use crate::syntax::{secrets, text};

/// As on Linux.
const MAX_LINKS: usize = 40;
const MAX_QUOTE_CHARACTERS: usize = 80;

/// A snapshot: it reads each path once and never notices a later change.
pub struct View {
    place: Arc<Place>,
    pub(super) source: Arc<dyn Source>,
    pub(super) ignores: Answers<Option<Ignores>>,
    real_folders: Answers<Result<Found, Fault>>,
    /// Where the project's links have led so far.
    linked: Mutex<FxHashSet<PathBuf>>,
    tree: OnceLock<Arc<Tree>>,
    /// Asked of git only when it matters for a file that an ignore rule covers.
    pub(super) tracked_though_ignored: Arc<OnceLock<FxHashSet<String>>>,
}

/// Where a path leads.
#[derive(Clone, Debug)]
pub struct Found {
    pub real: PathBuf,
    /// Never a link.
    pub kind: Kind,
}

impl View {
    fn new(place: Arc<Place>, source: Arc<dyn Source>) -> Self {
        Self {
            place,
            source,
            ignores: Answers::default(),
            real_folders: Answers::default(),
            linked: Mutex::default(),
            tree: OnceLock::new(),
            tracked_though_ignored: Arc::default(),
        }
    }

    pub fn of_disk(place: Place) -> Self {
        Self::new(Arc::new(place), Arc::new(Cached::new(Disk)))
    }

    /// The project as it was at `revision`, with this view's global and git-ignored files.
    pub fn at_revision(&self, revision: &str) -> Result<Self, String> {
        let now = Self::new(self.place.clone(), self.source.clone());
        Ok(Self::new(
            self.place.clone(),
            Arc::new(Cached::new(Revision::open(now, revision)?)),
        ))
    }

    pub fn with_edits(&self, edits: &Edits) -> Self {
        let view = Self::new(
            self.place.clone(),
            Arc::new(Overlay::new(self.source.clone(), edits)),
        );
        let view = Self {
            tracked_though_ignored: self.tracked_though_ignored.clone(),
            ..view
        };
        let keeps_tree = |(path, bytes): (&PathBuf, &Option<Vec<u8>>)| {
            bytes.is_some()
                && paths::name(path) != ".gitignore"
                && self.source.kind(path) == Ok(Kind::File)
        };
        if edits.iter().all(keeps_tree) {
            view.tree.get_or_init(|| self.shared_tree().clone());
        }
        view
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn show(&self, path: &Path) -> String {
        self.place.show(path)
    }

    pub fn tree(&self) -> &Tree {
        self.shared_tree()
    }

    fn shared_tree(&self) -> &Arc<Tree> {
        self.tree.get_or_init(|| Arc::new(Tree::walk(self)))
    }

    /// Without globals, a path outside the project is missing; a link that leads there is still followed.
    pub fn find(&self, path: &Path) -> Result<Found, Fault> {
        if !self.place.globals && self.place.is_global(path) {
            return Err(Fault::Missing);
        }
        self.resolve(path, &mut 0)
    }

    fn resolve(&self, path: &Path, links: &mut usize) -> Result<Found, Fault> {
        if paths::is_too_long(path) {
            return Err(Fault::Missing);
        }
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else {
            return Ok(Found {
                real: path.to_owned(),
                kind: Kind::Folder,
            });
        };
        // What is resolved in the middle of a link depends on how many links came before, and is not kept.
        let folder = match *links {
            0 => self
                .real_folders
                .get_or(parent, || self.resolve(parent, &mut 0)),
            _ => self.resolve(parent, links),
        };
        let folder = folder.map_err(|fault| {
            if fault == Fault::Dangling {
                Fault::Missing
            } else {
                fault
            }
        })?;
        self.step(folder, name.as_ref(), links)
    }

    fn step(&self, mut folder: Found, name: &Path, links: &mut usize) -> Result<Found, Fault> {
        if folder.kind != Kind::Folder {
            return Err(Fault::Missing);
        }
        folder.real.push(name);
        let kind = self.source.kind(&folder.real)?;
        if kind != Kind::Link {
            return Ok(Found { kind, ..folder });
        }
        *links += 1;
        if *links > MAX_LINKS {
            return Err(Fault::Loop);
        }
        let target = self.source.link_target(&folder.real)?;
        folder.real.pop();
        let is_projects = !self.place.is_global(&folder.real);
        let followed = target
            .components()
            .try_fold(folder, |at, component| match component {
                Component::Normal(name) => self.step(at, name.as_ref(), links),
                other => Ok(Found {
                    real: paths::join(&at.real, other),
                    ..at
                }),
            });
        if is_projects && let Ok(found) = &followed {
            lock(&self.linked).insert(found.real.clone());
        }
        followed.map_err(|fault| {
            if fault == Fault::Missing {
                Fault::Dangling
            } else {
                fault
            }
        })
    }

    /// The real path, also of a file that does not exist yet.
    pub fn real(&self, path: &Path) -> PathBuf {
        let existing = |ancestor: &Path| {
            Some(paths::join(
                &self.resolve(ancestor, &mut 0).ok()?.real,
                path.strip_prefix(ancestor).ok()?,
            ))
        };
        path.ancestors()
            .find_map(existing)
            .unwrap_or_else(|| path.to_owned())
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

    /// The target as written, if the last name of `path` is a link.
    pub fn link_target(&self, path: &Path) -> Option<PathBuf> {
        let link = self
            .resolve(path.parent()?, &mut 0)
            .ok()?
            .real
            .join(path.file_name()?);
        (self.source.kind(&link) == Ok(Kind::Link)).then(|| self.source.link_target(&link).ok())?
    }

    pub fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.read_found(&self.find(path)?)
    }

    /// Reads a file that the user named, also where globals are left out.
    pub fn read_named(&self, path: &Path) -> Result<Arc<File>, Fault> {
        self.read_found(&self.resolve(path, &mut 0)?)
    }

    pub fn read_found(&self, found: &Found) -> Result<Arc<File>, Fault> {
        match found.kind {
            Kind::File => self.source.read(&found.real),
            Kind::Folder => Err(Fault::IsFolder),
            Kind::Link | Kind::Special => Err(Fault::Special),
        }
    }

    pub fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        match self.find(folder)? {
            Found {
                real,
                kind: Kind::Folder,
            } => self.source.list(&real),
            _ => Err(Fault::Missing),
        }
    }

    /// The nearest folder at or above `folder` that holds one of `markers`.
    pub fn nearest_with<'a>(
        &self,
        folder: &'a Path,
        markers: &[impl AsRef<Path>],
    ) -> Option<&'a Path> {
        folder.ancestors().find(|folder| {
            markers
                .iter()
                .any(|marker| self.exists(&paths::join(folder, marker)))
        })
    }

    /// The main checkout, if the project is a linked worktree.
    pub fn main_checkout(&self) -> Option<PathBuf> {
        let pointer = self.read(&self.place.project.join(".git")).ok()?;
        let private = paths::join(
            &self.place.project,
            pointer.text.strip_prefix("gitdir:")?.trim(),
        );
        let common = self.read_named(&private.join("commondir")).ok()?;
        Some(self.real(paths::join(&private, common.text.trim()).parent()?))
    }

    /// Reports land in public logs, so they show no text from outside the project, from git's own files,
    /// or from a git-ignored file such as `.env` that a link leads to.
    pub fn may_quote(&self, file: &File) -> bool {
        let is_linked = || {
            let linked = lock(&self.linked);
            !linked.is_empty() && file.real.ancestors().any(|place| linked.contains(place))
        };
        let is_exposed = || {
            !text::ends_with_any_case(paths::name(&file.real), ".md")
                && is_linked()
                && self.is_personal(&file.real)
        };
        paths::below(&file.real, &self.place.project).is_some_and(|way| {
            !way.split('/').any(|name| name.eq_ignore_ascii_case(".git")) && !is_exposed()
        })
    }

    /// `text`, which is from `file`, in backticks. It is masked before it is clipped, which would hide a key's shape.
    pub fn quote(&self, file: &File, text: &str) -> String {
        if !self.may_quote(file) {
            return "`…`".to_owned();
        }
        let text = secrets::mask(text);
        match text.char_indices().nth(MAX_QUOTE_CHARACTERS) {
            Some((end, _)) => format!("`{}…`", &text[..end]),
            None => format!("`{text}`"),
        }
    }
}
