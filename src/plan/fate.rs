//! When a file is sent, or the reason that it never is.

use std::path::{Path, PathBuf};

use super::{Flaw, Scope};
use crate::scan::Fault;
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub enum Fate {
    Launch,
    Triggered(Trigger),
    Never(Reason),
}

#[derive(Clone, Debug)]
pub enum Trigger {
    /// A file in this folder, or further down, is read.
    Below(PathBuf),
    Matching(Scope),
    /// The model sees a description and may ask for the rest.
    Described,
    /// The user names it.
    Manual,
}

#[derive(Clone, Debug)]
pub enum Reason {
    /// A variable, a setting or a lack of trust turns loading off.
    SwitchedOff {
        cause: String,
        remedy: String,
    },
    /// It loads when the agent starts in `folder`. `rules` is the rules folder that it lies in, if any.
    OtherStart {
        folder: PathBuf,
        rules: Option<PathBuf>,
    },
    /// `wrong`, the file itself or a folder of it, is a near miss of `right`.
    Misplaced {
        wrong: PathBuf,
        right: PathBuf,
        maybe_meant: bool,
    },
    /// It lies in `folder`, which the agent does not enter, within the rules folder `rules`.
    Subfolder {
        folder: PathBuf,
        rules: PathBuf,
    },
    /// The agent's docs promise to read it.
    Foreign {
        instead: &'static str,
    },
    /// A workflow, hook, skill or the like. `what` says what it is and how it is read.
    NotARule {
        what: &'static str,
    },
    /// `right` is a name that would be read.
    Extension {
        accepted: &'static str,
        right: String,
    },
    Link(LinkFault),
    Unreadable(Fault),
    /// Its header is past one of rulelint's limits, or its imports are, so the fate is unknown.
    PastLimit(Flaw),
    BadHeader(Flaw),
    /// The agent requires a header.
    NoHeader(Flaw),
    Empty,
    Disabled(Span),
    Excluded {
        settings: PathBuf,
    },
    Collision {
        id: String,
        id_span: Option<Span>,
        winner: PathBuf,
        winner_is_off: bool,
        disk_decides: bool,
    },
    Shadowed {
        by: PathBuf,
        hider: Hider,
        remedy: &'static str,
    },
    /// The agent has this file, or its text, already.
    Repeat {
        of: PathBuf,
    },
    TooLarge {
        limit: &'static str,
    },
    /// The files before it use up the budget, which runs out in `by`.
    Starved {
        by: PathBuf,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkFault {
    Dangling,
    Loop,
    /// It leads out of the folder to which the agent keeps.
    Outside,
    NotFollowed,
    TargetExtension,
}

/// What kind of file hides another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hider {
    Personal,
    Empty,
    Shared,
}

/// The steps that a loader may take with a file, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    StartFolder,
    Place,
    Extension,
    Header,
    Body,
    Switch,
    Id,
    Scope,
    Size,
}

impl Fate {
    pub fn loads(&self) -> bool {
        !matches!(self, Self::Never(_))
    }

    pub fn reason(&self) -> Option<&Reason> {
        if let Self::Never(reason) = self {
            Some(reason)
        } else {
            None
        }
    }

    pub fn scope(&self) -> Option<&Scope> {
        if let Self::Triggered(Trigger::Matching(scope)) = self {
            Some(scope)
        } else {
            None
        }
    }

    /// Whether this is a rule for `path`, as opposed to one that was carried there.
    pub fn applies_to(&self, path: &Path) -> bool {
        match self {
            Self::Triggered(Trigger::Below(folder)) => crate::scan::paths::within(path, folder),
            Self::Triggered(Trigger::Matching(scope)) => scope.matches(path),
            other => other.loads(),
        }
    }

    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Launch => 2,
            Self::Triggered(_) => 1,
            Self::Never(_) => 0,
        }
    }
}

impl Reason {
    /// The step that decides.
    pub fn step(&self) -> Step {
        match self {
            Self::OtherStart { .. } => Step::StartFolder,
            Self::Misplaced { .. }
            | Self::Subfolder { .. }
            | Self::Foreign { .. }
            | Self::NotARule { .. } => Step::Place,
            Self::Link(_) | Self::Unreadable(_) | Self::Shadowed { .. } | Self::Repeat { .. } => {
                Step::Place
            }
            Self::SwitchedOff { .. } | Self::Excluded { .. } => Step::Place,
            Self::Extension { .. } => Step::Extension,
            Self::BadHeader(_) | Self::NoHeader(_) => Step::Header,
            Self::Empty => Step::Body,
            Self::Disabled(_) => Step::Switch,
            Self::Collision { .. } => Step::Id,
            Self::TooLarge { .. } | Self::Starved { .. } | Self::PastLimit(_) => Step::Size,
        }
    }

    /// `None` where there is simply no file.
    pub fn of_fault(fault: Fault) -> Option<Self> {
        match fault {
            Fault::Missing | Fault::IsFolder => None,
            Fault::Dangling => Some(Self::Link(LinkFault::Dangling)),
            Fault::Loop => Some(Self::Link(LinkFault::Loop)),
            other => Some(Self::Unreadable(other)),
        }
    }
}
