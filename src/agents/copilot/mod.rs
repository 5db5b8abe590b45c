//! GitHub Copilot CLI: *plain* files, which have fixed names and are sent whole, and *modular* files, which lie in
//! folders of rules and may be scoped.

mod card;
mod conversation;
mod files;
mod frontmatter;
mod imports;
mod modular;
pub(super) mod names;
mod recipe;
mod skills;
mod subagents;

use self::names::{
    CLAUDE_MD, CLAUDE_RULES, DOT_CLAUDE_MD, GEMINI_MD, GITHUB_AGENTS, GITHUB_SKILLS, INSTRUCTIONS,
    REPOSITORY_MD, SUFFIXES,
};
use super::conversation::{Kind, OtherKind};
use super::description::{
    Act, Agent, Caveat, Check, Library, NearMiss, OtherFile, Promised, Role, RulePlace,
};
use super::product::Product;
use super::shared::AGENTS_MD;
use super::shared::library::{AGENTS_SKILLS, CLAUDE_AGENTS, CLAUDE_COMMANDS, CLAUDE_SKILLS};
use super::version::{Version, Versions};

pub(super) static AGENT: Agent = Agent {
    id: "copilot",
    title: "Copilot",
    versions: Versions::only(&[Version(1, 0, 102)]),
    product: Product::cli(".copilot", &[names::USER_MD]),
    folders: &[".copilot", ".claude", ".agents"],
    places: &[
        RulePlace::file(REPOSITORY_MD, Role::Own),
        RulePlace::deep(INSTRUCTIONS, SUFFIXES, Role::Own),
        RulePlace::file(AGENTS_MD, Role::Shared),
        RulePlace::file(CLAUDE_MD, Role::Shared),
        RulePlace::file(GEMINI_MD, Role::Shared),
        RulePlace::deep(CLAUDE_RULES, &[".md"], Role::Shared),
    ],
    libraries: &[
        Library::own(GITHUB_SKILLS, Kind::Skill),
        Library::own(GITHUB_AGENTS, Kind::Subagent),
        Library::shared(AGENTS_SKILLS, Kind::Skill),
        Library::shared(CLAUDE_SKILLS, Kind::Skill),
        Library::shared(CLAUDE_COMMANDS, Kind::Command),
        Library::shared(CLAUDE_AGENTS, Kind::Subagent),
    ],
    signs: &[
        ".github/chatmodes",
        ".github/copilot",
        ".github/prompts",
        ".github/workflows/copilot-setup-steps.yml",
    ],
    stands_behind_agents_md: false,
    reads_above_project: false,
    searches_project: false,
    cuts_by_start_folder: false,
    near_misses: &[
        NearMiss {
            right: REPOSITORY_MD,
            wrong: &[
                "copilot-instructions.md",
                ".copilot-instructions.md",
                ".copilot/copilot-instructions.md",
                ".github/copilot-instruction.md",
                ".github/copilot_instructions.md",
                ".github/copilot.md",
            ],
        },
        NearMiss {
            right: INSTRUCTIONS,
            wrong: &[".github/instruction", ".github/*.instructions.md"],
        },
        NearMiss {
            right: GITHUB_SKILLS,
            wrong: &[".github/skill", ".copilot/skills"],
        },
        NearMiss {
            right: GITHUB_AGENTS,
            wrong: &[".github/agent"],
        },
    ],
    near_misses_at_home: &[NearMiss {
        right: ".copilot/copilot-instructions.md",
        wrong: &[".copilot/AGENTS.md"],
    }],
    promised: &[Promised {
        path: DOT_CLAUDE_MD,
        instead: CLAUDE_MD,
    }],
    other_files: &[OtherFile::new(".github/prompts", OtherKind::Command)],
    obeys: &[".mcp.json", ".lsp.json"],
    own_checks: &[Check::Frontmatter, Check::Switch, Check::Scope],
    triggers: |_| &[Act::Read, Act::Edit],
    caveat: Some(Caveat::OtherHost),
    launch: conversation::launch,
    recipe: Some(&recipe::RECIPE),
};
