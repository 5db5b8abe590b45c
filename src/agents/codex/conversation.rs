//! Codex's launch. A read adds nothing [nested-below-cwd].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::Config;
use super::names::{BUDGET_KEY, OVERRIDE_MD, TRUST_KEY};
use super::skills;
use crate::agents::conversation::{
    AllAtLaunch, Conversation, Cut, Limit, Piece, Reason, Start, Switch, Turn, Unhide,
};
use crate::agents::shared::{self, AGENTS_MD, settings};
use crate::scan::{Fault, File, Kind, View, paths};

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    let config = Config::read(start, turn);
    turn.names.clone_from(&config.fallbacks);
    let global = global_piece(start.view, &config, turn);

    let mut search = Search {
        view: start.view,
        config: &config,
        aborted_at: None,
    };
    let mut files = Vec::new();
    for folder in paths::chain(&config.root, start.folder) {
        files.extend(search.pick(folder, turn));
    }
    let mut budget = Budget::new(&config);
    for path in files {
        if let Some(switch) = search.switch() {
            turn.refuse(&path, Reason::SwitchedOff(switch));
        } else if let Some(file) = turn.read(start.view, &path) {
            budget.spend(&path, &file, turn);
        }
    }

    // Other start folders are tried only for what the budget cuts there.
    if start.folder == start.view.place().start {
        skills::list(start, &config, turn);
    }
    turn.pieces
        .extend(frame(global, budget.pieces, start.folder));
    settings::stop_if_invalid(turn);
    Box::new(AllAtLaunch)
}

/// Unlike in a project, a blank override gives way here [global-override-blank].
fn global_piece(view: &View, config: &Config, turn: &mut Turn) -> Option<Piece> {
    let mut piece: Option<Piece> = None;
    for name in [OVERRIDE_MD, AGENTS_MD] {
        let path = config.folder.as_ref()?.join(name);
        let Some(file) = turn.read(view, &path) else {
            continue;
        };
        if file.trimmed().is_empty() {
            turn.refuse(&path, Reason::Empty);
        } else if let Some(first) = &piece {
            turn.refuse(&path, shared::shadowed(view, &first.path, Unhide::Merge));
        } else {
            piece = Some(Piece::new(&path, &file, [file.trimmed()]));
        }
    }
    piece
}

struct Search<'a> {
    view: &'a View,
    config: &'a Config,
    /// A link loop or an I/O error drops all of the project's files [symlink-loop].
    aborted_at: Option<PathBuf>,
}

impl Search<'_> {
    /// The first name that is a file wins, whatever is in it [empty-file-shadows].
    fn pick(&mut self, folder: &Path, turn: &mut Turn) -> Option<PathBuf> {
        let fallbacks = self.config.fallbacks.iter().map(String::as_str);
        let mut picked: Option<PathBuf> = None;
        for name in [OVERRIDE_MD, AGENTS_MD].into_iter().chain(fallbacks) {
            let path = folder.join(name);
            match (self.view.find(&path).map(|found| found.kind), &picked) {
                (Ok(Kind::File), None) => picked = Some(path),
                (Ok(Kind::File), Some(first)) if *first != path => {
                    turn.refuse(&path, shared::shadowed(self.view, first, Unhide::Merge));
                }
                (Ok(Kind::Special), None) => turn.fault(&path, Fault::Special),
                (Err(fault), None) => {
                    if matches!(fault, Fault::Loop | Fault::Io(_)) {
                        self.aborted_at.get_or_insert(path.clone());
                    }
                    turn.fault(&path, fault);
                }
                _ => {}
            }
        }
        picked
    }

    fn switch(&self) -> Option<Switch> {
        if self.config.is_distrusted {
            Some(Switch::Distrusted { key: TRUST_KEY })
        } else if self.config.budget == 0 {
            Some(Switch::Setting {
                key: BUDGET_KEY,
                value: "0",
            })
        } else {
            self.aborted_at.clone().map(Switch::Aborted)
        }
    }
}

/// It counts bytes on disk [budget-raw-bytes].
struct Budget<'a> {
    config: &'a Config,
    left: usize,
    /// What the files so far would take whole.
    needed: usize,
    pieces: Vec<Piece>,
}

impl<'a> Budget<'a> {
    fn new(config: &'a Config) -> Self {
        Self {
            config,
            left: config.budget,
            needed: 0,
            pieces: Vec::new(),
        }
    }

    fn spend(&mut self, path: &Path, file: &Arc<File>, turn: &mut Turn) {
        let size = file.bytes().len();
        let kept = size.min(self.left);
        self.needed += size;
        // The cut may fall inside a character [budget-multibyte].
        let length = decoded_length(file, kept);
        let end = file.text.floor_char_boundary(length);
        let is_split = end < length;

        if !is_split && file.text[..end].trim_start().is_empty() {
            // White space is dropped at no cost [budget-blank-is-free].
            let reason = match self.pieces.last() {
                Some(last) if !file.trimmed().is_empty() => Reason::Starved {
                    by: last.path.clone(),
                    cut: self.cut(0),
                },
                _ => Reason::Empty,
            };
            turn.refuse(path, reason);
        } else {
            let mut piece =
                Piece::new(path, file, [0..end]).framed("", if is_split { "\u{fffd}" } else { "" });
            piece.cut = (end < file.trimmed().end).then(|| Box::new(self.cut(end)));
            self.left -= kept;
            self.pieces.push(piece);
        }
    }

    fn cut(&self, at: usize) -> Cut {
        let largest = self.pieces.iter().max_by_key(|piece| piece.text().len());
        let crowded_by = largest.filter(|piece| piece.text().len() > at);
        Cut {
            at,
            limit: Limit::Chain {
                bytes: self.config.budget,
                key: BUDGET_KEY,
            },
            crowded_by: crowded_by.map(|piece| piece.path.clone()),
            is_lifted_by_trust: self.config.budget_once_trusted >= Some(self.needed),
        }
    }
}

/// How much of the text the file's first `bytes` decode to.
fn decoded_length(file: &File, bytes: usize) -> usize {
    if file.bytes().len() == file.text.len() {
        bytes
    } else {
        String::from_utf8_lossy(&file.bytes()[..bytes]).len()
    }
}

fn frame(global: Option<Piece>, mut project: Vec<Piece>, start: &Path) -> Vec<Piece> {
    let place = if project.is_empty() {
        String::new()
    } else {
        format!(" for {}", start.display())
    };
    for piece in project.iter_mut().skip(1) {
        piece.before.push_str("\n\n");
    }
    if global.is_some() {
        Piece::frame_all(&mut project, "\n\n--- project-doc ---\n\n", "");
    }
    let mut pieces: Vec<Piece> = global.into_iter().chain(project).collect();
    let heading = format!("# AGENTS.md instructions{place}\n\n<INSTRUCTIONS>\n");
    Piece::frame_all(&mut pieces, &heading, "\n</INSTRUCTIONS>\n");
    pieces
}
