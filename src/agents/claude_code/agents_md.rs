//! `AGENTS.md`, which is read in passes of its own where no `CLAUDE.md` loads.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::loader::Loader;
use super::names::{CLAUDE_MD, DOT_AGENTS_MD, LOCAL_MD, MODE_KEY};
use super::pass::Pass;
use super::quirks::READS_AGENTS_MD;
use super::settings::Mode;
use super::taken::{Owner, Taken};
use crate::agents::conversation::{Ledger, Piece, Reason, Switch, Turn, Unhide};
use crate::agents::shared::{self, AGENTS_MD};
use crate::scan::{View, paths};

const NAMES: [&str; 2] = [AGENTS_MD, DOT_AGENTS_MD];

#[derive(Clone, Default)]
pub(super) struct AgentsMd {
    /// Why none is read.
    off: Option<Reason>,
    /// The names that these passes do not send again.
    sent: Ledger,
    /// The project's files from the launch, by their text. A copy of one is dropped [agents-md-same-text].
    texts: Rc<FxHashMap<String, PathBuf>>,
}

/// A file of the launch, with the folder by which it is ordered if it is a project's.
struct Placed {
    folder: Option<PathBuf>,
    taken: Taken,
}

fn hidden_by(view: &View, hider: &Taken) -> Reason {
    shared::shadowed(view, &hider.path, Unhide::ImportFrom(CLAUDE_MD))
}

/// Where a file lies for the order: `x/.claude/…` counts as `x`.
fn home_folder(name: &Path) -> &Path {
    let dot_claude = name
        .ancestors()
        .find(|folder| paths::name(folder) == ".claude");
    paths::parent(dot_claude.unwrap_or(name))
}

/// The files that are sent. An import lies where its importer does, unless that one is not sent
/// [agents-md-position-import].
fn placed(all: Vec<Taken>) -> Vec<Placed> {
    let mut folders: FxHashMap<PathBuf, PathBuf> = FxHashMap::default();
    let mut files = Vec::new();
    for taken in all {
        let importer = taken.importer.as_ref().filter(|_| !taken.is_scoped());
        let folder = importer.and_then(|importer| folders.get(importer)).cloned();
        let folder = folder.unwrap_or_else(|| home_folder(&taken.name).to_owned());
        folders.insert(taken.path.clone(), folder.clone());
        if !taken.is_scoped() {
            let folder = taken.owner.is_of_project().then_some(folder);
            files.push(Placed { folder, taken });
        }
    }
    files
}

impl Placed {
    fn lies_below(&self, folder: &Path) -> bool {
        self.folder
            .as_ref()
            .is_some_and(|own| own != folder && paths::within(own, folder))
    }
}

fn why_off(loader: &Loader, all: &[Taken]) -> Option<Reason> {
    let switch = match loader.settings.mode {
        Mode::Both => return None,
        Mode::Fallback => {
            let hiders = all.iter().filter(|taken| hides(loader, taken));
            return shared::plainest(hiders.map(|taken| hidden_by(loader.view, taken)));
        }
        Mode::Unknown => Switch::AgentsMdTooNew {
            since: READS_AGENTS_MD.since,
        },
        Mode::ClaudeMdOnly => Switch::Setting {
            key: MODE_KEY,
            value: "claude-md",
        },
        Mode::ManagedOnly => Switch::Setting {
            key: MODE_KEY,
            value: "managed-only",
        },
    };
    Some(Reason::SwitchedOff(switch))
}

/// A folder's own file counts even if it was imported first [agents-md-shadowed-by-import], with a scope
/// too [agents-md-shadowed-by-scoped-import]. No other import does [agents-md-imported-claude-md].
fn hides(loader: &Loader, taken: &Taken) -> bool {
    if !matches!(paths::name(&taken.name), CLAUDE_MD | LOCAL_MD) {
        return false;
    }
    let (folder, parent) = (home_folder(&taken.name), paths::parent(&taken.name));
    let counts = if taken.importer.is_some() {
        let is_folders_own = parent == folder || parent == folder.join(".claude");
        is_folders_own
            && (taken.owner.is_of_project() || !loader.view.place().is_global(&taken.name))
    } else {
        taken.owner.is_of_project() && !taken.is_scoped()
    };
    counts && paths::within(loader.start, folder)
}

fn refuse_pair(view: &View, folder: &Path, reason: &Reason, turn: &mut Turn) {
    for path in NAMES.map(|name| paths::join(folder, name)) {
        if view.is_file(&path) {
            turn.refuse(&path, reason.clone());
        }
    }
}

impl AgentsMd {
    /// Takes all that the launch pass took up, and returns what is sent, with each folder's pair in its place.
    pub(super) fn launch(
        loader: &Loader,
        mut all: Vec<Taken>,
        turn: &mut Turn,
    ) -> (Self, Vec<Taken>) {
        let mut this = Self {
            off: why_off(loader, &all),
            ..Self::default()
        };
        let mut folders = loader.ancestors();
        folders.retain(|folder| loader.gives_project_files(folder));
        if let Some(reason) = &this.off {
            for folder in folders {
                refuse_pair(loader.view, folder, reason, turn);
            }
            all.retain(|taken| !taken.is_scoped());
            return (this, all);
        }

        let mut files = placed(all);
        for file in &files {
            this.remember(&file.taken);
        }
        let mut pass = Pass::at_launch(loader, turn);
        let mut added = Vec::new();
        for folder in folders {
            let pair = this.pair(&mut pass, folder, &[]);
            let at = files
                .iter()
                .position(|file| file.lies_below(folder))
                .unwrap_or(files.len());
            added.extend(pair.iter().cloned());
            files.splice(
                at..at,
                pair.into_iter().map(|taken| Placed {
                    folder: None,
                    taken,
                }),
            );
        }
        for taken in &added {
            this.remember(taken);
        }
        (this, files.into_iter().map(|file| file.taken).collect())
    }

    /// For a subagent that starts without the files of the launch.
    pub(super) fn without_launch(&self) -> Self {
        Self {
            off: self.off.clone(),
            ..Self::default()
        }
    }

    fn remember(&mut self, taken: &Taken) {
        self.sent.enter(&taken.name, &taken.path);
        if taken.owner.is_of_project() {
            let texts = Rc::make_mut(&mut self.texts);
            texts
                .entry(taken.text())
                .or_insert_with(|| taken.path.clone());
        }
    }

    /// A folder's two files and their imports, less those that are loaded or equal one of `beside`.
    fn pair(&self, pass: &mut Pass, folder: &Path, beside: &[Taken]) -> Vec<Taken> {
        let mut pair = Vec::new();
        for name in NAMES {
            for taken in pass.file(&paths::join(folder, name), Owner::Project) {
                match self.twin(&taken, beside) {
                    Some(twin) => pass.turn.refuse_as_repeat(&taken.path, twin),
                    None => pair.push(taken),
                }
            }
        }
        pair
    }

    fn twin<'t>(&'t self, taken: &Taken, beside: &'t [Taken]) -> Option<&'t Path> {
        let text = taken.text();
        let equal = self
            .texts
            .get(&text)
            .or_else(|| Some(&beside.iter().find(|other| other.text() == text)?.path));
        // The user's file is not compared by text, but a link to it is known [agents-md-links-to-user-file].
        equal
            .map(PathBuf::as_path)
            .or_else(|| self.sent.get(&taken.name))
            .or_else(|| self.sent.get(&taken.file.real))
    }

    /// What the `nested` folders give. These passes do not know what rules have imported, now
    /// [random-import-of-a-nested-agents-md] or on earlier reads [agents-md-nested-repeats].
    pub(super) fn read(
        &mut self,
        loader: &Loader,
        nested: &[&Path],
        read: &Ledger,
        turn: &mut Turn,
    ) -> Vec<Piece> {
        let mut pass = Pass::on_read(loader, turn);
        // The `CLAUDE.md` files so far, with which those further down are compared.
        let mut on_the_way = Vec::new();
        let mut files = Vec::new();
        for folder in nested {
            match self
                .off
                .clone()
                .or_else(|| hidden_in(loader, folder, &mut on_the_way))
            {
                Some(reason) => refuse_pair(loader.view, folder, &reason, pass.turn),
                None => files.extend(self.pair(&mut pass, folder, &on_the_way)),
            }
        }
        let mut pieces = Vec::new();
        for taken in files {
            let is_imported_below = on_the_way.iter().any(|other| other.name == taken.name);
            if !is_imported_below
                && !read.has(&taken.name)
                && self.sent.enter(&taken.name, &taken.path)
            {
                pieces.push(taken.by_hook());
            }
        }
        pieces
    }
}

/// Why a subfolder gives no `AGENTS.md`. `on_the_way` gains its `CLAUDE.md` files.
fn hidden_in(loader: &Loader, folder: &Path, on_the_way: &mut Vec<Taken>) -> Option<Reason> {
    let own = Pass::on_read(loader, &mut Turn::default()).nested_files(folder);
    // One that a folder above has imported hides nothing [agents-md-imported-claude-md].
    let mut direct = own.iter().filter(|taken| taken.importer.is_none());
    let hider = direct.find(|taken| on_the_way.iter().all(|above| above.path != taken.path));
    let reason = hider
        .filter(|_| loader.settings.mode == Mode::Fallback)
        .map(|hider| hidden_by(loader.view, hider));
    on_the_way.extend(own);
    reason
}
