//! Cline's SDK loader: a fixed list of locations, one rule for each ID, all sent at launch in the order of their names.

mod locations;
mod order;
mod recipe;
mod rule;
mod unread;

use std::path::Path;

use rustc_hash::FxHashMap;

use self::rule::Rule;
use super::shared::{near_misses, settings};
use super::{Agent, AgentsMd, Request};
use crate::plan::{Candidate, Fate, Piece, Plan, Profile, Reason, Step};
use crate::scan::View;

const OLD: &str = "0.0.86";
const NEW: &str = "0.2.2";

pub static AGENT: Agent = Agent {
    profile: Profile {
        id: "cline",
        title: "Cline",
        recorded: &[OLD, NEW],
        steps: &[
            Step::StartFolder,
            Step::Place,
            Step::Extension,
            Step::Header,
            Step::Body,
            Step::Switch,
            Step::Id,
        ],
        places: ".clinerules, .cline/rules/, AGENTS.md",
        caveat: Some(
            "the switches in the Rules panel are not seen by the loader: a rule that is off there is still sent",
        ),
    },
    stems: &["cline", "agent"],
    owns,
    agents_md: AgentsMd::Fallback,
    recorded_for,
    load,
    recipe: Some(&recipe::RECIPE),
};

fn owns(view: &View, folder: &Path, name: &str) -> bool {
    let has_rules = |rules: &Path| {
        view.list(rules).map_or(true, |listing| {
            listing
                .iter()
                .any(|(name, _)| unread::other_kind(name).is_none())
        })
    };
    match name {
        ".clinerules" => has_rules(&folder.join(name)),
        ".cline" if view.exists(&folder.join(".cline/rules")) => true,
        _ => near_misses::is_in(view, folder, name, unread::NEAR_MISSES),
    }
}

/// The SDK counts from 0, the CLI is 3.0, and the extension has had the SDK's loader since 4.1.
fn recorded_for(version: &[u64]) -> Result<&'static str, &'static str> {
    match version {
        [0, ..] => Ok(if version < &[0, 2, 2][..] { OLD } else { NEW }),
        [3, 0, ..] => Ok(if version < &[3, 0, 76][..] { OLD } else { NEW }),
        [4, 1, ..] => Ok(OLD),
        _ if version > &[4, 1][..] => Ok(NEW),
        _ => Err(
            "has the legacy loader, which rulelint does not model; use `cline@4.1.21` or `cline` for the current one",
        ),
    }
}

fn load(request: &Request, plan: &mut Plan) {
    let view = request.view;
    let scan = locations::scan(view, request.version == OLD, &mut plan.candidates);
    let mut rules: Vec<Rule> = Vec::new();
    for entry in &scan.entries {
        let Some(file) = plan.candidates.read(view, &entry.path) else {
            continue;
        };
        match Rule::read(entry, &file) {
            Ok(rule) => rules.push(rule),
            Err(reason) => plan.candidates.record(Candidate::new(
                &entry.path,
                Some(&file),
                Fate::Never(reason),
            )),
        }
    }

    // The file scanned last takes the ID, even if it is off [collision-disabled-winner], and the ID keeps its first place.
    let (mut winners, mut places) = (Vec::<&Rule>::new(), FxHashMap::default());
    for rule in &rules {
        match *places.entry(&rule.id).or_insert(winners.len()) {
            place if place < winners.len() => winners[place] = rule,
            _ => winners.push(rule),
        }
    }
    let mut sent: Vec<&Rule> = winners
        .iter()
        .copied()
        .filter(|rule| rule.off.is_none())
        .collect();
    order::sort(view.place(), &mut sent, |rule| &rule.name);
    for rule in sent {
        plan.launch.push(
            Piece::new(&rule.path, &rule.file, [rule.body.clone()])
                .framed(format!("## {}\n", rule.name), "\n\n"),
        );
        plan.candidates.record(rule.candidate(Fate::Launch));
    }
    Piece::frame_all(&mut plan.launch, "# Rules\n", "");
    for rule in &rules {
        let winner = winners[places[&rule.id]];
        let reason = match &rule.off {
            Some(switch) => Reason::Disabled(switch.clone()),
            None if winner.path == rule.path => continue,
            None if winner.off.is_none()
                && winner.file.text[winner.body.clone()] == rule.file.text[rule.body.clone()] =>
            {
                Reason::Repeat {
                    of: winner.path.clone(),
                }
            }
            None => Reason::Collision {
                id: rule.id.clone(),
                id_span: rule.name_span.clone(),
                winner: winner.path.clone(),
                winner_is_off: winner.off.is_some(),
                disk_decides: winner.path.parent() == rule.path.parent(),
            },
        };
        plan.candidates.record(rule.candidate(Fate::Never(reason)));
    }
    if let Some(path) = scan.aborted_at {
        let path = view.show(&path);
        let reason = Reason::SwitchedOff {
            cause: format!("an error at {path} ends the whole scan"),
            remedy: format!("make {path} a readable file, or delete it"),
        };
        settings::switch_off(plan, &reason);
    }
    unread::record(request, &mut plan.candidates);
}
