//! Cline's SDK loader: a fixed list of locations, one rule for each ID, all sent at launch in the order of their names.

mod conversation;
mod locations;
mod names;

mod recipe;
mod rule;
mod skills;

use self::names::{FOLLOWS_LINKED_RULES, LIBRARIES, RULES, RULES_IN_FOLDER, SUFFIXES};
use super::conversation::OtherKind;
use super::description::{Agent, Caveat, Check, NearMiss, OtherFile, Promised, Role, RulePlace};
use super::product::{Extension, Host, Product};
use super::shared::{AGENTS_MD, NEAR_AGENTS_MD};
use super::version::{Line, Version, Versions};

const FIRST: Version = Version(0, 0, 86);
const LINKING: Version = FOLLOWS_LINKED_RULES.since;

pub(super) static AGENT: Agent = Agent {
    id: "cline",
    title: "Cline",
    versions: Versions {
        recorded: &[FIRST, LINKING, Version(0, 2, 3)],
        quirks: &[FOLLOWS_LINKED_RULES],
        // The SDK counts from 0 and the CLI is 3.0. The extension has had the SDK's loader since 4.1.
        lines: &[
            line(Version(1, 0, 0), None),
            line(Version(3, 0, 0), Some(FIRST)),
            line(Version(3, 0, 76), Some(LINKING)),
            line(Version(3, 1, 0), None),
            line(Version(4, 1, 0), Some(FIRST)),
            line(Version(4, 2, 0), Some(LINKING)),
        ],
    },
    product: Product {
        host: Host::Sdk,
        // 4.1.0 to 4.1.13 hold two loaders, and a remote switch picks one.
        extension: Some(Extension {
            id: "saoudrizwan.claude-dev",
            simulated_since: Version(4, 1, 14),
        }),
        in_documents: Some("Cline/Rules"),
        rereads_rules: true,
        ..Product::cli(".cline", &["rules/*.md"])
    },
    folders: &[".cline", RULES, ".agents"],
    places: &[
        RulePlace::flat(RULES, SUFFIXES, Role::Own),
        RulePlace::flat(RULES_IN_FOLDER, SUFFIXES, Role::Own),
        RulePlace::file(AGENTS_MD, Role::Shared),
    ],
    libraries: LIBRARIES,
    signs: &[".cline", ".clineignore"],
    stands_behind_agents_md: true,
    reads_above_project: false,
    searches_project: false,
    cuts_by_start_folder: false,
    near_misses: &[
        NearMiss {
            right: RULES,
            wrong: &[
                ".clinerule",
                "clinerules",
                ".cline-rules",
                ".cline_rules",
                ".clinerules.md",
            ],
        },
        NearMiss {
            right: RULES_IN_FOLDER,
            wrong: &[".cline/rule"],
        },
        NearMiss {
            right: ".cline/rules/rules.md",
            wrong: &[".cline/rules.md"],
        },
        NEAR_AGENTS_MD,
    ],
    near_misses_at_home: &[
        NearMiss {
            right: RULES_IN_FOLDER,
            wrong: &[RULES],
        },
        NearMiss {
            right: ".agents/AGENTS.md",
            wrong: &[".cline/AGENTS.md"],
        },
    ],
    promised: &[promised(".cursorrules"), promised(".windsurfrules")],
    other_files: &[
        OtherFile::new(".cline/workflows", OtherKind::Workflow),
        OtherFile::new(".cline/hooks", OtherKind::Hook),
        OtherFile::new("memory-bank", OtherKind::MemoryBank),
        OtherFile::new(".clineignore", OtherKind::IgnoreList),
    ],
    obeys: &[],
    own_checks: &[Check::Frontmatter, Check::Switch, Check::Id],
    triggers: |_| &[],
    caveat: Some(Caveat::PanelSwitchesUnseen),
    launch: conversation::launch,
    recipe: Some(&recipe::RECIPE),
};

const fn line(from: Version, loader: Option<Version>) -> Line {
    Line { from, loader }
}

const fn promised(path: &'static str) -> Promised {
    Promised {
        path,
        instead: ".clinerules/",
    }
}
