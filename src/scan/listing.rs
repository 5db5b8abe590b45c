//! The names in one folder, in byte order, packed so that a large tree stays small.

use super::Entry;
use super::spelling::Folding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    /// A pipe, socket or device.
    Special,
}

/// A name that is not UTF-8 is kept with U+FFFD, as Node lists it; neither can open the file by that name.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    names: String,
    slots: Vec<Slot>,
}

#[derive(Clone, Debug)]
struct Slot {
    start: u32,
    length: u16,
    kind: Kind,
}

impl Slot {
    fn name<'a>(&self, names: &'a str) -> &'a str {
        &names[self.start as usize..][..usize::from(self.length)]
    }

    /// Quicker to cut out than the name, for sorting and searching.
    fn bytes<'a>(&self, names: &'a str) -> &'a [u8] {
        &names.as_bytes()[self.start as usize..][..usize::from(self.length)]
    }
}

impl Listing {
    pub(super) fn with_room() -> Self {
        Self {
            names: String::with_capacity(240),
            slots: Vec::with_capacity(16),
        }
    }

    pub(super) fn push(&mut self, name: &str, kind: Kind) {
        if let (Ok(start), Ok(length)) = (self.names.len().try_into(), name.len().try_into()) {
            self.slots.push(Slot {
                start,
                length,
                kind,
            });
            self.names.push_str(name);
        }
    }

    /// Of equal names, the one pushed first stays.
    pub(super) fn sorted(mut self) -> Self {
        self.slots.sort_by_key(|slot| slot.bytes(&self.names));
        self.slots.dedup_by_key(|slot| slot.bytes(&self.names));
        self
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Kind)> {
        self.slots
            .iter()
            .map(|slot| (slot.name(&self.names), slot.kind))
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub fn names_of(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let slots = self.slots.iter().filter(move |slot| slot.kind == kind);
        slots.map(|slot| slot.name(&self.names))
    }

    pub fn get(&self, name: &str) -> Option<Kind> {
        let found = self
            .slots
            .binary_search_by_key(&name.as_bytes(), |slot| slot.bytes(&self.names));
        found.ok().map(|at| self.slots[at].kind)
    }

    /// What a disk with this `folding` finds under `name`.
    pub(super) fn entry(&self, name: &str, folding: Folding) -> Option<Entry> {
        if let Some(kind) = self.get(name) {
            return Some(Entry::exact(kind));
        }
        if folding == Folding::NONE {
            return None;
        }
        let (other, kind) = self
            .iter()
            .find(|(other, _)| folding.equates(other, name))?;
        Some(Entry::respelt(other, kind))
    }

    /// The other names that equal `name` but for letter case or Unicode form.
    pub(super) fn other_spellings<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        if name.is_ascii() {
            return self
                .spellings(name)
                .filter(|other| *other != name)
                .collect();
        }
        let names = self.iter().map(|(other, _)| other);
        names
            .filter(|other| *other != name && Folding::ALL.equates(other, name))
            .collect()
    }

    /// The names that equal `name` but for ASCII letter case.
    pub fn spellings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let alike = self
            .slots
            .iter()
            .filter(move |slot| usize::from(slot.length) == name.len());
        alike
            .map(|slot| slot.name(&self.names))
            .filter(move |other| other.eq_ignore_ascii_case(name))
    }
}
