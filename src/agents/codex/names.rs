//! The names that Codex goes by.

use crate::agents::conversation::Kind;
use crate::agents::description::Library;
use crate::agents::shared::library::AGENTS_SKILLS;

pub(super) const OVERRIDE_MD: &str = "AGENTS.override.md";
pub(super) const HOME_VARIABLE: &str = "CODEX_HOME";
pub(super) const CONFIG: &str = "config.toml";

pub(super) const BUDGET_KEY: &str = "project_doc_max_bytes";
pub(super) const BUDGET: &str = "/project_doc_max_bytes";
pub(super) const FALLBACKS: &str = "/project_doc_fallback_filenames";
pub(super) const ROOT_MARKERS: &str = "/project_root_markers";
pub(super) const TRUST_KEY: &str = "trust_level";

pub(super) const LIBRARIES: &[Library] = &[
    Library::own(".codex/skills", Kind::Skill),
    Library::shared(AGENTS_SKILLS, Kind::Skill),
];
/// In a skill's folder.
pub(super) const SKILL_POLICY: &str = "agents/openai.yaml";
pub(super) const PLUGIN_MANIFEST: &str = "plugin.json";
pub(super) const OMITS_DESCRIPTIONS: &str = "/features/omit_skill_descriptions";
pub(super) const LISTS_SKILLS: &str = "/skills/include_instructions";
pub(super) const HAS_BUILT_IN_SKILLS: &str = "/skills/bundled/enabled";
pub(super) const SKILL_BUDGET_KEY: &str = "skills.max_context_tokens";
pub(super) const SKILL_BUDGET: &str = "/skills/max_context_tokens";
pub(super) const SKILL_SWITCHES_KEY: &str = "skills.config";
pub(super) const SKILL_SWITCHES: &str = "/skills/config";
