//! From the verdicts on each two sides to one list, in which nothing is said twice.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::path::Path;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::guidance::{self, Guidance};
use super::verdicts::Verdict;
use crate::agents::conversation::{Kind, When};
use crate::lints::Remedy;
use crate::lints::copies::{self, Text};
use crate::plan::Item;
use crate::scan::File;
use crate::syntax::Span;
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difference {
    Missing,
    Wording,
    Scope,
}

/// Parts of one file with which the same sides differ in the same way.
pub struct Gap<'a> {
    pub difference: Difference,
    pub item: &'a Item,
    pub file: &'a File,
    /// The sides that get it. `item` is the first one's.
    pub given_to: Vec<usize>,
    pub others: Vec<Other>,
    /// What the first of the other sides has in its place.
    pub counterpart: Option<&'a Item>,
    /// Never empty.
    pub stretches: Vec<Stretch>,
    /// It is all that the file says.
    pub is_whole: bool,
}

pub struct Other {
    pub side: usize,
    pub remedy: Option<Remedy>,
}

pub struct Stretch {
    pub span: Span,
    /// Its first passage. Empty where there is none to show, as for a missing skill.
    pub opening: Span,
    pub tokens: usize,
    /// The other wording, in the counterpart.
    pub theirs: Option<Span>,
}

/// What two sides have of one thing, as hashes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    difference: Difference,
    own: u64,
    theirs: u64,
}

/// Stretches that agree in all this are one gap.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Order<'a> {
    difference: Difference,
    kind: Kind,
    path: &'a Path,
    given_to: Vec<usize>,
    others: Vec<usize>,
    counterpart: Option<&'a Path>,
}

pub(super) struct Gaps<'g, 'a> {
    all: &'g [Guidance<'a>],
    tokenizer: Tokenizer,
    /// With one stretch each.
    found: Vec<Gap<'a>>,
    places: FxHashMap<Key, usize>,
}

impl Key {
    fn new(difference: Difference, [own, theirs]: [u64; 2]) -> Self {
        Self {
            difference,
            own,
            theirs,
        }
    }

    fn missing(own: u64) -> Self {
        Self::new(Difference::Missing, [own, 0])
    }
}

impl<'a> Gap<'a> {
    pub fn tokens(&self) -> usize {
        self.stretches.iter().map(|stretch| stretch.tokens).sum()
    }

    /// That of a skill or a subagent.
    pub fn name(&self) -> Option<&'a str> {
        (!self.item.is_rule()).then(|| guidance::key(self.item).name)
    }

    fn add_sides(&mut self, given_to: usize, other: usize) {
        if !self.given_to.contains(&given_to) {
            self.given_to.push(given_to);
        }
        if self.others.iter().all(|known| known.side != other) {
            self.others.push(Other {
                side: other,
                remedy: None,
            });
        }
    }

    fn order(&self) -> Order<'a> {
        Order {
            difference: self.difference,
            kind: self.item.details.kind,
            path: &self.item.path,
            given_to: self.given_to.clone(),
            others: self.others.iter().map(|other| other.side).collect(),
            counterpart: self.counterpart.map(|item| &*item.path),
        }
    }
}

impl<'g, 'a> Gaps<'g, 'a> {
    pub(super) fn new(all: &'g [Guidance<'a>], tokenizer: Tokenizer) -> Self {
        Self {
            all,
            tokenizer,
            found: Vec::new(),
            places: FxHashMap::default(),
        }
    }

    pub(super) fn add_rules(&mut self, one: usize, other: usize, verdicts: &[Verdict]) {
        let mut start = 0;
        for end in 1..=verdicts.len() {
            if end == verdicts.len() || !self.goes_on(one, other, verdicts, end) {
                self.add_run(one, other, start..end, verdicts[start]);
                start = end;
            }
        }
    }

    /// Whether `entry` belongs to one stretch with the entry before it.
    fn goes_on(&self, one: usize, other: usize, verdicts: &[Verdict], entry: usize) -> bool {
        let (own, theirs) = (&self.all[one].entries, &self.all[other].entries);
        let is_alike = match (verdicts[entry - 1], verdicts[entry]) {
            (Verdict::OtherScope(before), Verdict::OtherScope(now)) => {
                theirs[before].text == theirs[now].text
            }
            (before, now) => before == now,
        };
        is_alike && own[entry - 1].text == own[entry].text
    }

    fn add_run(&mut self, one: usize, other: usize, run: Range<usize>, verdict: Verdict) {
        let (own, theirs) = (&self.all[one], &self.all[other]);
        let (text, entries) = (own.text_of(run.start), &own.entries[run]);
        let mut hasher = FxHasher::default();
        for entry in entries.iter().filter(|entry| !entry.passage.is_heading()) {
            entry.passage.print.hash(&mut hasher);
        }
        let prints = hasher.finish();
        let (key, holder) = match verdict {
            Verdict::Same => return,
            Verdict::Missing => (Key::missing(prints), None),
            Verdict::OtherWording(holder) => {
                let pair = [&entries[0], &theirs.entries[holder]].map(|entry| entry.passage.print);
                (Key::new(Difference::Wording, pair), Some(holder))
            }
            Verdict::OtherScope(holder) => {
                let pair = [text, theirs.text_of(holder)].map(|text| prints ^ timing(text));
                (Key::new(Difference::Scope, pair), Some(holder))
            }
        };
        let counterpart = holder.map(|holder| theirs.text_of(holder).item);
        // The earlier side has told of this from its own point of view.
        let is_told = other < one
            && key.difference == Difference::Scope
            && counterpart.is_some_and(Item::is_rule);
        if is_told || self.join(key, one, other) {
            return;
        }
        let opening = entries[0].passage.span.clone();
        let span = opening.start..entries[entries.len() - 1].passage.span.end;
        let stretch = Stretch {
            tokens: copies::tokens_in(text.file, vec![span.clone()], self.tokenizer),
            span,
            opening,
            theirs: holder
                .filter(|_| key.difference == Difference::Wording)
                .map(|holder| theirs.entries[holder].passage.span.clone()),
        };
        let is_whole = entries.len() == own.lengths[entries[0].text];
        self.push(key, [one, other], text, counterpart, stretch)
            .is_whole = is_whole;
    }

    pub(super) fn add_named(&mut self, one: usize, other: usize) {
        let (own, theirs) = (&self.all[one], &self.all[other]);
        let kinds = [Kind::Skill, Kind::Subagent]
            .into_iter()
            .filter(|&kind| theirs.count_of(kind).is_some());
        for item in kinds.flat_map(|kind| own.named_of(kind)) {
            let Some(text) = Text::of(item) else { continue };
            let name = FxBuildHasher.hash_one(guidance::key(item));
            let counterpart = theirs.namesake(item);
            let mut stretch = Stretch {
                span: text.file.trimmed(),
                opening: 0..0,
                tokens: 0,
                theirs: None,
            };
            let key = match counterpart.map(Text::of) {
                None => Key::missing(name),
                Some(None) => continue,
                Some(Some(namesake)) => {
                    let Some([here, there]) = copies::first_difference(&text, &namesake) else {
                        continue;
                    };
                    stretch.opening = here.clone().unwrap_or_default();
                    stretch.span = here.unwrap_or(stretch.span);
                    stretch.theirs = there;
                    let pair = [&text, &namesake]
                        .map(|text| name ^ FxBuildHasher.hash_one(&text.file.text));
                    Key::new(Difference::Wording, pair)
                }
            };
            if !self.join(key, one, other) {
                stretch.tokens = text.delivery.extract.tokens(text.file, self.tokenizer);
                self.push(key, [one, other], &text, counterpart, stretch)
                    .is_whole = true;
            }
        }
    }

    /// Adds the two sides to a gap that is known already, from either point of view.
    fn join(&mut self, key: Key, one: usize, other: usize) -> bool {
        let mirrored = Key::new(key.difference, [key.theirs, key.own]);
        if let Some(&place) = self.places.get(&key) {
            self.found[place].add_sides(one, other);
        } else if let Some(&place) = self.places.get(&mirrored) {
            self.found[place].add_sides(other, one);
        } else {
            return false;
        }
        true
    }

    fn push(
        &mut self,
        key: Key,
        [one, other]: [usize; 2],
        text: &Text<'a>,
        counterpart: Option<&'a Item>,
        stretch: Stretch,
    ) -> &mut Gap<'a> {
        self.places.insert(key, self.found.len());
        self.found.push_mut(Gap {
            difference: key.difference,
            item: text.item,
            file: text.file,
            given_to: vec![one],
            others: vec![Other {
                side: other,
                remedy: None,
            }],
            counterpart,
            stretches: vec![stretch],
            is_whole: false,
        })
    }

    pub(super) fn finish(mut self) -> Vec<Gap<'a>> {
        for gap in &mut self.found {
            gap.others.sort_by_key(|other| other.side);
            gap.given_to[1..].sort_unstable();
        }
        self.found
            .sort_by_cached_key(|gap| (gap.order(), gap.stretches[0].span.start));
        let mut gaps: Vec<Gap> = Vec::new();
        for gap in self.found {
            match gaps.last_mut().filter(|last| last.order() == gap.order()) {
                Some(last) => last.stretches.extend(gap.stretches),
                None => gaps.push(gap),
            }
        }
        gaps
    }
}

/// The same for texts that are sent at the same times by the same words.
fn timing(text: &Text) -> u64 {
    let mut hasher = FxHasher::default();
    (text.delivery.when.code(), text.item.details.kind).hash(&mut hasher);
    match &text.delivery.when {
        When::Below(folder) => folder.hash(&mut hasher),
        When::Matching(scope) => {
            for pattern in &scope.patterns.list {
                pattern.text.hash(&mut hasher);
            }
        }
        _ => {}
    }
    hasher.finish()
}
