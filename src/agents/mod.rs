//! One module for each agent: its description, as data, and the simulation of a conversation with it.
//! All that is known of an agent lives in its module.
//!
//! A name in square brackets in a comment is the recorded case in `tests/cases/` that shows the fact.

pub mod conversation;
pub mod description;
pub mod product;
pub mod recipe;
mod shared;
pub mod unmodelled;
pub mod version;

mod claude_code;
mod cline;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod opencode;
mod vscode;

use std::path::Path;
use std::sync::LazyLock;

pub use self::claude_code::memory::memory_folder_name;
pub use self::description::Agent;
use self::description::Library;
pub use self::shared::folders::files_in;
pub use self::shared::library::walk::{SKILL_MD, entries_in};
pub use self::shared::library::{AGENTS_SKILLS, name_by_path};
pub use self::shared::{AGENTS_MD, repository};

/// In the order of every report.
pub static ALL: &[&Agent] = &[
    &cline::AGENT,
    &claude_code::AGENT,
    &codex::AGENT,
    &gemini::AGENT,
    &copilot::AGENT,
    &vscode::AGENT,
    &opencode::AGENT,
    &cursor::AGENT,
];

/// Whether some agent keeps its own files in a folder of this name.
pub fn is_agent_folder(name: &str) -> bool {
    name.starts_with('.') && ALL.iter().any(|agent| agent.folders.contains(&name))
}

/// Whether some agent has rules in a folder of this name, which holds other things too.
pub fn is_above_rules(name: &str) -> bool {
    let mut places = ALL.iter().flat_map(|agent| agent.places);
    places.any(|place| {
        place
            .path
            .split_once('/')
            .is_some_and(|(first, _)| first == name)
    })
}

/// Each library that some agent reads, as its owner describes it if it has one.
pub static LIBRARIES: LazyLock<Vec<&Library>> = LazyLock::new(|| {
    let mut all: Vec<&Library> = ALL.iter().flat_map(|agent| agent.libraries).collect();
    all.sort_by_key(|library| (library.path, !library.is_own));
    all.dedup_by_key(|library| library.path);
    all
});

/// The library that `path` is, or lies in.
pub fn library_of(path: &Path) -> Option<&'static Library> {
    LIBRARIES
        .iter()
        .copied()
        .find(|library| library.around(path).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_only_begins_like_an_agents_folder_is_none() {
        assert!(is_agent_folder(".claude"));
        for name in [".context", ".claude-plugin", ".github", "claude"] {
            assert!(!is_agent_folder(name), "{name}");
        }
    }

    #[test]
    fn each_quirk_begins_in_a_recorded_version() {
        for agent in ALL {
            for quirk in agent.versions.quirks {
                let is_recorded = agent.versions.recorded.contains(&quirk.since);
                assert!(is_recorded, "{}: {}", agent.id, quirk.name);
            }
        }
    }
}
