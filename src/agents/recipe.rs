//! What `probe` must know to run an agent against a recorder. Plain data: each agent's `recipe.rs` fills it in.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::scan::{Place, View};
use crate::syntax::json::Dialect;

/// Every agent wants a key, and the recorder takes any.
pub const DUMMY_KEY: &str = "dummy";
/// The name of the provider and of the model that the recorder plays.
pub const MOCK: &str = "mock";
pub const GREETING: &str = "Say hello.";

pub struct Recipe {
    /// Its name on `PATH`.
    pub program: &'static str,
    /// Its name on npm.
    pub package: &'static str,
    pub api: Api,
    pub read_tool: &'static str,
    /// The tool's input for an absolute path.
    pub read_input: fn(&str) -> Value,
    /// The user's variables that steer loading. No others reach the agent.
    pub variables: &'static [Variable],
    /// Its folders of settings and extensions that are not known by a name such as `.claude`.
    pub user_folders: fn(&Place) -> Vec<PathBuf>,
    pub settings: &'static [SettingsFile],
    /// Settings files that steer loading and that a plan does not list.
    pub unlisted_settings: fn(&View) -> Vec<PathBuf>,
    /// Lists of patterns that decide which files its read tool accepts.
    pub ignore_files: &'static [&'static str],
    /// By how many bytes the simulation may miss the place of a cut.
    pub cut_slack: usize,
    pub launch: fn(&Stage) -> Launch,
}

#[derive(Clone, Copy)]
pub enum Api {
    AnthropicMessages,
    OpenAiChat,
    OpenAiResponses,
    Gemini,
}

pub enum Variable {
    Switch(&'static str),
    Folder(&'static str),
    /// Folders with commas between them.
    Folders(&'static str),
}

/// The keys of a settings file that steer loading. No others are copied.
pub struct SettingsFile {
    pub names: &'static [&'static str],
    pub syntax: Syntax,
    /// JSON pointers, in which `*` stands for any key.
    pub keys: &'static [&'static str],
    /// The one of `keys` that lists the names by which the agent knows a project's root.
    pub root_markers: Option<&'static str>,
    /// The one of `keys` that names further lists like those of [`Recipe::ignore_files`].
    pub ignore_lists: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Syntax {
    Json(Dialect),
    Toml,
}

/// Where one run takes place.
pub struct Stage<'a> {
    /// The scratch folders, and the variables of [`Recipe::variables`].
    pub place: &'a Place,
    /// The recorder, as `http://127.0.0.1:PORT`.
    pub url: &'a str,
    /// A scratch folder that lasts from one run to the next.
    pub cache: &'a Path,
}

/// How to start the agent for one conversation, with its telemetry and updates off.
pub struct Launch {
    pub arguments: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    /// JSON files for what no flag or variable sets. Each is merged into the file that is there.
    pub files: Vec<(PathBuf, Value)>,
}

impl Launch {
    pub(super) fn new(arguments: &[&str], variables: &[(&'static str, &str)]) -> Self {
        Self {
            arguments: arguments
                .iter()
                .map(|&argument| argument.to_owned())
                .collect(),
            variables: variables
                .iter()
                .map(|&(name, value)| (name, value.to_owned()))
                .collect(),
            files: Vec::new(),
        }
    }
}
