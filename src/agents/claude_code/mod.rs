//! Claude Code: `CLAUDE.md` files and rules from the top of the disk down, their imports, and more as files are read.

mod agents_md;
mod conversation;
mod document;
mod frontmatter;
mod history;
mod imports;
mod loader;
mod managed;
pub(super) mod memory;
mod names;
mod pass;
mod patterns;
mod quirks;
mod recipe;
mod settings;
mod skills;
mod styles;
mod subagents;
mod taken;

use self::names::{
    CLAUDE_MD, DOT_AGENTS_MD, DOT_CLAUDE_MD, LOCAL_MD, OUTPUT_STYLES, RULES, SUFFIXES,
};
use super::conversation::{Kind, OtherKind};
use super::description::{
    Act, Agent, Caveat, Check, Library, NearMiss, OtherFile, Role, RulePlace,
};
use super::product::Product;
use super::shared::library::{CLAUDE_AGENTS, CLAUDE_COMMANDS, CLAUDE_SKILLS};
use super::shared::{AGENTS_MD, NEAR_AGENTS_MD};
use super::version::Version;

pub(super) static AGENT: Agent = Agent {
    id: "claude-code",
    title: "Claude Code",
    versions: quirks::VERSIONS,
    product: Product::cli(".claude", &["rules/*.md", CLAUDE_MD]),
    folders: &[".claude"],
    places: &[
        RulePlace::file(CLAUDE_MD, Role::Own),
        RulePlace::file(LOCAL_MD, Role::Personal),
        RulePlace::file(DOT_CLAUDE_MD, Role::Own),
        RulePlace::deep(RULES, SUFFIXES, Role::Own),
        RulePlace::file(AGENTS_MD, Role::Fallback),
        RulePlace::file(DOT_AGENTS_MD, Role::Fallback),
    ],
    libraries: &[
        Library::own(CLAUDE_SKILLS, Kind::Skill),
        Library::own(CLAUDE_COMMANDS, Kind::Command),
        Library::own(CLAUDE_AGENTS, Kind::Subagent),
        Library::own(OUTPUT_STYLES, Kind::OutputStyle),
    ],
    signs: &[".claude"],
    stands_behind_agents_md: true,
    reads_above_project: true,
    searches_project: false,
    cuts_by_start_folder: false,
    near_misses: &[
        NearMiss {
            right: CLAUDE_MD,
            wrong: &[".CLAUDE.md", ".claude.md", "CLAUDE.md.txt", "CLAUDE.txt"],
        },
        NearMiss {
            right: DOT_CLAUDE_MD,
            wrong: &[],
        },
        NearMiss {
            right: LOCAL_MD,
            wrong: &[
                ".claude/CLAUDE.local.md",
                "CLAUDE-local.md",
                "CLAUDE_local.md",
            ],
        },
        NearMiss {
            right: RULES,
            wrong: &[".claude/rule", ".clauderules", ".claude-rules"],
        },
        NearMiss {
            right: ".claude/rules/rules.md",
            wrong: &[".claude/rules.md"],
        },
        NearMiss {
            right: CLAUDE_SKILLS,
            wrong: &[".claude/skill"],
        },
        NearMiss {
            right: CLAUDE_COMMANDS,
            wrong: &[".claude/command"],
        },
        NearMiss {
            right: CLAUDE_AGENTS,
            wrong: &[".claude/agent", ".claude/subagents"],
        },
        NEAR_AGENTS_MD,
    ],
    near_misses_at_home: &[NearMiss {
        right: DOT_CLAUDE_MD,
        wrong: &[
            ".claude/CLAUDE.local.md",
            DOT_AGENTS_MD,
            ".config/claude/CLAUDE.md",
        ],
    }],
    promised: &[],
    other_files: &[OtherFile::new(".claude/hooks", OtherKind::Hook)],
    obeys: &[".mcp.json", ".lsp.json", names::STATE],
    own_checks: &[Check::Frontmatter, Check::Scope, Check::Size],
    triggers,
    caveat: Some(Caveat::DiskOrder),
    launch: conversation::launch,
    recipe: Some(&recipe::RECIPE),
};

fn triggers(version: Version) -> &'static [Act] {
    if version.has(quirks::SHELL_READS_TRIGGER) {
        &[Act::Read, Act::Edit, Act::Write, Act::ReadInShell]
    } else if version.has(quirks::WRITES_TRIGGER) {
        &[Act::Read, Act::Edit, Act::Write]
    } else {
        &[Act::Read]
    }
}
