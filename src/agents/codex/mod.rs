//! Codex: one file from each folder between the root and the start folder, within one byte budget.

mod config;
mod conversation;
mod names;
mod recipe;
mod skills;

use self::names::{LIBRARIES, OVERRIDE_MD};
use super::description::{Agent, Caveat, Check, NearMiss, Role, RulePlace};
use super::product::Product;
use super::shared::{AGENTS_MD, NEAR_AGENTS_MD};
use super::version::{Version, Versions};

pub(super) static AGENT: Agent = Agent {
    id: "codex",
    title: "Codex",
    versions: Versions::only(&[Version(0, 177, 4)]),
    product: Product::cli(".codex", &[AGENTS_MD, OVERRIDE_MD]),
    folders: &[".codex", ".agents"],
    places: &[
        RulePlace::file(AGENTS_MD, Role::Shared),
        RulePlace::file(OVERRIDE_MD, Role::Own),
    ],
    libraries: LIBRARIES,
    signs: &[".codex", ".agents/skills/*/agents/openai.yaml"],
    stands_behind_agents_md: true,
    reads_above_project: false,
    searches_project: false,
    cuts_by_start_folder: true,
    near_misses: &[
        NearMiss {
            right: AGENTS_MD,
            wrong: &[".codex/AGENTS.md"],
        },
        NearMiss {
            right: OVERRIDE_MD,
            wrong: &["AGENTS.local.md"],
        },
        NEAR_AGENTS_MD,
    ],
    near_misses_at_home: &[NearMiss {
        right: ".codex/AGENTS.md",
        wrong: &[".codex/instructions.md"],
    }],
    promised: &[],
    other_files: &[],
    obeys: &[],
    own_checks: &[Check::Size],
    triggers: |_| &[],
    caveat: Some(Caveat::PathsNotShown),
    launch: conversation::launch,
    recipe: Some(&recipe::RECIPE),
};
