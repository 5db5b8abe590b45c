//! Gemini CLI: every context file from the boundary down to the start folder, and those further down on a read.

mod imports;
mod personal;
mod recipe;
mod settings;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use self::settings::Settings;
use super::shared::{self, folders, near_misses};
use super::{Agent, AgentsMd, Request};
use crate::plan::{Candidates, Cut, Fate, Piece, Plan, Profile, Reason, Step, Trigger};
use crate::scan::{View, paths};
use crate::syntax::glob::Dialect;
use crate::syntax::matcher::IgnoreList;
use crate::syntax::text;

const RECORDED: &str = "0.72.0";
const GEMINI_MD: &str = "GEMINI.md";

/// A tool's whole result is cut to 64 KiB, of which a notice takes some 200 bytes [nested-cut-at-64k].
const RESULT_BYTES: usize = 65536 - 200;
const MOST_LINES_READ: usize = 2000;
const DISCOVERED: &str = "--- Newly Discovered Project Context ---\n";

pub static AGENT: Agent = Agent {
    profile: Profile {
        id: "gemini",
        title: "Gemini CLI",
        recorded: &[RECORDED],
        steps: &[
            Step::StartFolder,
            Step::Place,
            Step::Body,
            Step::Scope,
            Step::Size,
        ],
        places: "GEMINI.md",
        caveat: Some(
            "it loads a project's files only in a trusted folder; without a trustedFolders.json, rulelint takes the folder as trusted",
        ),
    },
    stems: &["gemini"],
    owns,
    agents_md: AgentsMd::NoSign,
    recorded_for: |_| Ok(RECORDED),
    load,
    recipe: Some(&recipe::RECIPE),
};

const NEAR_MISSES: &near_misses::Table = &[(GEMINI_MD, &[".gemini/GEMINI.md", "GEMINI.local.md"])];

fn owns(view: &View, folder: &Path, name: &str) -> bool {
    let names_files = || {
        view.read(&folder.join(".gemini/settings.json"))
            .is_ok_and(|file| file.holds("ileName\""))
    };
    name == GEMINI_MD
        || (name == ".gemini" && names_files())
        || near_misses::is_in(view, folder, name, NEAR_MISSES)
}

struct Loader<'a> {
    view: &'a View,
    settings: Settings,
    /// The path by which each real file was loaded [symlink-loaded-once].
    loaded: FxHashMap<PathBuf, PathBuf>,
}

fn load(request: &Request, plan: &mut Plan) {
    let view = request.view;
    plan.triggers =
        "reading, writing or editing a file, or listing a folder; not search or the shell";
    let mut loader = Loader {
        view,
        settings: Settings::read(view, plan),
        loaded: FxHashMap::default(),
    };
    let settings = &loader.settings;
    let user = || settings.folder.iter();
    let global = user().flat_map(|user| {
        [
            settings.files_in(user),
            personal::memory(view, settings, user),
        ]
        .concat()
    });
    let extensions = user().flat_map(|user| personal::extensions(view, user));
    let chains = settings
        .workspaces
        .iter()
        .flat_map(|workspace| loader.files_down_to(workspace, workspace));
    let project: Vec<PathBuf> = chains.collect();
    let groups = [
        (global.collect(), false, false),
        (extensions.collect(), true, false),
        (project, true, true),
    ];
    for (files, is_sorted, is_project) in groups {
        let mut files = loader.first_paths(files, &mut plan.candidates);
        if is_sorted {
            // Sorted as plain strings, so `Apps/GEMINI.md` precedes `GEMINI.md` [chain-sorted-by-path].
            files.sort_by_cached_key(|path| {
                path.to_string_lossy().encode_utf16().collect::<Vec<u16>>()
            });
        }
        for path in files {
            let pieces = imports::expand(
                view,
                &loader.settings,
                &path,
                &Fate::Launch,
                &mut plan.candidates,
            );
            plan.launch.extend(
                pieces
                    .into_iter()
                    .filter(|_| !is_project || loader.settings.is_trusted),
            );
        }
    }
    loader.survey(request, &mut plan.candidates);
    if loader.settings.is_trusted {
        plan.reads = request
            .reads
            .iter()
            .map(|read| loader.touch(read))
            .collect();
    } else {
        let reason = Reason::SwitchedOff {
            cause: "the folder is not trusted".to_owned(),
            remedy: "trust it with `/permissions` in Gemini CLI".to_owned(),
        };
        plan.candidates.switch_off(&reason, |path| {
            plan.launch.iter().all(|piece| piece.path != path)
        });
    }
    shared::settings::stop_if_fatal(view, plan);
}

impl Loader<'_> {
    /// From the workspace folder's boundary down to `folder`.
    fn files_down_to(&self, workspace: &Path, folder: &Path) -> Vec<PathBuf> {
        let chain = paths::chain(self.settings.boundary(self.view, workspace), folder);
        let folders = chain
            .into_iter()
            .filter(|folder| self.settings.folder.as_deref() != Some(*folder));
        folders
            .flat_map(|folder| self.settings.files_in(folder))
            .collect()
    }

    /// Those of `files` that exist and are not loaded yet, which they now are.
    fn first_paths(
        &mut self,
        mut files: Vec<PathBuf>,
        candidates: &mut Candidates,
    ) -> Vec<PathBuf> {
        files.retain(|path| {
            let Some(file) = candidates.read(self.view, path) else {
                return false;
            };
            let Some(first) = self.loaded.get(&file.real) else {
                return self
                    .loaded
                    .insert(file.real.clone(), path.clone())
                    .is_none();
            };
            if first != path {
                candidates.never(self.view, path, Reason::Repeat { of: first.clone() });
            }
            false
        });
        files
    }

    /// The workspace folder of a path that the read tool accepts [ignored-folder].
    fn workspace_of(&self, real: &Path) -> Option<&Path> {
        let (view, start) = (self.view, &self.view.place().start);
        let workspace = self
            .settings
            .workspaces
            .iter()
            .filter(|workspace| paths::within(real, workspace))
            .max()?;
        let way = paths::below(real, workspace)?;
        let listed_in = |name: &str| {
            let Ok(file) = view.read(&paths::join(start, name)) else {
                return false;
            };
            let list = file.memo((), || {
                IgnoreList::new(
                    file.text[text::after_bom(&file.text)..].lines(),
                    Dialect::Standard,
                )
            });
            workspace == start && list.covers(&way)
        };
        // Ignore files above the start folder do not count.
        let by_git = self.settings.respects_gitignore
            && view.place().in_git
            && if *start == view.place().project {
                view.matches_ignore_pattern(real)
            } else {
                listed_in(".gitignore")
            };
        let is_refused = way
            .split('/')
            .any(|name| matches!(name, "node_modules" | ".git" | ".env"))
            || by_git
            || (self.settings.respects_geminiignore && listed_in(".geminiignore"))
            || self
                .settings
                .more_ignore_files
                .iter()
                .any(|name| listed_in(name));
        (!is_refused).then_some(workspace)
    }

    fn touch(&mut self, path: &Path) -> Vec<Piece> {
        let Ok(read) = self.view.read(path) else {
            return Vec::new();
        };
        let Some(workspace) = self.workspace_of(&read.real) else {
            return Vec::new();
        };
        let (files, mut unused) = (
            self.files_down_to(workspace, paths::parent(&read.real)),
            Candidates::default(),
        );
        let fate = Fate::Triggered(Trigger::Below(paths::parent(path).to_owned()));
        let files = self.first_paths(files, &mut unused);
        let mut pieces: Vec<Piece> = files
            .iter()
            .flat_map(|path| imports::expand(self.view, &self.settings, path, &fate, &mut unused))
            .collect();
        if let Some(last) = pieces.last_mut() {
            last.after.pop();
        }
        Piece::frame_all(&mut pieces, DISCOVERED, "--- End Project Context ---\n");
        let shown: usize = read
            .text
            .split_inclusive('\n')
            .take(MOST_LINES_READ)
            .map(str::len)
            .sum();
        cut(&mut pieces, RESULT_BYTES.saturating_sub(shown + 2));
        pieces
    }

    fn survey(&self, request: &Request, candidates: &mut Candidates) {
        let (view, start) = (self.view, &self.view.place().start);
        let names: Vec<&str> = self.settings.names.iter().map(String::as_str).collect();
        for folder in request.landmarks.folders_holding(view, &names) {
            let files = self.settings.files_in(&folder);
            if !self
                .settings
                .workspaces
                .iter()
                .any(|workspace| paths::within(&folder, workspace))
            {
                folders::record_other_start(view, candidates, &folder, &files, None);
                continue;
            }
            for path in files.iter().filter(|_| folder != *start) {
                let Some(file) = candidates.read(view, path) else {
                    continue;
                };
                if let Some(first) = self.loaded.get(&file.real) {
                    candidates.never(view, path, Reason::Repeat { of: first.clone() });
                } else if self.workspace_of(&folder.join("any-file")).is_none() {
                    let reason = Reason::SwitchedOff {
                        cause: "its folder is ignored, so no file there can be read".to_owned(),
                        remedy: "take the folder out of the ignore file".to_owned(),
                    };
                    candidates.never(view, path, reason);
                } else {
                    self.record_nested(path, &folder, candidates);
                }
            }
        }
        near_misses::record_at_top(view, candidates, NEAR_MISSES);
        near_misses::record_at_home(view, candidates, &[(GEMINI_MD, ".gemini/GEMINI.md")]);
    }

    fn record_nested(&self, path: &Path, folder: &Path, candidates: &mut Candidates) {
        let mut own = Candidates::default();
        let mut pieces = imports::expand(
            self.view,
            &self.settings,
            path,
            &Fate::Triggered(Trigger::Below(folder.to_owned())),
            &mut own,
        );
        let cut_at = cut(&mut pieces, RESULT_BYTES - DISCOVERED.len());
        for mut candidate in own.iter().cloned() {
            if let Some((_, at)) = cut_at
                .as_ref()
                .filter(|(cut_path, _)| *cut_path == candidate.path)
            {
                let limit =
                    "it shares 64 KiB with the file that is read, and what is cut never returns";
                candidate.sent.iter_mut().for_each(|span| span.end = *at);
                candidate.cut = Some(Box::new(Cut::new(*at, limit, "shorten it well below that")));
            }
            candidates.record(candidate);
        }
    }
}

/// Keeps what fits in `room` bytes. Returns the file and the offset of the cut.
fn cut(pieces: &mut Vec<Piece>, mut room: usize) -> Option<(PathBuf, usize)> {
    let size = |piece: &Piece| piece.before.len() + piece.text().len() + piece.after.len();
    let index = pieces.iter().position(|piece| {
        room.checked_sub(size(piece))
            .map(|left| room = left)
            .is_none()
    })?;
    pieces.truncate(index + 1);
    let last = &mut pieces[index];
    let at = last
        .truncate(room.saturating_sub(last.before.len()))
        .or(last.spans.last().map(|span| span.end))?;
    last.before.truncate(last.before.floor_char_boundary(room));
    last.after = "\n... [Tool output truncated to conserve memory.]\n".to_owned();
    Some((last.path.clone(), at))
}
