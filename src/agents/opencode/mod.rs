//! OpenCode 1: one file name for the whole way up to the root, the `instructions` list, and nested files on a read.

mod instructions;
mod recipe;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::shared::{self, AGENTS_MD, folders, near_misses, settings};
use super::{Agent, AgentsMd, Request};
use crate::plan::{Candidates, Fate, Piece, Plan, Profile, Reason, Step, Trigger};
use crate::scan::{View, paths};
use crate::syntax::text;

const RECORDED: &str = "1.19.5";
const CLAUDE_MD: &str = "CLAUDE.md";
const SHADOW_REMEDY: &str = "list it under `instructions` in opencode.json, or merge the two";

pub static AGENT: Agent = Agent {
    profile: Profile {
        id: "opencode",
        title: "OpenCode",
        recorded: &[RECORDED],
        steps: &[Step::StartFolder, Step::Place, Step::Body, Step::Scope],
        places: "AGENTS.md, `instructions` in opencode.json",
        caveat: Some(
            "the matches of one `instructions` pattern come in the order in which the disk lists them",
        ),
    },
    stems: &["opencode", "agent", "claude", "context"],
    owns,
    agents_md: AgentsMd::NoSign,
    recorded_for: |version| match version {
        [0 | 1, ..] => Ok(RECORDED),
        _ => Err(
            "has another loader than OpenCode 1, which is the one that rulelint models; use `opencode`",
        ),
    },
    load,
    recipe: Some(&recipe::RECIPE),
};

const NEAR_MISSES: &near_misses::Table = &[(AGENTS_MD, &[".opencode/AGENTS.md"])];
const CONFIG_NEAR_MISSES: &near_misses::Table = &[("opencode.json", &[".opencode.json"])];

fn owns(view: &View, folder: &Path, name: &str) -> bool {
    let lists_files = |config: &Path| {
        view.read(config)
            .is_ok_and(|file| file.holds("\"instructions\""))
    };
    match name {
        "opencode.json" | "opencode.jsonc" | ".opencode.json" => lists_files(&folder.join(name)),
        ".opencode" => view.is_file(&folder.join(".opencode/AGENTS.md")),
        _ => false,
    }
}

struct Loader<'a> {
    view: &'a View,
    names: Vec<&'static str>,
    sent: FxHashSet<PathBuf>,
}

fn load(request: &Request, plan: &mut Plan) {
    let (view, place) = (request.view, request.view.place());
    plan.triggers = "the `read` tool";
    let reads_claude = ![
        "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT",
        "OPENCODE_DISABLE_CLAUDE_CODE",
    ]
    .iter()
    .any(|name| place.is_switched_on(name));
    let names = [AGENTS_MD, CLAUDE_MD, "CONTEXT.md"]
        .into_iter()
        .filter(|name| reads_claude || *name != CLAUDE_MD)
        .collect();
    let mut loader = Loader {
        view,
        names,
        sent: FxHashSet::default(),
    };
    // Without git the walk goes to the top of the disk [no-repository].
    let mut walk: Vec<&Path> = place
        .start
        .ancestors()
        .take_while(|folder| !place.in_git || paths::within(folder, &place.project))
        .collect();
    if place.is_switched_on("OPENCODE_DISABLE_PROJECT_CONFIG") {
        walk.clear();
    }
    let global = place
        .folder_from("XDG_CONFIG_HOME")
        .or_else(|| place.in_home(".config"))
        .map(|config| config.join("opencode"));
    let own = place
        .folder_from("OPENCODE_CONFIG_DIR")
        .or_else(|| global.clone())
        .map(|folder| folder.join(AGENTS_MD));
    let of_user = [
        own,
        place.in_home(".claude/CLAUDE.md").filter(|_| reads_claude),
    ]
    .map(Vec::from_iter);
    let mut files = pick(view, &of_user, &mut plan.candidates);
    // One name serves the whole walk [one-name-for-the-whole-walk].
    let on_walk: Vec<Vec<PathBuf>> = loader
        .names
        .iter()
        .map(|name| walk.iter().map(|folder| folder.join(name)).collect())
        .collect();
    files.extend(pick(view, &on_walk, &mut plan.candidates));
    files.extend(instructions::files(view, global.as_deref(), &walk, plan));
    plan.launch = files
        .iter()
        .filter_map(|path| loader.send(path, Fate::Launch, &mut plan.candidates))
        .collect();

    near_misses::record_at_top(view, &mut plan.candidates, NEAR_MISSES);
    near_misses::record_at_top(view, &mut plan.candidates, CONFIG_NEAR_MISSES);
    for folder in request
        .landmarks
        .folders_holding(view, &loader.names)
        .iter()
        .filter(|folder| !paths::within(&place.start, folder))
    {
        let files = loader.pick_in(folder, &mut plan.candidates);
        if !loader.is_attached_from(folder) {
            folders::record_other_start(view, &mut plan.candidates, folder, &files, None);
        } else if let Some((path, file)) = files
            .first()
            .and_then(|path| Some((path, plan.candidates.read(view, path)?)))
        {
            plan.candidates.record(shared::verbatim(
                path,
                &file,
                Fate::Triggered(Trigger::Below(folder.clone())),
            ));
        }
    }
    plan.reads = request
        .reads
        .iter()
        .map(|read| loader.touch(read))
        .collect();
    settings::stop_if_fatal(view, plan);
}

/// The files of the first group in which any exists, whatever is in it [empty-file-hides]. They hide the later groups.
fn pick(view: &View, groups: &[Vec<PathBuf>], candidates: &mut Candidates) -> Vec<PathBuf> {
    let mut picked: Vec<PathBuf> = Vec::new();
    for group in groups {
        let found = group.iter().filter(|path| {
            view.find(path)
                .map_err(|fault| candidates.fault(path, fault))
                .is_ok()
        });
        let found: Vec<PathBuf> = found.cloned().collect();
        let reasons = picked
            .iter()
            .map(|first| shared::shadowed(view, first, SHADOW_REMEDY));
        match reasons.min_by_key(|reason| {
            !matches!(
                reason,
                Reason::Shadowed {
                    hider: crate::plan::Hider::Shared,
                    ..
                }
            )
        }) {
            Some(reason) => found
                .iter()
                .for_each(|path| candidates.never(view, path, reason.clone())),
            None => picked = found,
        }
    }
    picked
}

impl Loader<'_> {
    fn pick_in(&self, folder: &Path, candidates: &mut Candidates) -> Vec<PathBuf> {
        pick(
            self.view,
            &self
                .names
                .iter()
                .map(|name| vec![folder.join(name)])
                .collect::<Vec<_>>(),
            candidates,
        )
    }

    /// Paths are compared as strings, so `app-admin` counts as inside `app` [read-beside-start-folder].
    fn is_attached_from(&self, folder: &Path) -> bool {
        let start = &self.view.place().start;
        folder != start
            && folder
                .as_os_str()
                .as_encoded_bytes()
                .starts_with(start.as_os_str().as_encoded_bytes())
    }

    fn send(&mut self, path: &Path, fate: Fate, candidates: &mut Candidates) -> Option<Piece> {
        let file = candidates
            .read(self.view, path)
            .filter(|_| self.sent.insert(path.to_owned()))?;
        candidates.record(shared::verbatim(path, &file, fate));
        let heading = format!("Instructions from: {}\n", path.display());
        let span = text::after_bom(&file.text)..file.text.len();
        (!span.is_empty()).then(|| Piece::new(path, &file, [span]).framed(heading, "\n"))
    }

    fn touch(&mut self, path: &Path) -> Vec<Piece> {
        let mut unused = Candidates::default();
        let folders = paths::parent(path)
            .ancestors()
            .take_while(|folder| self.is_attached_from(folder) && self.view.is_file(path));
        let files: Vec<PathBuf> = folders
            .flat_map(|folder| self.pick_in(folder, &mut unused))
            .filter(|file| file != path)
            .collect();
        let mut pieces: Vec<Piece> = files
            .iter()
            .filter_map(|file| self.send(file, Fate::Launch, &mut unused))
            .collect();
        pieces
            .iter_mut()
            .skip(1)
            .for_each(|piece| piece.before.insert(0, '\n'));
        Piece::frame_all(&mut pieces, "<system-reminder>\n", "</system-reminder>\n");
        pieces
    }
}
