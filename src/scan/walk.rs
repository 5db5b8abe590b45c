//! The one walk: every folder of the project that git does not ignore, and every file that it tracks.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::ignored::{Arrival, IGNORE_FILE, Scope};
use super::{Fault, Folder, Kind, Listing, Tree, View, paths};
use crate::parallel;

/// Treated as ignored, with or without a `.gitignore`.
const PACKAGES: &str = "node_modules";
/// A level of the tree with fewer folders is listed faster than a thread starts.
const WIDE_LEVEL: usize = 48;

/// The tree from before an overlay.
pub(super) struct Earlier {
    pub(super) tree: Arc<Tree>,
    /// The ways of the entries that came, went or changed their kind.
    pub(super) reshaped: Vec<String>,
}

struct Walk<'a> {
    view: &'a View,
    earlier: Option<&'a Earlier>,
    /// The ways of the start folder and the named files, each with a final `/`.
    named: Vec<String>,
    folders: Vec<Folder>,
    unreadable: Vec<(PathBuf, Fault)>,
    /// Folders that are entered only if git tracks something in them.
    doubtful: Vec<Pending>,
}

#[derive(Default)]
struct Pending {
    way: String,
    outer: Scope,
    is_covered: bool,
    in_packages: bool,
    in_other_repository: bool,
}

struct Visit {
    folder: Folder,
    inner: Vec<Pending>,
}

pub(super) fn walk(view: &View, earlier: Option<&Earlier>) -> Tree {
    let mut walk = Walk::new(view, earlier);
    let root = vec![Pending::default()];
    match &view.checkout.repository {
        // The doubtful folders wait until the end, so that a large index is read meanwhile.
        Some(repository) if view.place().walks_all && repository.has_large_unread_index() => {
            parallel::both(|| repository.index(), || walk.descend(root));
        }
        _ => walk.descend(root),
    }
    while !walk.doubtful.is_empty() {
        let mut tracked = std::mem::take(&mut walk.doubtful);
        tracked.retain(|pending| view.tracks(&walk.path(&pending.way)));
        walk.descend(tracked);
    }
    walk.finish()
}

impl<'a> Walk<'a> {
    fn new(view: &'a View, earlier: Option<&'a Earlier>) -> Self {
        let place = view.place();
        let mut named = Vec::new();
        for path in place.named.iter().chain([&place.start]) {
            for spelling in [path, &view.unfollowed(path)] {
                named.extend(paths::below(spelling, &place.project).map(|way| way + "/"));
            }
        }
        named.sort_unstable();
        Self {
            view,
            earlier,
            named,
            folders: Vec::new(),
            unreadable: Vec::new(),
            doubtful: Vec::new(),
        }
    }

    fn finish(mut self) -> Tree {
        self.folders.sort_by(|one, other| one.way.cmp(&other.way));
        self.unreadable
            .sort_by(|(one, _), (other, _)| one.cmp(other));
        Tree {
            root: self.view.place().project.clone(),
            folders: self.folders,
            unreadable: self.unreadable,
            answers: Mutex::default(),
        }
    }

    fn path(&self, way: &str) -> PathBuf {
        paths::join(&self.view.place().project, way)
    }

    /// Whether the folder at `way` is or leads to the start folder or a named file.
    fn is_named(&self, way: &str) -> bool {
        let first = self.named.partition_point(|named| named.as_str() < way);
        let first = self.named.get(first);
        first.is_some_and(|named| named.starts_with(way))
    }

    fn descend(&mut self, mut level: Vec<Pending>) {
        while !level.is_empty() {
            let is_wide = level.len() >= WIDE_LEVEL;
            let visits = parallel::map(&level, is_wide, |pending| self.visit(pending));
            let mut next = Vec::new();
            for (pending, visit) in level.iter().zip(visits) {
                match visit {
                    Ok(visit) => {
                        self.folders.push(visit.folder);
                        self.queue(visit.inner, &mut next);
                    }
                    Err(fault) => self.note_unreadable(&pending.way, fault),
                }
            }
            level = next;
        }
    }

    fn queue(&mut self, inner: Vec<Pending>, next: &mut Vec<Pending>) {
        for pending in inner {
            if self.reuse(&pending.way) {
                continue;
            }
            if (pending.is_covered || pending.in_packages) && !self.is_named(&pending.way) {
                self.doubtful.push(pending);
            } else {
                next.push(pending);
            }
        }
    }

    /// Takes the folder at `way` from the earlier tree, if nothing in it has changed.
    fn reuse(&mut self, way: &str) -> bool {
        let Some(Earlier { tree, reshaped }) = self.earlier else {
            return false;
        };
        let own_way = way.trim_end_matches('/');
        if reshaped
            .iter()
            .any(|changed| changed.starts_with(way) || changed == own_way)
        {
            return false;
        }
        self.folders
            .extend_from_slice(&tree.folders[tree.range(way)]);
        for unreadable @ (path, _) in &tree.unreadable {
            if paths::within(path, &self.path(way)) {
                self.unreadable.push(unreadable.clone());
            }
        }
        true
    }

    fn note_unreadable(&mut self, way: &str, fault: Fault) {
        let fault = match fault {
            Fault::Missing if way.contains(char::REPLACEMENT_CHARACTER) => Fault::NameNotUtf8,
            // It was deleted during the walk.
            Fault::Missing if !paths::is_too_long(&self.path(way)) => return,
            Fault::Missing => Fault::Io(std::io::ErrorKind::InvalidFilename),
            other => other,
        };
        self.unreadable.push((self.path(way), fault));
    }

    fn visit(&self, pending: &Pending) -> Result<Visit, Fault> {
        let path = self.path(&pending.way);
        let mut listing = self.view.source.list(&path)?;
        let has_git = listing.get(".git").is_some();
        let is_named = self.is_named(&pending.way);
        let in_other_repository = (pending.in_other_repository || has_git) && !is_named;
        let in_packages = pending.in_packages && path != self.view.place().start;
        let mut inner = Vec::new();
        // Most folders have none in them, and need no ignore rules.
        if pending.is_covered || in_packages || listing.iter().any(|(_, kind)| kind == Kind::Folder)
        {
            let scope = self.enter(pending, &path, &listing);
            if (scope.is_ignored || in_packages) && !is_named {
                listing = Arc::new(self.tracked_part(&path, &listing));
            }
            inner = self.subfolders(&pending.way, &listing, &scope);
        }
        for subfolder in &mut inner {
            subfolder.in_packages |= in_packages;
            subfolder.in_other_repository = in_other_repository;
        }
        let folder = Folder {
            way: pending.way.clone(),
            listing,
            in_other_repository,
        };
        Ok(Visit { folder, inner })
    }

    fn enter(&self, pending: &Pending, path: &Path, listing: &Listing) -> Scope {
        let rules = &self.view.rules;
        // A revision goes by the checkout's ignore files, which its own listing says nothing about.
        if pending.way.is_empty() || self.view.revision.is_some() {
            return rules.scope(path);
        }
        let arrival = Arrival {
            path,
            depth: pending.way.matches('/').count(),
            is_covered: pending.is_covered,
            has_git: listing.get(".git").is_some(),
            // git does not follow a link of this name.
            has_ignore_file: listing.get(IGNORE_FILE) == Some(Kind::File),
        };
        rules.enter(&pending.outer, &arrival)
    }

    fn tracked_part(&self, folder: &Path, listing: &Listing) -> Listing {
        let mut tracked = Listing::default();
        for (name, kind) in listing.iter() {
            if self.view.tracks(&folder.join(name)) {
                tracked.push(name, kind);
            }
        }
        tracked
    }

    fn subfolders(&self, way: &str, listing: &Listing, scope: &Scope) -> Vec<Pending> {
        let mut names: Vec<&str> = way.split_terminator('/').collect();
        let mut subfolders = Vec::new();
        for (name, kind) in listing.iter() {
            if kind != Kind::Folder {
                continue;
            }
            let way = [way, name, "/"].concat();
            let is_wanted = self.view.place().walks_all && name != ".git";
            if !is_wanted && !self.is_named(&way) {
                continue;
            }
            names.push(name);
            subfolders.push(Pending {
                way,
                outer: scope.clone(),
                is_covered: scope.covers(&names, true),
                in_packages: name == PACKAGES,
                in_other_repository: false,
            });
            names.pop();
        }
        subfolders
    }
}
