//! All that one side gets from the project.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Side;
use crate::agents::conversation::{Kind, When};
use crate::lints::copies::Text;
use crate::plan::{Item, is_sample};
use crate::scan::paths;
use crate::syntax::passages::{Passage, Wording};

pub(super) struct Guidance<'a> {
    pub side: Side<'a>,
    /// The rules, those of the launch first, and then the bodies of skills and commands.
    pub texts: Vec<Text<'a>>,
    /// The passages of all texts, in order. Those of the rules are the first `rule_entries`.
    pub entries: Vec<Entry>,
    pub rule_entries: usize,
    /// How many entries each text has.
    pub lengths: Vec<usize>,
    /// For each print, its first few entries.
    pub by_print: FxHashMap<u64, Vec<usize>>,
    named: Vec<&'a Item>,
    by_name: FxHashMap<Key<'a>, &'a Item>,
}

pub(super) struct Entry {
    pub text: usize,
    pub passage: Passage,
    wording: OnceLock<Wording>,
}

/// A sentence that more rules have is compared by these alone.
const MOST_HOLDERS: usize = 32;

impl<'a> Guidance<'a> {
    pub(super) fn of(side: Side<'a>) -> Self {
        let items: Vec<&Item> = side
            .plan
            .loaded()
            .filter(|item| is_shared(side, item))
            .collect();
        let mut texts: Vec<Text> = items.iter().filter_map(|item| Text::of(item)).collect();
        texts.retain(|text| {
            matches!(
                text.item.details.kind,
                Kind::Rule | Kind::Skill | Kind::Command
            )
        });
        texts.sort_by_key(|text| {
            (
                !text.item.is_rule(),
                !matches!(text.delivery.when, When::Launch),
            )
        });
        let mut entries = Vec::new();
        let mut rule_entries = 0;
        let mut by_print: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for (index, text) in texts.iter().enumerate() {
            for passage in text.passages() {
                let holders = by_print.entry(passage.print).or_default();
                if holders.len() < MOST_HOLDERS {
                    holders.push(entries.len());
                }
                entries.push(Entry {
                    text: index,
                    passage: passage.clone(),
                    wording: OnceLock::new(),
                });
                rule_entries += usize::from(text.item.is_rule());
            }
        }
        let named: Vec<&Item> = items.into_iter().filter(|item| !item.is_rule()).collect();
        let mut by_name = FxHashMap::default();
        for key_of in [key, key_by_place] {
            for &item in &named {
                by_name.entry(key_of(item)).or_insert(item);
            }
        }
        let lengths = texts.iter().map(|text| text.passages().count()).collect();
        Self {
            side,
            texts,
            entries,
            lengths,
            rule_entries,
            by_print,
            named,
            by_name,
        }
    }

    pub(super) fn rules(&self) -> impl Iterator<Item = &Text<'a>> {
        self.texts.iter().filter(|text| text.item.is_rule())
    }

    pub(super) fn named_of(&self, kind: Kind) -> impl Iterator<Item = &'a Item> {
        self.named
            .iter()
            .copied()
            .filter(move |item| item.details.kind == kind)
    }

    /// `None` if the agent has no such things, or they are not modelled.
    pub(super) fn count_of(&self, kind: Kind) -> Option<usize> {
        let mut libraries = self.side.plan.agent.libraries.iter();
        libraries
            .any(|library| library.kind == kind)
            .then(|| self.named_of(kind).count())
    }

    /// What this side has under the name of another's skill or subagent.
    pub(super) fn namesake(&self, item: &'a Item) -> Option<&'a Item> {
        // One agent names a skill by its frontmatter, and another by its folder.
        let keys = [key(item), key_by_place(item)];
        keys.iter().find_map(|key| self.by_name.get(key)).copied()
    }

    pub(super) fn text_of(&self, entry: usize) -> &Text<'a> {
        &self.texts[self.entries[entry].text]
    }

    pub(super) fn wordings(&self, entries: &[usize]) -> Vec<&Wording> {
        let mut wordings = Vec::new();
        for &entry in entries {
            wordings.push(
                self.entries[entry]
                    .wording
                    .get_or_init(|| Wording::of(self.words_of(entry))),
            );
        }
        wordings
    }

    pub(super) fn words_of(&self, entry: usize) -> &'a str {
        &self.text_of(entry).file.text[self.entries[entry].passage.span.clone()]
    }
}

/// Nested rules among examples are a part of those examples.
fn is_shared(side: Side, item: &Item) -> bool {
    let is_nested_sample =
        matches!(item.when(), Some(When::Below(folder)) if is_sample(side.view, folder));
    item.file
        .as_ref()
        .is_some_and(|file| side.view.may_quote(file))
        && !side.view.is_personal(&item.path)
        && !is_nested_sample
}

/// One agent's command may be another's skill, so only subagents have names of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<'a> {
    is_subagent: bool,
    pub name: &'a str,
}

pub(super) fn key(item: &Item) -> Key<'_> {
    let mut key = key_by_place(item);
    key.name = item.details.name.as_deref().unwrap_or(key.name);
    key
}

fn key_by_place(item: &Item) -> Key<'_> {
    let name = match item.details.kind {
        Kind::Skill => paths::name(paths::parent(&item.path)),
        _ => paths::name(&item.path)
            .split('.')
            .next()
            .unwrap_or_default(),
    };
    let is_subagent = item.details.kind == Kind::Subagent;
    Key { is_subagent, name }
}
