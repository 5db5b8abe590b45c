//! The facts that stand behind a finding.

use std::path::PathBuf;
use std::sync::Arc;

use super::budget::Spending;
use crate::agents::Agent;
use crate::agents::conversation::{Aside, When};
use crate::lints::lint::{Level, Lint};
use crate::scan::{File, Obstacle, Quote, View};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub enum Evidence {
    /// When a rule is sent, and what it costs. Its patterns are quoted from `file`.
    Cost {
        when: When,
        file: Arc<File>,
        tokens: usize,
    },
    SentAnyway {
        when: When,
        file: Arc<File>,
    },
    CarriedOver {
        path: PathBuf,
        when: When,
        file: Arc<File>,
    },
    /// The files that a finding stands for.
    Files(Vec<PathBuf>),
    Aside(Aside),
    LinksTo(PathBuf),
    Likewise(Vec<Quote>),
    OtherDeadLinks(Vec<(Quote, usize)>),
    AlsoStale(Vec<Cited>),
    InCommit {
        id: String,
        is_move: bool,
    },
    SimilarNames(Vec<Quote>),
    /// With the generator's title.
    MayBeGenerated(&'static str),
    /// The tokens that a rule has in common with each of these.
    RepeatedFrom(Vec<Weight>),
    /// One more place at which a copy differs from `other`.
    Differs {
        here: Option<Cited>,
        there: Option<Cited>,
        other: PathBuf,
    },
    /// The finding holds for these files too.
    SameIn(Vec<PathBuf>),
    /// `owner` is an agent's title.
    RulesAreIn {
        owner: &'static str,
        files: Vec<PathBuf>,
    },
    OthersAreScoped(usize),
    UnmodelledFiles(Vec<PathBuf>),
    Places(usize),
    Spells(Quote),
    TakesId(PathBuf),
    WinnerIsOff,
    DiskDecides,
    Salvaged(Quote),
    PatternsFrom(PathBuf),
    MayMatchAnywhere {
        client: &'static str,
    },
    /// Only older releases of the agent read this scope.
    ScopeOnceWorked,
    Spending(Spending),
    ComesFirst(Weight),
    CrowdsOut {
        files: Vec<Casualty>,
        is_from_elsewhere: bool,
    },
    HeadingsLost(Vec<Quote>),
    WhenStartedIn(PathBuf),
    LiftedByTrust,
    /// The line may warn against the file that it names.
    MayWarn,
    SentToProvider(Vec<&'static Agent>),
    NotSentNow,
    FromThirdParties,
    FromDocuments,
    OnlyHereOutside(PathBuf),
    OnlyHereIgnored(PathBuf),
    /// Why rulelint does not make the edit that the remedy names.
    NotFixable(Objection),
}

/// Words of a file, with their line.
#[derive(Clone, Debug)]
pub struct Cited {
    pub text: Quote,
    pub line: usize,
}

impl Cited {
    pub fn at(view: &View, file: &File, span: &Span) -> Self {
        let words: Vec<&str> = file.masked()[span.clone()].split_whitespace().collect();
        Self {
            text: view.quote(file, &words.join(" ")),
            line: file.line(span.start).0,
        }
    }
}

/// A file with its tokens or its bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    pub path: PathBuf,
    pub amount: usize,
}

#[derive(Clone, Debug)]
pub struct Casualty {
    pub path: PathBuf,
    /// `None` if all of it is lost.
    pub from_line: Option<usize>,
}

/// Why a fix is not kept.
#[derive(Clone, Debug, PartialEq)]
pub enum Objection {
    Unreadable,
    NotUtf8,
    /// The file is outside the project, or git ignores it.
    Private,
    ThroughLink,
    /// git has the file as a link, and would make one of its new text.
    TrackedAsLink,
    Obstacle(Obstacle),
    Overlap,
    NameTaken(PathBuf),
    WayBlocked(PathBuf),
    WouldBeIgnored(PathBuf),
    NoCure,
    Adds {
        level: Level,
        lint: Lint,
        path: PathBuf,
    },
    Loses {
        agent: &'static Agent,
        path: PathBuf,
    },
    ChangesTrigger {
        agent: &'static Agent,
        path: PathBuf,
    },
    SendsIgnored {
        agent: &'static Agent,
        path: PathBuf,
    },
    SendsSecret {
        agent: &'static Agent,
        path: PathBuf,
    },
    StillUnread,
    /// It holds, but does more than a safe fix may.
    NotSafe,
    /// So many fixes had to be tried one at a time that the limit was reached first.
    Untried,
}
