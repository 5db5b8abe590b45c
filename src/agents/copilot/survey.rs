//! The fate of the files that Copilot does not know at launch.

use rustc_hash::FxHashSet;

use super::Session;
use super::files::{self, MODULAR_FOLDERS, PLAIN, REPOSITORY_MD};
use crate::agents::Request;
use crate::agents::shared::{folders, near_misses};
use crate::plan::{Candidates, Reason};
use crate::scan::paths;

pub const NEAR_MISSES: &near_misses::Table = &[
    (
        REPOSITORY_MD,
        &[
            "copilot-instructions.md",
            ".copilot-instructions.md",
            ".copilot/copilot-instructions.md",
            ".github/copilot-instruction.md",
            ".github/copilot_instructions.md",
            ".github/copilot.md",
        ],
    ),
    (".github/instructions", &[".github/instruction"]),
];

pub fn record(request: &Request, session: &Session, candidates: &mut Candidates) {
    let (view, place) = (request.view, request.view.place());
    let is_marked = |name: &str| {
        PLAIN.iter().any(|plain| {
            plain
                .split('/')
                .next()
                .is_some_and(|first| first.eq_ignore_ascii_case(name))
        })
    };
    let mut trial = Session {
        waiting: Vec::new(),
        met: session.met.clone(),
        visited: FxHashSet::default(),
        ..*session
    };
    for folder in request.landmarks.folders_with(is_marked) {
        if !session.visited.contains(folder) {
            trial.visit(folder, candidates);
        } else if folder != place.project && folder != place.start {
            // Modular files between the root and the start folder never load [start-in-subfolder].
            let found = files::modular_in(view, folder, &mut Candidates::default());
            for rules in MODULAR_FOLDERS.map(|name| paths::join(folder, name)) {
                let inside: Vec<_> = found
                    .iter()
                    .filter(|file| paths::within(file, &rules))
                    .cloned()
                    .collect();
                folders::record_other_start(view, candidates, folder, &inside, Some(&rules));
            }
        } else if let Some(path) = files::find(view, folder, ".claude/CLAUDE.md") {
            candidates.never(
                view,
                &path,
                Reason::Foreign {
                    instead: "CLAUDE.md, which VS Code reads too",
                },
            );
        }
    }
    near_misses::record_at_top(view, candidates, NEAR_MISSES);
    for github in near_misses::top_folders(view)
        .into_iter()
        .map(|folder| folder.join(".github"))
    {
        for (name, _) in view
            .list(&github)
            .iter()
            .flat_map(|listing| listing.iter())
            .filter(|(name, _)| name.ends_with(".instructions.md"))
        {
            near_misses::record(
                view,
                candidates,
                &github.join(name),
                &github.join("instructions").join(name),
                false,
            );
        }
    }
    near_misses::record_at_home(
        view,
        candidates,
        &[(".copilot/AGENTS.md", ".copilot/copilot-instructions.md")],
    );
    folders::record_no_rules(
        view,
        candidates,
        &paths::join(&place.project, ".github/prompts"),
        "a prompt file, which is sent only when it is called",
    );
}
