//! One start folder: its snapshot of the disk, the documents laid over it, and the latest results.

use std::path::{Path, PathBuf};

use super::Setup;
use super::documents::{Document, Documents};
use super::results::{self, Problem, Results};
use crate::agents;
use crate::analysis::Options;
use crate::scan::{Edits, Fault, Place, View, paths};
use crate::syntax::text;

/// What must be worked out again. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stale {
    Nothing,
    Results,
    Options,
    Snapshot,
}

pub(super) struct Workspace {
    /// It is no folder of the editor's, and lasts only while a document is examined from it.
    pub(super) is_guest: bool,
    /// The disk, with an empty file for each document that is not saved yet, so that no keystroke
    /// changes the tree.
    snapshot: View,
    /// The documents that differ from the snapshot.
    edits: Edits,
    pub(super) options: Options,
    /// The real paths of the config and the baseline.
    option_files: Vec<PathBuf>,
    /// What is wrong with the config or the baseline. The last good options hold meanwhile.
    pub(super) mistake: Option<Problem>,
    pub(super) results: Option<Results>,
    stale: Stale,
}

impl Workspace {
    pub(super) fn new(place: Place) -> Self {
        Self {
            is_guest: false,
            snapshot: View::of_disk(place),
            edits: Edits::new(),
            options: Options::default(),
            option_files: Vec::new(),
            mistake: None,
            results: None,
            stale: Stale::Snapshot,
        }
    }

    pub(super) fn place(&self) -> &Place {
        self.snapshot.place()
    }

    fn mark(&mut self, stale: Stale) {
        self.stale = self.stale.max(stale);
    }

    pub(super) fn forget_disk(&mut self) {
        self.mark(Stale::Snapshot);
    }

    /// A guest is spared the files of other projects, since there can be many guests.
    pub(super) fn follows(&self, document: &Document) -> bool {
        !self.is_guest
            || document.address.start == self.place().start
            || !self.place().is_global(&document.address.real)
    }

    /// Whether the results already tell of just this text.
    pub(super) fn has_seen(&self, document: &Document) -> bool {
        let real = &document.address.real;
        self.stale == Stale::Nothing
            && self.has_read(real)
            && !self.edits.contains_key(real)
            && self.unsaved_bytes(document).is_none()
    }

    pub(super) fn typed_in(&mut self, document: &Document) {
        if self.stale == Stale::Snapshot {
            return;
        }
        self.lay_over(document);
        let address = &document.address;
        if is_rulelints(&address.path) || self.gives_options(&address.real) {
            self.mark(Stale::Options);
        } else if may_be_read(&address.path) || self.has_read(&address.real) {
            self.mark(Stale::Results);
        }
    }

    /// Builds write many files that concern no rule, and those cost no walk.
    pub(super) fn changed_on_disk(&mut self, path: &Path, is_edit: bool) {
        if self.stale == Stale::Snapshot {
            return;
        }
        let path = locate(&self.snapshot, path);
        let real = self.snapshot.real(&path);
        let may_matter = (!is_edit || may_be_read(&path)) && !self.is_out_of_sight(&path);
        if may_matter || is_rulelints(&path) || self.gives_options(&real) || self.has_read(&real) {
            self.forget_disk();
        }
    }

    fn gives_options(&self, real: &Path) -> bool {
        self.option_files.iter().any(|file| file == real)
    }

    fn has_read(&self, real: &Path) -> bool {
        self.results.iter().any(|results| results.has_read(real))
    }

    /// Whether it is true to call the document clean when no problem lies in it.
    pub(super) fn has_examined(&self, document: &Document) -> bool {
        let real = &document.address.real;
        self.has_read(real) || self.gives_options(real)
    }

    fn is_out_of_sight(&self, path: &Path) -> bool {
        let project = &self.place().project;
        let way = path.ancestors().take_while(|folder| folder != project);
        let names: Vec<&str> = way.map(paths::name).collect();
        let is_agents = names.iter().any(|name| agents::is_agent_folder(name));
        names.contains(&".git")
            || (self.is_guest && self.place().is_global(path))
            || (!is_agents && self.snapshot.is_ignored(paths::parent(path)))
    }

    /// Returns whether there are new results.
    pub(super) fn update(&mut self, setup: &dyn Setup, documents: &Documents) -> bool {
        let stale = std::mem::replace(&mut self.stale, Stale::Nothing);
        if stale == Stale::Nothing {
            return false;
        }
        if stale == Stale::Snapshot {
            self.take_snapshot(documents);
        }
        let view = self.snapshot.with_edits(&self.edits);
        if stale >= Stale::Options {
            let files = setup.option_files(&view);
            self.option_files = files.iter().map(|file| view.real(file)).collect();
            self.mistake = None;
            match setup.options(&view) {
                Ok(options) => self.options = options,
                Err(mistake) => self.mistake = Some(results::of_mistake(&view, &mistake)),
            }
        }
        self.results = Some(Results::new(view, &self.options));
        true
    }

    fn take_snapshot(&mut self, documents: &Documents) {
        let mut place = self.fresh_place();
        let mut followed = Vec::new();
        for document in documents.iter() {
            if document.address.start == place.start {
                // As for `check FILE`, the walk then enters ignored folders and inner repositories.
                place.named.push(document.address.path.clone());
            }
            if self.follows(document) {
                followed.extend(documents.current(&document.address.real));
            }
        }
        let disk = View::of_disk(place);
        let mut new_files = Edits::new();
        for document in &followed {
            let real = &document.address.real;
            if matches!(disk.read_named(real), Err(Fault::Missing)) {
                new_files.insert(real.clone(), Some(Vec::new()));
            }
        }
        self.snapshot = disk.with_edits(&new_files);
        self.edits.clear();
        for document in followed {
            self.lay_over(document);
        }
    }

    /// `git init` moves the project's root. A folder that is gone keeps its place, and is empty.
    fn fresh_place(&self) -> Place {
        let old = self.place();
        let mut place = Place::new(&old.start, old.environment.clone(), old.globals)
            .ok()
            .filter(|new| new.start == old.start)
            .unwrap_or_else(|| old.clone());
        place.named.clear();
        place
    }

    fn lay_over(&mut self, document: &Document) {
        let real = &document.address.real;
        match self.unsaved_bytes(document) {
            Some(bytes) => self.edits.insert(real.clone(), Some(bytes)),
            None => self.edits.remove(real),
        };
    }

    /// The bytes that saving the document would write, if they differ from the snapshot's.
    fn unsaved_bytes(&self, document: &Document) -> Option<Vec<u8>> {
        let real = &document.address.real;
        let saved = self.snapshot.read_named(real).ok()?;
        // An editor saves a file that is not UTF-8 in its old encoding, so the disk is right about
        // it. An edited `.gitignore` would cost a walk for each keystroke.
        if saved.garbling().is_some() || paths::name(real) == ".gitignore" {
            return None;
        }
        let (bom, saved_text) = saved.text.split_at(text::after_bom(&saved.text));
        let typed = &document.text[text::after_bom(&document.text)..];
        (typed != saved_text).then(|| [bom, typed].concat().into_bytes())
    }
}

/// `path`, with links resolved as far as the way into the project of `view`.
pub(super) fn locate(view: &View, path: &Path) -> PathBuf {
    if !view.place().is_global(path) {
        return path.to_owned();
    }
    let mut located = PathBuf::new();
    for component in paths::parent(path).components() {
        located.push(component);
        if located.is_absolute() && view.place().is_global(&located) {
            located = view.real(&located);
        }
    }
    located.extend(path.file_name());
    located
}

fn is_rulelints(path: &Path) -> bool {
    paths::name(path).starts_with(".rulelint")
}

/// Whether the file's text can matter though it has not so far: an empty import, say, or settings
/// without the keys that concern rules.
fn may_be_read(path: &Path) -> bool {
    text::extension(paths::name(path))
        .is_none_or(|end| matches!(end, "md" | "json" | "jsonc" | "toml" | "yaml"))
}
