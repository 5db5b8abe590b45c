//! Copilot's launch, and what a read attaches.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::files::{self, escaped};
use super::names::{AT_TOP, FOLDERS_VARIABLE, PLAIN, REPOSITORY_MD, USER_MD, user_folder};
use super::subagents::Subagents;
use super::{imports, modular, skills};
use crate::agents::conversation::{
    Conversation, Form, Ledger, LinkFault, Piece, Read, Reason, Start, Turn, Unmodelled,
};
use crate::scan::{View, paths};

#[derive(Clone)]
struct Copilot<'a> {
    view: &'a View,
    root: &'a Path,
    /// Scoped files that are known and not yet attached, in the order found.
    waiting: Vec<Piece>,
    /// Real files.
    met: Ledger,
    visited: Ledger,
    subagents: Rc<Subagents>,
    /// The conversation as the launch left it, in which a subagent begins.
    fresh: Option<Rc<Self>>,
}

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    let place = start.view.place();
    let mut agent = Copilot {
        view: start.view,
        root: &place.project,
        waiting: Vec::new(),
        met: Ledger::default(),
        visited: Ledger::default(),
        subagents: Rc::new(Subagents::launch(start, turn)),
        fresh: None,
    };
    turn.pieces = agent.subagents.listing();
    let skills = skills::list(start, turn);
    turn.pieces.extend(skills);

    let chain = paths::chain(agent.root, start.folder);
    for folder in &chain {
        agent.visited.enter(folder, folder);
    }
    let user = user_folder(place);
    let mut ends = vec![agent.root, start.folder];
    ends.dedup();

    agent.launch_plain(user.as_deref(), &ends, &chain, turn);
    let plain = std::mem::take(&mut agent.met);
    agent.launch_modular(user.as_deref(), &ends, turn);

    // A scoped file that was sent as a plain one is not attached. Beyond that, reads do not know
    // what the launch sent [symlinks-launch-and-read].
    agent.met = Ledger::default();
    for piece in std::mem::take(&mut agent.waiting) {
        if let Some(first) = plain.get(&piece.file.real) {
            turn.refuse_as_repeat(&piece.path, first);
        } else {
            agent.met.enter(&piece.file.real, &piece.path);
            agent.waiting.push(piece);
        }
    }
    agent.fresh = Some(Rc::new(agent.clone()));
    Box::new(agent)
}

impl Copilot<'_> {
    fn launch_plain(
        &mut self,
        user: Option<&Path>,
        ends: &[&Path],
        chain: &[&Path],
        turn: &mut Turn,
    ) {
        let mut texts = FxHashMap::default();
        if let Some(user) = user {
            self.launch_file(user, USER_MD, user, &mut texts, turn);
        }
        for folder in ends {
            self.launch_file(folder, REPOSITORY_MD, self.root, &mut texts, turn);
        }
        for folder in ends {
            for name in AT_TOP {
                self.launch_file(folder, name, self.root, &mut texts, turn);
            }
        }
        for folder in chain.iter().rev().filter(|folder| !ends.contains(folder)) {
            for name in PLAIN {
                self.launch_file(folder, name, self.root, &mut texts, turn);
            }
        }
    }

    /// `texts` holds the files that are sent so far. Imports must stay within `fence`.
    fn launch_file(
        &mut self,
        folder: &Path,
        name: &str,
        fence: &Path,
        texts: &mut FxHashMap<String, PathBuf>,
        turn: &mut Turn,
    ) {
        let Some(path) = files::find(self.view, folder, name) else {
            return;
        };
        // GEMINI.md has no imports, so as a link it differs in text; it is dropped all the same [symlinks-plain].
        if !self.meet(&path, &self.view.real(&path), turn) {
            return;
        }
        // A link imports from its own folder [import-base-of-links].
        let base = self.view.real(paths::parent(&path));
        let Some(mut pieces) = imports::expand(self.view, &path, &base, fence, turn) else {
            return;
        };
        // Texts are compared after imports and untrimmed [duplicates-after-imports].
        let first = texts
            .entry(Piece::render(&pieces))
            .or_insert_with(|| path.clone());
        if *first != path {
            return turn.refuse_as_repeat(&path, first);
        }
        Piece::frame_all(
            &mut pieces,
            "<custom_instruction>\n",
            "\n</custom_instruction>\n\n",
        );
        turn.pieces.extend(pieces);
    }

    fn launch_modular(&mut self, user: Option<&Path>, ends: &[&Path], turn: &mut Turn) {
        let (view, place) = (self.view, self.view.place());
        let mut found = Vec::new();
        if let Some(user) = user {
            found.extend(files::instructions_in(
                view,
                &user.join("instructions"),
                turn,
            ));
        }
        for folder in ends {
            found.extend(files::modular_in(view, folder, turn));
        }
        for extra in place
            .variable(FOLDERS_VARIABLE)
            .into_iter()
            .flat_map(|list| list.split(','))
        {
            let extra = paths::join(&place.start, extra.trim());
            found.extend(files::modular_in(view, &extra, turn));
            found.extend(files::instructions_in(view, &extra, &mut Turn::default()));
        }
        for piece in self.meet_modular(&found, turn) {
            if piece.scope.is_some() {
                self.waiting.push(piece);
            } else {
                turn.pieces.push(piece.framed("", "\n\n"));
            }
        }
        let mut rows: Vec<Piece> = self
            .waiting
            .iter()
            .map(|piece| modular::table_row(piece, self.root))
            .collect();
        let heading =
            "| Pattern | File Path | Description |\n| ------- | --------- | ----------- |\n";
        Piece::frame_all(&mut rows, heading, "\n");
        turn.pieces.extend(rows);
    }

    /// Whether this is the first path to the file.
    fn meet(&mut self, path: &Path, real: &Path, turn: &mut Turn) -> bool {
        if let Some(first) = self.met.get(real) {
            turn.refuse_as_repeat(path, first);
        }
        self.met.enter(real, path)
    }

    fn meet_modular(&mut self, found: &[PathBuf], turn: &mut Turn) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for path in found {
            if let Some(piece) = modular::read(self.view, path, self.root, turn)
                && self.meet(path, &piece.file.real, turn)
            {
                pieces.push(piece);
            }
        }
        pieces
    }

    /// The first read in a folder attaches its plain files, then its modular files that apply.
    fn visit(&mut self, folder: &Path, read: &Read, turn: &mut Turn) {
        for name in PLAIN {
            let Some(path) = files::find(self.view, folder, name) else {
                continue;
            };
            let real = self.view.real(&path);
            if !paths::within(&real, self.root) {
                turn.refuse(&path, Reason::Link(LinkFault::Outside));
            } else if self.meet(&path, &real, turn)
                && let Some(pieces) =
                    imports::expand(self.view, &path, paths::parent(&real), self.root, turn)
            {
                self.send_on_read(pieces, turn);
            }
        }
        let mut found = files::modular_in(self.view, folder, turn);
        // [nested-rule-repeats]
        for path in found.extract_if(.., |path| !paths::within(&self.view.real(path), self.root)) {
            turn.refuse(&path, Reason::Link(LinkFault::Outside));
        }
        let mut modular = self.meet_modular(&found, turn);
        for piece in read.take_matching(&mut modular) {
            self.send_on_read(vec![piece], turn);
        }
        self.waiting.extend(modular);
    }

    /// `pieces` are one file with its imports.
    fn send_on_read(&self, mut pieces: Vec<Piece>, turn: &mut Turn) {
        let Some(first) = pieces.first() else { return };
        let heading = format!(
            "<system_reminder>\nCustom instructions from {}. Apply these to any code you write here:\n\n",
            paths::relative(&first.path, self.root)
        );
        for piece in &mut pieces {
            piece.before = escaped(&piece.before);
            piece.after = escaped(&piece.after);
            piece.extract.form = Form::Filtered(escaped);
        }
        Piece::frame_all(&mut pieces, &heading, "\n</system_reminder>\n");
        turn.pieces.extend(pieces);
    }
}

impl<'a> Conversation<'a> for Copilot<'a> {
    fn read(&mut self, read: &Read, turn: &mut Turn) {
        for piece in read.take_matching(&mut self.waiting) {
            self.send_on_read(vec![piece], turn);
        }
        for folder in paths::chain(self.root, read.folder()).into_iter().rev() {
            if self.visited.enter(folder, folder) {
                self.visit(folder, read, turn);
            }
        }
    }

    /// Attached files still count as sent, so no read brings them back [compact-lazy-files-lost].
    fn compact(&mut self, opening: &[Piece], turn: &mut Turn) -> Result<(), Unmodelled> {
        turn.pieces.extend_from_slice(opening);
        Ok(())
    }

    fn subagents(&self) -> Vec<String> {
        self.subagents.names()
    }

    fn start_subagent(&mut self, name: &str, launch: &[Piece], turn: &mut Turn) {
        turn.pieces = self.subagents.opening(name, launch);
        if let Some(fresh) = self.fresh.take() {
            *self = Self {
                fresh: Some(fresh.clone()),
                ..Self::clone(&fresh)
            };
        }
    }

    fn fork(&self) -> Box<dyn Conversation<'a> + 'a> {
        Box::new(self.clone())
    }
}
