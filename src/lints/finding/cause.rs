//! What an agent does, or what is wrong with a text.

use std::path::PathBuf;

use super::budget::Excess;
use crate::agents::conversation::{Defect, Effect, Fence, FlawKind, Limit, Reason};
use crate::lints::lint::Lint;
use crate::scan::{Error, Quote};
use crate::syntax::manifests::Runner;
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
    OverBudget(Excess),
    Copy {
        of: PathBuf,
        is_at_launch: bool,
    },
    /// A part of the rule stands in `of` too, and in `more` files besides.
    Repeats {
        of: PathBuf,
        more: usize,
        tokens: usize,
    },
    ImportedAgain,
    Drifted {
        from: PathBuf,
        places: usize,
    },
    NoRules,
    Conflict,
    ReplyMarker,
    ProgressNote,

    DeadLink(Quote),
    StalePath {
        path: Quote,
        gone: Gone,
    },
    /// So many paths lead nowhere, and git failed or the clone is shallow.
    NoHistory {
        paths: usize,
        failure: Option<Error>,
    },
    StaleCommand {
        runner: Runner,
        name: Quote,
        manifest: PathBuf,
    },
    /// With the agents' titles.
    Unmodelled {
        agents: Vec<&'static str>,
    },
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

/// What has become of a path.
#[derive(Clone, Debug, PartialEq)]
pub enum Gone {
    Deleted,
    Moved(PathBuf),
    /// It differs from this one in letter case or Unicode form.
    Respelt(PathBuf),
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
                | Self::StalePath { .. }
                | Self::NoHistory { .. }
                | Self::StaleCommand { .. }
                | Self::Unmodelled { .. }
                | Self::Drifted { .. }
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
