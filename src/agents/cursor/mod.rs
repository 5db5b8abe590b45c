//! Cursor, from its documents: it cannot be run against a recorder.

mod conversation;
mod frontmatter;

use self::conversation::{CLAUDE_MD, LEGACY, RULES, SUFFIXES};
use super::description::{Act, Agent, Caveat, Check, NearMiss, Role, RulePlace};
use super::product::{Host, Product};
use super::shared::AGENTS_MD;
use super::version::Versions;

pub(super) static AGENT: Agent = Agent {
    id: "cursor",
    title: "Cursor",
    versions: Versions::NONE,
    product: Product {
        host: Host::EditorChat,
        ..Product::cli(".cursor", &["rules/*.mdc"])
    },
    folders: &[".cursor"],
    places: &[
        RulePlace::deep(RULES, SUFFIXES, Role::Own),
        RulePlace::file(LEGACY, Role::Own),
        RulePlace::file(AGENTS_MD, Role::Shared),
        RulePlace::file(CLAUDE_MD, Role::Shared),
    ],
    libraries: &[],
    signs: &[".cursor", ".cursorignore"],
    stands_behind_agents_md: false,
    reads_above_project: false,
    searches_project: true,
    cuts_by_start_folder: false,
    near_misses: &[
        NearMiss {
            right: RULES,
            wrong: &[".cursor/rule", ".cursor-rules"],
        },
        NearMiss {
            right: LEGACY,
            wrong: &[".cursorrule", ".cursorrules.md"],
        },
    ],
    near_misses_at_home: &[],
    promised: &[],
    other_files: &[],
    obeys: &[],
    own_checks: &[Check::Frontmatter, Check::Scope],
    triggers: |_| &[Act::Read, Act::Edit, Act::Write, Act::HoldInContext],
    caveat: Some(Caveat::RulesNotOnDisk),
    launch: conversation::launch,
    recipe: None,
};
