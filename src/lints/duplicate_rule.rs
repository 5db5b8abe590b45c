//! Text that one agent gets twice.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::{Context, Finding, Site};
use crate::plan::{Candidate, Fate, Plan};
use crate::syntax::text;

/// Shorter texts, such as a lone import, are alike by nature.
const SHORTEST: usize = 24;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    context
        .plans
        .iter()
        .flat_map(|plan| {
            copies(context, plan)
                .into_iter()
                .chain(repeats(context, plan))
        })
        .collect()
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text::lines(text, text::trimmed(text, 0..text.len()))
        .map(|(_, line)| line.trim_ascii_end())
        .filter(|line| !line.is_empty())
}

fn digest(candidate: &Candidate) -> Option<u64> {
    struct Digest(Option<u64>);
    let digest = || {
        let (mut hasher, text) = (FxHasher::default(), candidate.text());
        lines(&text).for_each(|line| hasher.write(line.as_bytes()));
        let prose: usize = lines(&text)
            .filter(|line| !line.starts_with('@'))
            .take(SHORTEST)
            .map(str::len)
            .sum();
        Digest((prose >= SHORTEST).then(|| hasher.finish()))
    };
    candidate.file.as_ref()?.memo(&candidate.sent, digest).0
}

fn copies(context: &Context, plan: &Plan) -> Vec<Finding> {
    let mut alike: FxHashMap<u64, Vec<&Candidate>> = FxHashMap::default();
    plan.loaded()
        .filter_map(|candidate| Some((digest(candidate)?, candidate)))
        .for_each(|(digest, candidate)| alike.entry(digest).or_default().push(candidate));
    let finding = |mut files: Vec<&Candidate>| {
        files.sort_by_key(|file| {
            (
                !context.view.place().is_global(&file.path),
                !matches!(file.fate, Fate::Launch),
            )
        });
        let (first, rest) = files.split_first().filter(|(first, rest)| {
            !rest.is_empty() && lines(&first.text()).eq(lines(&rest[0].text()))
        })?;
        let effect = if matches!(rest[0].fate, Fate::Launch) {
            "get{s} this text twice"
        } else {
            "can get this text twice"
        };
        let finding = Finding::new(
            &[plan],
            effect,
            format!("{} says the same", context.view.show(&first.path)),
        )
        .on(Site::of(rest[0]));
        Some(
            finding
                .for_all(context.view, rest, effect)
                .caused_by(&first.path)
                .note(context.cost(rest[0]))
                .help("keep one of them"),
        )
    };
    alike.into_values().filter_map(finding).collect()
}

/// Files that come into the launch twice, as when one is both read and imported.
fn repeats(context: &Context, plan: &Plan) -> Vec<Finding> {
    let mut times: FxHashMap<_, usize> = FxHashMap::default();
    for piece in plan
        .launch
        .iter()
        .filter(|piece| piece.spans.iter().any(|span| !span.is_empty()))
    {
        *times
            .entry((piece.path.as_os_str(), piece.spans[0].start))
            .or_default() += 1;
    }
    let repeated = times
        .into_iter()
        .filter(|(_, times)| *times > 1)
        .filter_map(|((path, _), _)| plan.candidates.get(path.as_ref()));
    let finding = |candidate: &Candidate| {
        Finding::new(
            &[plan],
            "get{s} this text twice",
            "an import brings it in again",
        )
        .on(Site::of(candidate))
        .note(context.cost(candidate))
        .help("drop the import, unless another agent needs it")
    };
    repeated
        .filter(|candidate| digest(candidate).is_some())
        .map(finding)
        .collect()
}
