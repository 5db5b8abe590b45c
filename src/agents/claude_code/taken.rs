//! A file that a pass has taken up and that has text, and the forms in which it is sent.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::Document;
use super::names::RULES;
use super::quirks::CUTS_LAZY_FILES;
use crate::agents::conversation::{
    Aside, Details, Effect, Flaw, FlawKind, Import, Imports, Limit, Piece, Remark, Scope,
};
use crate::agents::version::Version;
use crate::scan::{File, paths};
use crate::syntax::text;

/// For the default model; it is 40,000 with Sonnet 4.5 [size-lazy].
const LAZY_CHARACTERS: usize = 150_000;
/// Above this, a nested `AGENTS.md` shrinks to a preview [agents-md-size].
const HOOK_CHARACTERS: usize = 100_000;
const PREVIEW_BYTES: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Managed,
    User,
    Project,
    Local,
}

#[derive(Clone)]
pub(super) struct Taken {
    pub path: PathBuf,
    /// What it is known by from pass to pass: the real path for a rule, else the path that led to it.
    pub name: PathBuf,
    pub file: Arc<File>,
    pub document: Arc<Document>,
    pub owner: Owner,
    pub importer: Option<PathBuf>,
    pub imports: Vec<Import>,
    /// It is a rule, or is imported by one, so its own `paths` count.
    pub under_rule: bool,
    /// The patterns by which a read has brought it in.
    pub matched: Option<Scope>,
}

impl Owner {
    pub(super) fn is_of_project(self) -> bool {
        matches!(self, Self::Project | Self::Local)
    }

    fn label(self) -> &'static str {
        match self {
            Self::Managed => "organization-managed policy instructions",
            Self::User => "user's private global instructions for all projects",
            Self::Project => "project instructions, checked into the codebase",
            Self::Local => "user's private project instructions, not checked in",
        }
    }
}

impl Taken {
    pub(super) fn is_scoped(&self) -> bool {
        self.under_rule && self.document.patterns.is_some()
    }

    pub(super) fn scope_from(&self, base: &Path) -> Option<Scope> {
        Some(Scope::new(base, self.document.patterns.as_ref()?))
    }

    pub(super) fn text(&self) -> String {
        self.bare_piece().text().into_owned()
    }

    fn bare_piece(&self) -> Piece {
        Piece::new(&self.path, &self.file, self.document.body.clone())
            .filtered(self.document.filter)
    }

    fn piece(self, heading: String, aside: Option<Aside>) -> Piece {
        let mut piece = self.bare_piece().framed(heading, "\n\n");
        let remarks = Vec::from_iter(self.remark());
        let imports = Imports::Followed {
            base: paths::parent(&self.file.real).to_owned(),
            found: self.imports,
            mangles: false,
            escapes_spaces: true,
        };
        piece.scope = self.matched;
        piece.described(Details {
            importer: self.importer,
            remarks,
            imports,
            aside,
            ..Details::default()
        })
    }

    pub(super) fn at_launch(self) -> Piece {
        let heading = format!(
            "Contents of {} ({}):\n\n",
            self.name.display(),
            self.owner.label()
        );
        // Started further down, the agent finds it outside its folder [import-from-subfolder-start].
        let needs_start = self.importer.is_some() && self.owner.is_of_project();
        self.piece(heading, needs_start.then_some(Aside::ImportNeedsStartAbove))
    }

    pub(super) fn on_read(self, version: Version) -> Piece {
        let name = self.name.display().to_string();
        let mut piece = self.piece(format!("Contents of {name}:\n\n"), None);
        if !version.has(CUTS_LAZY_FILES) || piece.file.text.len() <= LAZY_CHARACTERS {
            return piece;
        }
        let sent = piece.text();
        let Some(end) = text::utf16_overflow(&sent, LAZY_CHARACTERS) else {
            return piece;
        };
        let whole_lines = sent[..end].rfind('\n').map_or(end, |line_end| line_end + 1);
        let characters = LAZY_CHARACTERS;
        piece.truncate(whole_lines, Limit::OnRead { characters });
        if let Some(cut) = &piece.cut {
            let (line, _) = piece.file.line(cut.at);
            piece.after = format!(
                "\n> Only the start of this file is shown. For the rest, call Read on {name} with offset={line} and a limit.\n\n"
            );
        }
        piece
    }

    /// A nested `AGENTS.md` comes as a hook's context.
    pub(super) fn by_hook(self) -> Piece {
        let heading = format!("Contents of {}:\n\n", self.name.display());
        let mut piece = self.piece(heading, Some(Aside::ReadToolOnly));
        if text::utf16_overflow(&piece.text(), HOOK_CHARACTERS).is_some() {
            // The preview holds the heading too, and ends with a whole line.
            let room = PREVIEW_BYTES.saturating_sub(piece.before.len());
            let kept = memchr::memrchr(b'\n', &piece.text().as_bytes()[..room]).unwrap_or(room);
            let (characters, bytes) = (HOOK_CHARACTERS, PREVIEW_BYTES);
            piece.truncate(kept, Limit::Preview { characters, bytes });
            piece.after.insert_str(0, "\n...");
        }
        piece
    }

    fn remark(&self) -> Option<Remark> {
        let remark = self.document.remark.clone();
        match (
            self.under_rule,
            &self.importer,
            &self.document.narrowing_key,
        ) {
            (true, None, _) => remark,
            (true, Some(_), _) => remark.filter(|remark| remark.effect == Effect::LostScope),
            (false, importer, Some(key)) => {
                let kind = match importer {
                    Some(_) => FlawKind::ScopeOfImport,
                    None => FlawKind::ScopeOutsideRules { folder: RULES },
                };
                Some(Flaw::new(key.clone(), kind).with_effect(Effect::IgnoredScope))
            }
            // No frontmatter has any effect here, so it only matters if it swallows text.
            (false, _, None) => remark.filter(|remark| remark.effect == Effect::TextAsFrontmatter),
        }
    }
}
