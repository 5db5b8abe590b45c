//! What has become of a path that leads nowhere.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use crate::lints::citations::{self, Page};
use crate::lints::finding::Gone;
use crate::scan::{Error, History, Origin, Removal, View, paths};

/// A file is followed through so many moves.
const MOST_MOVES: usize = 8;

/// A path that leads nowhere from any folder, as it is spelt.
pub(super) struct Missing<'a> {
    written: &'a str,
    /// The nearest first.
    tries: Vec<Try>,
    /// What it finds where letter case is overlooked.
    respelt: Option<Try>,
    /// Many rules may cite it.
    may_be_stale: OnceCell<bool>,
}

struct Try {
    base: PathBuf,
    path: PathBuf,
}

pub(super) struct Stale {
    /// The folder from which it led somewhere.
    pub base: PathBuf,
    pub gone: Gone,
    pub commit: Option<String>,
}

impl Stale {
    pub(super) fn new_path(&self) -> Option<&Path> {
        match &self.gone {
            Gone::Deleted => None,
            Gone::Moved(path) | Gone::Respelt(path) => Some(path),
        }
    }

    /// The same for paths with one cause and one kind of remedy.
    pub(super) fn cause_key(&self) -> (Option<String>, bool) {
        (self.commit.clone(), self.new_path().is_some())
    }
}

impl<'a> Missing<'a> {
    pub(super) fn of(view: &View, page: &Page, written: &'a str) -> Option<Self> {
        let mut tries = Vec::new();
        for base in page.bases(view) {
            let (base, path) = (base.to_owned(), citations::locate(base, written));
            if view.place().is_global(&path) {
                continue;
            }
            if view.exists(&path) && view.spelling(&path).is_none() {
                return None;
            }
            tries.push(Try { base, path });
        }
        let respelt = tries.iter().find_map(|tried| {
            let path = view.spelling(&tried.path)?;
            let base = tried.base.clone();
            Some(Try { base, path })
        });
        (!tries.is_empty()).then_some(Self {
            written,
            tries,
            respelt,
            may_be_stale: OnceCell::new(),
        })
    }

    pub(super) fn respelt(&self) -> Option<&Path> {
        Some(&self.respelt.as_ref()?.path)
    }

    /// False if a whole history shows that it never was a path of this project.
    pub(super) fn may_be_stale(&self, view: &View) -> bool {
        *self
            .may_be_stale
            .get_or_init(|| self.has_left_a_trace(view))
    }

    fn has_left_a_trace(&self, view: &View) -> bool {
        if self.respelt.is_some() {
            return true;
        }
        match view.history() {
            None => false,
            Some(Ok(history)) if !history.is_cut_short => {
                let mut ways = self
                    .tries
                    .iter()
                    .map(|tried| paths::relative(&tried.path, &view.place().project));
                ways.any(|way| history.removal(&way).is_some())
            }
            Some(_) => true,
        }
    }

    /// `None` if nothing shows that it was ever a path of this project.
    pub(super) fn judge(&self, view: &View) -> Result<Option<Stale>, Error> {
        if let Some(Try { base, path }) = &self.respelt {
            let (base, gone) = (base.clone(), Gone::Respelt(path.clone()));
            return Ok(Some(Stale {
                base,
                gone,
                commit: None,
            }));
        }
        let Some(history) = view.history().transpose()? else {
            return Ok(None);
        };
        for Try { base, path } in &self.tries {
            let way = paths::relative(path, &view.place().project);
            let Some(removal) = history.removal(&way) else {
                continue;
            };
            if self.is_lacking_on_purpose(view) {
                break;
            }
            return Ok(Some(Stale {
                base: base.clone(),
                gone: follow(view, history, way, removal)?,
                commit: Some(history.short_id(removal).to_owned()),
            }));
        }
        Ok(None)
    }

    /// What git ignores is made by a build or by each user. What it still tracks is only missing in this checkout.
    fn is_lacking_on_purpose(&self, view: &View) -> bool {
        let mut paths = self.tries.iter().map(|tried| &tried.path);
        paths.any(|path| view.origin(path) != Origin::Untracked || view.is_ignored_as(path, true))
    }

    /// Whether it begins in a folder of the project, as an example or a package's name seldom does.
    pub(super) fn may_have_been_here(&self, view: &View) -> bool {
        let Some((first, _)) = self
            .written
            .trim_start_matches("./")
            .trim_matches('/')
            .split_once('/')
        else {
            return false;
        };
        self.tries
            .iter()
            .any(|tried| view.is_folder(&tried.base.join(first)))
            && !self.is_lacking_on_purpose(view)
    }
}

fn follow(
    view: &View,
    history: &History,
    mut way: String,
    mut removal: Removal,
) -> Result<Gone, Error> {
    for _ in 0..MOST_MOVES {
        let Some(next) = view.moved_to(&way, removal)? else {
            break;
        };
        let path = paths::join(&view.place().project, &next);
        if view.exists(&path) || view.is_absent(&path) {
            return Ok(Gone::Moved(path));
        }
        let Some(later) = history.removal(&next) else {
            break;
        };
        (way, removal) = (next, later);
    }
    Ok(Gone::Deleted)
}
