//! The names that Copilot goes by.

use std::path::PathBuf;

use crate::agents::shared::AGENTS_MD;
pub(super) use crate::agents::shared::{CLAUDE_MD, CLAUDE_RULES, DOT_CLAUDE_MD};
use crate::scan::Place;

pub(crate) const REPOSITORY_MD: &str = ".github/copilot-instructions.md";
pub(super) const USER_MD: &str = "copilot-instructions.md";
pub(super) const GEMINI_MD: &str = "GEMINI.md";
pub(super) const PLAIN: [&str; 5] = [
    REPOSITORY_MD,
    AGENTS_MD,
    CLAUDE_MD,
    DOT_CLAUDE_MD,
    GEMINI_MD,
];
/// The root and the start folder give no `.claude/CLAUDE.md` [dot-claude-claude-md].
pub(super) const AT_TOP: [&str; 3] = [AGENTS_MD, CLAUDE_MD, GEMINI_MD];

pub(crate) const INSTRUCTIONS: &str = ".github/instructions";
pub(crate) const SUFFIXES: &[&str] = &[".instructions.md"];

pub(crate) const GITHUB_SKILLS: &str = ".github/skills";
pub(crate) const GITHUB_AGENTS: &str = ".github/agents";
pub(super) const SETTINGS: &str = "settings.json";
pub(super) const DISABLED_SKILLS: &str = "/disabledSkills";
pub(super) const SKILL_FOLDERS: &str = "/skillDirectories";
pub(super) const IGNORED_SKILL_FOLDERS: &str = "/ignoredSkillsLocations";

pub(super) const SKILL_FOLDERS_VARIABLE: &str = "COPILOT_SKILLS_DIRS";
pub(super) const BUDGET_VARIABLE: &str = "SKILL_CHAR_BUDGET";
pub(super) const HOME_VARIABLE: &str = "COPILOT_HOME";
pub(super) const FOLDERS_VARIABLE: &str = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS";

pub(super) fn user_folder(place: &Place) -> Option<PathBuf> {
    place
        .folder_from(HOME_VARIABLE)
        .or_else(|| place.in_home(".copilot"))
}
