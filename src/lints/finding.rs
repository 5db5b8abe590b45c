//! A fact with a consequence, at a place, with a remedy.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::plan::{Candidate, Flaw, Plan, Profile, Reason, Remark};
use crate::scan::{File, Position, View, paths};
use crate::syntax::{Span, secrets, text};

const MAX_ANCHOR_BYTES: usize = 120;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Note,
    Warning,
    Error,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Site {
    pub path: PathBuf,
    pub file: Option<Arc<File>>,
    /// `None` for the file as a whole, which is shown by its first line.
    pub span: Option<Span>,
    pub label: String,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Replace {
        file: Arc<File>,
        span: Span,
        text: String,
    },
    /// The whole file in another encoding.
    Recode {
        file: Arc<File>,
        bytes: Vec<u8>,
    },
    Move {
        from: PathBuf,
        to: PathBuf,
    },
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub edits: Vec<Edit>,
    /// Otherwise it needs `--unsafe-fixes`.
    pub is_safe: bool,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub lint: &'static str,
    pub level: Level,
    /// Those of which the message speaks.
    pub(super) agents: Vec<&'static Profile>,
    /// Those for which the same fault has another effect, told in a note.
    pub(super) also: Vec<&'static Profile>,
    /// What the agents do, with `{s}` or `{es}` where a verb agrees with them. Empty if the cause says it all.
    pub(super) effect: &'static str,
    pub(super) cause: String,
    pub site: Option<Site>,
    pub related: Vec<Site>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// It may be deliberate or is not certain, and so is a note whatever the lint's level.
    pub(super) is_minor: bool,
    /// Its level is above the lint's usual one.
    pub(super) raised: Option<Level>,
    /// Other files without which it would not arise.
    pub(super) caused_by: Vec<PathBuf>,
    /// What tells it from the lint's other findings in the file, where that is not the text of its span.
    pub(super) anchor: Option<String>,
    /// For a finding that can stand for several files: what they share, by which it is known as they come and go.
    pub(super) shared_path: Option<PathBuf>,
    /// A size that a baseline lets shrink and not grow.
    pub extent: Option<usize>,
}

impl Site {
    pub fn new(path: &Path, file: Option<&Arc<File>>) -> Self {
        Self {
            path: path.to_owned(),
            file: file.cloned(),
            span: None,
            label: String::new(),
        }
    }

    pub fn of(candidate: &Candidate) -> Self {
        Self::new(&candidate.path, candidate.file.as_ref())
    }

    pub fn at(self, span: Span) -> Self {
        Self {
            span: Some(span),
            ..self
        }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }

    /// The span that is shown.
    pub fn shown(&self) -> Span {
        let first_line = || {
            self.file
                .as_ref()
                .map_or(0..0, |file| text::first_line(&file.text))
        };
        self.span.clone().unwrap_or_else(first_line)
    }

    pub fn start(&self) -> Position {
        self.position(self.shown().start)
    }

    pub fn end(&self) -> Position {
        self.position(self.shown().end)
    }

    fn position(&self, offset: usize) -> Position {
        self.file
            .as_ref()
            .map_or(Position { line: 1, column: 1 }, |file| {
                file.position(offset)
            })
    }

    /// Where its text really is, unless that is outside the project.
    pub fn real_path<'a>(&'a self, view: &View) -> &'a Path {
        self.file
            .as_ref()
            .filter(|file| view.may_quote(file))
            .map_or(&self.path, |file| &file.real)
    }

    pub fn is_in(&self, path: &Path) -> bool {
        paths::within(&self.path, path)
            || self
                .file
                .as_ref()
                .is_some_and(|file| paths::within(&file.real, path))
    }
}

impl Edit {
    /// The file that is changed.
    pub fn path(&self) -> &Path {
        match self {
            Self::Replace { file, .. } | Self::Recode { file, .. } => &file.real,
            Self::Move { from, .. } => from,
        }
    }
}

impl Finding {
    pub(super) fn new(plans: &[&Plan], effect: &'static str, cause: impl Into<String>) -> Self {
        let (agents, cause) = (
            plans.iter().map(|plan| plan.profile).collect(),
            cause.into(),
        );
        let (also, site, related, notes, help, fix, raised, caused_by, anchor, shared_path, extent) =
            Default::default();
        Self {
            lint: "",
            level: Level::Note,
            agents,
            also,
            effect,
            cause,
            site,
            related,
            notes,
            help,
            fix,
            is_minor: false,
            raised,
            caused_by,
            anchor,
            shared_path,
            extent,
        }
    }

    /// A file that is never sent, in the reason's own words.
    pub(super) fn never(view: &View, plan: &Plan, candidate: &Candidate, reason: &Reason) -> Self {
        Self {
            help: reason.remedy(view),
            ..Self::new(&[plan], "never send{s} this rule", reason.cause(view))
                .on(Site::of(candidate))
        }
    }

    pub(super) fn of_flaw(plan: &Plan, effect: &'static str, site: Site, flaw: &Flaw) -> Self {
        Self::new(&[plan], effect, flaw.cause.clone())
            .on(site.at(flaw.span.clone()))
            .help(flaw.remedy.clone())
            .replacing(flaw.edits.iter().cloned())
    }

    pub(super) fn of_remark(
        plan: &Plan,
        effect: &'static str,
        candidate: &Candidate,
        remark: &Remark,
    ) -> Self {
        let finding = Self::of_flaw(plan, effect, Site::of(candidate), &remark.flaw)
            .minor_if(remark.is_minor);
        remark.note.into_iter().fold(finding, Self::note)
    }

    pub(super) fn on(self, site: Site) -> Self {
        Self {
            site: Some(site),
            ..self
        }
    }

    pub(super) fn saying(self, effect: &'static str) -> Self {
        Self { effect, ..self }
    }

    pub(super) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    pub(super) fn minor_if(self, is_minor: bool) -> Self {
        Self {
            is_minor: self.is_minor || is_minor,
            ..self
        }
    }

    pub(super) fn caused_by(mut self, path: &Path) -> Self {
        self.caused_by.push(path.to_owned());
        self
    }

    pub(super) fn beside(mut self, site: Site) -> Self {
        self.related.push(site);
        self
    }

    pub(super) fn anchored(self, anchor: impl Into<String>) -> Self {
        Self {
            anchor: Some(anchor.into()),
            ..self
        }
    }

    pub(super) fn known_by(self, shared: &Path) -> Self {
        Self {
            shared_path: Some(shared.to_owned()),
            ..self
        }
    }

    /// The path under which a baseline or a forge remembers it.
    pub fn stable_path(&self, view: &View) -> Option<&Path> {
        let own = &self.site.as_ref()?.path;
        Some(
            self.shared_path
                .as_ref()
                .filter(|shared| !view.place().is_global(shared) && !view.place().is_global(own))
                .unwrap_or(own),
        )
    }

    /// A fix that replaces text in the finding's own file.
    pub(super) fn replacing(self, edits: impl IntoIterator<Item = (Span, String)>) -> Self {
        let Some(file) = self.site.as_ref().and_then(|site| site.file.clone()) else {
            return self;
        };
        let edits: Vec<Edit> = edits
            .into_iter()
            .map(|(span, text)| Edit::Replace {
                file: file.clone(),
                span,
                text,
            })
            .collect();
        Self {
            fix: (!edits.is_empty()).then_some(Fix {
                edits,
                is_safe: true,
            }),
            ..self
        }
    }

    pub(super) fn moving(self, moves: impl IntoIterator<Item = (PathBuf, PathBuf)>) -> Self {
        Self {
            fix: Some(Fix {
                edits: moves
                    .into_iter()
                    .map(|(from, to)| Edit::Move { from, to })
                    .collect(),
                is_safe: false,
            }),
            ..self
        }
    }

    /// For a finding that stands for several files, of which its own is the first.
    pub(super) fn for_all(self, view: &View, files: &[&Candidate], effect: &'static str) -> Self {
        if files.len() < 2 {
            return self;
        }
        let names = text::listed(files.iter().map(|file| view.show(&file.path)), 5);
        let related = files[1..]
            .iter()
            .map(|file| Site::new(&file.path, None))
            .collect();
        Self {
            effect,
            related,
            extent: Some(files.len()),
            ..self
        }
        .note(format!("{}: {names}", text::counted(files.len(), "file")))
    }

    pub fn message(&self) -> String {
        let effect = match self.agents.len() {
            1 => self.effect.replace(['{', '}'], ""),
            _ => self.effect.replace("{s}", "").replace("{es}", ""),
        };
        let agents = text::listed(
            self.agents.iter().map(|agent| agent.title),
            self.agents.len(),
        );
        match (self.effect, &*self.cause) {
            ("", cause) => cause.to_owned(),
            (_, "") => format!("{agents} {effect}"),
            (_, cause) => format!("{agents} {effect}: {cause}"),
        }
    }

    pub fn agents(&self) -> impl Iterator<Item = &'static Profile> {
        self.agents.iter().chain(&self.also).copied()
    }

    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        self.site.iter().chain(&self.related)
    }

    /// Text that tells this finding from others of its lint and file, and that stays when lines shift. It holds no secret.
    pub fn anchor(&self, view: &View) -> String {
        let spanned = || {
            let site = self.site.as_ref()?;
            let (file, span) = site
                .file
                .as_ref()
                .filter(|file| view.may_quote(file))
                .zip(site.span.clone())?;
            let line = file.masked()[span].lines().next()?.trim();
            Some(line[..line.floor_char_boundary(MAX_ANCHOR_BYTES)].to_owned())
        };
        self.anchor
            .as_deref()
            .map(|anchor| secrets::mask(anchor).into_owned())
            .or_else(spanned)
            .unwrap_or_default()
    }
}
