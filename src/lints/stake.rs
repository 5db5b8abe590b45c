//! How much it matters that an agent drops or misreads a skill, a command or a subagent. That depends on whose folder
//! it lies in: several agents visit the folders of others.

use std::path::Path;

use super::context::Context;
use super::finding::{Cause, Finding};
use super::lint::Level;
use crate::agents::conversation::{Effect, Kind};
use crate::agents::{self, Agent};

/// The highest level that the finding may have by default.
pub(super) fn ceiling(context: &Context, finding: &Finding) -> Level {
    let Some(site) = finding
        .site
        .as_ref()
        .filter(|_| finding.kind != Kind::Rule && finding.cause.is_about_loading())
    else {
        return Level::Error;
    };
    let real = context.view.real(&site.path);
    let seen = context.file(&real).map_or(&[][..], |file| &file.seen);
    let mut agents = finding.agents.clone();
    agents.extend(
        finding
            .also
            .iter()
            .filter(|other| !is_slight(&other.cause))
            .flat_map(|other| &other.agents),
    );
    let mut highest = agents
        .iter()
        .map(|agent| in_folder(agent, &site.path))
        .max()
        .unwrap_or(Level::Error);
    let mut is_lost_to_all = true;
    for seen in seen {
        if agents.contains(&seen.plan.agent) {
            highest = highest.max(in_folder(seen.plan.agent, &seen.item.path));
        } else {
            is_lost_to_all &= !seen.item.loads();
        }
    }
    // A link that leads nowhere has no file that the plans could share.
    if seen.is_empty() {
        is_lost_to_all = context
            .plans
            .iter()
            .all(|plan| plan.items.sender_of(&real).is_none());
    }
    if is_lost_to_all {
        Level::Error
    } else {
        highest
    }
}

/// By itself it would be a note, but another agent's finding may have absorbed it.
fn is_slight(cause: &Cause) -> bool {
    matches!(
        cause,
        Cause::Flawed {
            effect: Effect::StandInDescription,
            ..
        }
    )
}

fn in_folder(agent: &Agent, path: &Path) -> Level {
    let Some(library) = agent.library_of(path) else {
        // Its settings add the folder, or the path is a near miss of its own.
        return if agents::library_of(path).is_some() {
            Level::Note
        } else {
            Level::Error
        };
    };
    if library.is_own {
        Level::Error
    } else if agents::library_of(path).is_some_and(|library| library.is_own) {
        Level::Note
    } else {
        Level::Warning
    }
}
