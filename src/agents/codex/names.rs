//! The names that Codex goes by.

pub(super) const OVERRIDE_MD: &str = "AGENTS.override.md";
pub(super) const HOME_VARIABLE: &str = "CODEX_HOME";
pub(super) const CONFIG: &str = "config.toml";

pub(super) const BUDGET_KEY: &str = "project_doc_max_bytes";
pub(super) const BUDGET: &str = "/project_doc_max_bytes";
pub(super) const FALLBACKS: &str = "/project_doc_fallback_filenames";
pub(super) const ROOT_MARKERS: &str = "/project_root_markers";
pub(super) const TRUST_KEY: &str = "trust_level";
