//! The names that Cline goes by, and its quirks.

use std::path::PathBuf;

use crate::agents::conversation::Kind;
use crate::agents::description::Library;
use crate::agents::shared::library::{AGENTS_SKILLS, CLAUDE_SKILLS};
use crate::agents::version::{Quirk, Version};
use crate::scan::Place;

pub(super) const RULES: &str = ".clinerules";
pub(super) const RULES_IN_FOLDER: &str = ".cline/rules";
pub(super) const SUFFIXES: &[&str] = &[".md", ".markdown", ".txt"];
/// In the order of the listing.
pub(super) const LIBRARIES: &[Library] = &[
    Library::own(".clinerules/skills", Kind::Skill),
    Library::own(".cline/skills", Kind::Skill),
    Library::shared(CLAUDE_SKILLS, Kind::Skill),
    Library::shared(AGENTS_SKILLS, Kind::Skill),
];
/// It makes a folder in `.cline` a plugin.
pub(super) const MANIFEST: &str = "managed.json";
pub(super) const CONFIG_VARIABLE: &str = "CLINE_DIR";
pub(super) const ONE_DRIVE_VARIABLES: [&str; 3] =
    ["OneDrive", "OneDriveConsumer", "OneDriveCommercial"];

/// Links to files in a rules folder.
pub(super) const FOLLOWS_LINKED_RULES: Quirk = Quirk {
    name: "follows-linked-rules",
    since: Version(0, 2, 2),
};

pub(super) fn config_folder(place: &Place) -> Option<PathBuf> {
    place
        .folder_from(CONFIG_VARIABLE)
        .or_else(|| place.in_home(".cline"))
}
