//! The plan of one agent, and the figures that follow from it.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::choice::Choice;
use super::item::Item;
use super::items::Items;
use crate::agents::Agent;
use crate::agents::conversation::{Kind, Piece, Reason, Settings, Step};
use crate::agents::description::Act;
use crate::agents::version::Version;
use crate::scan::{View, paths};
use crate::syntax::tokens::Tokenizer;

pub struct Plan {
    pub agent: &'static Agent,
    /// The recorded version that is modelled.
    pub version: Option<Version>,
    pub launch: Vec<Piece>,
    /// What each of the user's reads adds. Any other step has its whole request here.
    pub steps: Vec<Vec<Piece>>,
    /// Why the step after the last of `steps` cannot be taken.
    pub failed_step: Option<StepError>,
    pub items: Items,
    /// The settings files that steer it.
    pub settings: Vec<Settings>,
}

#[derive(Clone, Debug)]
pub enum StepError {
    NoAttachments,
    NoCompaction,
    /// `known` is empty if the agent's subagents are not modelled.
    NoSuchSubagent {
        asked: String,
        known: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// With the output style that is in use.
    pub rules: usize,
    pub skills: usize,
    pub commands: usize,
    pub subagents: usize,
    pub launch_tokens: usize,
    /// The part of `launch_tokens` that lists skills, commands and subagents.
    pub listing_tokens: usize,
    /// What reads and the model can bring in of the rules and the listings.
    pub on_demand_tokens: usize,
}

/// What one file takes of a request, repeats included.
pub struct Share<'a> {
    /// Its first.
    pub piece: &'a Piece,
    pub tokens: usize,
}

impl<'a> Share<'a> {
    /// In prompt order.
    pub fn all(pieces: &'a [Piece], tokenizer: Tokenizer) -> Vec<Self> {
        let mut shares = Vec::new();
        let mut places = FxHashMap::default();
        for piece in pieces {
            let place = *places
                .entry((piece.path.as_os_str(), piece.part))
                .or_insert(shares.len());
            if place == shares.len() {
                shares.push(Self { piece, tokens: 0 });
            }
            shares[place].tokens += piece.tokens(tokenizer);
        }
        shares
    }
}

impl Plan {
    pub fn loaded(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.loads())
    }

    /// The items that are sent at launch, in prompt order, with the tokens of the part that is their main one.
    pub fn at_launch(&self, tokenizer: Tokenizer) -> Vec<(&Item, usize)> {
        let mut items = Vec::new();
        for share in Share::all(&self.launch, tokenizer) {
            if let Some(item) = self.items.get(&share.piece.path)
                && item.is_at_launch()
                && item
                    .main()
                    .is_some_and(|main| main.part == share.piece.part)
            {
                items.push((item, share.tokens));
            }
        }
        items
    }

    pub fn rules(&self) -> impl Iterator<Item = &Item> {
        self.loaded().filter(|item| item.is_rule())
    }

    /// The request after `steps`, which are those that the plan was derived for.
    pub fn request_after(&self, steps: &[Step]) -> Vec<Piece> {
        let mut request = self.launch.clone();
        for (step, pieces) in steps.iter().zip(&self.steps) {
            if step.file().is_none() {
                request.clear();
            }
            request.extend_from_slice(pieces);
        }
        request
    }

    pub fn choice(&self) -> Choice {
        Choice {
            version: self.version,
            ..Choice::newest(self.agent)
        }
    }

    pub fn triggers(&self) -> &'static [Act] {
        (self.agent.triggers)(self.version.unwrap_or_default())
    }

    /// Whether the item's text reaches the agent, by its own path or by another.
    pub fn sends(&self, item: &Item) -> bool {
        self.effective(item).loads()
    }

    /// The item through which this one's file is sent, else itself.
    pub fn effective<'a>(&'a self, item: &'a Item) -> &'a Item {
        let file = item.file.as_ref().filter(|_| !item.loads());
        file.and_then(|file| self.items.sender_of(&file.real))
            .unwrap_or(item)
    }

    /// The item that `path` is, that it lies in, or through which its text is sent.
    pub fn item_for(&self, view: &View, path: &Path) -> Option<&Item> {
        if let Some(own) = self.items.get(path) {
            return Some(self.effective(own));
        }
        let real = view.real(path);
        self.items
            .sender_of(&real)
            .or_else(|| {
                self.items
                    .iter()
                    .find(|item| item.file.as_ref().is_some_and(|file| file.real == real))
            })
            .or_else(|| {
                self.items
                    .iter()
                    .find(|item| stands_for_folder(item) && paths::within(path, &item.path))
            })
    }

    /// Whether `path` is an item or a settings file, or a folder with items.
    pub fn has_item_at(&self, view: &View, path: &Path) -> bool {
        self.item_for(view, path)
            .is_some_and(|item| !item.is_other_agents())
            || self.settings.iter().any(|settings| settings.path == path)
            || self
                .items
                .iter()
                .any(|item| paths::within(&item.path, path) && !item.is_other_agents())
    }

    pub fn totals(&self, tokenizer: Tokenizer) -> Totals {
        let mut totals = Totals::default();
        for piece in &self.launch {
            let tokens = piece.tokens(tokenizer);
            totals.launch_tokens += tokens;
            if piece.is_entry() {
                totals.listing_tokens += tokens;
            }
        }
        for item in self.loaded() {
            match item.details.kind {
                Kind::Rule => totals.rules += 1,
                Kind::OutputStyle => totals.rules += usize::from(item.is_at_launch()),
                Kind::Skill => totals.skills += 1,
                Kind::Command => totals.commands += 1,
                Kind::Subagent => totals.subagents += 1,
            }
            if !item.is_at_launch() && (item.is_rule() || item.is_listed()) {
                totals.on_demand_tokens += item.tokens(tokenizer);
            }
        }
        totals
    }
}

fn stands_for_folder(item: &Item) -> bool {
    matches!(item.reason(), Some(Reason::NotARule(_) | Reason::Link(_)))
}
