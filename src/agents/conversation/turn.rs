//! All that one step of a conversation yields.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::details::Details;
use super::flaw::Flaw;
use super::piece::Piece;
use super::reason::Reason;
use super::scope::When;
use crate::scan::{Fault, File, View, paths};

#[derive(Default)]
pub struct Turn {
    /// What the request gains, in order.
    pub pieces: Vec<Piece>,
    pub offers: Vec<Offer>,
    pub refusals: Vec<Refusal>,
    /// The settings files that steered it.
    pub settings: Vec<Settings>,
    /// Names of rule files that settings add to those of the agent's description.
    pub names: Vec<String>,
    /// Why nothing is sent after all, in this turn or a later one.
    pub stop: Option<Reason>,
}

/// Text that is sent only if the model or the user asks for it.
pub struct Offer {
    pub when: When,
    pub piece: Piece,
}

pub struct Refusal {
    pub path: PathBuf,
    pub reason: Reason,
    pub details: Option<Arc<Details>>,
}

pub struct Settings {
    pub path: PathBuf,
    pub file: Arc<File>,
    /// The first flaw for which the agent ignores the file or a key, or refuses to start.
    pub flaw: Option<Flaw>,
    pub stops_agent: bool,
    /// Patterns in it that match nothing.
    pub dead_entries: Vec<Flaw>,
}

impl Turn {
    pub fn refuse(&mut self, path: &Path, reason: Reason) {
        self.refusals.push(Refusal {
            path: path.to_owned(),
            reason,
            details: None,
        });
    }

    /// Turns down what was ready to be sent.
    pub fn withhold(&mut self, piece: Piece, reason: Reason) {
        self.refusals.push(Refusal {
            path: piece.path,
            reason,
            details: piece.details,
        });
    }

    pub fn refuse_as_repeat(&mut self, path: &Path, of: &Path) {
        if path != of {
            self.refuse(path, Reason::Repeat { of: of.to_owned() });
        }
    }

    /// Notes why a file cannot be read, unless it is simply not there.
    pub fn fault(&mut self, path: &Path, fault: Fault) {
        if fault == Fault::Missing && paths::name(path).contains(char::REPLACEMENT_CHARACTER) {
            self.refuse(path, Reason::Unreadable(Fault::NameNotUtf8));
        } else if let Some(reason) = Reason::of_fault(fault) {
            self.refuse(path, reason);
        }
    }

    pub fn read(&mut self, view: &View, path: &Path) -> Option<Arc<File>> {
        match view.read(path) {
            Ok(file) => Some(file),
            Err(fault) => {
                self.fault(path, fault);
                None
            }
        }
    }

    pub fn withhold_all(&mut self, reason: &Reason) {
        let offered = std::mem::take(&mut self.offers);
        let sent = std::mem::take(&mut self.pieces);
        for piece in sent
            .into_iter()
            .chain(offered.into_iter().map(|offer| offer.piece))
        {
            self.withhold(piece, reason.clone());
        }
    }
}
