//! All that one side gets from the project.

use rustc_hash::FxHashMap;

use super::Side;
use crate::agents::conversation::{Kind, When};
use crate::lints::copies::Text;
use crate::plan::{Item, is_sample};
use crate::scan::paths;
use crate::syntax::passages::Passage;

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
    by_name: FxHashMap<(bool, &'a str), &'a Item>,
}

pub(super) struct Entry {
    pub text: usize,
    pub passage: Passage,
}

/// A sentence that more rules have is compared by these alone.
const MOST_HOLDERS: usize = 32;

impl<'a> Guidance<'a> {
    pub fn of(side: Side<'a>) -> Self {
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
                });
                rule_entries += usize::from(text.item.is_rule());
            }
        }
        let named: Vec<&Item> = items.into_iter().filter(|item| !item.is_rule()).collect();
        let by_name = named.iter().rev().map(|&item| (key(item), item)).collect();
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

    pub fn rules(&self) -> impl Iterator<Item = &Text<'a>> {
        self.texts.iter().filter(|text| text.item.is_rule())
    }

    pub fn named_of(&self, kind: Kind) -> impl Iterator<Item = &'a Item> {
        self.named
            .iter()
            .copied()
            .filter(move |item| item.details.kind == kind)
    }

    /// `None` if the agent has no such things, or they are not modelled.
    pub fn count_of(&self, kind: Kind) -> Option<usize> {
        let mut libraries = self.side.plan.agent.libraries.iter();
        libraries
            .any(|library| library.kind == kind)
            .then(|| self.named_of(kind).count())
    }

    /// What this side has under the name of another's skill or subagent.
    pub fn namesake(&self, item: &'a Item) -> Option<&'a Item> {
        self.by_name.get(&key(item)).copied()
    }

    pub fn text_of(&self, entry: usize) -> &Text<'a> {
        &self.texts[self.entries[entry].text]
    }

    pub fn words_of(&self, entry: usize) -> &'a str {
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

/// One agent's command may be another's skill.
pub(super) fn key(item: &Item) -> (bool, &str) {
    let own = match item.details.kind {
        Kind::Skill => paths::name(paths::parent(&item.path)),
        _ => paths::name(&item.path)
            .split('.')
            .next()
            .unwrap_or_default(),
    };
    (
        item.details.kind == Kind::Subagent,
        item.details.name.as_deref().unwrap_or(own),
    )
}
