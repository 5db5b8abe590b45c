//! The nearest pattern that does match something.

use crate::plan::{Pattern, Scope};
use crate::scan::{View, paths};
use crate::syntax::text;

const PATTERNS_TRIED: usize = 4;
/// Comparing a name with each of a folder's names is too slow past this.
const MOST_NEIGHBOURS: usize = 200;

/// For each scope: one of its patterns, what to write in its place, and a file that this matches.
pub(super) fn nearest<'a>(
    view: &View,
    scopes: &[&'a Scope],
) -> Vec<Option<(&'a Pattern, String, String)>> {
    let mut trials = Vec::new();
    for (number, scope) in scopes.iter().enumerate() {
        for pattern in scope
            .patterns
            .list
            .iter()
            .filter(|pattern| !pattern.text.starts_with('!'))
            .take(PATTERNS_TRIED)
        {
            let variants = variants(view, scope, &pattern.text)
                .into_iter()
                .filter(|variant| *variant != pattern.text);
            trials.extend(variants.map(|variant| {
                (
                    number,
                    pattern,
                    (scope.patterns.compile)(&[&variant]),
                    variant,
                )
            }));
        }
    }
    let wanted: Vec<_> = trials
        .iter()
        .map(|(number, _, matcher, _)| (scopes[*number], matcher))
        .collect();
    let mut nearest = vec![None; scopes.len()];
    for (example, (number, pattern, _, variant)) in
        super::examples(view, &wanted).into_iter().zip(trials)
    {
        if let Some(example) = example.filter(|_| nearest[number].is_none()) {
            nearest[number] = Some((
                pattern,
                anchored(scopes[number], variant, &pattern.text, &example),
                example,
            ));
        }
    }
    nearest
}

/// The likeliest first.
fn variants(view: &View, scope: &Scope, pattern: &str) -> Vec<String> {
    let bare = pattern.trim_start_matches('/');
    let mut variants = vec![format!("**/{bare}")];
    variants.extend(
        paths::below(&scope.base, &view.place().project)
            .and_then(|way| Some(bare.strip_prefix(&way)?.strip_prefix('/')?.to_owned())),
    );
    variants.extend(respelt(view, scope, bare));
    variants.extend(pattern.contains([' ', ';', ',']).then(|| {
        format!(
            "{{{}}}",
            pattern
                .split([' ', ';', ','])
                .filter(|part| !part.is_empty())
                .collect::<Vec<_>>()
                .join(",")
        )
    }));
    variants.extend([
        format!("{}/**", bare.trim_end_matches('/')),
        pattern.to_lowercase(),
    ]);
    variants.extend(pattern.starts_with('.').then(|| format!("**/*{pattern}")));
    // Without its first folders, as when it is written from another base.
    let shortened = bare
        .match_indices('/')
        .map(|(at, _)| &bare[at + 1..])
        .take_while(|rest| !rest.starts_with('*'))
        .take(8);
    variants.extend(shortened.flat_map(|rest| [rest.to_owned(), format!("**/{rest}")]));
    variants.extend(
        bare.rsplit_once('/')
            .filter(|(_, name)| name.starts_with("*."))
            .map(|(folder, name)| format!("{folder}/**/{name}")),
    );
    variants
}

/// With its first name that does not exist replaced by the most similar one that does.
fn respelt(view: &View, scope: &Scope, pattern: &str) -> Option<String> {
    let mut folder = scope.base.clone();
    for name in pattern
        .split('/')
        .take_while(|name| !name.contains(['*', '?', '[', '{']))
    {
        let listing = view.list(&folder).ok()?;
        if listing.get(name).is_none() {
            let near = text::closest(
                name,
                listing.iter().map(|(name, _)| name).take(MOST_NEIGHBOURS),
            )?;
            let span = text::span_of(pattern, name);
            return Some(format!(
                "{}{near}{}",
                &pattern[..span.start],
                &pattern[span.end..]
            ));
        }
        folder.push(name);
    }
    None
}

/// Turns a `**/` that was added into the folders that it stands for in `example`.
fn anchored(scope: &Scope, variant: String, written: &str, example: &str) -> String {
    let Some(rest) = variant
        .strip_prefix("**/")
        .filter(|rest| written.ends_with(rest))
    else {
        return variant;
    };
    let prefixed = example
        .match_indices('/')
        .map(|(at, _)| format!("{}/{rest}", &example[..at]));
    prefixed
        .into_iter()
        .find(|pattern| (scope.patterns.compile)(&[pattern]).matches(example))
        .unwrap_or(variant)
}
