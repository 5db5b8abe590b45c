//! The names in one folder, in byte order, packed so that a large tree stays small.

use std::sync::OnceLock;

use super::Entry;
use super::spelling::Folding;

/// In a smaller folder, comparing every name is as fast as a search.
const MANY_NAMES: usize = 128;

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
    /// The slots in the order of their names in lower case, once a large folder is searched so.
    folded: OnceLock<Box<[Slot]>>,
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
            folded: OnceLock::new(),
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
            self.folded.take();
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
            .slots_like(name)
            .iter()
            .filter(move |slot| usize::from(slot.length) == name.len());
        alike
            .map(|slot| slot.name(&self.names))
            .filter(move |other| other.eq_ignore_ascii_case(name))
    }

    /// At least those whose names equal `name` but for ASCII letter case.
    fn slots_like(&self, name: &str) -> &[Slot] {
        if self.slots.len() < MANY_NAMES {
            return &self.slots;
        }
        let folded = self.folded.get_or_init(|| {
            let mut slots = self.slots.clone();
            slots.sort_by_cached_key(|slot| slot.bytes(&self.names).to_ascii_lowercase());
            slots.into()
        });
        let order = |slot: &Slot| lower(slot.bytes(&self.names)).cmp(lower(name.as_bytes()));
        &folded[folded.partition_point(|slot| order(slot).is_lt())
            ..folded.partition_point(|slot| order(slot).is_le())]
    }
}

fn lower(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes.iter().map(u8::to_ascii_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_folder_has_the_spellings_of_a_small_one() {
        for others in [0, MANY_NAMES] {
            let mut listing = Listing::default();
            for name in ["b.md", "A.md", "a.MD", "a.mdc", "_.md"] {
                listing.push(name, Kind::File);
            }
            for number in 0..others {
                listing.push(&format!("Z{number}"), Kind::File);
            }
            let listing = listing.sorted();
            assert_eq!(Vec::from_iter(listing.spellings("a.md")), ["A.md", "a.MD"]);
            assert_eq!(listing.spellings("c.md").count(), 0);
        }
    }
}
