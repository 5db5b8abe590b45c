//! The names in one folder, in byte order, packed so that a large tree stays small.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    /// A pipe, socket or device.
    Special,
}

/// A name that is not UTF-8 is kept with U+FFFD, as Node lists it; neither can open the file by that name.
#[derive(Debug, Default)]
pub struct Listing {
    names: String,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    start: u32,
    length: u16,
    kind: Kind,
}

impl Entry {
    fn name<'a>(&self, names: &'a str) -> &'a str {
        &names[self.start as usize..][..usize::from(self.length)]
    }
}

impl Listing {
    pub(super) fn with_room() -> Self {
        Self {
            names: String::with_capacity(240),
            entries: Vec::with_capacity(16),
        }
    }

    pub(super) fn push(&mut self, name: &str, kind: Kind) {
        if let (Ok(start), Ok(length)) = (self.names.len().try_into(), name.len().try_into()) {
            self.entries.push(Entry {
                start,
                length,
                kind,
            });
            self.names.push_str(name);
        }
    }

    /// Of equal names, the one pushed first stays.
    pub(super) fn sorted(mut self) -> Self {
        self.entries.sort_by_key(|entry| entry.name(&self.names));
        self.entries.dedup_by_key(|entry| entry.name(&self.names));
        self
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Kind)> {
        self.entries
            .iter()
            .map(|entry| (entry.name(&self.names), entry.kind))
    }

    pub fn get(&self, name: &str) -> Option<Kind> {
        let found = self
            .entries
            .binary_search_by_key(&name, |entry| entry.name(&self.names));
        found.ok().map(|at| self.entries[at].kind)
    }

    /// The names that equal `name` but for ASCII letter case.
    pub fn spellings<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let alike = self
            .entries
            .iter()
            .filter(move |entry| usize::from(entry.length) == name.len());
        alike
            .map(|entry| entry.name(&self.names))
            .filter(move |other| other.eq_ignore_ascii_case(name))
    }
}
