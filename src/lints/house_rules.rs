//! What the user has asked for: levels, files to leave out, and budgets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::lint::{Level, Lint};
use crate::scan::paths;
use crate::syntax::matcher::IgnoreList;

/// A level of `None` is off.
pub type Levels = BTreeMap<Lint, Option<Level>>;

#[derive(Clone, Default)]
pub struct HouseRules {
    pub levels: Levels,
    /// The last that fits wins.
    pub overrides: Vec<Override>,
    pub exclude: IgnoreList,
    /// The folder from which `exclude` and the overrides' paths are read.
    pub base: PathBuf,
    pub budget: Budget,
}

#[derive(Clone)]
pub struct Override {
    pub paths: IgnoreList,
    pub levels: Levels,
}

#[derive(Clone, Default)]
pub struct Budget {
    pub for_all: Option<usize>,
    pub by_agent: BTreeMap<&'static str, usize>,
}

impl HouseRules {
    pub fn may_report(&self, lint: Lint) -> bool {
        let is_on_somewhere = self
            .overrides
            .iter()
            .any(|entry| matches!(entry.levels.get(&lint), Some(Some(_))));
        is_on_somewhere || self.levels.get(&lint).unwrap_or(&lint.level()).is_some()
    }

    /// Turns off each lint that could give nothing but notes.
    pub fn drop_notes(&mut self) {
        let has_budget = self.budget.for_all.is_some() || !self.budget.by_agent.is_empty();
        for &lint in Lint::ALL {
            let is_chosen = self.levels.contains_key(&lint)
                || self
                    .overrides
                    .iter()
                    .any(|entry| entry.levels.contains_key(&lint))
                || (lint == Lint::TokenBudget && has_budget);
            if lint.level() == Some(Level::Note) && !is_chosen {
                self.levels.insert(lint, None);
            }
        }
    }

    /// What the user has set for `lint` at `path`, if anything.
    pub(super) fn chosen_level(&self, lint: Lint, path: Option<&Path>) -> Option<Option<Level>> {
        for entry in self.overrides.iter().rev() {
            if let Some(&level) = entry.levels.get(&lint)
                && path.is_some_and(|path| self.covers(&entry.paths, path))
            {
                return Some(level);
            }
        }
        self.levels.get(&lint).copied()
    }

    pub(super) fn is_excluded(&self, path: &Path) -> bool {
        self.covers(&self.exclude, path)
    }

    fn covers(&self, list: &IgnoreList, path: &Path) -> bool {
        paths::below(path, &self.base).is_some_and(|way| list.covers(&way))
    }
}
