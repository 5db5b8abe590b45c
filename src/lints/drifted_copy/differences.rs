//! The differences between two copies that leave an agent with other guidance.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Audience, Overlap, Version};
use crate::lints::copies;
use crate::syntax::passages::{self, Form, Passage};

/// Two files are whole copies of each other if each has this much of the other, in percent.
const LEAST_LIKENESS: usize = 70;
/// A shorter passage that only one copy has says too little.
const SHORTEST_ADDITION: usize = 20;
/// A rewording may lie this many passages before the first that two files share, or after the last.
const MARGIN: usize = 2;

pub(super) struct Comparison<'a, 'm> {
    pub original: &'a Version<'a>,
    /// It is not the smaller of the two.
    pub copy: &'a Version<'a>,
    /// Who gets each print, from whichever file.
    pub audiences: &'m FxHashMap<u64, Audience>,
    /// A generator leaves passages out for some agents on purpose, but never rewords one.
    pub is_generated: bool,
}

pub(super) struct Difference<'a> {
    pub in_original: Option<&'a Passage>,
    pub in_copy: Option<&'a Passage>,
}

impl Difference<'_> {
    pub(super) fn prints(&self) -> impl Iterator<Item = u64> {
        self.in_original
            .into_iter()
            .chain(self.in_copy)
            .map(|passage| passage.print)
    }
}

impl<'a> Comparison<'a, '_> {
    /// Rewordings come first.
    pub(super) fn differences(&self, overlap: &Overlap) -> Vec<Difference<'a>> {
        let (original, copy) = (self.original, self.copy);
        let part = self.part_of_copy(overlap);
        let olds = copies::lacking(&original.passages, part);
        let news = copies::lacking(part, &original.passages);
        let (old_texts, new_texts) = (
            copies::texts(original.rule.file, &olds),
            copies::texts(copy.rule.file, &news),
        );
        let rewordings = passages::rewordings(&old_texts, &new_texts);

        let mut found = Vec::new();
        let mut dropped = Vec::new();
        for (old, rewording) in rewordings.iter().enumerate() {
            let Some(new) = *rewording else {
                dropped.push(olds[old]);
                continue;
            };
            let is_felt = self.is_lacked(olds[old], copy) || self.is_lacked(news[new], original);
            if is_felt && !copies::differ_by_agent(old_texts[old], new_texts[new]) {
                found.push(Difference {
                    in_original: Some(olds[old]),
                    in_copy: Some(news[new]),
                });
            }
        }
        let reworded: FxHashSet<usize> = rewordings.into_iter().flatten().collect();
        let added: Vec<&Passage> = (0..news.len())
            .filter(|new| !reworded.contains(new))
            .map(|new| news[new])
            .collect();
        let is_whole = part.len() == copy.passages.len()
            && is_little(&added, copy)
            && is_little(&dropped, original);
        if is_whole && !self.is_generated {
            for passage in self.felt(added, copy, original) {
                found.push(Difference {
                    in_original: None,
                    in_copy: Some(passage),
                });
            }
            for passage in self.felt(dropped, original, copy) {
                found.push(Difference {
                    in_original: Some(passage),
                    in_copy: None,
                });
            }
        }
        found
    }

    /// Where the original lies in a larger file. Work on it is bounded by the original's size, and so stays linear.
    fn part_of_copy(&self, overlap: &Overlap) -> &'a [Passage] {
        let all = &self.copy.passages[..];
        if overlap.weight * 2 >= self.copy.weight {
            return all;
        }
        let start = overlap.first.saturating_sub(MARGIN);
        let end = (overlap.last + 1 + MARGIN).min(start + 4 * self.original.passages.len());
        &all[start..end.min(all.len())]
    }

    /// Whether an agent that gets `other` gets this passage from no file.
    fn is_lacked(&self, passage: &Passage, other: &Version) -> bool {
        other.audience
            & !self
                .audiences
                .get(&passage.print)
                .copied()
                .unwrap_or_default()
            != 0
    }

    /// Those of the passages that only `own` has which the agents of `other` should have too.
    fn felt(
        &self,
        mut passages: Vec<&'a Passage>,
        own: &Version,
        other: &Version,
    ) -> Vec<&'a Passage> {
        passages.retain(|passage| {
            passage.weight >= SHORTEST_ADDITION && self.is_lacked(passage, other)
        });
        if !passages.is_empty() {
            let for_one_agent = about_an_agent(own);
            passages.retain(|passage| !for_one_agent.contains(&passage.span.start));
        }
        passages
    }
}

fn is_little(passages: &[&Passage], version: &Version) -> bool {
    passages::weight(passages.iter().copied()) * 100 <= version.weight * (100 - LEAST_LIKENESS)
}

/// The starts of the passages that name an agent, or lie under a heading that does. A title names one anyway.
fn about_an_agent(version: &Version) -> FxHashSet<usize> {
    let mut found = FxHashSet::default();
    let mut section = None;
    for (index, passage) in version.passages.iter().enumerate() {
        let is_named = copies::names_an_agent(&version.rule.file.text[passage.span.clone()]);
        match passage.form {
            Form::Heading { level } if section.is_none_or(|outer| level <= outer) => {
                section = (is_named && index > 0).then_some(level);
            }
            _ if is_named || section.is_some() => {
                found.insert(passage.span.start);
            }
            _ => {}
        }
    }
    found
}
