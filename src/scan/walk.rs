//! The one walk: every folder of the project that git does not ignore, and every file that it tracks.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::cache::Memo;
use super::ignored::{Arrival, IGNORE_FILE, Scope};
use super::{Fault, Folder, Kind, Listing, Tree, View, paths};
use crate::parallel;

/// Treated as ignored, with or without a `.gitignore`.
const PACKAGES: &str = "node_modules";
/// Fewer folders are listed faster than a thread starts.
const MANY_FOLDERS: usize = 16;

/// The tree from before an overlay.
pub(super) struct Earlier {
    pub(super) tree: Arc<Tree>,
    /// The ways of the entries that came, went or changed their kind, in order.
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

enum Outcome {
    Listed {
        folder: Folder,
        /// The folders in it that are reused or doubtful.
        not_entered: Vec<Pending>,
    },
    Unreadable {
        way: String,
        fault: Fault,
    },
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
        self.folders
            .sort_unstable_by(|one, other| one.way.cmp(&other.way));
        self.unreadable
            .sort_by(|(one, _), (other, _)| one.cmp(other));
        Tree {
            root: self.view.place().project.clone(),
            folders: self.folders,
            unreadable: self.unreadable,
            answers: Mutex::default(),
            memo: Memo::default(),
        }
    }

    fn path(&self, way: &str) -> PathBuf {
        paths::join(&self.view.place().project, way.trim_end_matches('/'))
    }

    /// Whether the folder at `way` is or leads to the start folder or a named file.
    fn is_named(&self, way: &str) -> bool {
        let first = self.named.partition_point(|named| named.as_str() < way);
        let first = self.named.get(first);
        first.is_some_and(|named| named.starts_with(way))
    }

    fn descend(&mut self, first: Vec<Pending>) {
        let outcomes = parallel::spread(first, MANY_FOLDERS, |pending, next| {
            match self.visit(&pending) {
                Ok(Visit { folder, inner }) => {
                    let mut not_entered = Vec::new();
                    for subfolder in inner {
                        if self.enters_at_once(&subfolder) {
                            next.push(subfolder);
                        } else {
                            not_entered.push(subfolder);
                        }
                    }
                    Outcome::Listed {
                        folder,
                        not_entered,
                    }
                }
                Err(fault) => Outcome::Unreadable {
                    way: pending.way,
                    fault,
                },
            }
        });
        self.folders.reserve(outcomes.len());
        for outcome in outcomes {
            match outcome {
                Outcome::Listed {
                    folder,
                    not_entered,
                } => {
                    self.folders.push(folder);
                    self.reuse_or_put_off(not_entered);
                }
                Outcome::Unreadable { way, fault } => self.note_unreadable(&way, fault),
            }
        }
    }

    fn enters_at_once(&self, pending: &Pending) -> bool {
        let is_doubtful =
            (pending.is_covered || pending.in_packages) && !self.is_named(&pending.way);
        !is_doubtful && self.earlier_tree_for(&pending.way).is_none()
    }

    fn reuse_or_put_off(&mut self, folders: Vec<Pending>) {
        for pending in folders {
            match self.earlier_tree_for(&pending.way) {
                Some(tree) => self.reuse(tree, &pending.way),
                None => self.doubtful.push(pending),
            }
        }
    }

    /// The earlier tree, if nothing has changed in the folder at `way`.
    fn earlier_tree_for(&self, way: &str) -> Option<&'a Tree> {
        let Earlier { tree, reshaped } = self.earlier?;
        let own_way = way.trim_end_matches('/');
        let first_inside = reshaped.partition_point(|changed| changed.as_str() < way);
        let has_changed = reshaped
            .get(first_inside)
            .is_some_and(|changed| changed.starts_with(way))
            || reshaped
                .binary_search_by_key(&own_way, String::as_str)
                .is_ok();
        (!has_changed).then_some(tree)
    }

    fn reuse(&mut self, tree: &Tree, way: &str) {
        self.folders
            .extend_from_slice(&tree.folders[tree.range(way)]);
        for unreadable @ (path, _) in &tree.unreadable {
            if paths::within(path, &self.path(way)) {
                self.unreadable.push(unreadable.clone());
            }
        }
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
        if pending.is_covered || in_packages || listing.names_of(Kind::Folder).next().is_some() {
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
        for name in listing.names_of(Kind::Folder) {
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
