//! Which paths may exist in the scratch copy. A stranger chooses what a rule imports, so being imported earns no trust.
//!
//! Names are compared in lower case, because some disks ignore case.

use std::path::{Path, PathBuf};

use super::links::Links;
use crate::agents::{self, is_agent_folder};
use crate::scan::{Place, paths};
use crate::syntax::text;

const PROSE: &[&str] = &["md", "markdown", "mdc", "mdx", "txt", "rst", "adoc"];
/// What git or an agent's runtime obeys in any folder.
const RUNTIME_SETTINGS: &[&str] = &[".git", ".npmrc", "bunfig.toml", ".bunfig.toml"];
/// Windows looks for programs in the current folder.
const PROGRAMS: &[&str] = &["exe", "com", "bat", "cmd", "dll"];
/// In an agent's folder, even Markdown in these can declare hooks, servers and commands. They go beyond the libraries
/// that are simulated; a test holds that each of those is among them.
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

pub(super) struct Policy<'a> {
    place: &'a Place,
    /// The agent's folders that are not known by their names.
    user_folders: Vec<PathBuf>,
}

impl<'a> Policy<'a> {
    pub(super) fn new(place: &'a Place, user_folders: Vec<PathBuf>) -> Self {
        Self {
            place,
            user_folders,
        }
    }

    /// Whether an agent could run a file at `path`, or take settings or credentials from it.
    pub(super) fn is_obeyed(&self, path: &Path) -> bool {
        let name = plain_name(path);
        // With a `HEAD`, git takes any folder for a repository and obeys the `config` in it.
        if name == "head" || has_extension(&name, PROGRAMS) {
            return true;
        }
        let mut names = self.own_part(path).map(plain_name);
        if names.any(|name| is_settings(&name) || is_short_name(&name)) {
            return true;
        }
        self.agents_folders(path)
            .any(|folder| paths::within(path, folder) && !is_inert_in(folder, path))
    }

    /// Whether the text of the file at `real` may be copied. Prose may; code and data only from the project's open
    /// parts.
    pub(super) fn may_copy(&self, real: &Path) -> bool {
        let is_in_project = !self.place.is_global(real) && !holds_home(self.place);
        !self.is_obeyed(real) && (is_prose(real) || (is_in_project && self.is_open(real)))
    }

    /// Whether no name on the way to `path` is hidden. An agent's folder is not: what is not obeyed there is a rule,
    /// or was meant as one.
    pub(super) fn is_open(&self, path: &Path) -> bool {
        self.own_part(path)
            .all(|part| !is_hidden(part) || is_agents(part))
    }

    pub(super) fn is_safe_by_all_names(&self, real: &Path, links: &Links) -> bool {
        links
            .names_of(real)
            .is_some_and(|names| !names.iter().any(|name| self.is_obeyed(name)))
    }

    /// The folders of agents that `path` may lie in.
    fn agents_folders<'p>(&'p self, path: &'p Path) -> impl Iterator<Item = &'p Path> {
        self.own_part(path)
            .skip(1)
            .chain([&*self.place.project])
            .filter(|folder| is_agents(folder))
            .chain(self.user_folders.iter().map(PathBuf::as_path))
    }

    /// `path` and the folders above it. Those above the project are left out: a worktree may lie in `.claude/`.
    fn own_part<'p>(&self, path: &'p Path) -> impl Iterator<Item = &'p Path> {
        let is_global = self.place.is_global(path);
        path.ancestors()
            .take_while(move |part| is_global || !paths::within(&self.place.project, part))
    }
}

/// Such a project is no stranger's, and all of the user's private files lie in it.
pub(crate) fn holds_home(place: &Place) -> bool {
    let home = place.home.as_ref();
    home.is_some_and(|home| paths::within(home, &place.project))
}

pub(crate) fn is_prose(path: &Path) -> bool {
    let name = plain_name(path);
    has_extension(&name, PROSE) || is_bare_rule_file(&name)
}

/// Whether an agent that starts below an entry of this name could take orders from it.
pub(crate) fn steers_agents(name: &str) -> bool {
    is_settings(name) || (is_agent_folder(name) && text::extension(name).is_none())
}

/// Whether `path`, in an agent's `folder`, is mere text to the agent.
fn is_inert_in(folder: &Path, path: &Path) -> bool {
    let owner = plain_name(folder);
    let way = paths::below(path, folder).unwrap_or_default();
    let subfolder = way.split_once('/').map(|(first, _)| plain(first));
    match subfolder {
        Some(name) if is_extension_folder(&name) => false,
        Some(name) if is_rule_folder(&owner, &name) => true,
        None if owner == ".clinerules" => true,
        _ if owner == ".github" => !has_extension(&plain_name(path), &["json", "jsonc"]),
        _ => is_prose(path),
    }
}

fn is_settings(name: &str) -> bool {
    let sets_variables = name == ".env"
        || (name.starts_with(".env.") && !has_extension(name, &["example", "sample"]));
    RUNTIME_SETTINGS.contains(&name)
        || sets_variables
        || agents::ALL.iter().any(|agent| agent.obeys.contains(&name))
}

/// A rule file such as `.cursorrules`, whose name has no extension to show it as prose.
fn is_bare_rule_file(name: &str) -> bool {
    let places = agents::ALL.iter().flat_map(|agent| agent.places);
    let promised = agents::ALL.iter().flat_map(|agent| agent.promised);
    let mut paths = places
        .map(|place| place.path)
        .chain(promised.map(|file| file.path));
    text::extension(name).is_none() && paths.any(|path| path == name)
}

fn is_extension_folder(name: &str) -> bool {
    EXTENSION_FOLDERS.contains(&name.trim_end_matches('s'))
}

/// Whatever lies in one is a rule or nothing.
fn is_rule_folder(owner: &str, name: &str) -> bool {
    let mut places = agents::ALL.iter().flat_map(|agent| agent.places);
    places.any(|place| place.is_folder() && place.path.split_once('/') == Some((owner, name)))
}

fn is_agents(folder: &Path) -> bool {
    let name = plain_name(folder);
    is_agent_folder(&name) || name == ".github"
}

fn is_hidden(path: &Path) -> bool {
    let name = plain_name(path);
    name.starts_with('.') || name == "node_modules"
}

/// On Windows, `CLAUDE~1` can be a second name of `.claude`.
fn is_short_name(name: &str) -> bool {
    let mut after_tildes = name.split('~').skip(1);
    cfg!(windows) && after_tildes.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
}

fn has_extension(name: &str, known: &[&str]) -> bool {
    text::extension(name).is_some_and(|extension| known.contains(&extension))
}

fn plain_name(path: &Path) -> String {
    plain(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// Windows opens the same file whatever stream, dots or spaces follow its name.
fn plain(name: &str) -> String {
    if !cfg!(windows) {
        return name.to_lowercase();
    }
    let file = name.split(':').next().unwrap_or_default();
    file.trim_end_matches(['.', ' ']).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scan::Environment;

    /// Asks about `way` in an empty project that lies in `.claude/worktrees/`.
    fn may_copy(way: &str) -> bool {
        let scratch = tempfile::tempdir().unwrap();
        let start = paths::join(scratch.path(), ".claude/worktrees/one");
        std::fs::create_dir_all(start.join(".git")).unwrap();
        let place = Place::new(&start, Environment::new(), true).unwrap();
        Policy::new(&place, Vec::new()).may_copy(&paths::join(&place.project, way))
    }

    #[test]
    fn rules_and_open_data_are_copied() {
        for way in ["package.json", ".claude/rules/a.json", ".cache/notes.md"] {
            assert!(may_copy(way), "{way}");
        }
    }

    #[test]
    fn each_agents_rules_are_copied_and_its_libraries_and_settings_are_not() {
        for agent in agents::ALL {
            for place in agent.places {
                let way = match place.suffixes.first() {
                    Some(suffix) => format!("{}/a{suffix}", place.path),
                    None => place.path.to_owned(),
                };
                assert!(may_copy(&way), "{way}");
            }
            for library in agent.libraries {
                let way = format!("{}/a/a.md", library.path);
                assert!(!may_copy(&way), "add to EXTENSION_FOLDERS: {way}");
            }
            for way in agent.obeys {
                assert!(!may_copy(way), "{way}");
            }
        }
    }

    #[test]
    fn a_rule_file_without_an_extension_is_prose() {
        for name in [".clinerules", ".CursorRules", ".windsurfrules"] {
            assert!(is_prose(Path::new(name)), "{name}");
        }
        assert!(!is_prose(Path::new(".clineignore")));
    }

    #[test]
    fn what_is_obeyed_is_not_copied_in_any_letter_case() {
        for way in ["OpenCode.json", ".Claude/Agents/a.md", "x/HEAD", "git.EXE"] {
            assert!(!may_copy(way), "{way}");
        }
    }

    #[test]
    fn data_is_not_copied_from_hidden_or_outer_folders() {
        for way in [".aws/config", "node_modules/a.js", "../two/a.json"] {
            assert!(!may_copy(way), "{way}");
        }
    }

    #[cfg(windows)]
    #[test]
    fn another_name_for_the_same_file_is_no_way_round() {
        for way in ["opencode.json. ", "opencode.json::$DATA", "CLAUDE~1/a.json"] {
            assert!(!may_copy(way), "{way}");
        }
    }
}
