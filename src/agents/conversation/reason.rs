//! Why an agent turns a file down.

use std::path::PathBuf;

use super::flaw::Flaw;
use super::piece::{Budget, Cut};
use crate::agents::version::Version;
use crate::scan::Fault;
use crate::syntax::Span;

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    SwitchedOff(Switch),
    /// It loads when the agent starts in `folder`. `rules` is the rules folder that it lies in, if any.
    OtherStart {
        folder: PathBuf,
        rules: Option<PathBuf>,
    },
    /// `wrong`, the file itself or a folder of it, is a near miss of `right`.
    Misplaced {
        wrong: PathBuf,
        right: PathBuf,
        may_be_meant: bool,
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
    /// The agent reads a file of this name only if the setting lists it.
    NotNamedIn(&'static str),
    NotARule(OtherKind),
    /// `right` is a name that would be read.
    Extension {
        accepted: &'static [&'static str],
        right: String,
    },
    Link(LinkFault),
    Unreadable(Fault),
    /// Its frontmatter or its imports are past one of rulelint's limits, so the fate is unknown.
    PastLimit(Flaw),
    BadFrontmatter(Flaw),
    /// The agent requires frontmatter.
    NoFrontmatter(Flaw),
    Empty,
    Disabled(Span),
    Excluded {
        settings: PathBuf,
    },
    Collision(Collision),
    Shadowed {
        by: PathBuf,
        hider: Hider,
        unhide: Unhide,
    },
    /// The agent has this file, or its text, already.
    Repeat {
        of: PathBuf,
    },
    TooLarge {
        mebibytes: usize,
    },
    /// The files before it use up a budget, which runs out in `by`.
    Starved {
        by: PathBuf,
        cut: Cut,
    },
    /// It lies in a folder of skills or the like that the agent does not read. `instead` is its own for that kind.
    OtherLibrary {
        library: &'static str,
        instead: Option<&'static str>,
    },
    /// More than `depth` folders lie between the library and the file.
    TooDeep {
        library: PathBuf,
        depth: usize,
        may_be_meant: bool,
    },
    /// The agent's search ends at the skill `by`, which lies in a folder above it.
    BelowSkill {
        by: PathBuf,
    },
    /// Another skill, command or subagent has its name.
    NameTaken(Collision),
    /// The agent keeps this name for itself.
    ReservedName(&'static str),
    Oversized {
        bytes: usize,
        is_frontmatter: bool,
    },
    /// The listing has no room even for its name.
    NoRoom(Budget),
}

/// What turns loading off.
#[derive(Clone, Debug, PartialEq)]
pub enum Switch {
    Variable(&'static str),
    Setting {
        key: &'static str,
        value: &'static str,
    },
    /// This key, in a settings file or in its frontmatter, turns off this one item.
    Key(&'static str),
    /// The user has not trusted the folder, and can with this command.
    Untrusted {
        command: &'static str,
    },
    /// The agent's settings mark the project as untrusted under this key.
    Distrusted {
        key: &'static str,
    },
    /// An error at this path ends the agent's search.
    Aborted(PathBuf),
    /// This file keeps the agent from starting.
    InvalidSettings(PathBuf),
    /// No file in its folder can be read.
    IgnoredFolder,
    /// This version does not read `AGENTS.md`, or only if its maker has switched that on from afar.
    AgentsMdTooNew {
        since: Version,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Collision {
    pub id: String,
    /// Where the ID is written, unless it is the file's name.
    pub id_span: Option<Span>,
    pub winner: PathBuf,
    pub winner_is_off: bool,
    /// The winner can differ from one disk or run to the next.
    pub disk_decides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OtherKind {
    Workflow,
    Hook,
    Command,
    MemoryBank,
    IgnoreList,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkFault {
    Dangling,
    Loop,
    /// It leads out of the folder to which the agent keeps.
    Outside,
    NotFollowed,
    TargetExtension,
    /// The agent follows a link to a skill's folder, and none to its file.
    LinkedSkillFile,
    /// git has checked a link to a folder out as a file that holds the target's path.
    Flattened,
}

/// What kind of file hides another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hider {
    Personal,
    Empty,
    Shared,
}

/// How a hidden file can be brought back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unhide {
    /// By an import in a file of this name beside it.
    ImportFrom(&'static str),
    /// By naming it under a key of a settings file.
    ListIn {
        key: &'static str,
        settings: &'static str,
    },
    Merge,
}

impl Reason {
    /// `None` where there is simply no file.
    pub fn of_fault(fault: Fault) -> Option<Self> {
        match fault {
            Fault::Missing | Fault::IsFolder => None,
            Fault::Dangling => Some(Self::Link(LinkFault::Dangling)),
            Fault::Loop => Some(Self::Link(LinkFault::Loop)),
            other => Some(Self::Unreadable(other)),
        }
    }

    /// Of a reason that stops a whole conversation: whether it stops more than its rules.
    pub fn stops_listings(&self) -> bool {
        matches!(self, Self::SwitchedOff(Switch::InvalidSettings(_)))
    }

    /// Its name in JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::SwitchedOff(_) => "switched-off",
            Self::OtherStart { .. } => "other-start-folder",
            Self::Misplaced { .. } => "misplaced",
            Self::Subfolder { .. } | Self::TooDeep { .. } => "subfolder",
            Self::Foreign { .. } => "foreign",
            Self::NotNamedIn(_) => "not-named",
            Self::NotARule(_) => "not-a-rule",
            Self::Extension { .. } => "extension",
            Self::Link(_) => "link",
            Self::Unreadable(_) => "unreadable",
            Self::PastLimit(_) => "past-limit",
            Self::BadFrontmatter(_) => "invalid-header",
            Self::NoFrontmatter(_) => "no-header",
            Self::Empty => "empty",
            Self::Disabled(_) => "disabled",
            Self::Excluded { .. } => "excluded",
            Self::Collision(_) | Self::NameTaken(_) => "id-collision",
            Self::Shadowed { .. } => "shadowed",
            Self::Repeat { .. } => "repeat",
            Self::TooLarge { .. } | Self::Oversized { .. } => "too-large",
            Self::Starved { .. } | Self::NoRoom(_) => "budget-used-up",
            Self::OtherLibrary { .. } => "other-agents-folder",
            Self::BelowSkill { .. } => "below-skill",
            Self::ReservedName(_) => "reserved-name",
        }
    }
}
