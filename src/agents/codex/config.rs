//! Codex's `config.toml` layers, and trust.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::names::{BUDGET, CONFIG, FALLBACKS, HOME_VARIABLE, ROOT_MARKERS, TRUST_KEY};
use crate::agents::conversation::{Flaw, FlawKind, Start, Turn, Wanted};
use crate::agents::shared::settings::{self, OnFlaw};
use crate::scan::{File, View, paths};
use crate::syntax::text;

const DEFAULT_BUDGET: usize = 32 * 1024;

/// What holds for one start folder.
pub(super) struct Config {
    /// The user's folder.
    pub folder: Option<PathBuf>,
    pub root: PathBuf,
    pub budget: usize,
    /// What a project's config sets, on a machine that has not yet been asked to trust it, as in CI.
    pub budget_once_trusted: Option<usize>,
    pub fallbacks: Vec<String>,
    pub is_distrusted: bool,
    /// The user's file, then the project's that are trusted.
    layers: Vec<Arc<Value>>,
}

#[derive(Default)]
struct Layer {
    budget: Option<usize>,
    fallbacks: Option<Vec<String>>,
    markers: Option<Vec<String>>,
    value: Arc<Value>,
}

type Parsed = Result<Arc<Value>, toml::de::Error>;

/// There is a launch for each folder with rules, and all read the same files.
fn parse(file: &File) -> Arc<Parsed> {
    file.memo((), || toml::from_str::<Value>(&file.text).map(Arc::new))
}

fn budget_in(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

fn invalid_toml(view: &View, file: &File, error: &toml::de::Error) -> Flaw {
    let span = error
        .span()
        .filter(|span| file.text.get(span.clone()).is_some());
    // The parser's message may name a key, which is the file's own text.
    let problem = view.may_quote(file).then(|| error.message().to_owned());
    let span = span.unwrap_or_else(|| text::first_line(&file.text));
    Flaw::new(span, FlawKind::InvalidToml { problem })
}

impl Layer {
    fn read(view: &View, path: &Path, turn: &mut Turn) -> Self {
        let Some(mut reader) = settings::open(view, turn, path, OnFlaw::Stops) else {
            return Self::default();
        };
        let file = reader.settings.file.clone();
        match &*parse(&file) {
            Ok(value) => reader.value = value.clone(),
            Err(error) => reader.fail(invalid_toml(view, &file, error)),
        }
        Self {
            budget: reader.get(BUDGET, Wanted::WholeNumber, budget_in),
            fallbacks: reader.strings(FALLBACKS),
            markers: reader.strings(ROOT_MARKERS),
            value: reader.value,
        }
    }

    /// The first of `folders` that has an entry decides, else the repository's root; none inherits [trust-not-inherited].
    fn trust(&self, view: &View, folders: &[&Path]) -> Option<bool> {
        self.value.get("projects")?;
        if let Some(trust) = folders.iter().find_map(|folder| self.entry(folder)) {
            return Some(trust);
        }
        let place = view.place();
        let repository = view
            .main_checkout()
            .or_else(|| place.in_git.then(|| place.project.clone()));
        self.entry(&repository?)
    }

    fn entry(&self, folder: &Path) -> Option<bool> {
        let (projects, key) = (self.value["projects"].as_object()?, folder.to_str()?);
        // On Windows, Codex writes and compares the keys in lower case.
        let mut entries = projects.iter();
        let any_case =
            entries.find(|(written, _)| cfg!(windows) && written.eq_ignore_ascii_case(key));
        let entry = projects.get(key).or(any_case.map(|(_, entry)| entry))?;
        Some(entry.get(TRUST_KEY)? == "trusted")
    }
}

impl Config {
    pub(super) fn read(start: Start, turn: &mut Turn) -> Self {
        let (view, place) = (start.view, start.view.place());
        let folder = place
            .folder_from(HOME_VARIABLE)
            .or_else(|| place.in_home(".codex"));
        let user = match &folder {
            Some(folder) => Layer::read(view, &folder.join(CONFIG), turn),
            None => Layer::default(),
        };
        let root = match &user.markers {
            Some(markers) => view.nearest_with(start.folder, markers),
            None => view.nearest_with(start.folder, &[".git"]),
        };
        let root = root.unwrap_or(start.folder);
        let mut config = Self {
            folder,
            root: root.to_owned(),
            budget: user.budget.unwrap_or(DEFAULT_BUDGET),
            budget_once_trusted: None,
            fallbacks: user.fallbacks.clone().unwrap_or_default(),
            is_distrusted: user.trust(view, &[start.folder]) == Some(false),
            layers: vec![user.value.clone()],
        };
        for folder in paths::chain(root, start.folder) {
            let path = folder.join(".codex").join(CONFIG);
            match user.trust(view, &[folder, root]) {
                Some(true) => config.apply(Layer::read(view, &path, turn)),
                Some(false) => {}
                None => {
                    config.budget_once_trusted =
                        budget_at(view, &path).or(config.budget_once_trusted)
                }
            }
        }
        let names = config.fallbacks.iter().map(|name| name.trim());
        let usable = names.filter(|name| !name.is_empty() && !name.contains('/'));
        config.fallbacks = usable.map(str::to_owned).collect();
        config
    }

    pub(super) fn of_user(&self) -> &Value {
        &self.layers[0]
    }

    /// The value at a JSON pointer in the last layer that has one.
    pub(super) fn last(&self, pointer: &str) -> Option<&Value> {
        self.layers
            .iter()
            .rev()
            .find_map(|layer| layer.pointer(pointer))
    }

    fn apply(&mut self, layer: Layer) {
        self.layers.push(layer.value);
        self.budget = layer.budget.unwrap_or(self.budget);
        if let Some(fallbacks) = layer.fallbacks {
            self.fallbacks = fallbacks;
        }
    }
}

fn budget_at(view: &View, path: &Path) -> Option<usize> {
    let parsed = parse(&*view.read(path).ok()?);
    budget_in(parsed.as_ref().as_ref().ok()?.pointer(BUDGET)?)
}
