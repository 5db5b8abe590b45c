//! A file that might be a rule, its fate, and what the loader noticed on the way.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Fate, Filter, Reason, piece};
use crate::scan::{Fault, File, View};
use crate::syntax::Span;
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Debug)]
pub struct Candidate {
    /// The path by which the agent comes to it.
    pub path: PathBuf,
    pub file: Option<Arc<File>>,
    pub fate: Fate,
    /// The parts of the file that are sent when it loads.
    pub sent: Vec<Span>,
    pub filter: Option<Filter>,
    /// Its name in the prompt, where that is not its path.
    pub name: Option<String>,
    pub importer: Option<PathBuf>,
    pub cut: Option<Box<Cut>>,
    pub remarks: Vec<Remark>,
    pub imports: Imports,
    /// A fact for `why`, such as how another client of the agent differs.
    pub aside: Option<&'static str>,
}

/// A fault at a place in a file. Its sentences quote none of the file's text.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub span: Span,
    pub cause: Cow<'static, str>,
    pub remedy: Cow<'static, str>,
    /// Replacements that carry out the remedy.
    pub edits: Vec<(Span, String)>,
}

/// A flaw in spite of which the file loads.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: RemarkKind,
    pub flaw: Flaw,
    /// The author may well have meant it, or it is not certain.
    pub is_minor: bool,
    pub note: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RemarkKind {
    /// The header is invalid, so the scope in it is lost.
    LostScope,
    /// A header is sent as text.
    HeaderAsText,
    /// Text is taken for a header.
    TextAsHeader,
    /// The author gave a scope that the agent does not read.
    IgnoredScope,
    /// This import of a scoped rule loads without the rule.
    UnscopedImport(PathBuf),
    /// The agent reads a value otherwise than it was meant, so the rule loads at other times.
    MisreadHeader,
    /// Only an older version skips this link.
    LinkSkippedBefore,
}

#[derive(Clone, Debug)]
pub struct Cut {
    /// The offset of the first byte that is lost.
    pub at: usize,
    pub limit: String,
    pub remedy: &'static str,
    /// The start folder from which it happens, if not this one.
    pub start: Option<PathBuf>,
    /// A larger file that comes first and takes most of a shared budget.
    pub crowded_by: Option<PathBuf>,
    /// Why it does not happen for most users, if so.
    pub escape: Option<&'static str>,
}

impl Cut {
    pub fn new(at: usize, limit: impl Into<String>, remedy: &'static str) -> Self {
        Self {
            at,
            limit: limit.into(),
            remedy,
            start: None,
            crowded_by: None,
            escape: None,
        }
    }
}

/// What the agent makes of `@path` in a file.
#[derive(Clone, Debug, Default)]
pub enum Imports {
    /// It is plain text.
    #[default]
    Unsupported,
    /// It points the model to a file, as documented.
    Pointers,
    Followed {
        /// The folder from which paths are resolved.
        base: PathBuf,
        /// Each import that the agent recognised, in the order of the text.
        found: Vec<Import>,
        /// One that fails is replaced by an error message.
        mangles: bool,
        /// `\ ` stands for a space.
        escapes_spaces: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Import {
    /// From the `@` to the end of the path.
    pub span: Span,
    pub target: PathBuf,
    pub outcome: ImportOutcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImportOutcome {
    /// The target is taken up, and has a fate of its own.
    Taken,
    Missing,
    Extension,
    TooDeep {
        most: usize,
    },
    TooMany {
        most: usize,
    },
    /// The target lies outside `what`, such as "the start folder".
    Outside {
        what: &'static str,
        remedy: &'static str,
    },
}

impl Flaw {
    pub fn new(
        span: Span,
        cause: impl Into<Cow<'static, str>>,
        remedy: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self {
            span,
            cause: cause.into(),
            remedy: remedy.into(),
            edits: Vec::new(),
        }
    }

    pub fn mended_by(self, edits: impl IntoIterator<Item = (Span, String)>) -> Self {
        Self {
            edits: edits.into_iter().collect(),
            ..self
        }
    }

    pub fn remark(self, kind: RemarkKind) -> Remark {
        Remark {
            kind,
            flaw: self,
            is_minor: false,
            note: None,
        }
    }
}

impl Remark {
    pub fn minor(self) -> Self {
        Self {
            is_minor: true,
            ..self
        }
    }
}

impl Candidate {
    pub fn new(path: &Path, file: Option<&Arc<File>>, fate: Fate) -> Self {
        let (sent, filter, name, importer, cut, remarks, imports, aside) = Default::default();
        Self {
            path: path.to_owned(),
            file: file.cloned(),
            fate,
            sent,
            filter,
            name,
            importer,
            cut,
            remarks,
            imports,
            aside,
        }
    }

    pub fn sending(
        path: &Path,
        file: &Arc<File>,
        fate: Fate,
        sent: impl IntoIterator<Item = Span>,
    ) -> Self {
        Self {
            sent: sent.into_iter().collect(),
            ..Self::new(path, Some(file), fate)
        }
    }

    /// A file that the agent does not send. It is read all the same, for secrets and for excerpts.
    pub fn never(view: &View, path: &Path, reason: Reason) -> Self {
        let file = (!matches!(reason, Reason::NotARule { .. }))
            .then(|| view.read(path).ok())
            .flatten();
        Self::new(path, file.as_ref(), Fate::Never(reason))
    }

    pub fn text(&self) -> Cow<'_, str> {
        self.file.as_ref().map_or("".into(), |file| {
            piece::joined(file, &self.sent, self.filter)
        })
    }

    pub fn tokens(&self, tokenizer: Tokenizer) -> usize {
        self.file.as_ref().map_or(0, |file| {
            piece::tokens(file, &self.sent, self.filter, tokenizer)
        })
    }

    /// The file, and the span from the first to the last byte that is sent, if it loads.
    pub fn body(&self) -> Option<(&Arc<File>, Span)> {
        let span = self.sent.first()?.start..self.sent.last()?.end;
        self.file
            .as_ref()
            .filter(|_| self.fate.loads())
            .map(|file| (file, span))
    }
}

/// One candidate for each path, in the order in which they were first met.
#[derive(Default)]
pub struct Candidates {
    list: Vec<Candidate>,
    by_path: FxHashMap<OsString, usize>,
    senders: FxHashMap<OsString, usize>,
}

impl Candidates {
    /// A file can be reached in several ways. The earliest time at which it is sent counts, else the first reason.
    pub fn record(&mut self, candidate: Candidate) {
        let index = *self
            .by_path
            .entry(candidate.path.clone().into())
            .or_insert(self.list.len());
        if let Some(file) = candidate.file.as_ref().filter(|_| candidate.fate.loads()) {
            let sender = self
                .senders
                .entry(file.real.clone().into())
                .or_insert(index);
            if self
                .list
                .get(*sender)
                .is_some_and(|known| known.fate.rank() < candidate.fate.rank())
            {
                *sender = index;
            }
        }
        match self.list.get_mut(index) {
            Some(known) if known.fate.rank() < candidate.fate.rank() => *known = candidate,
            Some(_) => {}
            None => self.list.push(candidate),
        }
    }

    pub fn never(&mut self, view: &View, path: &Path, reason: Reason) {
        if self.get(path).is_none() {
            self.record(Candidate::never(view, path, reason));
        }
    }

    /// Records why a file cannot be read, unless it is simply not there.
    pub fn fault(&mut self, path: &Path, fault: Fault) {
        let is_misnamed = fault == Fault::Missing
            && crate::scan::paths::name(path).contains(char::REPLACEMENT_CHARACTER);
        if let Some(reason) = if is_misnamed {
            Some(Reason::Unreadable(Fault::NameNotUtf8))
        } else {
            Reason::of_fault(fault)
        } {
            self.record(Candidate::new(path, None, Fate::Never(reason)));
        }
    }

    pub fn read(&mut self, view: &View, path: &Path) -> Option<Arc<File>> {
        view.read(path)
            .map_err(|fault| self.fault(path, fault))
            .ok()
    }

    /// Nothing that was going to be sent from the paths that `covers` accepts is.
    pub fn switch_off(&mut self, reason: &Reason, covers: impl Fn(&Path) -> bool) {
        for candidate in self
            .list
            .iter_mut()
            .filter(|candidate| candidate.fate.loads() && covers(&candidate.path))
        {
            (candidate.fate, candidate.cut) = (Fate::Never(reason.clone()), None);
        }
        self.senders
            .retain(|_, index| self.list[*index].fate.loads());
    }

    pub fn get(&self, path: &Path) -> Option<&Candidate> {
        self.by_path
            .get(path.as_os_str())
            .map(|&index| &self.list[index])
    }

    pub(super) fn sender_of(&self, real: &Path) -> Option<&Candidate> {
        self.senders
            .get(real.as_os_str())
            .map(|&index| &self.list[index])
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Candidate> {
        self.list.iter()
    }
}
