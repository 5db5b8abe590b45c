//! Finding Copilot's files. File names match in any letter case, and folder names exactly [name-casing].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::header::Header;
use crate::agents::shared::{AGENTS_MD, folders};
use crate::plan::{Candidate, Candidates, Fate, LinkFault, Piece, Reason, Scope, Trigger};
use crate::scan::{File, Kind, View, paths};
use crate::syntax::{Span, text, yaml};

pub const REPOSITORY_MD: &str = ".github/copilot-instructions.md";
pub const PLAIN: [&str; 5] = [
    REPOSITORY_MD,
    AGENTS_MD,
    "CLAUDE.md",
    ".claude/CLAUDE.md",
    "GEMINI.md",
];
/// The root and the start folder give no `.claude/CLAUDE.md` [dot-claude-claude-md].
pub const AT_TOP: [&str; 3] = [AGENTS_MD, "CLAUDE.md", "GEMINI.md"];
pub const MODULAR_FOLDERS: [&str; 2] = [".github/instructions", ".claude/rules"];
const SUFFIX: &str = ".instructions.md";

pub fn find(view: &View, folder: &Path, name: &str) -> Option<PathBuf> {
    let path = paths::join(folder, name);
    let (listing, name) = (view.list(paths::parent(&path)).ok()?, paths::name(&path));
    let spelling = if listing.get(name).is_some() {
        name
    } else {
        listing.spellings(name).next()?
    };
    Some(path.with_file_name(spelling))
}

pub fn without_bom(file: &File) -> Span {
    text::after_bom(&file.text)..file.text.len()
}

pub fn instructions_in(view: &View, folder: &Path, candidates: &mut Candidates) -> Vec<PathBuf> {
    let (found, others): (Vec<_>, Vec<_>) = walk(view, folder, candidates)
        .into_iter()
        .partition(|path| text::ends_with_any_case(paths::name(path), SUFFIX));
    for other in others
        .iter()
        .filter(|other| !paths::name(other).eq_ignore_ascii_case("README.md"))
    {
        folders::record_extension(view, candidates, other, "`.instructions.md`", SUFFIX);
    }
    found
}

pub fn modular_in(view: &View, folder: &Path, candidates: &mut Candidates) -> Vec<PathBuf> {
    let [own, of_claude] = MODULAR_FOLDERS.map(|name| paths::join(folder, name));
    let mut found = instructions_in(view, &own, candidates);
    found.extend(
        walk(view, &of_claude, candidates)
            .into_iter()
            .filter(|path| text::ends_with_any_case(paths::name(path), ".md")),
    );
    found
}

/// Hidden names and linked subfolders are skipped [subfolders-and-sorting, symlinks].
fn walk(view: &View, folder: &Path, candidates: &mut Candidates) -> Vec<PathBuf> {
    let is_shown = |path: &Path| !paths::name(path).starts_with('.');
    let mut links = Vec::new();
    let mut enter = |path: &Path, kind| {
        links.extend((kind == Kind::Link && is_shown(path)).then(|| path.to_owned()));
        kind == Kind::Folder && is_shown(path)
    };
    let mut files = folders::walk(view, folder, &mut enter, &mut |path, fault| {
        candidates.fault(path, fault)
    });
    links
        .iter()
        .for_each(|link| candidates.never(view, link, Reason::Link(LinkFault::NotFollowed)));
    files.retain(|path| is_shown(path));
    files
}

#[derive(Clone)]
pub struct Modular {
    pub path: PathBuf,
    pub file: Arc<File>,
    pub scope: Option<Scope>,
    header: Arc<Header>,
}

impl Modular {
    /// Patterns are read from the root, wherever the file lies [globs-start-at-root].
    pub fn read(
        view: &View,
        path: &Path,
        root: &Path,
        candidates: &mut Candidates,
    ) -> Option<Self> {
        let file = candidates.read(view, path)?;
        let header = file.memo((), || Header::read(&file.text));
        if let Some(reason) = header
            .dropped
            .clone()
            .or_else(|| file.trimmed().is_empty().then_some(Reason::Empty))
        {
            candidates.never(view, path, reason);
            return None;
        }
        let scope = header
            .patterns
            .as_ref()
            .map(|patterns| Scope::new(root, patterns));
        Some(Self {
            path: path.to_owned(),
            file,
            scope,
            header,
        })
    }

    pub fn candidate(&self, unscoped: Fate) -> Candidate {
        let is_own = text::ends_with_any_case(paths::name(&self.path), SUFFIX);
        let differs = is_own && self.scope.is_none() && !self.header.has_scope_key;
        let aside = match &self.scope {
            Some(_) => Some(
                "at launch the model gets a table row with its patterns and description; VS Code may match a relative pattern at any depth",
            ),
            None => differs.then_some(
                "VS Code, by its docs, does not attach a file without `applyTo` by itself",
            ),
        };
        let fate = self
            .scope
            .clone()
            .map_or(unscoped, |scope| Fate::Triggered(Trigger::Matching(scope)));
        let mut remarks = Vec::from_iter(self.header.remark(&self.file.text, is_own));
        // The scope is lost in VS Code too, but there the rule then stays out.
        for remark in remarks.iter_mut().filter(|_| is_own) {
            remark.note = Some(
                "VS Code's Copilot does not get the scope either, and by its docs then never attaches the file by itself",
            );
        }
        let filter = matches!(fate, Fate::Triggered(_)).then_some(super::escaped as _);
        Candidate {
            remarks,
            aside,
            filter,
            ..Candidate::sending(&self.path, &self.file, fate, [without_bom(&self.file)])
        }
    }

    pub fn piece(&self) -> Piece {
        Piece::new(&self.path, &self.file, [without_bom(&self.file)])
    }

    /// Only the description is the file's own text [scoped-listed-then-attached].
    pub fn table_row(&self, root: &Path) -> Piece {
        let patterns: Vec<&str> = self
            .header
            .patterns
            .iter()
            .flat_map(|patterns| &patterns.list)
            .map(|pattern| &*pattern.text)
            .collect();
        let before = format!(
            "| {} | '{}' | ",
            patterns.join(", ").replace('|', "\\|"),
            paths::relative(&self.path, root)
        );
        let piece = Piece::new(&self.path, &self.file, self.header.description.clone());
        Piece {
            filter: Some(table_cell),
            ..piece.framed(before, " |\n")
        }
    }
}

/// The value of a YAML string as it is written, in one line.
fn table_cell(written: &str) -> String {
    let is_quoted = text::unquoted(written) != written;
    let node = is_quoted
        .then(|| yaml::parse(written, 0..written.len(), yaml::Dialect::default()).ok())
        .flatten();
    let value = node
        .as_ref()
        .and_then(yaml::Node::as_str)
        .unwrap_or(written);
    value
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace('|', "\\|")
}
