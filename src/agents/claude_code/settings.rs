//! The settings that steer loading: `claudeMdExcludes`, the `AGENTS.md` mode, auto memory, and approval of outside imports.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::names::{
    self, AGENTS_MD_FLAG, CONFIG_VARIABLE, EXCLUDES, HAS_MEMORY, LOCAL_SETTINGS, MANAGED_SETTINGS,
    MEMORY_FOLDER, MEMORY_SWITCH, MODE_KEY, OUTPUT_STYLE, SETTINGS, SWITCH, SWITCH_IN_SETTINGS,
};
use super::quirks::{READS_AGENTS_MD, READS_AGENTS_MD_BY_FLAG};
use super::skills::settings::{ListingSettings, TRACES};
use crate::agents::conversation::{Flaw, FlawKind, Start, Turn};
use crate::agents::shared::repository;
use crate::agents::shared::settings::{self, OnFlaw};
use crate::scan::{View, paths};
use crate::syntax::json::{self, Dialect};
use crate::syntax::matcher::Alternatives;

/// When `AGENTS.md` is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// This version does not know the file.
    Unknown,
    /// Where no `CLAUDE.md` is.
    Fallback,
    Both,
    ClaudeMdOnly,
    ManagedOnly,
}

pub(super) struct Settings {
    /// The user's folder.
    pub config: Option<PathBuf>,
    pub mode: Mode,
    /// By a variable, which a settings file can set too [disabled-by-settings].
    pub is_switched_off: bool,
    pub has_memory: bool,
    pub memory_folder: Option<PathBuf>,
    pub listing: ListingSettings,
    pub style: Option<Style>,
    excludes: Vec<Excludes>,
}

/// The output style that is asked for.
pub(super) struct Style {
    pub name: String,
    pub settings: PathBuf,
}

struct Excludes {
    settings: PathBuf,
    patterns: Alternatives,
}

impl Settings {
    pub(super) fn read(start: Start, turn: &mut Turn) -> Self {
        let (view, place) = (start.view, start.view.place());
        let knows_agents_md = start.version.has(READS_AGENTS_MD)
            || (start.version.has(READS_AGENTS_MD_BY_FLAG)
                && state(view).pointer(AGENTS_MD_FLAG) == Some(&true.into()));
        let mut this = Self {
            config: place
                .folder_from(CONFIG_VARIABLE)
                .or_else(|| place.in_home(".claude")),
            mode: if knows_agents_md {
                Mode::Fallback
            } else {
                Mode::Unknown
            },
            is_switched_off: place.is_switched_on(SWITCH),
            has_memory: true,
            memory_folder: None,
            listing: ListingSettings::default(),
            style: None,
            excludes: Vec::new(),
        };
        if let Some(user) = this.config.as_ref().map(|config| config.join(SETTINGS))
            && let Some(value) = this.read_file(start, &user, turn)
            && knows_agents_md
        {
            this.mode = mode_in(&value);
        }
        for path in [
            start.folder.join(".claude").join(SETTINGS),
            start.folder.join(".claude").join(LOCAL_SETTINGS),
            place.project.join(".claude").join(LOCAL_SETTINGS),
            names::managed(MANAGED_SETTINGS),
        ] {
            this.read_file(start, &path, turn);
        }
        this.has_memory &= !place.is_switched_on(MEMORY_SWITCH);
        this.listing.apply_variables(place);
        this
    }

    /// Returns the file's value, if it is valid.
    fn read_file(&mut self, start: Start, path: &Path, turn: &mut Turn) -> Option<Arc<Value>> {
        let view = start.view;
        let file = view.read(path).ok()?;
        // A file without these keys has nothing to lose that concerns the prompt.
        [&EXCLUDES[1..], MODE_KEY, SWITCH, "\"autoMemory"]
            .iter()
            .chain(&TRACES)
            .find(|key| file.holds(key))?;
        let mut reader = settings::open(view, turn, path, OnFlaw::Ignores)?.json(Dialect::Strict);

        let mut patterns = reader.strings(EXCLUDES).unwrap_or_default();
        for pattern in patterns.iter().filter(|pattern| !can_match(pattern)) {
            reader
                .settings
                .dead_entries
                .push(relative_pattern(&file.text, pattern));
        }
        let real: Vec<String> = patterns
            .iter()
            .filter_map(|pattern| through_links(view, pattern))
            .collect();
        patterns.extend(real);
        self.excludes.push(Excludes {
            settings: path.to_owned(),
            patterns: Alternatives::new(patterns.iter().map(String::as_str)),
        });
        if reader.settings.flaw.is_some() {
            return None;
        }
        self.apply(start, &reader.value);
        self.listing.apply(&reader.value);
        if let Some(name) = reader.value.pointer(OUTPUT_STYLE).and_then(Value::as_str) {
            self.style = Some(Style {
                name: name.to_owned(),
                settings: path.to_owned(),
            });
        }
        Some(reader.value)
    }

    /// The keys of which a later file's value wins.
    fn apply(&mut self, start: Start, value: &Value) {
        if let Some(switch) = value.pointer(SWITCH_IN_SETTINGS) {
            let switch = switch.to_string().to_lowercase();
            self.is_switched_off = matches!(switch.trim_matches('"'), "1" | "true" | "yes" | "on");
        }
        if let Some(has_memory) = value.pointer(HAS_MEMORY).and_then(Value::as_bool) {
            self.has_memory = has_memory;
        }
        if let Some(folder) = value.pointer(MEMORY_FOLDER).and_then(Value::as_str) {
            let is_usable = folder.starts_with("~/") || Path::new(folder).is_absolute();
            self.memory_folder = is_usable.then(|| start.view.place().locate(start.folder, folder));
        }
    }

    /// The settings file that excludes `path`.
    pub(super) fn excluder(&self, path: &Path) -> Option<&Path> {
        let mut lists = self.excludes.iter();
        Some(
            &lists
                .find(|list| list.patterns.matches(&paths::with_slashes(path)))?
                .settings,
        )
    }

    pub(super) fn approves_outside(&self, view: &View) -> bool {
        let project = paths::with_slashes(&repository(view));
        state(view)["projects"][project]["hasClaudeMdExternalIncludesApproved"] == true
    }
}

/// It can run to megabytes, so it is read only when it matters.
fn state(view: &View) -> Arc<Value> {
    match names::state_file(view.place()).map(|path| view.read(&path)) {
        Some(Ok(file)) => file.memo((), || {
            serde_json::from_str::<Value>(&file.text).unwrap_or_default()
        }),
        _ => Arc::default(),
    }
}

fn mode_in(settings: &Value) -> Mode {
    let plugins = ["cc-plugin-agents-md@builtin", "agents-md@builtin"];
    match plugins
        .iter()
        .find_map(|plugin| settings["pluginConfigs"][plugin]["options"][MODE_KEY].as_str())
    {
        Some("claude-md-and-agents-md") => Mode::Both,
        Some("claude-md") => Mode::ClaudeMdOnly,
        Some("managed-only") => Mode::ManagedOnly,
        _ => Mode::Fallback,
    }
}

/// Relative and `~/` patterns do nothing [excludes-pattern-forms].
fn can_match(pattern: &str) -> bool {
    pattern.starts_with(['/', '*', '{', '!']) || pattern.get(1..2) == Some(":")
}

fn relative_pattern(source: &str, pattern: &str) -> Flaw {
    let span = json::locate(source, pattern);
    let is_located = serde_json::to_string(pattern).is_ok_and(|json| source[span.clone()] == json);
    let rest = pattern.trim_start_matches("./").trim_start_matches("~/");
    let edit = is_located.then(|| (span.clone(), Value::from(format!("**/{rest}")).to_string()));
    Flaw::new(
        span,
        FlawKind::RelativePattern {
            key: &EXCLUDES[1..],
        },
    )
    .mended_by(edit)
}

/// An absolute pattern that goes through a linked folder also fits the real one [excludes-linked-folder].
fn through_links(view: &View, pattern: &str) -> Option<String> {
    let fixed = pattern.split(['*', '?', '[', '{']).next()?;
    let (folder, _) = fixed
        .rsplit_once('/')
        .filter(|_| Path::new(pattern).is_absolute())?;
    let found = view.find(&paths::join(Path::new(""), folder)).ok()?;
    Some(paths::with_slashes(&found.real) + &pattern[folder.len()..])
}
