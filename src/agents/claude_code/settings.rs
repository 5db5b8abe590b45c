//! The settings that steer loading: `claudeMdExcludes`, the `AGENTS.md` mode, auto memory, and approval of outside imports.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::managed;
use crate::agents::shared::settings;
use crate::plan::{Flaw, Plan};
use crate::scan::{View, paths};
use crate::syntax::json::{self, Dialect};
use crate::syntax::matcher::Alternatives;

const EXCLUDES: &str = "claudeMdExcludes";
pub const SWITCH: &str = "CLAUDE_CODE_DISABLE_CLAUDE_MDS";
const MODE: &str = "instructionFiles";

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// `AGENTS.md` is read where no `CLAUDE.md` is.
    Fallback,
    Both,
    ClaudeMdOnly,
    ManagedOnly,
}

pub struct Settings {
    /// The user's folder.
    pub config: Option<PathBuf>,
    pub mode: Mode,
    /// By `SWITCH`, which a settings file can set too [disabled-by-settings].
    pub is_switched_off: bool,
    pub has_memory: bool,
    pub memory_folder: Option<PathBuf>,
    excludes: Vec<(PathBuf, Alternatives)>,
    approved: OnceCell<bool>,
}

impl Settings {
    pub fn read(view: &View, plan: &mut Plan, is_new: bool) -> Self {
        let place = view.place();
        let config = place
            .folder_from("CLAUDE_CONFIG_DIR")
            .or_else(|| place.in_home(".claude"));
        let user = config.as_ref().map(|config| config.join("settings.json"));
        let of_project = [
            (&place.start, "settings.json"),
            (&place.start, "settings.local.json"),
            (&place.project, "settings.local.json"),
        ];
        let mut this = Self {
            config,
            mode: if is_new {
                Mode::Fallback
            } else {
                Mode::ClaudeMdOnly
            },
            is_switched_off: place.is_switched_on(SWITCH),
            has_memory: true,
            memory_folder: None,
            excludes: Vec::new(),
            approved: OnceCell::new(),
        };
        let of_project = of_project.map(|(folder, name)| folder.join(".claude").join(name));
        for path in user
            .iter()
            .cloned()
            .chain(of_project)
            .chain([managed::path(managed::SETTINGS)])
        {
            // A file without these keys has nothing to lose that concerns rules.
            if !view.read(&path).is_ok_and(|file| {
                [EXCLUDES, MODE, SWITCH, "\"autoMemory"]
                    .iter()
                    .any(|key| file.holds(key))
            }) {
                continue;
            }
            let Some(mut reader) =
                settings::open(view, plan, &path, false).map(|reader| reader.json(Dialect::Strict))
            else {
                continue;
            };
            let patterns = reader.strings(&format!("/{EXCLUDES}")).unwrap_or_default();
            if reader.settings.fault.is_none() {
                this.apply(view, &reader.value);
                if is_new && Some(&path) == user.as_ref() {
                    this.mode = mode_in(&reader.value);
                }
            }
            let dead = patterns
                .iter()
                .filter(|pattern| !can_match(pattern))
                .map(|pattern| {
                    let cause = format!("`{EXCLUDES}` is compared with absolute paths");
                    Flaw::new(
                        json::locate(&reader.settings.file.text, pattern),
                        cause,
                        "begin the pattern with `**/`",
                    )
                });
            reader.settings.dead_entries = dead.collect();
            let real: Vec<String> = patterns
                .iter()
                .filter_map(|pattern| through_links(view, pattern))
                .collect();
            this.excludes.push((
                path,
                Alternatives::new(patterns.iter().chain(&real).map(String::as_str)),
            ));
        }
        this.has_memory &= !place.is_switched_on("CLAUDE_CODE_DISABLE_AUTO_MEMORY");
        this
    }

    /// The keys of which a later file's value wins.
    fn apply(&mut self, view: &View, value: &Value) {
        if let Some(switch) = value["env"].get(SWITCH) {
            self.is_switched_off = matches!(
                switch.to_string().to_lowercase().trim_matches('"'),
                "1" | "true" | "yes" | "on"
            );
        }
        self.has_memory = value["autoMemoryEnabled"]
            .as_bool()
            .unwrap_or(self.has_memory);
        if let Some(folder) = value["autoMemoryDirectory"].as_str() {
            let is_usable = folder.starts_with("~/") || Path::new(folder).is_absolute();
            self.memory_folder =
                is_usable.then(|| view.place().locate(&view.place().start, folder));
        }
    }

    /// The settings file that excludes `path`.
    pub fn excluder(&self, path: &Path) -> Option<&Path> {
        self.excludes
            .iter()
            .find(|(_, patterns)| patterns.matches(&paths::with_slashes(path)))
            .map(|(file, _)| &**file)
    }

    /// `.claude.json` can run to megabytes, so it is read only when something outside is met.
    pub fn approves_outside(&self, view: &View) -> bool {
        *self.approved.get_or_init(|| {
            let state = state_file(view).and_then(|path| view.read(&path).ok());
            let state = state
                .and_then(|file| serde_json::from_str::<Value>(&file.text).ok())
                .unwrap_or_default();
            let project = view
                .main_checkout()
                .unwrap_or_else(|| view.place().project.clone());
            state["projects"][paths::with_slashes(&project)]["hasClaudeMdExternalIncludesApproved"]
                == true
        })
    }
}

pub fn state_file(view: &View) -> Option<PathBuf> {
    let place = view.place();
    Some(
        place
            .folder_from("CLAUDE_CONFIG_DIR")
            .or_else(|| place.home.clone())?
            .join(".claude.json"),
    )
}

fn mode_in(settings: &Value) -> Mode {
    let of_plugin = |plugin: &str| settings["pluginConfigs"][plugin]["options"][MODE].as_str();
    match of_plugin("cc-plugin-agents-md@builtin").or_else(|| of_plugin("agents-md@builtin")) {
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

/// An absolute pattern that goes through a linked folder also fits the real one [excludes-linked-folder].
fn through_links(view: &View, pattern: &str) -> Option<String> {
    let fixed = pattern.split(['*', '?', '[', '{']).next()?;
    let (folder, _) = fixed
        .rsplit_once('/')
        .filter(|_| Path::new(pattern).is_absolute())?;
    Some(
        paths::with_slashes(&view.find(&paths::join(Path::new(""), folder)).ok()?.real)
            + &pattern[folder.len()..],
    )
}
