//! The files that are open in the editor. One file can be open under several URIs, through links.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

pub(super) struct Document {
    pub(super) uri: String,
    pub(super) version: Option<i32>,
    pub(super) text: String,
    pub(super) address: Address,
}

/// Where a file lies, and from where it is examined.
#[derive(Clone, PartialEq)]
pub(super) struct Address {
    pub(super) start: PathBuf,
    /// Links are resolved only as far as the way into the project, since agents go by the path as
    /// given.
    pub(super) path: PathBuf,
    pub(super) real: PathBuf,
}

#[derive(Default)]
pub(super) struct Documents {
    by_uri: BTreeMap<String, Document>,
    /// The URIs of each real path. The text of the last, which was used last, is the one examined.
    by_real: FxHashMap<PathBuf, Vec<String>>,
}

impl Documents {
    pub(super) fn get(&self, uri: &str) -> Option<&Document> {
        self.by_uri.get(uri)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Document> {
        self.by_uri.values()
    }

    pub(super) fn uris_of(&self, real: &Path) -> &[String] {
        self.by_real.get(real).map_or(&[], Vec::as_slice)
    }

    /// The document whose text stands for the file.
    pub(super) fn current(&self, real: &Path) -> Option<&Document> {
        self.get(self.uris_of(real).last()?)
    }

    /// The document becomes its file's current one.
    pub(super) fn insert(&mut self, document: Document) {
        self.remove(&document.uri);
        let real = document.address.real.clone();
        let uris = self.by_real.entry(real).or_default();
        uris.push(document.uri.clone());
        self.by_uri.insert(document.uri.clone(), document);
    }

    pub(super) fn remove(&mut self, uri: &str) -> Option<Document> {
        let document = self.by_uri.remove(uri)?;
        let real = &document.address.real;
        if let Some(uris) = self.by_real.get_mut(real) {
            uris.retain(|other| other != uri);
            if uris.is_empty() {
                self.by_real.remove(real);
            }
        }
        Some(document)
    }
}
