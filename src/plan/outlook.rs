//! What subagents and compaction do to a file, found out by taking those steps.

use std::path::Path;

use super::choice::Choice;
use super::item::Item;
use crate::agents::conversation::{Conversation, Part, Piece, Read, Start, Turn, When};
use crate::scan::{View, paths};

/// More files than any agent keeps in mind through a compaction.
const LONG_CONVERSATION: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    /// All that the agent can start. Empty if they are not modelled.
    pub subagents: Vec<String>,
    /// Those that never get the file.
    pub missed_by: Vec<String>,
    /// The others get it only if their parent has not got it first.
    pub goes_to_first_reader: bool,
    /// `None` if compaction is not modelled.
    pub compaction: Option<Compaction>,
}

/// What is left of a file after a long conversation has been compacted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compaction {
    Kept,
    ReturnsOnRead,
    Lost,
}

/// A conversation in which one part of one file is watched for.
struct Watch<'a, 'i> {
    item: &'i Item,
    part: Part,
    launch: Vec<Piece>,
    /// Where a read brings the file in, unless the launch does.
    folder: Option<&'i Path>,
    at_launch: Box<dyn Conversation<'a> + 'a>,
}

impl Compaction {
    /// Its name in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::Kept => "kept",
            Self::ReturnsOnRead => "returns-on-read",
            Self::Lost => "lost",
        }
    }
}

impl Outlook {
    /// `None` for an item that neither the launch nor a read brings in.
    pub fn of(view: &View, choice: Choice, item: &Item) -> Option<Self> {
        let main = item.main()?;
        let start = &*view.place().start;
        let mut turn = Turn::default();
        let at_launch = (choice.agent.launch)(Start::of(view, choice.version), &mut turn);
        let mut watch = Watch {
            item,
            part: main.part,
            launch: turn.pieces,
            folder: None,
            at_launch,
        };
        let folders = match &main.when {
            When::Launch => return Some(watch.outlook()),
            When::Below(folder) => vec![&**folder],
            When::Matching(scope) => vec![start, &scope.base, paths::parent(&item.path)],
            When::Described | When::Manual => return None,
        };
        for folder in folders {
            watch.folder = Some(folder);
            if watch.read(&mut *watch.at_launch.fork()) {
                return Some(watch.outlook());
            }
        }
        None
    }
}

impl<'a> Watch<'a, '_> {
    fn is_among(&self, pieces: &[Piece]) -> bool {
        pieces
            .iter()
            .any(|piece| piece.path == self.item.path && piece.part == self.part)
    }

    /// Whether the read that is meant for the file brings it in.
    fn read(&self, conversation: &mut dyn Conversation<'a>) -> bool {
        let mut turn = Turn::default();
        if let Some(folder) = self.folder {
            conversation.read(&Read::first_trial(folder), &mut turn);
        }
        self.is_among(&turn.pieces)
    }

    fn reaches(&self, subagent: &str, parent: &dyn Conversation<'a>) -> bool {
        let (mut conversation, mut turn) = (parent.fork(), Turn::default());
        conversation.start_subagent(subagent, &self.launch, &mut turn);
        self.is_among(&turn.pieces) || self.read(&mut *conversation)
    }

    fn outlook(&self) -> Outlook {
        let mut after_read = self.at_launch.fork();
        self.read(&mut *after_read);
        let mut outlook = Outlook {
            subagents: self.at_launch.subagents(),
            ..Outlook::default()
        };
        for name in &outlook.subagents {
            if !self.reaches(name, &*self.at_launch) {
                outlook.missed_by.push(name.clone());
            } else if !self.reaches(name, &*after_read) {
                outlook.goes_to_first_reader = true;
            }
        }
        outlook.compaction = self.compaction(&mut *after_read);
        outlook
    }

    fn compaction(&self, conversation: &mut dyn Conversation<'a>) -> Option<Compaction> {
        if let Some(folder) = self.folder {
            for number in 0..LONG_CONVERSATION {
                conversation.read(&Read::further_trial(folder, number), &mut Turn::default());
            }
        }
        let mut turn = Turn::default();
        conversation.compact(&self.launch, &mut turn).ok()?;
        Some(if self.is_among(&turn.pieces) {
            Compaction::Kept
        } else if self.read(conversation) {
            Compaction::ReturnsOnRead
        } else {
            Compaction::Lost
        })
    }
}
