//! The names that OpenCode goes by.

use std::path::PathBuf;

pub(super) use crate::agents::shared::CLAUDE_MD;
use crate::scan::Place;

pub(super) const CONTEXT_MD: &str = "CONTEXT.md";
pub(super) const CONFIGS: [&str; 2] = ["opencode.json", "opencode.jsonc"];
pub(super) const GLOBAL_CONFIGS: [&str; 3] = ["config.json", CONFIGS[0], CONFIGS[1]];
pub(super) const INSTRUCTIONS: &str = "/instructions";
pub(super) const SKILL_PATHS: &str = "/skills/paths";
pub(super) const SKILL_PERMISSION_KEY: &str = "permission.skill";

pub(super) const CONFIG_VARIABLE: &str = "OPENCODE_CONFIG_DIR";
pub(super) const XDG_VARIABLE: &str = "XDG_CONFIG_HOME";
pub(super) const CLAUDE_SWITCHES: [&str; 2] = [
    "OPENCODE_DISABLE_CLAUDE_CODE",
    "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT",
];
pub(super) const EXTERNAL_SKILLS_SWITCH: &str = "OPENCODE_DISABLE_EXTERNAL_SKILLS";
pub(super) const CLAUDE_SKILLS_SWITCHES: [&str; 3] = [
    "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS",
    CLAUDE_SWITCHES[0],
    EXTERNAL_SKILLS_SWITCH,
];
pub(super) const PROJECT_SWITCH: &str = "OPENCODE_DISABLE_PROJECT_CONFIG";

pub(super) fn global_folder(place: &Place) -> Option<PathBuf> {
    let config = place
        .folder_from(XDG_VARIABLE)
        .or_else(|| place.in_home(".config"))?;
    Some(config.join("opencode"))
}
