//! One pass over files: the launch, or one read. It takes each real file once, at its first mention,
//! even if the file is not sent there [first-mention-settles].

use std::path::{Path, PathBuf};

use super::document::Document;
use super::imports::{self, MOST_HOPS};
use super::loader::Loader;
use super::names::{CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD, SUFFIXES};
use super::quirks::SEES_LINKED_DOT_CLAUDE;
use super::taken::{Owner, Taken};
use crate::agents::conversation::{Fence, Import, ImportOutcome, Ledger, LinkFault, Reason, Turn};
use crate::agents::shared::folders::{self, Door};
use crate::scan::{Fault, Found, Kind, paths};

const MOST_MEBIBYTES: usize = 4;

/// How a file is reached.
#[derive(Clone, Copy)]
struct Route<'p> {
    owner: Owner,
    under_rule: bool,
    importer: Option<&'p Path>,
    hops: usize,
}

pub(super) struct Pass<'a> {
    loader: &'a Loader<'a>,
    is_launch: bool,
    /// Real files.
    pub seen: Ledger,
    /// Gets the files that are turned down.
    pub turn: &'a mut Turn,
}

impl Route<'_> {
    fn direct(owner: Owner, under_rule: bool) -> Self {
        Self {
            owner,
            under_rule,
            importer: None,
            hops: 0,
        }
    }
}

impl<'a> Pass<'a> {
    pub(super) fn at_launch(loader: &'a Loader<'a>, turn: &'a mut Turn) -> Self {
        Self {
            is_launch: true,
            ..Self::on_read(loader, turn)
        }
    }

    pub(super) fn on_read(loader: &'a Loader<'a>, turn: &'a mut Turn) -> Self {
        Self {
            loader,
            is_launch: false,
            seen: Ledger::default(),
            turn,
        }
    }

    /// A `CLAUDE.md` or the like, followed by its imports.
    pub(super) fn file(&mut self, path: &Path, owner: Owner) -> Vec<Taken> {
        let mut taken = Vec::new();
        match self.loader.view.find(path) {
            Ok(found) => self.take(path, path, &found, Route::direct(owner, false), &mut taken),
            Err(fault) => self.turn.fault(path, fault),
        }
        taken
    }

    /// The three `CLAUDE.md` files of a folder below the start folder.
    pub(super) fn nested_files(&mut self, folder: &Path) -> Vec<Taken> {
        let mut taken = self.file(&folder.join(CLAUDE_MD), Owner::Project);
        taken.extend(self.file(&paths::join(folder, DOT_CLAUDE_MD), Owner::Project));
        taken.extend(self.file(&folder.join(LOCAL_MD), Owner::Local));
        taken
    }

    /// Every rule in `rules`, scoped or not, each followed by its imports.
    pub(super) fn rules(&mut self, rules: &Path, owner: Owner) -> Vec<Taken> {
        let view = self.loader.view;
        let mut taken = Vec::new();
        for path in self.entries(rules, owner) {
            if !paths::name(&path).ends_with(SUFFIXES[0]) {
                folders::refuse_name(view, &path, SUFFIXES, self.turn);
                continue;
            }
            match view.find(&path) {
                Err(fault) => self.turn.fault(&path, fault),
                Ok(found) if self.link_leaves(rules, &path, &found.real, owner) => {
                    self.turn.refuse(&path, Reason::Link(LinkFault::Outside));
                }
                Ok(found) => self.take(
                    &path,
                    &found.real,
                    &found,
                    Route::direct(owner, true),
                    &mut taken,
                ),
            }
        }
        taken
    }

    fn entries(&mut self, rules: &Path, owner: Owner) -> Vec<PathBuf> {
        let view = self.loader.view;
        let mut walked = Turn::default();
        let entries = match view.find(rules) {
            Err(Fault::Missing) => return Vec::new(),
            Ok(found) if self.link_leaves(rules, rules, &found.real, owner) => {
                walked.refuse(rules, Reason::Link(LinkFault::Outside));
                Vec::new()
            }
            _ => folders::walk(
                view,
                rules,
                |folder, _: Kind| self.door(rules, folder, owner),
                &mut walked,
            ),
        };
        self.turn.refusals.append(&mut walked.refusals);
        entries
    }

    fn door(&self, rules: &Path, folder: &Path, owner: Owner) -> Door {
        if self.link_leaves(rules, folder, &self.loader.view.real(folder), owner) {
            Door::Refuse(Reason::Link(LinkFault::Outside))
        } else {
            Door::Enter
        }
    }

    fn link_leaves(&self, rules: &Path, path: &Path, real: &Path, owner: Owner) -> bool {
        if path.as_os_str() == real.as_os_str() || !owner.is_of_project() {
            return false;
        }
        let dot_claude = paths::parent(rules);
        let way = path.strip_prefix(dot_claude).unwrap_or(path);
        let only_dot_claude_is_linked = self.loader.view.real(dot_claude).join(way) == real;
        let is_noticed =
            !only_dot_claude_is_linked || self.loader.version.has(SEES_LINKED_DOT_CLAUDE);
        is_noticed && self.is_barred(real, owner)
    }

    /// Approval does not cover lazy files [import-outside-approved].
    fn is_barred(&self, path: &Path, owner: Owner) -> bool {
        let loader = self.loader;
        let is_outside = owner != Owner::User && !paths::within(path, loader.start);
        is_outside && !(self.is_launch && loader.settings.approves_outside(loader.view))
    }

    fn why_not(&mut self, path: &Path, name: &Path, real: &Path, owner: Owner) -> Option<Reason> {
        let settings = &self.loader.settings;
        let excluder = settings.excluder(path).or_else(|| settings.excluder(name));
        if let Some(settings) = excluder.filter(|_| owner != Owner::Managed) {
            let settings = settings.to_owned();
            return Some(Reason::Excluded { settings });
        }
        if !self.seen.enter(real, path) {
            let of = self.seen.get(real)?.to_owned();
            return Some(Reason::Repeat { of });
        }
        (!imports::has_text_extension(paths::name(name)))
            .then_some(Reason::Link(LinkFault::TargetExtension))
    }

    fn take(
        &mut self,
        path: &Path,
        name: &Path,
        found: &Found,
        route: Route,
        taken: &mut Vec<Taken>,
    ) {
        match self.why_not(path, name, &found.real, route.owner) {
            Some(Reason::Repeat { of }) => return self.turn.refuse_as_repeat(path, &of),
            Some(reason) => return self.turn.refuse(path, reason),
            None => {}
        }
        let file = match self.loader.view.read_found(found) {
            Ok(file) => file,
            Err(fault) => return self.turn.fault(path, fault),
        };
        if file.bytes().len() > MOST_MEBIBYTES << 20 {
            let mebibytes = MOST_MEBIBYTES;
            return self.turn.refuse(path, Reason::TooLarge { mebibytes });
        }
        let document = Document::of(&file, self.loader.version);
        if let Some(flaw) = &document.past_limit {
            return self.turn.refuse(path, Reason::PastLimit(flaw.clone()));
        }
        if document.body.is_empty() {
            if route.importer.is_none() {
                self.turn.refuse(path, Reason::Empty);
            }
            return;
        }

        let position = taken.len();
        taken.push(Taken {
            path: path.to_owned(),
            name: name.to_owned(),
            file: file.clone(),
            document: document.clone(),
            owner: route.owner,
            importer: route.importer.map(Path::to_owned),
            imports: Vec::new(),
            under_rule: route.under_rule,
            matched: None,
        });
        let onward = Route {
            importer: Some(path),
            hops: route.hops + 1,
            ..route
        };
        for word in &document.imports {
            let target = self
                .loader
                .view
                .place()
                .locate(paths::parent(&file.real), &word.path);
            let outcome = self.import(&target, onward, taken);
            taken[position].imports.push(Import {
                span: word.span.clone(),
                target,
                outcome,
            });
        }
        taken[position]
            .imports
            .sort_by_key(|import| import.span.start);
    }

    fn import(&mut self, target: &Path, route: Route, taken: &mut Vec<Taken>) -> ImportOutcome {
        let found = match self.loader.view.find(target) {
            Ok(found) => found,
            Err(Fault::Missing | Fault::Dangling | Fault::Loop) => return ImportOutcome::Missing,
            Err(fault) => {
                self.turn.fault(target, fault);
                return ImportOutcome::Taken;
            }
        };
        if found.kind == Kind::Folder {
            ImportOutcome::Missing
        } else if self.is_barred(target, route.owner) || self.is_barred(&found.real, route.owner) {
            ImportOutcome::Outside(Fence::StartFolder)
        } else if self.seen.has(&found.real) {
            ImportOutcome::Taken
        } else if route.hops > MOST_HOPS {
            ImportOutcome::TooDeep { most: MOST_HOPS }
        } else if !imports::has_text_extension(paths::name(target)) {
            ImportOutcome::Extension
        } else {
            self.take(target, target, &found, route, taken);
            ImportOutcome::Taken
        }
    }
}
