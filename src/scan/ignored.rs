//! Git's ignore rules, stacked folder by folder.

use std::path::Path;
use std::sync::Arc;

use super::{View, git, paths};
use crate::syntax::glob::Dialect;
use crate::syntax::matcher::IgnoreList;
use crate::syntax::text;

/// The ignore files that apply in one folder, the nearest first.
#[derive(Clone, Default)]
pub(super) struct Ignores(Option<Arc<Layer>>);

struct Layer {
    list: Arc<IgnoreList>,
    /// How many folders below the project's root the file lies.
    depth: usize,
    outer: Ignores,
}

impl Ignores {
    /// What applies before the root's own `.gitignore`.
    pub(super) fn outermost(view: &View) -> Self {
        let place = view.place();
        let config = place
            .folder_from("XDG_CONFIG_HOME")
            .or_else(|| place.in_home(".config"));
        let files = [
            config.map(|config| paths::join(&config, "git/ignore")),
            Some(paths::join(&place.project, ".git/info/exclude")),
        ];
        files
            .iter()
            .flatten()
            .filter(|_| place.in_git)
            .fold(Self::default(), |outer, file| outer.with(view, file, 0))
    }

    pub(super) fn with(self, view: &View, file: &Path, depth: usize) -> Self {
        let Ok(file) = view.read(file) else {
            return self;
        };
        let list = file.memo((), || {
            IgnoreList::new(
                file.text[text::after_bom(&file.text)..].lines(),
                Dialect::Standard,
            )
        });
        Self(Some(Arc::new(Layer {
            list,
            depth,
            outer: self,
        })))
    }

    /// `names` leads from the project's root to the entry.
    pub(super) fn ignore(&self, names: &[&str], is_folder: bool) -> bool {
        let mut layers = std::iter::successors(self.0.as_deref(), |layer| layer.outer.0.as_deref());
        layers.find_map(|layer| layer.list.verdict(&names[layer.depth..], is_folder)) == Some(true)
    }
}

impl View {
    /// Whether git would ignore a file at `path`, which need not exist.
    pub fn is_ignored(&self, path: &Path) -> bool {
        self.is_ignored_as(path, false)
    }

    pub fn is_ignored_as(&self, path: &Path, is_folder: bool) -> bool {
        let Some(way) = paths::below(path, &self.place().project)
            .filter(|way| !way.is_empty() && !paths::is_too_long(path))
        else {
            return false;
        };
        let names: Vec<&str> = way.split('/').collect();
        self.ignores_in(paths::parent(path))
            .is_none_or(|ignores| ignores.ignore(&names, is_folder))
    }

    /// `None` inside an ignored folder.
    fn ignores_in(&self, folder: &Path) -> Option<Ignores> {
        self.ignores.get_or(folder, || {
            let way = paths::below(folder, &self.place().project)?;
            let names: Vec<&str> = way.split_terminator('/').collect();
            let outer = match names.is_empty() {
                true => Ignores::outermost(self),
                false => self
                    .ignores_in(paths::parent(folder))
                    .filter(|outer| !outer.ignore(&names, true))?,
            };
            Some(outer.with(self, &folder.join(".gitignore"), names.len()))
        })
    }

    /// Whether the file is absent from other people's checkouts.
    pub fn is_personal(&self, path: &Path) -> bool {
        let is_committed = || {
            let way = paths::below(path, &self.place().project)
                .filter(|_| self.place().in_git && self.exists(path));
            way.is_some_and(|way| {
                self.tracked_though_ignored
                    .get_or_init(|| git::tracked_though_ignored(&self.place().project))
                    .contains(&way)
            })
        };
        self.place().is_global(path) || (self.is_ignored(path) && !is_committed())
    }
}
