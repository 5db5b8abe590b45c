//! All that one step of a conversation yields.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::details::{Details, Kind};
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

    pub fn refuse_as(&mut self, kind: Kind, path: &Path, reason: Reason) {
        self.about(kind, |turn| turn.refuse(path, reason));
    }

    /// The files that `work` turns down are of this kind.
    pub fn about<T>(&mut self, kind: Kind, work: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.refusals.len();
        let result = work(self);
        for refusal in &mut self.refusals[known..] {
            refusal
                .details
                .get_or_insert_with(|| Arc::new(Details::of_kind(kind)));
        }
        result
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

    /// Turns down all that a [`Self::stop`] for this reason applies to.
    pub fn withhold_all(&mut self, reason: &Reason) {
        let stops_listings = reason.stops_listings();
        let mut stopped: Vec<Piece> = self
            .pieces
            .extract_if(.., |piece| stops_listings || piece.kind() == Kind::Rule)
            .collect();
        let offers = self.offers.extract_if(.., |offer| {
            stops_listings || offer.piece.kind() == Kind::Rule
        });
        stopped.extend(offers.map(|offer| offer.piece));
        for piece in stopped {
            self.withhold(piece, reason.clone());
        }
    }
}
