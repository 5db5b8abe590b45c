//! Cursor, from its documents: it cannot be run against a recorder. `docs/agents/cursor.md` names the sources.

mod header;

use std::path::Path;

use self::header::{Header, Mode};
use super::shared::{self, AGENTS_MD, folders, near_misses};
use super::{Agent, AgentsMd, Request};
use crate::plan::{
    Candidate, Candidates, Fate, Imports, Piece, Plan, Profile, Reason, Scope, Step, Trigger,
};
use crate::scan::{Kind, View, paths};

const RULES: &str = ".cursor/rules";
const LEGACY: &str = ".cursorrules";
const CLAUDE_MD: &str = "CLAUDE.md";

pub static AGENT: Agent = Agent {
    profile: Profile {
        id: "cursor",
        title: "Cursor",
        recorded: &[],
        steps: &[
            Step::StartFolder,
            Step::Place,
            Step::Extension,
            Step::Header,
            Step::Body,
            Step::Scope,
        ],
        places: ".cursor/rules/, .cursorrules",
        caveat: Some(
            "User Rules and Team Rules are not on disk, so rulelint cannot see them; team rules outrank a project's",
        ),
    },
    stems: &["cursor", "agent", "claude"],
    owns,
    agents_md: AgentsMd::NoSign,
    recorded_for: |_| Ok(""),
    load,
    recipe: None,
};

const NEAR_MISSES: &near_misses::Table = &[
    (RULES, &[".cursor/rule", ".cursor-rules"]),
    (LEGACY, &[".cursorrule", ".cursorrules.md"]),
];

fn owns(view: &View, folder: &Path, name: &str) -> bool {
    name == LEGACY
        || (name == ".cursor" && view.exists(&folder.join(RULES)))
        || near_misses::is_in(view, folder, name, NEAR_MISSES)
}

fn load(request: &Request, plan: &mut Plan) {
    let (view, start) = (request.view, &request.view.place().start);
    plan.triggers = "reading, editing or creating a file, or having it in context";
    let candidates = &mut plan.candidates;
    if let Some(user) = view
        .place()
        .in_home(RULES)
        .filter(|user| view.place().is_global(user))
    {
        record_rules(view, &user, start, &Fate::Launch, candidates);
    }
    for folder in request
        .landmarks
        .folders_with(|name| matches!(name, ".cursor" | LEGACY | AGENTS_MD | CLAUDE_MD))
    {
        let rules = paths::join(folder, RULES);
        if !paths::within(folder, start) {
            let mut files = folders::files_in(view, &rules);
            files.retain(|file| paths::name(file).ends_with(".mdc"));
            folders::record_other_start(view, candidates, folder, &files, Some(&rules));
            continue;
        }
        let always = if folder == start {
            Fate::Launch
        } else {
            Fate::Triggered(Trigger::Below(folder.to_owned()))
        };
        record_rules(view, &rules, folder, &always, candidates);
        record_plain(view, folder, &always, candidates);
    }
    near_misses::record_at_top(view, candidates, NEAR_MISSES);

    let piece = |candidate: &Candidate| {
        let heading = format!("{}:\n", view.show(&candidate.path));
        Some(
            Piece::new(
                &candidate.path,
                candidate.file.as_ref()?,
                candidate.sent.clone(),
            )
            .framed(heading, "\n\n"),
        )
    };
    plan.launch = candidates
        .iter()
        .filter(|candidate| matches!(candidate.fate, Fate::Launch))
        .filter_map(piece)
        .collect();
    let is_on_read = |candidate: &&Candidate| {
        matches!(
            candidate.fate,
            Fate::Triggered(Trigger::Below(_) | Trigger::Matching(_))
        )
    };
    let mut waiting: Vec<&Candidate> = candidates.iter().filter(is_on_read).collect();
    let touch = |read: &std::path::PathBuf| {
        waiting
            .extract_if(.., |candidate| candidate.fate.applies_to(read))
            .filter_map(piece)
            .collect()
    };
    plan.reads = request.reads.iter().map(touch).collect();
}

fn record_plain(view: &View, folder: &Path, always: &Fate, candidates: &mut Candidates) {
    let legacy = folder.join(LEGACY);
    if folder != view.place().start {
        folders::record_other_start(
            view,
            candidates,
            folder,
            std::slice::from_ref(&legacy),
            None,
        );
    }
    let agents_md = folder.join(AGENTS_MD);
    for path in [folder.join(CLAUDE_MD), agents_md.clone()]
        .into_iter()
        .chain((folder == view.place().start).then_some(legacy))
    {
        let Some(file) = candidates.read(view, &path) else {
            continue;
        };
        let is_copy = path.ends_with(CLAUDE_MD)
            && view
                .read(&agents_md)
                .is_ok_and(|other| other.text == file.text);
        let fate = if is_copy {
            Fate::Never(Reason::Repeat {
                of: agents_md.clone(),
            })
        } else {
            always.clone()
        };
        candidates.record(Candidate {
            imports: Imports::Pointers,
            ..shared::verbatim(&path, &file, fate)
        });
    }
}

/// `folder` is the one that the rules belong to.
fn record_rules(
    view: &View,
    rules: &Path,
    folder: &Path,
    always: &Fate,
    candidates: &mut Candidates,
) {
    let mut enter =
        |path: &Path, kind| kind == Kind::Folder || !view.place().is_global(&view.real(path));
    for path in folders::walk(view, rules, &mut enter, &mut |path, fault| {
        candidates.fault(path, fault)
    }) {
        if !paths::name(&path).ends_with(".mdc") {
            // Beside rules, a README is for people.
            if !paths::name(&path).eq_ignore_ascii_case("README.md") {
                folders::record_extension(view, candidates, &path, "`.mdc`", ".mdc");
            }
            continue;
        }
        let Some(file) = candidates.read(view, &path) else {
            continue;
        };
        let header = match Header::read(&file.text) {
            Ok(header) => header,
            Err(reason) => {
                candidates.never(view, &path, reason);
                continue;
            }
        };
        let fate = match header.mode {
            Mode::Always => always.clone(),
            Mode::ByFile(patterns) => {
                let start = &view.place().start;
                let other_base = (folder != start).then(|| folder.to_owned());
                Fate::Triggered(Trigger::Matching(Scope {
                    other_base,
                    ..Scope::new(start, &patterns)
                }))
            }
            Mode::Described => Fate::Triggered(Trigger::Described),
            Mode::Manual => Fate::Triggered(Trigger::Manual),
        };
        candidates.record(Candidate {
            remarks: header.remarks,
            imports: Imports::Pointers,
            ..Candidate::sending(&path, &file, fate, [header.body])
        });
    }
}
