//! The plan of one agent, and the figures that follow from it.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::item::Item;
use super::items::Items;
use crate::agents::Agent;
use crate::agents::conversation::{Piece, Reason, Settings};
use crate::agents::description::Act;
use crate::agents::version::Version;
use crate::scan::{View, paths};
use crate::syntax::tokens::Tokenizer;

pub struct Plan {
    pub agent: &'static Agent,
    /// The recorded version that is modelled.
    pub version: Option<Version>,
    pub launch: Vec<Piece>,
    /// What each of the user's steps adds.
    pub steps: Vec<Vec<Piece>>,
    pub items: Items,
    /// The settings files that steer it.
    pub settings: Vec<Settings>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub rules: usize,
    pub launch_tokens: usize,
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
            let place = *places.entry(piece.path.as_os_str()).or_insert(shares.len());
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
        self.item_for(view, path).is_some()
            || self.settings.iter().any(|settings| settings.path == path)
            || self
                .items
                .iter()
                .any(|item| paths::within(&item.path, path))
    }

    pub fn totals(&self, tokenizer: Tokenizer) -> Totals {
        let on_demand = self.loaded().filter(|item| !item.is_at_launch());
        Totals {
            rules: self.loaded().count(),
            launch_tokens: self
                .launch
                .iter()
                .map(|piece| piece.tokens(tokenizer))
                .sum(),
            on_demand_tokens: on_demand.map(|item| item.tokens(tokenizer)).sum(),
        }
    }
}

fn stands_for_folder(item: &Item) -> bool {
    matches!(item.reason(), Some(Reason::NotARule(_) | Reason::Link(_)))
}
