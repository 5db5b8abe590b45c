//! One item for each path, built up from the turns of a simulation.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::item::{Delivery, Fate, Item};
use crate::agents::conversation::{Cut, Details, Offer, Piece, Reason, Refusal, When};
use crate::scan::{View, paths};

/// In the order in which they were first met.
#[derive(Default)]
pub struct Items {
    list: Vec<Item>,
    by_path: FxHashMap<OsString, usize>,
    /// For each real file that is sent, the item that sends it first.
    senders: FxHashMap<OsString, usize>,
}

/// One file's pieces in one turn.
struct Parcel<'a> {
    first: &'a Piece,
    delivery: Delivery,
    cut: Option<&'a Cut>,
}

impl Items {
    pub fn iter(&self) -> std::slice::Iter<'_, Item> {
        self.list.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn get(&self, path: &Path) -> Option<&Item> {
        Some(&self.list[*self.by_path.get(path.as_os_str())?])
    }

    /// The folders in which the agent has come upon a skill, a command or the like, at any depth.
    pub(super) fn folders_with_entries(&self) -> FxHashSet<OsString> {
        let mut folders = FxHashSet::default();
        for item in self.iter().filter(|item| !item.is_rule()) {
            for folder in paths::ancestors(paths::parent(&item.path)) {
                if !folders.insert(folder.into()) {
                    break;
                }
            }
        }
        folders
    }

    /// The item through which the agent sends the file whose real path this is.
    pub fn sender_of(&self, real: &Path) -> Option<&Item> {
        Some(&self.list[*self.senders.get(real.as_os_str())?])
    }

    /// The pieces of one turn. Those that no pattern brought in are sent `when` the turn is taken.
    pub(super) fn send(&mut self, view: &View, pieces: &[Piece], when: &When) {
        for parcel in parcels(pieces, when) {
            if parcel.first.file.trimmed().is_empty() {
                self.refuse(view, &parcel.first.path, Reason::Empty);
            } else {
                self.deliver(parcel);
            }
        }
    }

    pub(super) fn offer(&mut self, view: &View, offer: &Offer) {
        self.send(view, std::slice::from_ref(&offer.piece), &offer.when);
    }

    fn deliver(
        &mut self,
        Parcel {
            first,
            delivery,
            cut,
        }: Parcel,
    ) {
        let index = *self
            .by_path
            .entry(first.path.clone().into())
            .or_insert(self.list.len());
        let known = self.list.get_mut(index);
        let details = first
            .details
            .clone()
            .or_else(|| Some(known.as_ref()?.details.clone()));
        let details = details.unwrap_or_default();
        let rank = delivery.rank(details.kind);
        let mut others = Vec::new();
        if let Some(Item {
            fate: Fate::Sent(deliveries),
            details,
            ..
        }) = known
        {
            if deliveries[0].rank(details.kind) <= rank {
                return deliveries.push(delivery);
            }
            others = std::mem::take(deliveries);
        }
        others.insert(0, delivery);
        let item = Item {
            path: first.path.clone(),
            file: Some(first.file.clone()),
            fate: Fate::Sent(others),
            cut: cut.cloned().map(Box::new),
            details,
        };
        match self.list.get_mut(index) {
            Some(known) => *known = item,
            None => self.list.push(item),
        }
        let sender = self
            .senders
            .entry(first.file.real.clone().into())
            .or_insert(index);
        let known = &self.list[*sender];
        if known
            .main()
            .is_some_and(|main| rank < main.rank(known.details.kind))
        {
            *sender = index;
        }
    }

    pub(super) fn refuse(&mut self, view: &View, path: &Path, reason: Reason) {
        self.refuse_with(view, path, reason, None, None);
    }

    pub(super) fn take_refusal(&mut self, view: &View, refusal: Refusal) {
        let cut = match &refusal.reason {
            Reason::Starved { cut, .. } => Some(cut.clone()),
            _ => None,
        };
        self.refuse_with(view, &refusal.path, refusal.reason, cut, refusal.details);
    }

    /// A file can be met in several ways. Any delivery counts for more than a reason, and the first reason stays.
    pub(super) fn refuse_with(
        &mut self,
        view: &View,
        path: &Path,
        reason: Reason,
        cut: Option<Cut>,
        details: Option<Arc<Details>>,
    ) {
        if self.by_path.contains_key(path.as_os_str()) {
            return;
        }
        self.by_path.insert(path.into(), self.list.len());
        let is_rule_like = !matches!(reason, Reason::NotARule(_));
        self.list.push(Item {
            path: path.to_owned(),
            file: is_rule_like.then(|| view.read(path).ok()).flatten(),
            fate: Fate::Never(reason),
            cut: cut.map(Box::new),
            details: details.unwrap_or_default(),
        });
    }
}

/// Joins the pieces into which imports have split a file. A second copy of the file adds nothing.
fn parcels<'a>(pieces: &'a [Piece], when: &When) -> Vec<Parcel<'a>> {
    let mut parcels: Vec<Parcel> = Vec::new();
    let mut places = FxHashMap::default();
    let mut repeated = FxHashSet::default();
    for piece in pieces {
        let place = *places
            .entry((piece.path.as_os_str(), piece.part))
            .or_insert(parcels.len());
        let Some(parcel) = parcels.get_mut(place) else {
            let delivery = Delivery {
                when: piece
                    .scope
                    .clone()
                    .map_or_else(|| when.clone(), When::Matching),
                part: piece.part,
                extract: piece.extract.clone(),
            };
            parcels.push(Parcel {
                first: piece,
                delivery,
                cut: piece.cut.as_deref(),
            });
            continue;
        };
        let spans = &mut parcel.delivery.extract.spans;
        let goes_on = spans
            .last()
            .zip(piece.extract.spans.first())
            .is_some_and(|(last, next)| last.end <= next.start);
        if goes_on && !repeated.contains(&place) {
            spans.extend(piece.extract.spans.iter().cloned());
            parcel.cut = parcel.cut.or(piece.cut.as_deref());
        } else {
            repeated.insert(place);
        }
    }
    parcels
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scan::File;

    #[test]
    fn a_files_pieces_are_joined_once_however_often_it_is_imported() {
        let file = File::new(Path::new("/a.md"), "one @b two".into()).unwrap();
        let pieces = [0..4, 6..10, 0..4, 6..10].map(|span| Piece::new(&file.real, &file, [span]));
        let parcels = parcels(&pieces, &When::Launch);
        assert_eq!(parcels.len(), 1);
        assert_eq!(parcels[0].delivery.extract.spans, [0..4, 6..10]);
    }
}
