//! Where a launch's tokens are. Most large projects come through here, so it reads the passages that other lints
//! have worked out, and counts the tokens of only what it names.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LARGEST_NAMED, Launch, weight};
use crate::agents::conversation::Part;
use crate::agents::description::Role;
use crate::lints::context::Context;
use crate::lints::copies::{self, Text};
use crate::lints::finding::{Cited, Repetition, Section, Spending};
use crate::plan::{Item, Share};
use crate::syntax::Span;
use crate::syntax::passages::{Form, Passage};

/// Fewer tokens are not worth an edit.
const FEWEST_TOKENS: usize = 100;
/// A section is named if it has at least one part in so many of the launch.
const PARTS: usize = 20;
/// In a passage's weight. A shorter one is alike by chance.
const SHORTEST_REPEAT: usize = 32;
/// In bytes: room for line ends and a list's marker between two sentences, and not for a comment that is stripped.
const LONGEST_GAP: usize = 8;

/// A section whose tokens are not counted yet.
struct Stretch<'a> {
    text: &'a Text<'a>,
    heading: Span,
    spans: Vec<Span>,
}

fn rule<'a>(launch: &Launch<'a>, share: &Share) -> Option<&'a Item> {
    let item = launch.plan.items.get(&share.piece.path)?;
    (item.is_rule() && item.is_at_launch() && share.piece.part == Part::Body).then_some(item)
}

fn texts<'a>(launch: &Launch<'a>) -> impl Iterator<Item = Text<'a>> {
    let shares = launch.shares.iter();
    shares.filter_map(|share| Text::of(rule(launch, share)?))
}

/// The largest sections of the largest files.
pub(super) fn sections(context: &Context, launch: &Launch) -> Option<Spending> {
    let texts: Vec<Text> = texts(launch).take(LARGEST_NAMED).collect();
    let quotable = texts
        .iter()
        .filter(|text| context.view.may_quote(text.file));
    let mut stretches: Vec<Stretch> = quotable.flat_map(stretches).collect();
    stretches
        .sort_by_cached_key(|stretch| Reverse(stretch.spans.iter().map(Span::len).sum::<usize>()));
    let mut sections = Vec::new();
    for Stretch {
        text,
        heading,
        spans,
    } in stretches.into_iter().take(LARGEST_NAMED)
    {
        let tokens = copies::tokens_in(text.file, spans, context.tokenizer);
        if tokens >= FEWEST_TOKENS.max(launch.excess.tokens / PARTS) {
            sections.push(Section {
                path: text.item.path.clone(),
                heading: Cited::at(context.view, text.file, &heading),
                tokens,
            });
        }
    }
    sections.sort_by_key(|section| Reverse(section.tokens));
    (!sections.is_empty()).then_some(Spending::Sections(sections))
}

fn level(passage: &Passage) -> Option<usize> {
    match passage.form {
        Form::Heading { level } => Some(level),
        Form::Prose | Form::Code => None,
    }
}

/// The text, cut at the highest level that has several headings. A lone title would name the whole file.
fn stretches<'a>(text: &'a Text) -> Vec<Stretch<'a>> {
    let mut levels: Vec<usize> = text.passages().filter_map(level).collect();
    levels.sort_unstable();
    let Some(&[top, _]) = levels.array_windows().find(|[one, next]| one == next) else {
        return Vec::new();
    };
    let cuts: Vec<&Passage> = text
        .passages()
        .filter(|passage| level(passage).is_some_and(|level| level <= top))
        .collect();
    let sent = &text.delivery.extract.spans;
    let mut stretches = Vec::new();
    for (at, cut) in cuts.iter().enumerate() {
        let end = cuts.get(at + 1).map_or(usize::MAX, |next| next.span.start);
        let first = sent.partition_point(|span| span.end <= cut.span.start);
        let inside = sent[first..].iter().take_while(|span| span.start < end);
        stretches.push(Stretch {
            text,
            heading: cut.span.clone(),
            spans: inside
                .map(|span| span.start.max(cut.span.start)..span.end.min(end))
                .collect(),
        });
    }
    stretches
}

/// The sentences that a larger file has too, and the files that are sent more than once.
pub(super) fn twice(context: &Context, launch: &Launch) -> Option<Spending> {
    let texts: Vec<Text> = texts(launch).collect();
    let mut repeats = Vec::new();
    for ((copy, original), spans) in shared_spans(&texts) {
        let tokens = copies::tokens_in(texts[copy].file, spans, context.tokenizer);
        repeats.push((tokens, texts[copy].item, texts[original].item));
    }
    for share in &launch.shares {
        if let Some(item) = rule(launch, share) {
            let once = item.tokens(context.tokenizer);
            // An agent that cuts a file into pieces adds a few tokens by that alone.
            if share.tokens >= once + once / 2 {
                repeats.push((share.tokens - once, item, item));
            }
        }
    }
    let tokens = repeats.iter().map(|(tokens, ..)| tokens).sum();
    let (_, copy, original) = repeats.into_iter().max_by_key(|(tokens, ..)| *tokens)?;
    (tokens >= FEWEST_TOKENS).then(|| {
        Spending::Twice(Repetition {
            agent: launch.plan.agent,
            tokens,
            copy: copy.path.clone(),
            original: original.path.clone(),
        })
    })
}

/// For the places in `texts` of a copy and of its original: the spans of the copy.
fn shared_spans(texts: &[Text]) -> BTreeMap<(usize, usize), Vec<Span>> {
    let mut shared: BTreeMap<_, Vec<Span>> = BTreeMap::new();
    if texts.len() < 2 {
        return shared;
    }
    let mut owners = FxHashMap::default();
    for (copy, text) in texts.iter().enumerate() {
        // The original of the passage before, whose span then grows over the gap.
        let mut last = None;
        for passage in text.passages() {
            let counts = passage.form == Form::Prose && passage.weight >= SHORTEST_REPEAT;
            let owner = counts.then(|| *owners.entry(passage.print).or_insert(copy));
            let original = owner.filter(|&owner| owner != copy);
            if let Some(original) = original {
                let spans = shared.entry((copy, original)).or_default();
                match spans.last_mut() {
                    Some(span)
                        if last == Some(original)
                            && passage.span.start <= span.end + LONGEST_GAP =>
                    {
                        span.end = passage.span.end;
                    }
                    _ => spans.push(passage.span.clone()),
                }
            }
            last = original;
        }
    }
    shared
}

/// The rules in the agent's own rules folder, if a read can bring such a rule in. An import would send it anyway.
pub(super) fn scopable(context: &Context, launch: &Launch) -> Option<Spending> {
    if launch.plan.triggers().is_empty() {
        return None;
    }
    let imports = launch.plan.rules().flat_map(Item::imports);
    let imported: FxHashSet<_> = imports.map(|import| &import.target).collect();
    let mut rules = Vec::new();
    for share in &launch.shares {
        let path = &share.piece.path;
        let place = launch.plan.agent.place_of(path);
        if share.tokens >= FEWEST_TOKENS
            && place.is_some_and(|place| place.is_folder() && place.role == Role::Own)
            && !context.view.place().is_global(path)
            && rule(launch, share).is_some()
            && !imported.contains(path)
        {
            rules.push(weight(share));
        }
    }
    (!rules.is_empty()).then_some(Spending::Scopable(rules))
}
