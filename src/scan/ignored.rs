//! git's ignore rules, stacked folder by folder, and the repository that each folder belongs to.

use std::path::Path;
use std::sync::Arc;

use super::cache::Answers;
use super::git::{Mode, Repository, Trouble};
use super::{Error, Fault, Kind, Place, Source, paths};
use crate::syntax::glob::Dialect;
use crate::syntax::matcher::IgnoreList;
use crate::syntax::text;

pub(super) const IGNORE_FILE: &str = ".gitignore";

pub(super) struct Rules {
    place: Arc<Place>,
    source: Arc<dyn Source>,
    repository: Option<Arc<Repository>>,
    trouble: Trouble,
    scopes: Answers<Scope>,
    /// Each lint asks again whether a rule is ignored.
    covered_files: Answers<bool>,
    /// Submodules and other repositories in the project, by their roots.
    inner: Arc<Answers<Arc<Repository>>>,
}

/// What holds for the entries of one folder.
#[derive(Clone, Default)]
pub(super) struct Scope {
    repository: Option<Arc<Repository>>,
    /// The nearest ignore file.
    layer: Option<Arc<Layer>>,
    folds_case: bool,
    /// The folder is ignored, or one above it, and no pattern can take that back.
    pub(super) is_ignored: bool,
    /// It is or lies in a start folder that the repository ignores and holds nothing of. That is a project of its own.
    pub(super) is_apart: bool,
}

struct Layer {
    list: Arc<IgnoreList>,
    /// How many folders below the project's root its patterns begin.
    depth: usize,
    outer: Option<Arc<Layer>>,
}

/// What is known of a folder on entering it.
pub(super) struct Arrival<'a> {
    pub(super) path: &'a Path,
    pub(super) depth: usize,
    /// The rules of the folders above cover it.
    pub(super) is_covered: bool,
    pub(super) has_git: bool,
    pub(super) has_ignore_file: bool,
}

impl Scope {
    fn of_repository(repository: Arc<Repository>, depth: usize) -> Self {
        let mut scope = Self {
            folds_case: repository.settings().folding.case,
            ..Self::default()
        };
        for text in repository.excludes() {
            scope.push(Arc::new(parse(&text, scope.folds_case)), depth);
        }
        scope.repository = Some(repository);
        scope
    }

    fn push(&mut self, list: Arc<IgnoreList>, depth: usize) {
        let outer = self.layer.take();
        self.layer = Some(Arc::new(Layer { list, depth, outer }));
    }

    /// `names` leads from the project's root to an entry of this folder.
    pub(super) fn covers(&self, names: &[&str], is_folder: bool) -> bool {
        if self.is_ignored {
            return true;
        }
        std::iter::successors(self.layer.as_deref(), |layer| layer.outer.as_deref())
            .find_map(|layer| layer.list.verdict(&names[layer.depth..], is_folder))
            .unwrap_or(false)
    }

    /// What this folder's repository has at `path`.
    fn mode(&self, path: &Path) -> Option<Mode> {
        self.repository.as_ref()?.mode(path)
    }
}

fn parse(text: &str, folds_case: bool) -> IgnoreList {
    let dialect = if folds_case {
        Dialect::GitAnyCase
    } else {
        Dialect::Git
    };
    IgnoreList::new(text[text::after_bom(text)..].lines(), dialect)
}

impl Rules {
    pub(super) fn new(
        place: &Arc<Place>,
        source: Arc<dyn Source>,
        repository: Option<Arc<Repository>>,
        trouble: &Trouble,
    ) -> Self {
        Self {
            place: place.clone(),
            source,
            repository,
            trouble: trouble.clone(),
            scopes: Answers::default(),
            covered_files: Answers::default(),
            inner: Arc::default(),
        }
    }

    /// The rules of the same repositories, with the `.gitignore` files of `source`.
    pub(super) fn read_from(&self, source: Arc<dyn Source>) -> Self {
        Self {
            inner: self.inner.clone(),
            ..Self::new(&self.place, source, self.repository.clone(), &self.trouble)
        }
    }

    /// Whether a pattern covers `path`, or a folder on the way to it.
    pub(super) fn cover(&self, path: &Path, is_folder: bool) -> bool {
        if is_folder {
            return self.patterns_cover(path, true);
        }
        self.covered_files
            .get_or(path, || self.patterns_cover(path, false))
    }

    fn patterns_cover(&self, path: &Path, is_folder: bool) -> bool {
        let Some(way) = self.way_to(path) else {
            return false;
        };
        let names: Vec<&str> = way.split('/').collect();
        self.scope(paths::parent(path)).covers(&names, is_folder)
            && !(*path == self.place.start && self.scope(path).is_apart)
    }

    /// Whether `path` is covered and not in the index.
    pub(super) fn ignore(&self, path: &Path, is_folder: bool) -> bool {
        self.cover(path, is_folder) && self.scope(paths::parent(path)).mode(path).is_none()
    }

    /// The repository whose index would list `path`.
    pub(super) fn repository_of(&self, path: &Path) -> Option<Arc<Repository>> {
        if path.as_os_str() == self.place.project.as_os_str() {
            return self.repository.clone();
        }
        self.way_to(path)?;
        self.scope(paths::parent(path)).repository
    }

    /// The repository whose root is `folder`.
    pub(super) fn repository_at(&self, folder: &Path) -> Option<Arc<Repository>> {
        let repository = self.scope(folder).repository;
        repository.filter(|repository| repository.root == folder)
    }

    fn way_to(&self, path: &Path) -> Option<String> {
        paths::below(path, &self.place.project)
            .filter(|way| !way.is_empty() && !paths::is_too_long(path))
    }

    /// Goes down from the root in a loop, since a path can be too deep for recursion.
    pub(super) fn scope(&self, folder: &Path) -> Scope {
        if let Some(known) = self.scopes.get(folder) {
            return known;
        }
        let way = paths::below(folder, &self.place.project).unwrap_or_default();
        let names: Vec<&str> = way.split_terminator('/').collect();
        let chain = paths::chain(&self.place.project, folder);
        let mut scope = Scope::default();
        for (depth, path) in (0..=names.len()).zip(chain) {
            scope = self
                .scopes
                .get_or(path, || self.look_into(&scope, path, &names[..depth]));
        }
        scope
    }

    fn look_into(&self, outer: &Scope, path: &Path, names: &[&str]) -> Scope {
        let is_folder = self.source.kind(path) == Ok(Kind::Folder);
        let arrival = Arrival {
            path,
            depth: names.len(),
            is_covered: !names.is_empty() && outer.covers(names, true),
            has_git: is_folder && self.source.kind(&path.join(".git")).is_ok(),
            has_ignore_file: is_folder
                && self.source.kind(&path.join(IGNORE_FILE)) == Ok(Kind::File),
        };
        self.enter(outer, &arrival)
    }

    pub(super) fn enter(&self, outer: &Scope, arrival: &Arrival) -> Scope {
        let mut scope = self.new_scope(outer, arrival).unwrap_or_else(|| Scope {
            is_ignored: arrival.is_covered,
            ..outer.clone()
        });
        if arrival.has_ignore_file && !scope.is_ignored {
            self.add_ignore_file(&mut scope, arrival);
        }
        scope
    }

    /// The scope of a folder in which the rules from above end.
    fn new_scope(&self, outer: &Scope, arrival: &Arrival) -> Option<Scope> {
        let path = arrival.path;
        if arrival.depth == 0 {
            return Some(Scope::of_repository(self.repository.clone()?, 0));
        }
        if arrival.is_covered && *path == self.place.start && outer.mode(path).is_none() {
            return Some(Scope {
                is_apart: true,
                ..Scope::default()
            });
        }
        if !arrival.has_git {
            return None;
        }
        let stands_alone = match outer.mode(path) {
            Some(mode) => mode == Mode::Submodule,
            None => !arrival.is_covered,
        };
        let inner = self.inner.get_or(path, || {
            Arc::new(Repository::new(&self.place, path, &self.trouble))
        });
        (stands_alone && inner.folders().is_some()).then(|| Scope {
            is_apart: outer.is_apart,
            ..Scope::of_repository(inner, arrival.depth)
        })
    }

    fn add_ignore_file(&self, scope: &mut Scope, arrival: &Arrival) {
        let path = arrival.path.join(IGNORE_FILE);
        match self.source.read(&path) {
            Ok(file) => {
                let key = (IGNORE_FILE, scope.folds_case);
                let list = file.memo(key, || parse(&file.text, scope.folds_case));
                scope.push(list, arrival.depth);
            }
            Err(Fault::Missing) => {}
            Err(fault) => {
                self.trouble
                    .get_or_init(|| Error::Unreadable { path, fault });
            }
        }
    }
}
