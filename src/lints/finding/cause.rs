//! What an agent does, or what is wrong with a text.

use std::path::PathBuf;

use crate::agents::conversation::{Defect, Effect, Fence, FlawKind, Limit, Reason};
use crate::lints::lint::Lint;
use crate::scan::Quote;
use crate::syntax::secrets;

/// Agents with equal causes at one place share a finding.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Unsent {
        reason: Reason,
        files: usize,
    },
    Flawed {
        effect: Effect,
        flaw: FlawKind,
        is_at_launch: bool,
    },
    /// An import of a scoped rule loads without the rule.
    UnscopedImport,
    InvalidSettings {
        flaw: FlawKind,
        stops_agent: bool,
    },
    DeadEntry(FlawKind),
    Garbled(Garble),
    BrokenImport(ImportFault),
    ImportsUnsupported,
    /// The agent takes a word for an import, and sends an error message in its place.
    MangledWord,
    /// A link that was checked out as a file that holds its target's path.
    FlattenedLink,
    /// It is found only because this disk ignores letter case or Unicode form.
    FoundByLaxDisk {
        wanted: PathBuf,
    },
    BrokenPattern {
        defect: Defect,
        is_rule_dead: bool,
    },
    NoMatch {
        patterns: usize,
    },
    OnlyNegations,
    Cut {
        limit: Limit,
        loss: Loss,
    },
    OverBudget {
        tokens: usize,
        budget: usize,
        is_set_by_user: bool,
    },
    Copy {
        of: PathBuf,
        is_at_launch: bool,
    },
    ImportedAgain,
    Conflict,
    ReplyMarker,
    ProgressNote,

    DeadLink(Quote),
    Hidden(HiddenKind),
    Secret(secrets::Kind),
    /// rulelint cannot read it.
    Unexamined(Reason),
    UnusedIgnore(Lint),
    UnknownLint(Quote),
    NamelessIgnore,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Garble {
    Legacy,
    Utf16,
    /// UTF-16 with text in another encoding added.
    Mixed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportFault {
    /// With the path that was tried, if it may be shown.
    Missing(Option<PathBuf>),
    Wildcard,
    Extension,
    TooDeep {
        most: usize,
    },
    TooMany {
        most: usize,
    },
    Outside(Fence),
    InHtml,
    JoinedToText,
    FullWidthAt,
    BadFirstCharacter {
        is_ascii: bool,
    },
    StrayBacktick,
    EndsAtSpace,
    EndsEarly,
    RunsOn,
    Misspelt,
    FromTopOfDisk,
    WrongBase,
    /// It loads here, and git does not have the file.
    Untracked(PathBuf),
    /// It loads here, because this disk ignores letter case or Unicode form.
    LaxDisk,
}

/// What a cut takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Whole,
    Tail,
    LaterFiles,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HiddenKind {
    Tags,
    Direction,
    Control,
}

impl Cause {
    /// Otherwise it is about the text itself, and rests on no loader.
    pub fn is_about_loading(&self) -> bool {
        !matches!(
            self,
            Self::DeadLink(_)
                | Self::Hidden(_)
                | Self::Secret(_)
                | Self::Unexamined(_)
                | Self::UnusedIgnore(_)
                | Self::UnknownLint(_)
                | Self::NamelessIgnore
        )
    }
}

impl HiddenKind {
    /// Its key in a baseline.
    pub fn code(self) -> &'static str {
        match self {
            Self::Tags => "tags",
            Self::Direction => "direction",
            Self::Control => "control",
        }
    }
}
