//! Why a stored file cannot be used.

use std::path::Path;

use crate::lints::{Lint, Site};
use crate::plan::ChoiceError;
use crate::scan::Fault;
use crate::syntax::yaml;

#[derive(Debug)]
pub struct Mistake {
    pub stored: Stored,
    pub site: Site,
    pub kind: MistakeKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stored {
    Config,
    Baseline,
}

#[derive(Clone, Debug)]
pub enum MistakeKind {
    Unreadable(Fault),
    Utf16,
    NotUtf8,
    /// It links to a private file, which a parser's message would quote.
    Private,
    NearName {
        right: &'static str,
    },
    Yaml {
        problem: yaml::Problem,
        needs_quotes: bool,
    },
    UnknownKey {
        written: String,
        known: Vec<String>,
    },
    UnknownValue {
        written: String,
        known: Vec<String>,
    },
    UnknownLint {
        written: String,
        nearest: Option<Lint>,
    },
    Agent(ChoiceError),
    TooManyPatterns {
        most: usize,
    },
    NewerFormat {
        found: u32,
        newest: u32,
    },
    /// In the words of the YAML library.
    Other(String),
}

impl Mistake {
    pub fn new(stored: Stored, path: &Path, kind: MistakeKind) -> Box<Self> {
        let site = Site::new(path, None);
        Box::new(Self { stored, site, kind })
    }
}
