//! Why a rule that loads may still have no effect, in the order in which to look.

use std::path::Path;

use super::answer::Answer;
use crate::agents::Agent;
use crate::plan::{Compaction, Outlook};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk<'a> {
    MissedByAll,
    MissedBy(Vec<String>),
    GoesToFirstReader,
    DroppedAtCompaction,
    LostAtCompaction,
    EditedSinceLaunch,
    Contradicted {
        path: &'a Path,
        line: usize,
    },
    /// There are other rules, and no contradiction was found.
    Outweighed,
    /// The installed agent may not do as the simulation says.
    Unprobed,
    NotEnforced,
}

pub(crate) struct SharedRisk<'a> {
    pub risk: &'a Risk<'a>,
    pub agents: Vec<&'static Agent>,
}

impl Risk<'_> {
    /// Whether it is a fact about some agents, and not advice that would do for any.
    pub fn is_particular(&self) -> bool {
        !matches!(
            self,
            Self::EditedSinceLaunch | Self::Outweighed | Self::Unprobed | Self::NotEnforced
        )
    }
}

pub(super) fn of_outlook(outlook: &Outlook) -> Vec<Risk<'static>> {
    let mut risks = Vec::new();
    match &outlook.missed_by {
        none if none.is_empty() => {}
        all if *all == outlook.subagents => risks.push(Risk::MissedByAll),
        some => risks.push(Risk::MissedBy(some.clone())),
    }
    if outlook.goes_to_first_reader {
        risks.push(Risk::GoesToFirstReader);
    }
    match outlook.compaction {
        Some(Compaction::ReturnsOnRead) => risks.push(Risk::DroppedAtCompaction),
        Some(Compaction::Lost) => risks.push(Risk::LostAtCompaction),
        Some(Compaction::Kept) | None => {}
    }
    risks
}

/// Each risk once, for the agents that load the rule as it was meant.
pub(crate) fn gathered<'a>(answers: &'a [Answer<'a>]) -> Vec<SharedRisk<'a>> {
    let mut all: Vec<SharedRisk> = Vec::new();
    for answer in answers.iter().filter(|answer| answer.is_sound_rule) {
        for risk in &answer.risks {
            match all.iter_mut().find(|known| known.risk == risk) {
                Some(known) => known.agents.push(answer.plan.agent),
                None => all.push(SharedRisk {
                    risk,
                    agents: vec![answer.plan.agent],
                }),
            }
        }
    }
    all.sort_by_key(|shared| shared.risk);
    all
}
