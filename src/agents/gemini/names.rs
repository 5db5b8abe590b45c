//! The names that Gemini CLI goes by.

use std::path::PathBuf;

use crate::agents::conversation::Kind;
use crate::agents::description::Library;
use crate::agents::shared::library::AGENTS_SKILLS;
use crate::scan::Place;

pub(super) const GEMINI_MD: &str = "GEMINI.md";
pub(super) const SETTINGS: &str = "settings.json";
pub(super) const TRUSTED_FOLDERS: &str = "trustedFolders.json";
pub(super) const IGNORE_FILES: [&str; 2] = [".gitignore", ".geminiignore"];

pub(super) const FILE_NAME_SETTING: &str = "context.fileName";
pub(super) const FILE_NAME: &str = "/context/fileName";
pub(super) const RETIRED_FILE_NAME: &str = "/contextFileName";
pub(super) const IMPORT_FORMAT: &str = "/context/importFormat";
pub(super) const INCLUDED_FOLDERS: &str = "/context/includeDirectories";
pub(super) const ROOT_MARKERS: &str = "/context/memoryBoundaryMarkers";
pub(super) const RESPECTS_GITIGNORE: &str = "/context/fileFiltering/respectGitIgnore";
pub(super) const RESPECTS_GEMINIIGNORE: &str = "/context/fileFiltering/respectGeminiIgnore";
pub(super) const MORE_IGNORE_FILES: &str = "/context/fileFiltering/customIgnoreFilePaths";
pub(super) const ASKS_FOR_TRUST: &str = "/security/folderTrust/enabled";

/// In the order of the listing.
pub(super) const LIBRARIES: &[Library] = &[
    Library::own(".gemini/skills", Kind::Skill),
    Library::shared(AGENTS_SKILLS, Kind::Skill),
];
pub(super) const SKILLS_SETTING: &str = "skills.enabled";
pub(super) const HAS_SKILLS: &str = "/skills/enabled";
pub(super) const DISABLED_SKILLS_SETTING: &str = "skills.disabled";
pub(super) const DISABLED_SKILLS: &str = "/skills/disabled";

pub(super) const HOME_VARIABLE: &str = "GEMINI_CLI_HOME";
pub(super) const TRUST_VARIABLE: &str = "GEMINI_CLI_TRUST_WORKSPACE";
pub(super) const RESTRICTED_VARIABLE: &str = "GEMINI_RESTRICTED_MODE";

pub(super) const SYSTEM_SETTINGS: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/GeminiCli/settings.json"
} else if cfg!(windows) {
    r"C:\ProgramData\gemini-cli\settings.json"
} else {
    "/etc/gemini-cli/settings.json"
};

/// The user's `.gemini`.
pub(super) fn user_folder(place: &Place) -> Option<PathBuf> {
    let home = place
        .folder_from(HOME_VARIABLE)
        .or_else(|| place.home.clone())?;
    Some(home.join(".gemini"))
}
