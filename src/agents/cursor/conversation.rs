//! The start folder's rules at launch, and those of the folders below it as files there are read.

use std::path::Path;

use super::frontmatter::{Frontmatter, Mode};
use crate::agents::conversation::{
    Conversation, Details, Imports, Ledger, Offer, Piece, Read, Scope, Start, Turn, When,
};
use crate::agents::shared::AGENTS_MD;
pub(super) use crate::agents::shared::CLAUDE_MD;
use crate::agents::shared::folders::{self, Door};
use crate::scan::{Kind, paths};

pub(super) const RULES: &str = ".cursor/rules";
pub(super) const SUFFIXES: &[&str] = &[".mdc"];
pub(super) const LEGACY: &str = ".cursorrules";

#[derive(Clone)]
struct Cursor<'a> {
    start: Start<'a>,
    /// Scoped rules that are known and not yet sent.
    waiting: Vec<Piece>,
    visited: Ledger,
}

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    let place = start.view.place();
    let mut agent = Cursor {
        start,
        waiting: Vec::new(),
        visited: Ledger::default(),
    };
    if let Some(user) = place.in_home(RULES).filter(|user| place.is_global(user)) {
        agent.take_rules(&user, start.folder, turn);
    }
    agent.visit(start.folder, turn);
    agent.take_plain(&start.folder.join(LEGACY), turn);
    Box::new(agent)
}

impl Cursor<'_> {
    fn visit(&mut self, folder: &Path, turn: &mut Turn) {
        if !self.visited.enter(folder, folder) {
            return;
        }
        self.take_rules(&paths::join(folder, RULES), folder, turn);
        let view = self.start.view;
        let [claude_md, agents_md] = [CLAUDE_MD, AGENTS_MD].map(|name| folder.join(name));
        match (view.read(&claude_md), view.read(&agents_md)) {
            (Ok(one), Ok(other)) if one.text == other.text && !one.trimmed().is_empty() => {
                turn.refuse_as_repeat(&claude_md, &agents_md);
            }
            _ => self.take_plain(&claude_md, turn),
        }
        self.take_plain(&agents_md, turn);
    }

    fn take_plain(&self, path: &Path, turn: &mut Turn) {
        if let Some(file) = turn.read(self.start.view, path) {
            let piece = Piece::new(path, &file, [file.whole()]);
            turn.pieces.push(self.finish(piece, Details::default()));
        }
    }

    /// `folder` is the one that the rules belong to.
    fn take_rules(&mut self, rules: &Path, folder: &Path, turn: &mut Turn) {
        let view = self.start.view;
        for path in folders::walk(view, rules, |path, kind| self.door(path, kind), turn) {
            let name = paths::name(&path);
            if name.ends_with(SUFFIXES[0]) {
                self.take_rule(&path, folder, turn);
            } else if !name.eq_ignore_ascii_case("README.md") {
                folders::refuse_name(view, &path, SUFFIXES, turn);
            }
        }
    }

    fn door(&self, path: &Path, kind: Kind) -> Door {
        let view = self.start.view;
        if kind == Kind::Link && view.place().is_global(&view.real(path)) {
            Door::Skip
        } else {
            Door::Enter
        }
    }

    fn take_rule(&mut self, path: &Path, folder: &Path, turn: &mut Turn) {
        let Some(file) = turn.read(self.start.view, path) else {
            return;
        };
        let parsed = file.memo((), || Frontmatter::read(&file.text));
        let frontmatter = match &*parsed {
            Ok(frontmatter) => frontmatter,
            Err(reason) => return turn.refuse(path, reason.clone()),
        };
        let details = Details {
            remarks: frontmatter.remarks.clone(),
            ..Details::default()
        };
        let mut piece = self.finish(Piece::new(path, &file, [frontmatter.body.clone()]), details);
        match &frontmatter.mode {
            Mode::Always => turn.pieces.push(piece),
            Mode::ByFile(patterns) => {
                piece.scope = Some(Scope {
                    other_base: (folder != self.start.folder).then(|| folder.to_owned()),
                    ..Scope::new(self.start.folder, patterns)
                });
                self.waiting.push(piece);
            }
            Mode::Described => turn.offers.push(Offer {
                when: When::Described,
                piece,
            }),
            Mode::Manual => turn.offers.push(Offer {
                when: When::Manual,
                piece,
            }),
        }
    }

    fn finish(&self, piece: Piece, details: Details) -> Piece {
        let heading = format!("{}:\n", self.start.view.show(&piece.path));
        piece.framed(heading, "\n\n").described(Details {
            imports: Imports::Pointers,
            ..details
        })
    }
}

impl<'a> Conversation<'a> for Cursor<'a> {
    fn read(&mut self, read: &Read, turn: &mut Turn) {
        for folder in paths::chain(self.start.folder, read.folder()) {
            self.visit(folder, turn);
        }
        turn.pieces.extend(read.take_matching(&mut self.waiting));
    }

    fn fork(&self) -> Box<dyn Conversation<'a> + 'a> {
        Box::new(self.clone())
    }
}
