//! A finding, and the builder by which lints make one.

use std::path::{Path, PathBuf};

use super::cause::Cause;
use super::evidence::Evidence;
use super::fix::{Edit, Fix, Safety};
use super::remedy::Remedy;
use super::site::Site;
use crate::agents::Agent;
use crate::agents::conversation::Kind;
use crate::lints::lint::{Level, Lint};
use crate::scan::View;
use crate::syntax::Span;

const MOST_KEY_BYTES: usize = 120;

#[derive(Clone, Debug)]
pub struct Finding {
    pub lint: Lint,
    /// Set by `policy` alone.
    pub level: Level,
    /// Those of which the cause holds.
    pub agents: Vec<&'static Agent>,
    /// What its file is to them.
    pub kind: Kind,
    pub cause: Cause,
    /// What the same fault does to other agents.
    pub also: Vec<OtherCause>,
    pub site: Option<Site>,
    pub related: Vec<Site>,
    pub evidence: Vec<Evidence>,
    pub remedy: Option<Remedy>,
    pub fix: Option<Fix>,
    /// It may be deliberate or is not certain, and so is a note by default.
    pub is_minor: bool,
    /// Other files without which it would not arise.
    pub caused_by: Vec<PathBuf>,
    pub identity: Identity,
    /// For a finding that can stand for several files: what they share, by which it is known as they come and go.
    pub shared_path: Option<PathBuf>,
    /// A size that a baseline lets shrink and not grow.
    pub extent: Option<usize>,
    /// How many more of its lint follow in its file, which were only counted.
    pub not_kept: usize,
}

#[derive(Clone, Debug)]
pub struct OtherCause {
    pub agents: Vec<&'static Agent>,
    pub cause: Cause,
}

/// What tells a finding from the others of its lint in its file, and stays when lines shift.
#[derive(Clone, Debug)]
pub enum Identity {
    /// The text that it points at.
    Text,
    /// There is at most one.
    Single,
    Code(String),
}

impl Finding {
    pub fn new(lint: Lint, agents: impl IntoIterator<Item = &'static Agent>, cause: Cause) -> Self {
        Self {
            lint,
            level: Level::Note,
            agents: agents.into_iter().collect(),
            kind: Kind::Rule,
            cause,
            also: Vec::new(),
            site: None,
            related: Vec::new(),
            evidence: Vec::new(),
            remedy: None,
            fix: None,
            is_minor: false,
            caused_by: Vec::new(),
            identity: Identity::Text,
            shared_path: None,
            extent: None,
            not_kept: 0,
        }
    }

    pub fn on(mut self, site: Site) -> Self {
        self.site = Some(site);
        self
    }

    pub fn beside(mut self, site: Site) -> Self {
        self.related.push(site);
        self
    }

    pub fn with(mut self, evidence: impl Into<Option<Evidence>>) -> Self {
        self.evidence.extend(evidence.into());
        self
    }

    /// A remedy that takes a person's judgement.
    pub fn advise(mut self, remedy: Remedy) -> Self {
        self.remedy = Some(remedy);
        self.fix = None;
        self
    }

    /// A remedy with the edits that carry it out, if there are any.
    pub fn fixed_by(
        mut self,
        remedy: Remedy,
        safety: Safety,
        edits: impl IntoIterator<Item = Edit>,
    ) -> Self {
        let edits: Vec<Edit> = edits.into_iter().collect();
        self.remedy = Some(remedy);
        self.fix = (!edits.is_empty()).then_some(Fix { edits, safety });
        self
    }

    /// The same, for replacements in the finding's own file.
    pub fn replacing(
        self,
        remedy: Remedy,
        safety: Safety,
        replacements: impl IntoIterator<Item = (Span, String)>,
    ) -> Self {
        let Some(file) = self.site.as_ref().and_then(|site| site.file.clone()) else {
            return self.advise(remedy);
        };
        let edits = replacements
            .into_iter()
            .map(|(span, text)| Edit::replace(&file, span, text));
        self.fixed_by(remedy, safety, edits)
    }

    pub fn minor_if(mut self, is_minor: bool) -> Self {
        self.is_minor |= is_minor;
        self
    }

    pub fn caused_by(mut self, path: &Path) -> Self {
        self.caused_by.push(path.to_owned());
        self
    }

    pub fn identified(mut self, identity: Identity) -> Self {
        self.identity = identity;
        self
    }

    pub fn known_by(mut self, shared: &Path) -> Self {
        self.shared_path = Some(shared.to_owned());
        self
    }

    pub fn of_extent(mut self, extent: usize) -> Self {
        self.extent = Some(extent);
        self
    }

    /// For a finding that stands for several files, of which its own is the first.
    pub fn for_all(mut self, files: Vec<PathBuf>) -> Self {
        if files.len() < 2 {
            return self;
        }
        self.related = files[1..]
            .iter()
            .map(|path| Site::new(path, None))
            .collect();
        self.of_extent(files.len()).with(Evidence::Files(files))
    }

    /// Every agent that it concerns.
    pub fn all_agents(&self) -> impl Iterator<Item = &'static Agent> {
        let others = self.also.iter().flat_map(|other| &other.agents);
        self.agents.iter().chain(others).copied()
    }

    pub fn sites(&self) -> impl Iterator<Item = &Site> {
        self.site.iter().chain(&self.related)
    }

    pub fn edits(&self) -> &[Edit] {
        self.fix.as_ref().map_or(&[], |fix| &fix.edits)
    }

    /// The path under which a baseline or a forge remembers it.
    pub fn stable_path(&self, view: &View) -> Option<&Path> {
        let (own, place) = (&self.site.as_ref()?.path, view.place());
        let shared = self
            .shared_path
            .as_ref()
            .filter(|shared| !place.is_global(shared) && !place.is_global(own));
        Some(shared.unwrap_or(own))
    }

    /// Its identity as text, with secrets masked. That of a private file is empty.
    pub fn public_key(&self, view: &View) -> &str {
        let file = self.site.as_ref().and_then(|site| site.file.as_ref());
        let is_private = matches!(self.identity, Identity::Text)
            && file.is_some_and(|file| !view.may_quote(file));
        if is_private { "" } else { self.key() }
    }

    /// Never to be shown or stored: see [`Self::public_key`].
    pub fn key(&self) -> &str {
        match (&self.identity, &self.site) {
            (Identity::Code(code), _) => code,
            (
                Identity::Text,
                Some(Site {
                    file: Some(file),
                    span: Some(span),
                    ..
                }),
            ) => {
                let line = file.masked()[span.clone()]
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim();
                &line[..line.floor_char_boundary(MOST_KEY_BYTES)]
            }
            _ => "",
        }
    }
}
