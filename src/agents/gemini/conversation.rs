//! Gemini CLI's launch, and the context files that a read discovers.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::settings::Settings;
use super::trust::UNTRUSTED;
use super::{imports, personal, skills, tool};
use crate::agents::conversation::{
    Conversation, Kind, Ledger, Piece, Read, Reason, Start, Switch, Turn, Unmodelled,
};
use crate::agents::shared;
use crate::scan::paths;

/// Of these, only the first gets the skills [subagent-generalist, subagent-nested-once].
const SUBAGENTS: [&str; 3] = ["generalist", "codebase_investigator", "cli_help"];

#[derive(Clone)]
struct Gemini<'a> {
    start: Start<'a>,
    settings: Arc<Settings>,
    /// Real files [symlink-loaded-once].
    loaded: Ledger,
}

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    let settings = Arc::new(Settings::read(start, turn));
    turn.names.clone_from(&settings.names);
    let mut agent = Gemini {
        start,
        settings: settings.clone(),
        loaded: Ledger::default(),
    };

    skills::list(start, &settings, turn);
    let mut files = Vec::new();
    if let Some(user) = &settings.folder {
        let global = [
            settings.files_in(user),
            personal::memory(start, &settings, user),
        ]
        .concat();
        files = agent.first_paths(global, turn);
        files.extend(sorted(
            agent.first_paths(personal::extensions(start, user), turn),
        ));
    }
    let chains = settings
        .workspaces
        .iter()
        .flat_map(|workspace| agent.files_down_to(workspace, workspace));
    for path in sorted(agent.first_paths(chains.collect(), turn)) {
        if settings.is_trusted {
            files.push(path);
        } else {
            turn.refuse(&path, UNTRUSTED);
        }
    }
    for path in files {
        imports::send(start.view, &settings, &path, settings.imports_flat, turn);
    }
    shared::settings::stop_if_invalid(turn);
    Box::new(agent)
}

/// As plain strings, so `Apps/GEMINI.md` precedes `GEMINI.md` [chain-sorted-by-path].
fn sorted(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by_cached_key(|path| path.to_string_lossy().encode_utf16().collect::<Vec<u16>>());
    files
}

impl Gemini<'_> {
    /// From the workspace folder's boundary down to `folder`.
    fn files_down_to(&self, workspace: &Path, folder: &Path) -> Vec<PathBuf> {
        let chain = paths::chain(self.settings.boundary(self.start.view, workspace), folder);
        let folders = chain
            .into_iter()
            .filter(|folder| self.settings.folder.as_deref() != Some(*folder));
        folders
            .flat_map(|folder| self.settings.files_in(folder))
            .collect()
    }

    /// Those of `files` that exist and are not loaded yet, which they now are.
    fn first_paths(&mut self, files: Vec<PathBuf>, turn: &mut Turn) -> Vec<PathBuf> {
        let mut new = Vec::new();
        for path in files {
            let Some(file) = turn.read(self.start.view, &path) else {
                continue;
            };
            if let Some(first) = self.loaded.get(&file.real) {
                turn.refuse_as_repeat(&path, first);
            } else {
                self.loaded.enter(&file.real, &path);
                new.push(path);
            }
        }
        new
    }

    fn why_refused(&self, workspace: &Path, real: &Path) -> Option<Reason> {
        if !self.settings.is_trusted {
            return Some(UNTRUSTED);
        }
        let is_ignored = tool::ignores(self.start, &self.settings, workspace, real);
        is_ignored.then_some(Reason::SwitchedOff(Switch::IgnoredFolder))
    }
}

impl<'a> Conversation<'a> for Gemini<'a> {
    fn read(&mut self, read: &Read, turn: &mut Turn) {
        let (view, settings) = (self.start.view, self.settings.clone());
        let real = view.real(&read.path);
        let workspaces = settings
            .workspaces
            .iter()
            .filter(|workspace| paths::within(&real, workspace));
        let Some(workspace) = workspaces.max().filter(|_| read.succeeds(view)) else {
            return;
        };
        let files = self.files_down_to(workspace, paths::parent(&real));
        if let Some(reason) = self.why_refused(workspace, &real) {
            for path in files.iter().filter(|path| view.is_file(path)) {
                turn.refuse(path, reason.clone());
            }
            return;
        }
        for path in self.first_paths(files, turn) {
            imports::send(view, &settings, &path, false, turn);
        }
        if let Some(last) = turn.pieces.last_mut() {
            last.after.pop();
        }
        let heading = "--- Newly Discovered Project Context ---\n";
        Piece::frame_all(&mut turn.pieces, heading, "--- End Project Context ---\n");
        let shown = read.bytes_in(view, tool::MOST_LINES_READ);
        tool::cut_to(tool::RESULT_BYTES.saturating_sub(shown + 2), turn);
    }

    /// Nested files still count as loaded, so no read brings them back.
    fn compact(&mut self, opening: &[Piece], turn: &mut Turn) -> Result<(), Unmodelled> {
        turn.pieces.extend_from_slice(opening);
        Ok(())
    }

    fn subagents(&self) -> Vec<String> {
        SUBAGENTS.map(str::to_owned).into()
    }

    /// It shares its parent's record of nested files [subagent-nested-once].
    fn start_subagent(&mut self, name: &str, launch: &[Piece], turn: &mut Turn) {
        turn.pieces = if name == SUBAGENTS[0] {
            launch.to_vec()
        } else {
            Piece::of_kinds(launch, &[Kind::Rule])
        };
    }

    fn fork(&self) -> Box<dyn Conversation<'a> + 'a> {
        Box::new(self.clone())
    }
}
