//! One file of a library, as an agent has read it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::walk::SKILL_MD;
use crate::agents::conversation::{
    Aside, Collision, Details, Extract, Form, Imports, Kind, Line, Offer, Part, Patterns, Piece,
    Reason, Remark, Start, Switch, Text, Turn, When,
};
use crate::agents::version::Version;
use crate::scan::{File, View, paths};
use crate::syntax::yaml::Node;
use crate::syntax::{Span, text};

/// All that follows from a file's text, wherever it lies.
#[derive(Default)]
pub(crate) struct Card {
    /// `None` if the file's path names it.
    pub name: Option<Text>,
    pub description: Text,
    pub body: Span,
    /// The frontmatter, for the keys that only one agent knows.
    pub keys: Option<Node>,
    pub patterns: Option<Arc<Patterns>>,
    pub remark: Option<Remark>,
    pub aside: Option<Aside>,
}

pub(crate) type Reader = fn(&File, Version) -> Result<Card, Reason>;

#[derive(Clone)]
pub(crate) struct Entry {
    pub path: PathBuf,
    pub library: Arc<Path>,
    pub file: Arc<File>,
    pub name: Text,
    pub card: Arc<Card>,
    details: Arc<Details>,
}

impl Card {
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.keys.as_ref()?.get(key)
    }
}

/// A skill's folder, or another file's name without its endings.
pub fn name_by_path(path: &Path) -> &str {
    match paths::name(path) {
        SKILL_MD => paths::name(paths::parent(path)),
        name => name.strip_suffix(".agent.md").unwrap_or(text::stem(name)),
    }
}

impl Entry {
    /// Those of `files`, which lie in `library`, that `reader` accepts. The others are turned down.
    pub(crate) fn read_all(
        start: Start,
        library: &Path,
        files: Vec<PathBuf>,
        kind: Kind,
        reader: Reader,
        turn: &mut Turn,
    ) -> Vec<Self> {
        let library: Arc<Path> = library.into();
        let mut entries = Vec::new();
        for path in files {
            let Some(file) = turn.about(kind, |turn| turn.read(start.view, &path)) else {
                continue;
            };
            let card = file.memo((reader, start.version), || {
                reader(&file, start.version).map(Arc::new)
            });
            match &*card {
                Ok(card) => entries.push(Self::new(path, &library, file, card, kind)),
                Err(reason) => turn.refuse_as(kind, &path, reason.clone()),
            }
        }
        entries
    }

    fn new(
        path: PathBuf,
        library: &Arc<Path>,
        file: Arc<File>,
        card: &Arc<Card>,
        kind: Kind,
    ) -> Self {
        let name = card
            .name
            .clone()
            .unwrap_or_else(|| Text::unwritten(name_by_path(&path)));
        let details = Details {
            kind,
            name: Some(name.as_str().to_owned()),
            remarks: Vec::from_iter(card.remark.clone()),
            imports: Imports::Pointers,
            aside: card.aside,
            ..Details::default()
        };
        Self {
            path,
            library: library.clone(),
            file,
            name,
            card: card.clone(),
            details: Arc::new(details),
        }
    }

    pub(crate) fn name_by_path(&self) -> &str {
        name_by_path(&self.path)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.details.kind
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.name = Text::new(name, self.name.span.clone());
        Arc::make_mut(&mut self.details).name = Some(name.to_owned());
    }

    /// That it is hidden stays the first thing to know.
    pub(crate) fn note(&mut self, aside: Aside) {
        if !self.is_hidden() {
            Arc::make_mut(&mut self.details).aside = Some(aside);
        }
    }

    /// For an entry whose description is not sent, so that a flaw in it has no effect.
    pub(crate) fn forget_remarks(&mut self) {
        if !self.details.remarks.is_empty() {
            Arc::make_mut(&mut self.details).remarks.clear();
        }
    }

    /// The model is not told of it, and the user can still call it.
    pub(crate) fn is_hidden(&self) -> bool {
        matches!(self.details.aside, Some(Aside::HiddenBy(_)))
    }

    pub(crate) fn listed_as(&self, line: Line) -> Piece {
        let extract = Extract {
            spans: line.spans(),
            form: Form::Listed(Arc::new(line)),
        };
        Piece {
            part: Part::Listing,
            extract,
            ..self.body()
        }
    }

    pub(crate) fn body(&self) -> Piece {
        Piece {
            details: Some(self.details.clone()),
            ..Piece::new(&self.path, &self.file, [self.card.body.clone()])
        }
    }

    /// Its body is sent when it is called.
    pub(crate) fn offer(&self, turn: &mut Turn) {
        let when = if self.is_hidden() {
            When::Manual
        } else {
            When::Described
        };
        turn.offers.push(Offer {
            when,
            piece: self.body(),
        });
    }

    pub(crate) fn refuse(&self, reason: Reason, turn: &mut Turn) {
        turn.withhold(self.body(), reason);
    }

    pub(crate) fn switch_off(&self, key: &'static str, turn: &mut Turn) {
        self.refuse(Reason::SwitchedOff(Switch::Key(key)), turn);
    }

    /// `winner` has its name. Nothing is lost if that is a link to it or a copy of it.
    pub(crate) fn lose_to(&self, view: &View, winner: &Path, varies: bool, turn: &mut Turn) {
        if winner == self.path {
            return;
        }
        if view.read(winner).is_ok_and(|file| {
            Arc::ptr_eq(&file, &self.file) || file.text.lines().eq(self.file.text.lines())
        }) {
            return self.refuse(
                Reason::Repeat {
                    of: winner.to_owned(),
                },
                turn,
            );
        }
        let collision = Collision {
            id: self.name.as_str().to_owned(),
            id_span: Some(self.name.span.clone()).filter(|span| !span.is_empty()),
            winner: winner.to_owned(),
            winner_is_off: false,
            disk_decides: varies,
        };
        self.refuse(Reason::NameTaken(collision), turn);
    }
}
