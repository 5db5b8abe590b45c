//! OpenCode's launch, and the nested files that a read attaches.

use std::path::{Path, PathBuf};

use super::names::{
    CLAUDE_MD, CLAUDE_SWITCHES, CONFIG_VARIABLE, CONFIGS, CONTEXT_MD, PROJECT_SWITCH, global_folder,
};
use super::{instructions, skills};
use crate::agents::conversation::{
    Conversation, Kind, Ledger, Piece, Read, Reason, Start, Switch, Turn, Unhide, Unmodelled,
};
use crate::agents::shared::{self, AGENTS_MD, library, settings};
use crate::scan::View;
use crate::syntax::text;

const NAMES: [&str; 3] = [AGENTS_MD, CLAUDE_MD, CONTEXT_MD];
const UNHIDE: Unhide = Unhide::ListIn {
    key: "instructions",
    settings: CONFIGS[0],
};

/// Of these, only the first gets the skills [subagent-general, subagent-explore].
const SUBAGENTS: [&str; 2] = ["general", "explore"];

#[derive(Clone)]
struct OpenCode<'a> {
    start: Start<'a>,
    /// The variable that takes `CLAUDE.md` out of the names.
    claude_switch: Option<&'static str>,
    sent: Ledger,
    sent_at_launch: Ledger,
}

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    let (view, place) = (start.view, start.view.place());
    let mut agent = OpenCode {
        start,
        claude_switch: CLAUDE_SWITCHES
            .into_iter()
            .find(|name| place.is_switched_on(name)),
        sent: Ledger::default(),
        sent_at_launch: Ledger::default(),
    };

    let global = global_folder(place);
    let own = place
        .folder_from(CONFIG_VARIABLE)
        .or_else(|| global.clone());
    let own = own.map(|folder| folder.join(AGENTS_MD));
    let of_claude = place
        .in_home(".claude/CLAUDE.md")
        .filter(|_| agent.claude_switch.is_none());
    let mut files = pick(view, &[own, of_claude].map(Vec::from_iter), turn);

    // Without git the walk goes to the top of the disk [no-repository].
    let mut walk = library::upward(start);
    // One name serves the whole walk [one-name-for-the-whole-walk].
    let of_project = agent.pick_in(&walk, turn);
    if place.is_switched_on(PROJECT_SWITCH) {
        walk.clear();
        for path in of_project {
            turn.refuse(&path, Reason::SwitchedOff(Switch::Variable(PROJECT_SWITCH)));
        }
    } else {
        files.extend(of_project);
    }
    let configs = instructions::configs(view, global.as_deref(), &walk, turn);
    files.extend(instructions::files(
        view,
        &configs,
        global.as_deref(),
        &walk,
        turn,
    ));

    for path in files {
        agent.send(&path, turn);
    }
    agent.sent_at_launch = agent.sent.clone();
    skills::list(start, &walk, &configs.values, turn);
    settings::stop_if_invalid(turn);
    Box::new(agent)
}

/// The files of the first group in which any exists, whatever is in it [empty-file-hides]. They hide the later groups.
fn pick(view: &View, groups: &[Vec<PathBuf>], turn: &mut Turn) -> Vec<PathBuf> {
    let mut picked: Vec<PathBuf> = Vec::new();
    for group in groups {
        let hidden = shared::plainest(
            picked
                .iter()
                .map(|first| shared::shadowed(view, first, UNHIDE)),
        );
        for path in group {
            match (view.find(path), &hidden) {
                (Ok(_), Some(reason)) => turn.refuse(path, reason.clone()),
                (Ok(_), None) => picked.push(path.clone()),
                (Err(fault), _) => turn.fault(path, fault),
            }
        }
    }
    picked
}

impl OpenCode<'_> {
    fn pick_in(&self, folders: &[&Path], turn: &mut Turn) -> Vec<PathBuf> {
        let view = self.start.view;
        let mut groups = Vec::new();
        for name in NAMES {
            let files: Vec<PathBuf> = folders.iter().map(|folder| folder.join(name)).collect();
            match self.claude_switch.filter(|_| name == CLAUDE_MD) {
                None => groups.push(files),
                Some(switch) => {
                    for path in files.iter().filter(|path| view.is_file(path)) {
                        turn.refuse(path, Reason::SwitchedOff(Switch::Variable(switch)));
                    }
                }
            }
        }
        pick(view, &groups, turn)
    }

    /// Paths are compared as strings, so `app-admin` counts as inside `app` [read-beside-start-folder].
    fn attaches_from(&self, folder: &Path) -> bool {
        let [folder, start] =
            [folder, self.start.folder].map(|path| path.as_os_str().as_encoded_bytes());
        folder != start && folder.starts_with(start)
    }

    fn send(&mut self, path: &Path, turn: &mut Turn) {
        let Some(file) = turn.read(self.start.view, path) else {
            return;
        };
        let span = text::after_bom(&file.text)..file.text.len();
        if span.is_empty() {
            turn.refuse(path, Reason::Empty);
        } else if self.sent.enter(path, path) {
            let heading = format!("Instructions from: {}\n", path.display());
            turn.pieces
                .push(Piece::new(path, &file, [span]).framed(heading, "\n"));
        }
    }
}

impl<'a> Conversation<'a> for OpenCode<'a> {
    fn read(&mut self, read: &Read, turn: &mut Turn) {
        if !read.succeeds(self.start.view) {
            return;
        }
        for folder in read.folder().ancestors() {
            if !self.attaches_from(folder) {
                break;
            }
            for path in self.pick_in(&[folder], turn) {
                if path != read.path {
                    self.send(&path, turn);
                }
            }
        }
        for piece in turn.pieces.iter_mut().skip(1) {
            piece.before.insert(0, '\n');
        }
        Piece::frame_all(
            &mut turn.pieces,
            "<system-reminder>\n",
            "</system-reminder>\n",
        );
    }

    /// A nested file returns with the next read [compact-nested-returns].
    fn compact(&mut self, opening: &[Piece], turn: &mut Turn) -> Result<(), Unmodelled> {
        self.sent = self.sent_at_launch.clone();
        turn.pieces.extend_from_slice(opening);
        Ok(())
    }

    fn subagents(&self) -> Vec<String> {
        SUBAGENTS.map(str::to_owned).into()
    }

    fn start_subagent(&mut self, name: &str, launch: &[Piece], turn: &mut Turn) {
        self.sent = self.sent_at_launch.clone();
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
