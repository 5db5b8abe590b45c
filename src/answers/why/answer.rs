//! What `why` has to say of one file and one agent.

use std::path::{Path, PathBuf};

use super::applying::Applying;
use super::basis::Basis;
use super::line::Gap;
use super::places::RightPlace;
use super::risks::Risk;
use super::unread::{FailedImport, Unread};
use crate::agents::conversation::{Aside, Cut, FlawKind, Reason, When};
use crate::agents::description::{Act, Caveat, Check};
use crate::agents::version::Version;
use crate::answers::trace::Brought;
use crate::lints::Remedy;
use crate::plan::{Item, Outlook, Plan};

pub struct Answer<'a> {
    pub plan: &'a Plan,
    pub basis: Basis<'a>,
    pub verdict: Verdict<'a>,
    pub checks: Vec<Checked<'a>>,
    /// Among the files of the launch, from 1.
    pub position: Option<usize>,
    pub tokens: Option<usize>,
    /// For a file that is no rule: the rules that reading it adds.
    pub brings_in: Vec<Brought<'a>>,
    pub applying: Vec<Applying<'a>>,
    pub outlook: Option<Outlook>,
    pub notes: Vec<Note<'a>>,
    pub advice: Option<Advice>,
    /// It is a rule, and arrives as it was meant to.
    pub is_sound_rule: bool,
    pub risks: Vec<Risk<'a>>,
}

#[derive(Clone, Copy)]
pub enum Verdict<'a> {
    Item(&'a Item),
    /// One line of an item that is sent.
    Line(&'a Item, Result<&'a When, Gap>),
    /// With the number of files in it that may be meant for the agent, and of the rules for work in it.
    Folder {
        items: usize,
        rules: usize,
    },
    /// It is another agent's rule.
    NotRead,
    /// It is a skill or the like, and those of this agent are not simulated.
    Unmodelled,
    NoRule {
        brings_in: usize,
        tokens: usize,
    },
}

pub struct Checked<'a> {
    pub check: Check,
    pub detail: Detail<'a>,
}

pub enum Detail<'a> {
    /// There is nothing particular to say.
    Passed,
    Global,
    Accepted,
    NameIsFree,
    ImportedBy(&'a Path),
    ReachedAs(&'a Path),
    Extension(&'a str),
    Triggered(&'a Item),
    Matches(PathBuf),
    PatternsFrom(&'a Path),
    Refused(&'a Reason),
    Flawed(&'a FlawKind),
    Garbled,
    Cut {
        cut: &'a Cut,
        line: usize,
    },
    MatchesNothing,
    Unread(Unread<'a>),
}

pub enum Note<'a> {
    InFolder(&'a Item),
    /// Of the line that is asked about.
    PartLeftOut(Gap),
    /// That line describes the item at launch, and the rest comes later.
    OnlyDescribed(&'a Item),
    Position {
        name: Option<&'a str>,
        position: usize,
        of: usize,
        tokens: usize,
    },
    OnDemand {
        tokens: usize,
    },
    /// With the tokens of its entry in the listing, and of its text.
    Listed {
        name: Option<&'a str>,
        tokens: usize,
        body_tokens: usize,
    },
    SurvivesCompaction,
    /// For a source file or a folder: the rules that apply to every file.
    AtLaunch(Vec<&'a Item>),
    /// The rules with patterns that it does not match.
    Unmatched(Vec<&'a Item>),
    OnAttach {
        tokens: usize,
    },
    StaysOnceRead,
    Triggers(&'static [Act]),
    OlderTriggers {
        before: Version,
        acts: &'static [Act],
    },
    ImportFails(FailedImport<'a>),
    /// With the tokens of the other rules.
    Competes {
        at_launch: usize,
        on_demand: usize,
    },
    NotAsMeant,
    MaybeNotAsMeant,

    Caveat(Caveat),
    Aside(Aside),
    OtherVersion {
        version: Version,
        is_older: bool,
        verdict: Verdict<'a>,
    },
}

pub enum Advice {
    Remedy(Remedy),
    /// The one that goes with the last check's [`Unread`], and the nearest place that works.
    Reach(Option<RightPlace>),
    Bridge(Gap),
}

impl Detail<'_> {
    pub fn has_passed(&self) -> bool {
        !matches!(
            self,
            Self::Refused(_)
                | Self::Flawed(_)
                | Self::Garbled
                | Self::Cut { .. }
                | Self::MatchesNothing
                | Self::Unread(_)
        )
    }
}
