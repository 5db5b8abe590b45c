//! Copilot Chat in VS Code: it lists every modular file, and sends a scoped one only for an attached file.
//! *Plain* and *modular* mean what they do for [Copilot CLI](super::copilot).

mod conversation;
mod frontmatter;
mod keys;
mod links;
mod modular;
mod names;
mod settings;
mod skills;

use self::names::{
    CLAUDE_LOCAL_MD, CLAUDE_MD, CLAUDE_RULES, DOT_CLAUDE_MD, GITHUB_AGENTS, GITHUB_SKILLS,
    INSTRUCTIONS, REPOSITORY_MD, SUFFIXES,
};
use super::conversation::Kind;
use super::copilot;
use super::description::{Agent, Caveat, Check, Library, Role, RulePlace};
use super::product::{Host, Product};
use super::shared::AGENTS_MD;
use super::shared::library::{AGENTS_SKILLS, CLAUDE_AGENTS, CLAUDE_SKILLS};
use super::version::{Version, Versions};

pub(super) static AGENT: Agent = Agent {
    id: "vscode",
    title: "VS Code",
    versions: Versions::only(&[Version(1, 139, 1)]),
    product: Product {
        host: Host::EditorChat,
        rereads_rules: true,
        ..Product::cli(
            ".copilot",
            &["instructions/*.instructions.md", "copilot-instructions.md"],
        )
    },
    folders: &[".copilot", ".claude", ".agents"],
    places: &[
        RulePlace::file(REPOSITORY_MD, Role::Own),
        RulePlace::deep(INSTRUCTIONS, SUFFIXES, Role::Own),
        RulePlace::file(AGENTS_MD, Role::Shared),
        RulePlace::file(CLAUDE_MD, Role::Shared),
        RulePlace::file(CLAUDE_LOCAL_MD, Role::Shared),
        RulePlace::file(DOT_CLAUDE_MD, Role::Shared),
        RulePlace::deep(CLAUDE_RULES, &[".md"], Role::Shared),
    ],
    libraries: &[
        Library::own(GITHUB_SKILLS, Kind::Skill),
        Library::own(GITHUB_AGENTS, Kind::Subagent),
        Library::shared(CLAUDE_AGENTS, Kind::Subagent),
        Library::shared(AGENTS_SKILLS, Kind::Skill),
        Library::shared(CLAUDE_SKILLS, Kind::Skill),
    ],
    // The two Copilots are given the same files.
    signs: copilot::AGENT.signs,
    near_misses: copilot::AGENT.near_misses,
    other_files: copilot::AGENT.other_files,
    stands_behind_agents_md: false,
    reads_above_project: false,
    searches_project: true,
    cuts_by_start_folder: false,
    near_misses_at_home: &[],
    promised: &[],
    obeys: &[],
    own_checks: &[Check::Frontmatter, Check::Switch, Check::Scope],
    triggers: |_| &[],
    caveat: Some(Caveat::OpenFileIsNoAttachment),
    launch: conversation::launch,
    recipe: None,
};
