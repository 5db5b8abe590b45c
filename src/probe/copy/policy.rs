//! Which paths may exist in the scratch copy. A stranger chooses what a rule imports, so being imported earns no trust.
//!
//! Names are compared in lower case, because some disks ignore case.

use std::path::{Path, PathBuf};

use crate::agents::is_agent_folder;
use crate::probe::holds_home;
use crate::scan::{Place, paths};
use crate::syntax::text;

const PROSE: &[&str] = &["md", "markdown", "mdc", "mdx", "txt", "rst", "adoc"];
const BARE_RULE_FILES: &[&str] = &[".clinerules", ".cursorrules", ".windsurfrules"];
/// What an agent, its runtime or git obeys in any folder.
const SETTINGS: &[&str] = &[
    ".git",
    ".mcp.json",
    ".lsp.json",
    ".claude.json",
    ".npmrc",
    "bunfig.toml",
    ".bunfig.toml",
    "opencode.json",
    "opencode.jsonc",
    "tui.json",
    "tui.jsonc",
];
/// Windows looks for programs in the current folder.
const PROGRAMS: &[&str] = &["exe", "com", "bat", "cmd", "dll"];
/// In an agent's folder, even Markdown in these can declare hooks, servers and commands.
const EXTENSION_FOLDERS: &[&str] = &[
    "agent",
    "command",
    "copilot",
    "data",
    "extension",
    "hook",
    "mode",
    "output-style",
    "plugin",
    "skill",
    "tool",
];
/// Whatever lies in these is a rule or nothing.
const RULE_FOLDERS: &[[&str; 2]] = &[
    [".claude", "rules"],
    [".cline", "rules"],
    [".github", "instructions"],
];

pub struct Policy<'a> {
    pub place: &'a Place,
    /// The agent's folders that are not known by their names.
    pub user_folders: Vec<PathBuf>,
}

fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn has_extension(name: &str, known: &[&str]) -> bool {
    text::extension(name).is_some_and(|extension| known.contains(&extension))
}

fn is_settings(name: &str) -> bool {
    let sets_variables = name == ".env"
        || (name.starts_with(".env.") && !has_extension(name, &["example", "sample"]));
    SETTINGS.contains(&name) || sets_variables
}

pub fn is_prose(path: &Path) -> bool {
    let name = lower_name(path);
    has_extension(&name, PROSE) || BARE_RULE_FILES.contains(&&*name)
}

/// Whether an agent that starts below an entry of this name could take orders from it.
pub fn steers_agents(name: &str) -> bool {
    is_settings(name) || (is_agent_folder(name) && text::extension(name).is_none())
}

impl Policy<'_> {
    /// Whether an agent could run a file at `path`, or take settings or credentials from it.
    pub fn is_obeyed(&self, path: &Path) -> bool {
        let name = lower_name(path);
        let named = self
            .own_part(path)
            .skip(1)
            .chain([&*self.place.project])
            .filter(|folder| is_agents(folder));
        let mut agents_folders = named.chain(self.user_folders.iter().map(PathBuf::as_path));
        // With a `HEAD`, git takes any folder for a repository and obeys the `config` in it.
        name == "head"
            || has_extension(&name, PROGRAMS)
            || self
                .own_part(path)
                .any(|part| is_settings(&lower_name(part)))
            || agents_folders
                .any(|folder| paths::within(path, folder) && !is_inert_in(folder, path))
    }

    /// Whether the text of the file at `real` may be copied. Prose may; code and data only from the project's open parts.
    pub fn may_copy(&self, real: &Path) -> bool {
        let is_hidden =
            |part: &Path| lower_name(part).starts_with('.') || lower_name(part) == "node_modules";
        // What is not obeyed in an agent's folder is a rule, or was meant as one.
        let is_open = || {
            !self
                .own_part(real)
                .any(|part| is_hidden(part) && !is_agents(part))
        };
        let is_in_project = !self.place.is_global(real) && !holds_home(self.place);
        !self.is_obeyed(real) && (is_prose(real) || (is_in_project && is_open()))
    }

    /// `path` and the folders above it. Those above the project are left out: a worktree may lie in `.claude/`.
    fn own_part<'p>(&self, path: &'p Path) -> impl Iterator<Item = &'p Path> {
        let is_above = |part: &Path| paths::within(&self.place.project, part);
        let is_global = self.place.is_global(path);
        path.ancestors()
            .take_while(move |part| is_global || !is_above(part))
    }
}

fn is_agents(folder: &Path) -> bool {
    let name = lower_name(folder);
    is_agent_folder(&name) || name == ".github"
}

/// Whether `path`, in an agent's `folder`, is mere text to the agent.
fn is_inert_in(folder: &Path, path: &Path) -> bool {
    let (owner, way) = (
        lower_name(folder),
        paths::below(path, folder)
            .unwrap_or_default()
            .to_lowercase(),
    );
    match way.split_once('/') {
        Some((first, _)) if EXTENSION_FOLDERS.contains(&first.trim_end_matches('s')) => false,
        Some((first, _)) if RULE_FOLDERS.contains(&[&owner, first]) => true,
        None if owner == ".clinerules" => true,
        _ if owner == ".github" => !has_extension(&way, &["json", "jsonc"]),
        _ => is_prose(path),
    }
}
