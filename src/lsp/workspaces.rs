//! The editor's folders and documents, and a workspace for each start folder that they call for.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::Setup;
use super::documents::{Address, Document, Documents};
use super::messages::{TextDocumentItem, VersionedIdentifier};
use super::uri;
use super::workspace::{self, Workspace};
use crate::scan::{Place, View, paths};

/// A workspace folder of the editor's.
struct Folder {
    /// As the client spells it, which may be through a link.
    spelled: PathBuf,
    place: Place,
}

pub(super) struct Workspaces<'a> {
    setup: &'a dyn Setup,
    folders: Vec<Folder>,
    /// The client has never named a folder, so the server's own stands in.
    has_stand_in: bool,
    documents: Documents,
    by_start: BTreeMap<PathBuf, Workspace>,
    /// Folders or documents have come or gone since `by_start` was arranged.
    is_disarranged: bool,
}

impl<'a> Workspaces<'a> {
    pub(super) fn new(setup: &'a dyn Setup) -> Self {
        let place = setup.place().clone();
        let spelled = place.start.clone();
        Self {
            setup,
            folders: vec![Folder { spelled, place }],
            has_stand_in: true,
            documents: Documents::default(),
            by_start: BTreeMap::new(),
            is_disarranged: true,
        }
    }

    pub(super) fn documents(&self) -> &Documents {
        &self.documents
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Workspace> {
        self.by_start.values()
    }

    pub(super) fn get(&self, start: &Path) -> Option<&Workspace> {
        self.by_start.get(start)
    }

    /// A URI that names no file is passed over.
    pub(super) fn add_folder(&mut self, uri: &str) -> io::Result<()> {
        if std::mem::take(&mut self.has_stand_in) {
            self.folders.clear();
        }
        if let Some(spelled) = uri::to_path(uri) {
            let place = self.place_at(&spelled)?;
            self.folders.push(Folder { spelled, place });
        }
        Ok(())
    }

    pub(super) fn remove_folder(&mut self, uri: &str) {
        let spelled = uri::to_path(uri);
        self.folders
            .retain(|folder| Some(&folder.spelled) != spelled.as_ref());
    }

    /// To be called after folders were added or removed.
    pub(super) fn reassign_documents(&mut self) {
        let mut moved = Vec::new();
        for document in self.documents.iter() {
            let address = self.find_address(&document.uri);
            if let Some(address) = address.filter(|new| *new != document.address) {
                moved.push((document.uri.clone(), address));
            }
        }
        for (uri, address) in moved {
            if let Some(mut document) = self.documents.remove(&uri) {
                document.address = address;
                self.documents.insert(document);
            }
        }
        for workspace in self.by_start.values_mut() {
            workspace.forget_disk();
        }
        self.is_disarranged = true;
    }

    fn place_at(&self, start: &Path) -> io::Result<Place> {
        let own = self.setup.place();
        Place::new(start, own.environment.clone(), own.globals)
    }

    /// The start of the innermost folder that holds `real`.
    pub(super) fn folder_of(&self, real: &Path) -> Option<&Path> {
        let starts = self.folders.iter().map(|folder| &*folder.place.start);
        starts.filter(|start| paths::within(real, start)).max()
    }

    pub(super) fn address(&self, uri: &str) -> Option<Address> {
        match self.documents.get(uri) {
            Some(document) => Some(document.address.clone()),
            None => self.find_address(uri),
        }
    }

    fn find_address(&self, uri: &str) -> Option<Address> {
        let spelled = uri::to_path(uri)?;
        let here = View::of_disk(self.nearest_place(&spelled).clone());
        let path = workspace::locate(&here, &spelled);
        Some(Address {
            start: self.setup.start_for(here.place(), &path),
            real: here.real(&path),
            path,
        })
    }

    /// The innermost folder that holds the file, else one in the same project, else any.
    fn nearest_place(&self, spelled: &Path) -> &Place {
        let mut holding = Vec::new();
        let mut beside = None;
        for Folder { place, .. } in &self.folders {
            let path = workspace::locate(&View::of_disk(place.clone()), spelled);
            if paths::within(&path, &place.start) {
                holding.push(place);
            } else if !place.is_global(&path) {
                beside = beside.or(Some(place));
            }
        }
        let innermost = holding.into_iter().max_by_key(|place| &place.start);
        let any = self.folders.first().map(|folder| &folder.place);
        innermost.or(beside).or(any).unwrap_or(self.setup.place())
    }

    /// The URI under which the client knows a file, and the version of its text if it is open.
    pub(super) fn identify(&self, real: &Path) -> VersionedIdentifier {
        match self.documents.current(real) {
            Some(document) => VersionedIdentifier {
                uri: document.uri.clone(),
                version: document.version,
            },
            None => VersionedIdentifier {
                uri: uri::from_path(&self.spell(real)),
                version: None,
            },
        }
    }

    fn spell(&self, real: &Path) -> PathBuf {
        for folder in &self.folders {
            if let Ok(rest) = real.strip_prefix(&folder.place.start) {
                return paths::join(&folder.spelled, rest);
            }
        }
        real.to_owned()
    }

    /// A client that watches no files tells of changes only by opening, saving and closing.
    pub(super) fn open(&mut self, item: TextDocumentItem, is_watching: bool) {
        let Some(address) = self.find_address(&item.uri) else {
            return;
        };
        let document = Document {
            uri: item.uri,
            version: item.version,
            text: item.text,
            address,
        };
        for workspace in self.by_start.values_mut() {
            if workspace.follows(&document) && !(is_watching && workspace.has_seen(&document)) {
                workspace.forget_disk();
            }
        }
        self.documents.insert(document);
        self.is_disarranged = true;
    }

    pub(super) fn change(&mut self, item: TextDocumentItem) {
        let Some(mut document) = self.documents.remove(&item.uri) else {
            return self.open(item, false);
        };
        document.version = item.version;
        document.text = item.text;
        self.make_current(document);
    }

    /// A request is answered from its own document's text, though the file is open twice.
    pub(super) fn focus(&mut self, uri: &str) {
        let Some(document) = self.documents.get(uri) else {
            return;
        };
        let current = self.documents.current(&document.address.real);
        if current.is_some_and(|current| current.uri != uri)
            && let Some(document) = self.documents.remove(uri)
        {
            self.make_current(document);
        }
    }

    fn make_current(&mut self, document: Document) {
        for workspace in self.by_start.values_mut() {
            if workspace.follows(&document) {
                workspace.typed_in(&document);
            }
        }
        self.documents.insert(document);
    }

    /// For a save or a checkout, either of which can change where a link leads.
    pub(super) fn reopen(&mut self, uri: &str) {
        if let Some(document) = self.close(uri) {
            let item = TextDocumentItem {
                uri: document.uri,
                version: document.version,
                text: document.text,
            };
            self.open(item, false);
        }
    }

    pub(super) fn close(&mut self, uri: &str) -> Option<Document> {
        let document = self.documents.remove(uri);
        for workspace in self.by_start.values_mut() {
            if document.iter().all(|document| workspace.follows(document)) {
                workspace.forget_disk();
            }
        }
        self.is_disarranged = true;
        document
    }

    pub(super) fn changed_on_disk(&mut self, uri: &str, is_edit: bool) {
        let document = self.documents.get(uri);
        if document.is_some_and(|open| self.find_address(uri).as_ref() != Some(&open.address)) {
            self.reopen(uri);
        }
        let Some(path) = uri::to_path(uri) else {
            return;
        };
        for workspace in self.by_start.values_mut() {
            workspace.changed_on_disk(&path, is_edit);
        }
    }

    /// Brings every workspace up to date. Returns whether the diagnostics may have changed.
    pub(super) fn update(&mut self) -> bool {
        let mut has_changed = std::mem::take(&mut self.is_disarranged);
        if has_changed {
            self.arrange();
        }
        for workspace in self.by_start.values_mut() {
            has_changed |= workspace.update(self.setup, &self.documents);
        }
        has_changed
    }

    fn arrange(&mut self) {
        let of_folders: BTreeSet<&PathBuf> = self
            .folders
            .iter()
            .map(|folder| &folder.place.start)
            .collect();
        let mut starts = of_folders.clone();
        starts.extend(self.documents.iter().map(|open| &open.address.start));
        let mut old = std::mem::take(&mut self.by_start);
        for start in starts {
            // A start folder that has just vanished leaves its documents unexamined.
            let known = old.remove(start);
            let workspace = known.or_else(|| self.place_at(start).ok().map(Workspace::new));
            if let Some(mut workspace) = workspace {
                workspace.is_guest = !of_folders.contains(start);
                self.by_start.insert(start.clone(), workspace);
            }
        }
    }
}
