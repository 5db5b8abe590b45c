//! The files of the instruction folders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::frontmatter::{self, Applies, Folder, Frontmatter};
use super::names::{
    CLAUDE_RULES, INSTRUCTIONS, LOCATIONS, REPOSITORY_MD, SUFFIXES, USER_INSTRUCTIONS, profile,
};
use super::settings::Settings;
use crate::agents::conversation::{
    Defect, Details, Extract, Form, Imports, Line, Part, Patterns, Piece, Reason, Scope, Start,
    Switch, Turn, When,
};
use crate::agents::shared::folders::{files_in, refuse_name};
use crate::scan::{Kind, View, paths};
use crate::syntax::matcher::Alternatives;

/// [subfolders-and-sorting]
const MOST_SUBFOLDERS: usize = 5;
/// Links can lead to one folder by very many ways.
const MOST_FOLDERS: usize = 10_000;

#[derive(Clone)]
pub(super) struct Modular {
    pub body: Piece,
    pub frontmatter: Arc<Frontmatter>,
}

struct Walk<'a> {
    view: &'a View,
    top: &'a Path,
    folders: usize,
    files: Vec<PathBuf>,
    turn: &'a mut Turn,
}

/// In the order of the prompt [launch-order, settings-locations].
pub(super) fn find(start: Start, settings: &Settings, turn: &mut Turn) -> Vec<Modular> {
    let (view, place) = (start.view, start.view.place());
    let locations = settings.locations(LOCATIONS);
    let mut files = Vec::new();
    for written in locations.of_user(&[USER_INSTRUCTIONS, CLAUDE_RULES]) {
        files.extend(files_at(start, start.folder, &written, turn));
    }
    if let Some(profile) = profile(place) {
        files.extend(files_at(start, &profile, "prompts", turn));
    }
    let of_project = locations.of_project(&[INSTRUCTIONS, CLAUDE_RULES]);
    for written in &of_project {
        for root in settings.roots(start) {
            files.extend(files_at(start, root, written, turn));
        }
    }
    for usual in [INSTRUCTIONS, CLAUDE_RULES]
        .into_iter()
        .filter(|usual| !of_project.iter().any(|written| written == usual))
    {
        for path in files_in(view, &paths::join(start.folder, usual))
            .iter()
            .filter(|path| is_modular(path))
        {
            turn.refuse(
                path,
                Reason::SwitchedOff(Switch::Setting {
                    key: LOCATIONS,
                    value: "false",
                }),
            );
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|path| seen.insert(path.clone()));
    files
        .iter()
        .filter_map(|path| Modular::read(view, path, turn))
        .collect()
}

fn files_at(start: Start, root: &Path, written: &str, turn: &mut Turn) -> Vec<PathBuf> {
    let view = start.view;
    let top = view.place().locate(root, written);
    if view.place().is_global(&top) && !view.place().globals {
        return Vec::new();
    }
    if written.contains(['*', '?', '[', '{']) {
        return matching(view, root, written);
    }
    if view.is_file(&top) {
        return Vec::from_iter(is_modular(&top).then_some(top));
    }
    let is_usual = [INSTRUCTIONS, USER_INSTRUCTIONS, CLAUDE_RULES]
        .iter()
        .any(|usual| top.ends_with(usual));
    // Any other folder holds other things too, so nothing in it is missed.
    let turn = if is_usual { turn } else { &mut Turn::default() };
    let mut walk = Walk {
        view,
        top: &top,
        folders: 0,
        files: Vec::new(),
        turn,
    };
    walk.enter(&top, if top == root { 0 } else { MOST_SUBFOLDERS });
    walk.files
}

fn matching(view: &View, root: &Path, pattern: &str) -> Vec<PathBuf> {
    let (tree, matcher) = (
        view.tree(),
        Alternatives::new([pattern.trim_start_matches("./")]),
    );
    let mut files = Vec::new();
    for folder in &tree.folders {
        for (name, _) in folder
            .listing
            .iter()
            .filter(|(name, _)| name.ends_with(".md"))
        {
            let path = tree.path(folder).join(name);
            if is_modular(&path)
                && paths::below(&path, root).is_some_and(|way| matcher.matches(&way))
            {
                files.push(path);
            }
        }
    }
    files.sort();
    files
}

fn folder_of(path: &Path) -> Folder {
    if path
        .ancestors()
        .any(|folder| folder.ends_with(CLAUDE_RULES))
    {
        Folder::ClaudeRules
    } else {
        Folder::Instructions
    }
}

/// [file-names]
pub(super) fn is_modular(path: &Path) -> bool {
    let name = paths::name(path);
    if name.ends_with(SUFFIXES[0]) || name == paths::name(Path::new(REPOSITORY_MD)) {
        return true;
    }
    folder_of(path) == Folder::ClaudeRules && name.ends_with(".md") && !is_something_else(name)
}

fn is_something_else(name: &str) -> bool {
    name == "README.md"
        || name.eq_ignore_ascii_case("skill.md")
        || [".prompt.md", ".agent.md", ".chatmode.md"]
            .iter()
            .any(|end| name.ends_with(end))
}

impl Walk<'_> {
    /// Links come last in their folder [symlinks].
    fn enter(&mut self, folder: &Path, levels_left: usize) {
        let listing = match self.view.list(folder) {
            Ok(listing) => listing,
            Err(fault) => return self.turn.fault(folder, fault),
        };
        self.folders += 1;
        let mut entries: Vec<_> = listing.iter().collect();
        entries.sort_by_key(|&(_, kind)| kind == Kind::Link);
        for (name, kind) in entries {
            let path = folder.join(name);
            if kind == Kind::File || !self.view.is_folder(&path) {
                self.take(path);
            } else if levels_left > 0 && self.folders < MOST_FOLDERS {
                self.enter(&path, levels_left - 1);
            } else if kind == Kind::Folder && folder != self.top {
                self.refuse_too_deep(&path);
            }
        }
    }

    fn take(&mut self, path: PathBuf) {
        if is_modular(&path) {
            self.files.push(path);
        } else if !is_something_else(paths::name(&path)) {
            let accepted = if folder_of(&path) == Folder::ClaudeRules {
                &[".md"]
            } else {
                SUFFIXES
            };
            refuse_name(self.view, &path, accepted, self.turn);
        }
    }

    fn refuse_too_deep(&mut self, folder: &Path) {
        for path in files_in(self.view, folder)
            .iter()
            .filter(|path| is_modular(path))
        {
            let (folder, rules) = (folder.to_owned(), self.top.to_owned());
            self.turn.refuse(path, Reason::Subfolder { folder, rules });
        }
    }
}

impl Modular {
    fn read(view: &View, path: &Path, turn: &mut Turn) -> Option<Self> {
        let (file, folder) = (turn.read(view, path)?, folder_of(path));
        let frontmatter = file.memo(folder, || Frontmatter::read(&file.text, folder));
        if let Some(reason) = &frontmatter.dropped {
            turn.refuse(path, reason.clone());
            return None;
        }
        let body = Piece::new(path, &file, [file.trimmed()]).described(Details {
            remarks: Vec::from_iter(frontmatter.remark.clone()),
            imports: Imports::Pointers,
            ..Details::default()
        });
        Some(Self { body, frontmatter })
    }

    pub(super) fn listed(&self) -> Piece {
        let Frontmatter {
            description,
            listed_patterns,
            ..
        } = &*self.frontmatter;
        let mut line = Line::default();
        if !description.as_str().is_empty() {
            line = line
                .with("<description>", description)
                .with("</description>\n", &Default::default());
        }
        if !listed_patterns.as_str().is_empty() {
            line = line
                .with("<applyTo>", listed_patterns)
                .ending("</applyTo>\n");
        }
        let extract = Extract {
            spans: line.spans(),
            form: Form::Listed(Arc::new(line)),
        };
        let piece = Piece {
            part: Part::Listing,
            extract,
            ..self.body.clone()
        };
        piece.framed(
            format!("<instruction>\n<file>{}</file>\n", self.body.path.display()),
            "</instruction>\n",
        )
    }

    /// Patterns are tried on the absolute path.
    pub(super) fn applies_to(&self, attached: &[PathBuf]) -> bool {
        match &self.frontmatter.applies {
            Applies::Always => true,
            Applies::Never => false,
            Applies::To(patterns) => attached.iter().any(|path| {
                let path = paths::with_slashes(path);
                patterns.matcher.matches(&path) || frontmatter::matches_itself(patterns, &path)
            }),
        }
    }

    /// When it is sent, if it is not with every message.
    pub(super) fn when(&self, root: &Path) -> When {
        let Applies::To(patterns) = &self.frontmatter.applies else {
            return When::Described;
        };
        let inside = format!("{}/", paths::with_slashes(root));
        if !patterns
            .list
            .iter()
            .any(|pattern| pattern.text.starts_with(&inside))
        {
            return When::Matching(Scope::new(root, patterns));
        }
        let mut list = patterns.list.clone();
        for pattern in &mut list {
            pattern.defect.take_if(|defect| {
                *defect == Defect::LeadingSlash && pattern.text.starts_with(&inside)
            });
        }
        let absolute = Patterns {
            needs_attachment: true,
            ..Patterns::new(list, patterns.compile)
        };
        When::Matching(Scope::new(
            root.ancestors().last().unwrap_or(root),
            &Arc::new(absolute),
        ))
    }
}
