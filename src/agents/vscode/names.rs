//! The files, folders and settings that VS Code reads.

use std::path::PathBuf;

pub(super) use crate::agents::copilot::names::{
    GITHUB_AGENTS, GITHUB_SKILLS, INSTRUCTIONS, REPOSITORY_MD, SUFFIXES,
};
pub(super) use crate::agents::shared::{CLAUDE_LOCAL_MD, CLAUDE_MD, CLAUDE_RULES, DOT_CLAUDE_MD};
use crate::scan::{Place, paths};

pub(super) const USER_MD: &str = ".copilot/copilot-instructions.md";
pub(super) const USER_INSTRUCTIONS: &str = ".copilot/instructions";
pub(super) const USER_SKILLS: &str = ".copilot/skills";
pub(super) const WORKSPACE_SETTINGS: &str = ".vscode/settings.json";

pub(super) const USE_AGENTS_MD: &str = "chat.useAgentsMdFile";
pub(super) const USE_CLAUDE_MD: &str = "chat.useClaudeMdFile";
pub(super) const USE_REPOSITORY_MD: &str = "github.copilot.chat.codeGeneration.useInstructionFiles";
pub(super) const USE_SKILLS: &str = "chat.useAgentSkills";
pub(super) const SEND_APPLYING: &str = "chat.includeApplyingInstructions";
pub(super) const FOLLOW_LINKS: &str = "chat.includeReferencedInstructions";
pub(super) const LIST_NESTED: &str = "chat.useNestedAgentsMdFiles";
pub(super) const USE_PARENTS: &str = "chat.useCustomizationsInParentRepositories";
pub(super) const LOCATIONS: &str = "chat.instructionsFilesLocations";
pub(super) const SKILL_LOCATIONS: &str = "chat.agentSkillsLocations";
pub(super) const INLINE: &str = "github.copilot.chat.codeGeneration.instructions";

/// The folder of the user's default profile.
pub(super) fn profile(place: &Place) -> Option<PathBuf> {
    let data = if cfg!(windows) {
        place
            .folder_from("APPDATA")
            .or_else(|| place.in_home("AppData/Roaming"))
    } else if cfg!(target_os = "macos") {
        place.in_home("Library/Application Support")
    } else {
        place
            .folder_from("XDG_CONFIG_HOME")
            .or_else(|| place.in_home(".config"))
    };
    Some(paths::join(&data?, "Code/User"))
}
