//! One pass over files: the launch, or one touch. It takes each real file once, at its first mention,
//! even if the file is not sent there [first-mention-settles].

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::document::Document;
use super::{CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD, Loader, imports};
use crate::agents::shared::folders;
use crate::plan::{Candidates, Import, ImportOutcome, LinkFault, Piece, Reason};
use crate::scan::{Fault, File, paths};

const MAX_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Managed,
    User,
    Project,
    Local,
}

impl Origin {
    pub fn is_of_project(self) -> bool {
        matches!(self, Self::Project | Self::Local)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Managed => "organization-managed policy instructions",
            Self::User => "user's private global instructions for all projects",
            Self::Project => "project instructions, checked into the codebase",
            Self::Local => "user's private project instructions, not checked in",
        }
    }
}

/// A file that was taken up and has text.
#[derive(Clone)]
pub struct Taken {
    pub path: PathBuf,
    /// What it is known by from pass to pass: the real path for a rule, else the path that led to it.
    pub name: PathBuf,
    pub file: Arc<File>,
    pub document: Arc<Document>,
    pub origin: Origin,
    pub importer: Option<PathBuf>,
    pub imports: Vec<Import>,
    /// It is a rule, or is imported by one, so its own `paths` count.
    pub under_rule: bool,
}

impl Taken {
    pub fn is_scoped(&self) -> bool {
        self.under_rule && self.document.patterns.is_some()
    }

    pub fn piece(&self) -> Piece {
        Piece {
            filter: self.document.filter,
            ..Piece::new(&self.path, &self.file, self.document.body.iter().cloned())
        }
    }

    pub fn text(&self) -> String {
        self.piece().text().into_owned()
    }
}

/// How a file is reached.
#[derive(Clone, Copy)]
struct Route<'p> {
    origin: Origin,
    under_rule: bool,
    importer: Option<&'p Path>,
    hops: usize,
}

pub struct Pass<'a> {
    loader: &'a Loader<'a>,
    at_launch: bool,
    /// The path of each real file's first mention.
    pub seen: FxHashMap<OsString, PathBuf>,
    /// Gets the files that are passed over.
    pub candidates: &'a mut Candidates,
}

impl<'a> Pass<'a> {
    pub fn new(loader: &'a Loader<'a>, at_launch: bool, candidates: &'a mut Candidates) -> Self {
        Self {
            loader,
            at_launch,
            seen: FxHashMap::default(),
            candidates,
        }
    }

    /// A `CLAUDE.md` or the like, followed by its imports.
    pub fn file(&mut self, path: &Path, origin: Origin) -> Vec<Taken> {
        let mut taken = Vec::new();
        self.take(
            path,
            path,
            Route {
                origin,
                under_rule: false,
                importer: None,
                hops: 0,
            },
            &mut taken,
        );
        taken
    }

    /// The three `CLAUDE.md` files of a folder below the start folder.
    pub fn nested_files(&mut self, folder: &Path) -> Vec<Taken> {
        let files = [
            (CLAUDE_MD, Origin::Project),
            (DOT_CLAUDE_MD, Origin::Project),
            (LOCAL_MD, Origin::Local),
        ];
        files
            .into_iter()
            .flat_map(|(name, origin)| self.file(&paths::join(folder, name), origin))
            .collect()
    }

    /// Every rule in `rules`, scoped or not, each followed by its imports.
    pub fn rules(&mut self, rules: &Path, origin: Origin) -> Vec<Taken> {
        let view = self.loader.view;
        let mut faults = Vec::new();
        let mut outside = Vec::new();
        let mut enter = |folder: &Path, _| {
            let leaves = self.link_leaves(rules, folder, &view.real(folder), origin);
            outside.extend(leaves.then(|| folder.to_owned()));
            !leaves
        };
        let entries = match view.find(rules) {
            Ok(_) if !enter(rules, crate::scan::Kind::Folder) => Vec::new(),
            _ => folders::walk(view, rules, &mut enter, &mut |path, fault| {
                faults.push((path.to_owned(), fault))
            }),
        };
        faults
            .into_iter()
            .for_each(|(path, fault)| self.candidates.fault(&path, fault));
        outside.iter().for_each(|folder| {
            self.candidates
                .never(view, folder, Reason::Link(LinkFault::Outside))
        });
        let mut taken = Vec::new();
        for path in entries {
            if !paths::name(&path).ends_with(".md") {
                folders::record_extension(
                    view,
                    self.candidates,
                    &path,
                    "`.md`, in lower case,",
                    ".md",
                );
                continue;
            }
            match view.find(&path) {
                Err(fault) => self.candidates.fault(&path, fault),
                Ok(found) if self.link_leaves(rules, &path, &found.real, origin) => {
                    self.pass_over(&path, Reason::Link(LinkFault::Outside))
                }
                Ok(found) => self.take(
                    &path,
                    &found.real,
                    Route {
                        origin,
                        under_rule: true,
                        importer: None,
                        hops: 0,
                    },
                    &mut taken,
                ),
            }
        }
        taken
    }

    fn link_leaves(&self, rules: &Path, path: &Path, real: &Path, origin: Origin) -> bool {
        // Old does not notice that `.claude` itself is a link [rules-dot-claude-symlink-outside].
        let in_dot_claude = || {
            Some(
                self.loader
                    .view
                    .real(paths::parent(rules))
                    .join(path.strip_prefix(paths::parent(rules)).ok()?),
            )
        };
        let is_linked = path.as_os_str() != real.as_os_str()
            && (self.loader.is_new || in_dot_claude().as_deref() != Some(real));
        is_linked && origin.is_of_project() && self.is_barred(real, origin)
    }

    /// Approval does not cover lazy files [import-outside-approved].
    fn is_barred(&self, path: &Path, origin: Origin) -> bool {
        let loader = self.loader;
        origin != Origin::User
            && !paths::within(path, loader.start)
            && !(self.at_launch && loader.settings.approves_outside(loader.view))
    }

    pub fn pass_over(&mut self, path: &Path, reason: Reason) {
        self.candidates.never(self.loader.view, path, reason);
    }

    fn take(&mut self, path: &Path, name: &Path, route: Route, taken: &mut Vec<Taken>) {
        let Loader {
            view,
            settings,
            is_new,
            ..
        } = self.loader;
        let found = match view.find(path) {
            Ok(found) => found,
            Err(fault) => return self.candidates.fault(path, fault),
        };
        if route.origin != Origin::Managed
            && let Some(settings) = settings.excluder(path).or_else(|| settings.excluder(name))
        {
            return self.pass_over(
                path,
                Reason::Excluded {
                    settings: settings.to_owned(),
                },
            );
        }
        if let Some(first) = self.seen.get(found.real.as_os_str()) {
            let repeat = (first != path).then(|| Reason::Repeat { of: first.clone() });
            return repeat
                .into_iter()
                .for_each(|reason| self.pass_over(path, reason));
        }
        self.seen.insert(found.real.clone().into(), path.to_owned());
        if !imports::has_text_extension(paths::name(name)) {
            return self.pass_over(path, Reason::Link(LinkFault::TargetExtension));
        }
        let file = match view.read_found(&found) {
            Ok(file) if file.bytes().len() > MAX_BYTES => {
                return self.pass_over(path, Reason::TooLarge { limit: "4 MiB" });
            }
            Ok(file) => file,
            Err(fault) => return self.candidates.fault(path, fault),
        };
        let document = Document::of(&file, *is_new);
        if let Some(flaw) = &document.past_limit {
            return self.pass_over(path, Reason::PastLimit(flaw.clone()));
        }
        if document.body.is_empty() {
            if route.importer.is_none() {
                self.pass_over(path, Reason::Empty);
            }
            return;
        }
        let (
            Route {
                origin, under_rule, ..
            },
            importer,
            place,
        ) = (route, route.importer.map(Path::to_owned), taken.len());
        let (path_buf, name, imports) = (path.to_owned(), name.to_owned(), Vec::new());
        taken.push(Taken {
            path: path_buf,
            name,
            file: file.clone(),
            document: document.clone(),
            origin,
            importer,
            imports,
            under_rule,
        });
        for (span, written) in &document.imports {
            let target = view.place().locate(paths::parent(&file.real), written);
            let outcome = self.import(
                &target,
                Route {
                    importer: Some(path),
                    hops: route.hops + 1,
                    ..route
                },
                taken,
            );
            taken[place].imports.push(Import {
                span: span.clone(),
                target,
                outcome,
            });
        }
        taken[place].imports.sort_by_key(|import| import.span.start);
    }

    fn import(&mut self, target: &Path, route: Route, taken: &mut Vec<Taken>) -> ImportOutcome {
        const OUTSIDE: ImportOutcome = ImportOutcome::Outside {
            what: "the start folder",
            remedy: "copy the file in, or approve outside imports when the agent asks; each user must, and it holds at launch only",
        };
        let view = self.loader.view;
        match view.find(target) {
            Err(Fault::Missing | Fault::Dangling | Fault::Loop) => ImportOutcome::Missing,
            Ok(_) if view.is_folder(target) => ImportOutcome::Missing,
            Ok(found)
                if self.is_barred(target, route.origin)
                    || self.is_barred(&found.real, route.origin) =>
            {
                OUTSIDE
            }
            Ok(found) if self.seen.contains_key(found.real.as_os_str()) => ImportOutcome::Taken,
            _ if route.hops > imports::MOST_HOPS => ImportOutcome::TooDeep {
                most: imports::MOST_HOPS,
            },
            _ if !imports::has_text_extension(paths::name(target)) => ImportOutcome::Extension,
            _ => {
                self.take(target, target, route, taken);
                ImportOutcome::Taken
            }
        }
    }
}
