//! Codex's `config.toml` layers, and trust.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::OVERRIDE_MD;
use crate::agents::shared::{AGENTS_MD, settings};
use crate::plan::{Flaw, Plan};
use crate::scan::{View, paths};
use crate::syntax::text;

const BUDGET: &str = "project_doc_max_bytes";
const DEFAULT_BUDGET: usize = 32 * 1024;

/// What holds for one start folder.
pub struct Config {
    pub root: PathBuf,
    pub budget: usize,
    /// What a project's config sets, on a machine that has not yet been asked to trust it, as in CI.
    pub budget_once_trusted: Option<usize>,
    pub fallbacks: Vec<String>,
}

impl Config {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [OVERRIDE_MD, AGENTS_MD]
            .into_iter()
            .chain(self.fallbacks.iter().map(String::as_str))
    }
}

#[derive(Clone, Default)]
struct Layer {
    budget: Option<usize>,
    fallbacks: Option<Vec<String>>,
    markers: Option<Vec<String>>,
    projects: Value,
}

pub struct User {
    pub folder: Option<PathBuf>,
    layer: Layer,
    project_layers: FxHashMap<PathBuf, Layer>,
}

fn budget_in(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

impl Layer {
    fn read(view: &View, plan: &mut Plan, path: &Path) -> Self {
        let Some(mut reader) = settings::open(view, plan, path, true) else {
            return Self::default();
        };
        let file = reader.settings.file.clone();
        match toml::from_str::<Value>(&file.text) {
            Ok(value) => reader.value = value,
            Err(error) => {
                let span = error
                    .span()
                    .filter(|span| file.text.get(span.clone()).is_some())
                    .unwrap_or_else(|| text::first_line(&file.text));
                // The parser's message may name a key, which is the file's own text.
                let problem = if view.may_quote(&file) {
                    format!(" ({})", error.message())
                } else {
                    String::new()
                };
                reader.fail(Flaw::new(
                    span,
                    format!("it is not valid TOML{problem}"),
                    "mend the TOML",
                ));
            }
        }
        Self {
            budget: reader.get(&format!("/{BUDGET}"), "a whole number of bytes", budget_in),
            fallbacks: reader.strings("/project_doc_fallback_filenames"),
            markers: reader.strings("/project_root_markers"),
            projects: reader.value["projects"].clone(),
        }
    }
}

impl User {
    pub fn read(view: &View, plan: &mut Plan) -> Self {
        let folder = view
            .place()
            .folder_from("CODEX_HOME")
            .or_else(|| view.place().in_home(".codex"));
        let layer = folder
            .as_ref()
            .map(|folder| Layer::read(view, plan, &folder.join("config.toml")))
            .unwrap_or_default();
        Self {
            folder,
            layer,
            project_layers: FxHashMap::default(),
        }
    }

    /// The first of `folders` that has an entry decides, else the repository's root; none inherits [trust-not-inherited].
    fn trust(&self, view: &View, folders: &[&Path]) -> Option<bool> {
        let entry = |folder: &Path| {
            Some(
                self.layer
                    .projects
                    .get(folder.to_str()?)?
                    .get("trust_level")?
                    == "trusted",
            )
        };
        self.layer.projects.as_object()?;
        let repository = || {
            view.main_checkout()
                .or_else(|| view.place().in_git.then(|| view.place().project.clone()))
        };
        folders
            .iter()
            .find_map(|folder| entry(folder))
            .or_else(|| entry(&repository()?))
    }

    pub fn distrusts(&self, view: &View, start: &Path) -> bool {
        self.trust(view, &[start]) == Some(false)
    }

    pub fn config_for(&mut self, view: &View, plan: &mut Plan, start: &Path) -> Config {
        let root = match &self.layer.markers {
            Some(markers) => view.nearest_with(start, markers),
            None => view.nearest_with(start, &[".git"]),
        };
        let root = root.unwrap_or(start);
        let (mut budget, mut fallbacks) = (self.layer.budget, self.layer.fallbacks.clone());
        let mut budget_once_trusted = None;
        for folder in paths::chain(root, start) {
            let (trust, path) = (
                self.trust(view, &[folder, root]),
                paths::join(folder, ".codex/config.toml"),
            );
            if let Some(file) = view.read(&path).ok().filter(|_| trust.is_none()) {
                let value = file.memo((), || {
                    toml::from_str::<Value>(&file.text).unwrap_or_default()
                });
                budget_once_trusted = budget_in(&value[BUDGET]).or(budget_once_trusted);
            } else if trust == Some(true) {
                let read = || Layer::read(view, plan, &path);
                let layer = self
                    .project_layers
                    .entry(folder.to_owned())
                    .or_insert_with(read);
                (budget, fallbacks) = (
                    layer.budget.or(budget),
                    layer.fallbacks.clone().or(fallbacks),
                );
            }
        }
        let usable = fallbacks
            .iter()
            .flatten()
            .map(|name| name.trim())
            .filter(|name| !name.is_empty() && !name.contains('/'));
        Config {
            root: root.to_owned(),
            budget_once_trusted,
            budget: budget.unwrap_or(DEFAULT_BUDGET),
            fallbacks: usable.map(str::to_owned).collect(),
        }
    }
}
