//! Gemini CLI: every context file from the boundary down to the start folder, and those further down on a read.

mod conversation;
mod imports;
mod names;
mod personal;
mod recipe;
mod settings;
mod skills;
mod tool;
mod trust;

use self::names::{FILE_NAME_SETTING, GEMINI_MD, LIBRARIES};
use super::description::{Act, Agent, Caveat, Check, NearMiss, Role, RulePlace};
use super::product::Product;
use super::shared::AGENTS_MD;
use super::version::{Version, Versions};

pub(super) static AGENT: Agent = Agent {
    id: "gemini",
    title: "Gemini CLI",
    versions: Versions::only(&[Version(0, 72, 0)]),
    product: Product::cli(".gemini", &[GEMINI_MD]),
    folders: &[".gemini", ".agents"],
    places: &[
        RulePlace::file(GEMINI_MD, Role::Own),
        RulePlace::file(AGENTS_MD, Role::IfNamedIn(FILE_NAME_SETTING)),
    ],
    libraries: LIBRARIES,
    // `.gemini` by itself may be for Gemini Code Assist, which is another product.
    signs: &[
        ".gemini/settings.json",
        ".gemini/agents",
        ".gemini/commands",
        ".gemini/extensions",
        ".geminiignore",
    ],
    stands_behind_agents_md: false,
    reads_above_project: false,
    searches_project: false,
    cuts_by_start_folder: false,
    near_misses: &[NearMiss {
        right: GEMINI_MD,
        wrong: &[".gemini/GEMINI.md", "GEMINI.local.md", "GEMINI.md.txt"],
    }],
    near_misses_at_home: &[NearMiss {
        right: ".gemini/GEMINI.md",
        wrong: &[GEMINI_MD],
    }],
    promised: &[],
    other_files: &[],
    obeys: &[],
    own_checks: &[Check::Scope, Check::Size],
    triggers: |_| &[Act::Read, Act::Edit, Act::Write, Act::ListFolder],
    caveat: Some(Caveat::TrustAssumed),
    launch: conversation::launch,
    recipe: Some(&recipe::RECIPE),
};
