//! OpenCode 1: one file name for the whole way up to the root, the `instructions` list, and nested files on a read.

mod conversation;
mod instructions;
mod names;
mod recipe;
mod skills;

use self::names::{CLAUDE_MD, CONFIGS, CONTEXT_MD};
use super::conversation::Kind;
use super::description::{Act, Agent, Caveat, Check, Library, NearMiss, Role, RulePlace};
use super::product::Product;
use super::shared::AGENTS_MD;
use super::shared::library::{AGENTS_SKILLS, CLAUDE_SKILLS};
use super::version::{Line, Version, Versions};

pub(super) static AGENT: Agent = Agent {
    id: "opencode",
    title: "OpenCode",
    versions: Versions {
        recorded: &[Version(1, 19, 5)],
        quirks: &[],
        lines: &[Line {
            from: Version(2, 0, 0),
            loader: None,
        }],
    },
    product: Product::cli(".config/opencode", &[AGENTS_MD]),
    folders: &[".opencode", ".agents"],
    places: &[
        RulePlace::file(AGENTS_MD, Role::Shared),
        RulePlace::file(CLAUDE_MD, Role::Fallback),
        RulePlace::file(CONTEXT_MD, Role::Fallback),
    ],
    libraries: &[
        Library::own(".opencode/skills", Kind::Skill),
        Library::own(".opencode/skill", Kind::Skill),
        Library::shared(CLAUDE_SKILLS, Kind::Skill),
        Library::shared(AGENTS_SKILLS, Kind::Skill),
    ],
    signs: &[".opencode", CONFIGS[0], CONFIGS[1]],
    stands_behind_agents_md: false,
    reads_above_project: false,
    searches_project: false,
    cuts_by_start_folder: false,
    near_misses: &[
        NearMiss {
            right: AGENTS_MD,
            wrong: &[".opencode/AGENTS.md"],
        },
        NearMiss {
            right: CONFIGS[0],
            wrong: &[".opencode.json"],
        },
    ],
    near_misses_at_home: &[],
    promised: &[],
    other_files: &[],
    obeys: &[
        CONFIGS[0],
        CONFIGS[1],
        "tui.json",
        "tui.jsonc",
        "bunfig.toml",
        ".bunfig.toml",
    ],
    own_checks: &[Check::Scope],
    triggers: |_| &[Act::Read],
    caveat: Some(Caveat::DiskOrder),
    launch: conversation::launch,
    recipe: Some(&recipe::RECIPE),
};
