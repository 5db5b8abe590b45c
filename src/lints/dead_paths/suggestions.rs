//! The nearest pattern that does match something.

use super::examples;
use crate::agents::conversation::{Pattern, Scope};
use crate::scan::{View, paths};
use crate::syntax::matcher::Matcher;
use crate::syntax::text;

const PATTERNS_TRIED: usize = 4;
const MOST_FOLDERS_DROPPED: usize = 8;
/// Comparing a name with each of a folder's names is too slow past this.
const MOST_NEIGHBOURS: usize = 200;
const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];
const COMMON_NAMES: &[&str] = &[
    "app", "docs", "lib", "main", "source", "src", "test", "tests",
];

pub(super) struct Suggestion<'a> {
    pub replaces: &'a Pattern,
    pub text: String,
    /// A file that it matches.
    pub example: String,
}

struct Trial<'a> {
    /// The place of its scope.
    scope: usize,
    replaces: &'a Pattern,
    text: String,
    matcher: Matcher,
}

pub(super) fn nearest<'a>(view: &View, scopes: &[&'a Scope]) -> Vec<Option<Suggestion<'a>>> {
    let mut trials = Vec::new();
    for (place, scope) in scopes.iter().enumerate() {
        for replaces in scope
            .patterns
            .list
            .iter()
            .filter(|pattern| !pattern.is_negation())
            .take(PATTERNS_TRIED)
        {
            for text in variants(view, scope, &replaces.text)
                .into_iter()
                .filter(|text| *text != replaces.text)
            {
                let matcher = (scope.patterns.compile)(&[&text]);
                trials.push(Trial {
                    scope: place,
                    replaces,
                    text,
                    matcher,
                });
            }
        }
    }
    let wanted: Vec<_> = trials
        .iter()
        .map(|trial| (scopes[trial.scope], &trial.matcher))
        .collect();
    let examples = examples::find(view, &wanted);
    let mut nearest: Vec<Option<Suggestion>> = scopes.iter().map(|_| None).collect();
    for (
        Trial {
            scope,
            replaces,
            text,
            ..
        },
        example,
    ) in trials.into_iter().zip(examples)
    {
        if let Some(example) = example.filter(|_| nearest[scope].is_none()) {
            let text = anchored(view, scopes[scope], text, &replaces.text, &example);
            nearest[scope] = Some(Suggestion {
                replaces,
                text,
                example,
            });
        }
    }
    nearest
}

/// The likeliest first: those that keep the folders which the author named come before those that look elsewhere.
fn variants(view: &View, scope: &Scope, pattern: &str) -> Vec<String> {
    let bare = pattern.trim_start_matches('/');
    let mut variants = Vec::from_iter(deeper(bare));
    variants.push(format!("{}/**", bare.trim_end_matches('/')));
    if let Some(way) = paths::below(&scope.base, &view.place().project) {
        variants.extend(bare.strip_prefix(&format!("{way}/")).map(str::to_owned));
    }
    variants.push(format!("**/{bare}"));
    variants.extend(respelt(view, scope, bare));
    let parts: Vec<&str> = pattern
        .split([' ', ';', ','])
        .filter(|part| !part.is_empty())
        .collect();
    if parts.len() > 1 && !pattern.contains('{') {
        variants.push(format!("{{{}}}", parts.join(",")));
    }
    variants.push(pattern.to_lowercase());
    variants.extend(pattern.starts_with('.').then(|| format!("**/*{pattern}")));
    // Without its first folders, as when it is written from another base.
    for (at, _) in bare.match_indices('/').take(MOST_FOLDERS_DROPPED) {
        let rest = &bare[at + 1..];
        if rest.starts_with(WILDCARDS) || rest.is_empty() {
            break;
        }
        variants.push(rest.to_owned());
        // Any package has a `src`, and the rule was written for one that is gone.
        if !literal_names(rest).all(|name| COMMON_NAMES.contains(&name)) {
            variants.push(format!("**/{rest}"));
        }
    }
    variants
}

/// For files that lie further down in the folder that is named.
fn deeper(pattern: &str) -> Option<String> {
    match pattern.rsplit_once('/')? {
        (folder, "*") => Some(format!("{folder}/**")),
        (folder, name) if name.starts_with('*') && !folder.ends_with("**") => {
            Some(format!("{folder}/**/{name}"))
        }
        _ => None,
    }
}

/// With its first name that does not exist replaced by the most similar one that does.
fn respelt(view: &View, scope: &Scope, pattern: &str) -> Option<String> {
    let mut folder = scope.base.clone();
    for name in literal_names(pattern) {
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

/// Turns a `**/` that was added into the folders that it stands for in `example`, if only one place fits.
fn anchored(view: &View, scope: &Scope, variant: String, written: &str, example: &str) -> String {
    if let Some(rest) = variant.strip_prefix("**/").filter(|rest| {
        written.ends_with(rest) && !rest.starts_with('*') && has_one_place(view, rest)
    }) {
        for (at, _) in example.match_indices('/') {
            let pattern = format!("{}/{rest}", &example[..at]);
            if (scope.patterns.compile)(&[&pattern]).matches(example) {
                return pattern;
            }
        }
    }
    variant
}

/// The names before the first wildcard.
fn literal_names(pattern: &str) -> impl Iterator<Item = &str> {
    pattern
        .split('/')
        .take_while(|name| !name.contains(WILDCARDS))
}

fn has_one_place(view: &View, pattern: &str) -> bool {
    let names: Vec<&str> = literal_names(pattern).collect();
    let (tree, way) = (view.tree(), names.join("/"));
    let folders = tree.folders.iter().filter(|folder| {
        names
            .first()
            .is_some_and(|name| folder.listing.get(name).is_some())
    });
    let mut places = folders.filter(|folder| view.exists(&paths::join(&tree.path(folder), &way)));
    places.nth(1).is_none()
}
