//! Fitting the lines of the listing into their budget. A line costs a token for every four bytes.

use std::path::Path;

use crate::agents::codex::config::Config;
use crate::agents::codex::names::{HAS_BUILT_IN_SKILLS, SKILL_BUDGET, SKILL_BUDGET_KEY};
use crate::agents::conversation::{Budget, Cut, HoldsFor, Limit, Line, Piece, Text, Unit};
use crate::agents::shared::library::Entry;
use crate::scan::paths;

/// 2% of the default model's window.
const USUAL_TOKENS: usize = 5440;
const MOST_TOKENS: usize = 10_000;
/// [skill-description-limit]
const LONGEST_DESCRIPTION: usize = 1024;
const CUT_MARK: &str = "...";
/// The name of each, and the length of its description. They come first.
const BUILT_IN: [(&str, usize); 4] = [
    ("imagegen", 570),
    ("openai-docs", 624),
    ("skill-creator", 106),
    ("skill-installer", 225),
];

const BUILT_IN_ROOT: &str = "skills/.system";
/// A longer table of roots is charged to the budget, so the cut moves a little with the path of the checkout.
const FREE_TABLE_BYTES: usize = 142;

/// A line while it is fitted.
struct Slot {
    /// With its line break, and without a description.
    bare_bytes: usize,
    description: String,
    /// The bytes of the description that it has room for.
    kept: usize,
    is_left_out: bool,
}

impl Slot {
    fn new(name: &str, location: &str, description: String) -> Self {
        let bare_bytes = "- : (file: )\n".len() + name.len() + location.len();
        Self {
            bare_bytes,
            description,
            kept: 0,
            is_left_out: false,
        }
    }

    fn cost(&self, kept: usize) -> usize {
        (self.bare_bytes + kept + usize::from(kept > 0)).div_ceil(4)
    }
}

/// Each entry's line, or the budget that has no room for it.
pub(super) fn fit(
    config: &Config,
    entries: &[Entry],
    roots: &[&Path],
    describes: bool,
) -> Vec<Result<Piece, Budget>> {
    let mut table: usize = roots.iter().map(|root| root_line(0, root).len()).sum();
    let mut slots = Vec::new();
    if !entries.is_empty()
        && config
            .last(HAS_BUILT_IN_SKILLS)
            .is_none_or(|has| has != false)
    {
        table += config.folder.as_ref().map_or(0, |folder| {
            root_line(0, &paths::join(folder, BUILT_IN_ROOT)).len()
        });
        for (name, length) in BUILT_IN {
            slots.push(Slot::new(
                name,
                &format!("r0/{name}/SKILL.md"),
                "x".repeat(if describes { length } else { 0 }),
            ));
        }
    }
    let first = slots.len();
    let locations: Vec<String> = entries.iter().map(|entry| location(entry, roots)).collect();
    for (entry, location) in entries.iter().zip(&locations) {
        let description = if describes {
            Line::default().with("", &limited(entry)).text()
        } else {
            String::new()
        };
        slots.push(Slot::new(entry.name.as_str(), location, description));
    }
    let budget = budget(config);
    let table_cost = table.saturating_sub(FREE_TABLE_BYTES).div_ceil(4);
    share_out(&mut slots, budget.size.saturating_sub(table_cost));
    let fitted = entries.iter().zip(&locations).zip(&slots[first..]);
    fitted
        .map(|((entry, location), slot)| {
            if slot.is_left_out {
                Err(budget)
            } else {
                Ok(piece(entry, location, slot, budget))
            }
        })
        .collect()
}

fn budget(config: &Config) -> Budget {
    let chosen = config
        .last(SKILL_BUDGET)
        .and_then(|value| usize::try_from(value.as_u64()?).ok());
    Budget {
        size: chosen.map_or(USUAL_TOKENS, |tokens| tokens.min(MOST_TOKENS)),
        unit: Unit::Tokens,
        holds_for: if chosen.is_some() {
            HoldsFor::Setting
        } else {
            HoldsFor::DefaultModel
        },
        key: SKILL_BUDGET_KEY,
    }
}

pub(super) fn root_line(number: usize, root: &Path) -> String {
    format!("- `r{number}` = `{}`\n", root.display())
}

fn location(entry: &Entry, roots: &[&Path]) -> String {
    let number = roots
        .iter()
        .position(|root| **root == *entry.library)
        .unwrap_or_default();
    format!(
        "r{number}/{}",
        paths::below(&entry.path, &entry.library).unwrap_or_default()
    )
}

fn limited(entry: &Entry) -> Text {
    let description = &entry.card.description;
    let mut starts = description
        .as_str()
        .char_indices()
        .skip(LONGEST_DESCRIPTION - CUT_MARK.len());
    match (starts.next(), starts.nth(CUT_MARK.len() - 1)) {
        (Some((end, _)), Some(_)) => description.cut(end, CUT_MARK),
        _ => description.clone(),
    }
}

/// Each line that fits gets its name [skill-budget-names]. Then the descriptions grow by turns, a character at a
/// time [skill-budget-descriptions].
fn share_out(slots: &mut [Slot], budget: usize) {
    let mut left = budget;
    for slot in slots.iter_mut() {
        match left.checked_sub(slot.cost(0)) {
            Some(rest) => left = rest,
            None => slot.is_left_out = true,
        }
    }
    if slots.iter().any(|slot| slot.is_left_out) {
        return;
    }
    let mut growing: Vec<&mut Slot> = slots.iter_mut().collect();
    while !growing.is_empty() {
        for slot in std::mem::take(&mut growing) {
            let Some(next) = slot.description[slot.kept..].chars().next() else {
                continue;
            };
            let longer = slot.kept + next.len_utf8();
            if let Some(rest) = left.checked_sub(slot.cost(longer) - slot.cost(slot.kept)) {
                (left, slot.kept) = (rest, longer);
                growing.push(slot);
            }
        }
    }
}

fn piece(entry: &Entry, location: &str, slot: &Slot, budget: Budget) -> Piece {
    let mut description = limited(entry);
    let mut limit = None;
    if slot.kept < slot.description.len() {
        description = description.cut(slot.kept, "");
        limit = Some(Limit::Listing(budget));
    } else if slot.kept > 0 && description.as_str() != entry.card.description.as_str() {
        limit = Some(Limit::Description {
            characters: LONGEST_DESCRIPTION,
        });
    }
    let mut line = Line::default().with("- ", &entry.name);
    line = if slot.kept > 0 {
        line.with(": ", &description)
    } else {
        line.with(":", &Text::default())
    };
    let mut piece = entry.listed_as(
        line.with(" (file: ", &Text::unwritten(location))
            .ending(")\n"),
    );
    piece.cut =
        limit.map(|limit| Box::new(Cut::new(description.cut_offset(&entry.file.text), limit)));
    piece
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_description_stays_whole_while_long_ones_share_the_rest() {
        let mut slots = [400, 4, 400].map(|length| Slot::new("a", "b", "x".repeat(length)));
        share_out(&mut slots, 33);
        assert_eq!(slots.map(|slot| slot.kept), [40, 4, 40]);
    }
}
