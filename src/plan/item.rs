//! A file that might be meant for an agent, and its fate.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use crate::agents::conversation::{Cut, Details, Extract, Import, Kind, Part, Reason, Scope, When};
use crate::scan::{File, View, paths};
use crate::syntax::Span;
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Debug)]
pub struct Item {
    /// The path by which the agent comes to it.
    pub path: PathBuf,
    /// Read even if it is never sent, for secrets and for excerpts.
    pub file: Option<Arc<File>>,
    pub fate: Fate,
    /// Of its main delivery, or of the one from another start folder.
    pub cut: Option<Box<Cut>>,
    pub details: Arc<Details>,
}

#[derive(Clone, Debug)]
pub enum Fate {
    /// Never empty. The main delivery comes first: the earliest of the part that matters for its kind.
    Sent(Vec<Delivery>),
    Never(Reason),
}

/// One part of a file, sent at one time.
#[derive(Clone, Debug)]
pub struct Delivery {
    pub when: When,
    pub part: Part,
    pub extract: Extract,
}

impl Delivery {
    /// The lowest is the main one.
    pub(super) fn rank(&self, kind: Kind) -> (bool, u8) {
        let main_part = match kind {
            Kind::Rule | Kind::OutputStyle => Part::Body,
            Kind::Skill | Kind::Command | Kind::Subagent => Part::Listing,
        };
        let time = match self.when {
            When::Launch => 0,
            When::Below(_) | When::Matching(_) => 1,
            When::Described => 2,
            When::Manual => 3,
        };
        (self.part != main_part, time)
    }
}

impl Item {
    pub fn deliveries(&self) -> &[Delivery] {
        match &self.fate {
            Fate::Sent(deliveries) => deliveries,
            Fate::Never(_) => &[],
        }
    }

    pub fn main(&self) -> Option<&Delivery> {
        self.deliveries().first()
    }

    pub fn when(&self) -> Option<&When> {
        Some(&self.main()?.when)
    }

    pub fn reason(&self) -> Option<&Reason> {
        match &self.fate {
            Fate::Sent(_) => None,
            Fate::Never(reason) => Some(reason),
        }
    }

    pub fn loads(&self) -> bool {
        self.reason().is_none()
    }

    pub fn is_rule(&self) -> bool {
        self.details.kind == Kind::Rule
    }

    /// It lies in a library that only other agents read.
    pub fn is_other_agents(&self) -> bool {
        matches!(self.reason(), Some(Reason::OtherLibrary { .. }))
    }

    /// Whether the model is told of it, and gets its body only by asking.
    pub fn is_listed(&self) -> bool {
        self.main().is_some_and(|main| main.part == Part::Listing)
    }

    /// The earliest delivery of its own text, or else its main one.
    pub fn of_body(&self) -> Option<&Delivery> {
        self.deliveries()
            .iter()
            .find(|delivery| delivery.part == Part::Body)
            .or(self.main())
    }

    pub fn is_at_launch(&self) -> bool {
        matches!(self.when(), Some(When::Launch))
    }

    pub fn scope(&self) -> Option<&Scope> {
        match self.when()? {
            When::Matching(scope) => Some(scope),
            _ => None,
        }
    }

    /// The name of its fate in JSON.
    pub fn fate_code(&self) -> &'static str {
        self.when().map_or("never", When::code)
    }

    pub fn imports(&self) -> &[Import] {
        self.details.imports.found()
    }

    /// The parts of the file that its body is made of.
    pub fn spans(&self) -> &[Span] {
        self.of_body()
            .map_or(&[], |delivery| &delivery.extract.spans)
    }

    /// From the first to the last byte of those.
    pub fn body(&self) -> Option<Span> {
        Some(self.spans().first()?.start..self.spans().last()?.end)
    }

    /// Of its body.
    pub fn text(&self) -> Cow<'_, str> {
        match (&self.file, self.of_body()) {
            (Some(file), Some(delivery)) => delivery.extract.text(&file.text),
            _ => "".into(),
        }
    }

    /// Of its main delivery.
    pub fn tokens(&self, tokenizer: Tokenizer) -> usize {
        self.tokens_of(self.main(), tokenizer)
    }

    pub fn body_tokens(&self, tokenizer: Tokenizer) -> usize {
        self.tokens_of(self.of_body(), tokenizer)
    }

    fn tokens_of(&self, delivery: Option<&Delivery>, tokenizer: Tokenizer) -> usize {
        match (&self.file, delivery) {
            (Some(file), Some(delivery)) => delivery.extract.tokens(file, tokenizer),
            _ => 0,
        }
    }

    pub fn cut_line(&self) -> Option<usize> {
        Some(self.file.as_ref()?.line(self.cut.as_ref()?.at).0)
    }

    /// Its name in the prompt. That may be from its frontmatter, and so is not shown for a private file.
    pub fn shown_name(&self, view: &View) -> Option<&str> {
        let name = self.details.name.as_deref()?;
        let may_quote = self.file.as_ref().is_some_and(|file| view.may_quote(file));
        let is_folders = paths::name(paths::parent(&self.path)) == name;
        (may_quote || is_folders || paths::name(&self.path).starts_with(name)).then_some(name)
    }
}
