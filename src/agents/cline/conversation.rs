//! Cline's launch. A read adds nothing.

use rustc_hash::FxHashMap;

use super::rule::Rule;
use super::{locations, skills};
use crate::agents::conversation::{
    AllAtLaunch, Collision, Conversation, Piece, Reason, Start, Turn,
};
use crate::agents::shared::order;

pub(super) fn launch<'a>(start: Start<'a>, turn: &mut Turn) -> Box<dyn Conversation<'a> + 'a> {
    skills::list(start, turn);
    let first_rule = turn.pieces.len();
    let mut rules = Vec::new();
    for entry in locations::scan(start, turn) {
        let Some(file) = turn.read(start.view, &entry.path) else {
            continue;
        };
        match Rule::read(&entry, &file) {
            Ok(rule) => rules.push(rule),
            Err(reason) => turn.refuse(&entry.path, reason),
        }
    }

    // The file scanned last takes the ID, even if it is off [collision-disabled-winner].
    let winners: FxHashMap<&str, &Rule> = rules.iter().map(|rule| (&*rule.id, rule)).collect();
    let mut sent = Vec::new();
    for rule in &rules {
        let winner = winners[&*rule.id];
        match why_not(rule, winner) {
            Some(reason) => turn.withhold(rule.piece(), reason),
            None => sent.push(rule),
        }
    }

    // Names that sort alike have one ID, but for exotic ones. Of those, the ID that was met first comes first.
    let mut first_met = FxHashMap::default();
    for (position, rule) in rules.iter().enumerate() {
        first_met.entry(&*rule.id).or_insert(position);
    }
    sent.sort_by_key(|rule| first_met[&*rule.id]);
    order::sort(start.view.place(), &mut sent, |rule| &rule.name);
    for rule in sent {
        turn.pieces
            .push(rule.piece().framed(format!("## {}\n", rule.name), "\n\n"));
    }
    Piece::frame_all(&mut turn.pieces[first_rule..], "# Rules\n", "");
    Box::new(AllAtLaunch)
}

fn why_not(rule: &Rule, winner: &Rule) -> Option<Reason> {
    if let Some(switch) = &rule.off {
        return Some(Reason::Disabled(switch.clone()));
    }
    if winner.path == rule.path {
        return None;
    }
    if winner.off.is_none() && winner.text() == rule.text() {
        return Some(Reason::Repeat {
            of: winner.path.clone(),
        });
    }
    Some(Reason::Collision(Collision {
        id: rule.id.clone(),
        id_span: rule.name_span.clone(),
        winner: winner.path.clone(),
        winner_is_off: winner.off.is_some(),
        disk_decides: winner.path.parent() == rule.path.parent(),
    }))
}
