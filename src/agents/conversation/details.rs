//! What a loader has learnt about a file on the way to sending it.

use std::path::PathBuf;

use super::flaw::Remark;
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    #[default]
    Rule,
    Skill,
    Command,
    Subagent,
    OutputStyle,
}

#[derive(Clone, Debug, Default)]
pub struct Details {
    pub kind: Kind,
    /// Its name in the prompt, where that is not its path.
    pub name: Option<String>,
    pub importer: Option<PathBuf>,
    pub remarks: Vec<Remark>,
    pub imports: Imports,
    pub aside: Option<Aside>,
}

/// A fact for `why`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aside {
    /// Of the agent's usual triggers, only its read tool brings this file in.
    ReadToolOnly,
    /// The import fails for whoever starts below the imported file's folder.
    ImportNeedsStartAbove,
    /// This key keeps it out of the listing. The user can still call it.
    HiddenBy(&'static str),
    /// It is sent only if this setting names it.
    NotChosenIn(&'static str),
    /// The agent lists names, and no descriptions.
    NameOnly,
    NameOnlyBy(&'static str),
    /// Its author hid it with a key that this agent does not know.
    IgnoresKey(&'static str),
    /// Another file has its name, and on another run that one may be listed.
    WinnerVaries,
    OrderVaries,
    ReadsUtf16,
    /// How many of the tokens that a finding counts are in listings.
    ListingTokens(usize),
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
    Outside(Fence),
}

/// What an import may not leave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fence {
    /// Each user can approve imports from beyond it.
    StartFolder,
    Project,
    /// An absolute path is refused wherever it leads.
    ProjectByRelativePath,
}

impl Kind {
    /// Its name in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Skill => "skill",
            Self::Command => "command",
            Self::Subagent => "subagent",
            Self::OutputStyle => "output-style",
        }
    }
}

impl Details {
    pub fn of_kind(kind: Kind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }
}

impl Imports {
    pub fn found(&self) -> &[Import] {
        match self {
            Self::Followed { found, .. } => found,
            Self::Unsupported | Self::Pointers => &[],
        }
    }
}
