//! The names that Claude Code goes by.

use std::path::{Path, PathBuf};

pub(super) use crate::agents::shared::{
    CLAUDE_LOCAL_MD as LOCAL_MD, CLAUDE_MD, CLAUDE_RULES as RULES, DOT_CLAUDE_MD,
};
use crate::scan::{Place, paths};

pub(super) const DOT_AGENTS_MD: &str = ".claude/AGENTS.md";
pub(super) const OUTPUT_STYLES: &str = ".claude/output-styles";
pub(super) const SUFFIXES: &[&str] = &[".md"];

pub(super) const SETTINGS: &str = "settings.json";
pub(super) const LOCAL_SETTINGS: &str = "settings.local.json";
pub(super) const MANAGED_SETTINGS: &str = "managed-settings.json";
/// What it keeps for itself between runs.
pub(super) const STATE: &str = ".claude.json";

pub(super) const EXCLUDES: &str = "/claudeMdExcludes";
pub(super) const MODE_KEY: &str = "instructionFiles";
pub(super) const HAS_MEMORY: &str = "/autoMemoryEnabled";
pub(super) const MEMORY_FOLDER: &str = "/autoMemoryDirectory";
pub(super) const SWITCH_IN_SETTINGS: &str = "/env/CLAUDE_CODE_DISABLE_CLAUDE_MDS";
pub(super) const SKILL_OVERRIDES: &str = "/skillOverrides";
pub(super) const DENIED: &str = "/permissions/deny";
pub(super) const BUDGET_FRACTION: &str = "/skillListingBudgetFraction";
pub(super) const LONGEST_DESCRIPTION: &str = "/skillListingMaxDescChars";
pub(super) const NO_BUILT_IN_SKILLS: &str = "/disableBundledSkills";
pub(super) const MODEL: &str = "/model";
pub(super) const OUTPUT_STYLE: &str = "/outputStyle";
/// In the state file.
pub(super) const AGENTS_MD_FLAG: &str = "/cachedGrowthBookFeatures/tengu_agents_md_mod";

pub(super) const CONFIG_VARIABLE: &str = "CLAUDE_CONFIG_DIR";
pub(super) const SWITCH: &str = "CLAUDE_CODE_DISABLE_CLAUDE_MDS";
pub(super) const MEMORY_SWITCH: &str = "CLAUDE_CODE_DISABLE_AUTO_MEMORY";
pub(super) const BUILT_IN_SKILLS_SWITCH: &str = "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS";
pub(super) const BUDGET_VARIABLE: &str = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
pub(super) const MODEL_VARIABLE: &str = "ANTHROPIC_MODEL";

const MANAGED_FOLDER: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else {
    "/etc/claude-code"
};

/// A path in the folder of what an organisation lays down for a whole machine.
pub(super) fn managed(name: &str) -> PathBuf {
    paths::join(Path::new(MANAGED_FOLDER), name)
}

pub(super) fn state_file(place: &Place) -> Option<PathBuf> {
    let folder = place
        .folder_from(CONFIG_VARIABLE)
        .or_else(|| place.home.clone())?;
    Some(folder.join(STATE))
}
