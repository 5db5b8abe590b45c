//! Patterns that cannot do what they were written for.

use super::examples;
use crate::agents::conversation::{Defect, Pattern, Scope};
use crate::scan::View;
use crate::syntax::matcher::Matcher;

pub(super) struct Broken<'a> {
    scope: &'a Scope,
    pub pattern: &'a Pattern,
    pub defect: Defect,
}

/// The project's files settle whether a pattern is broken: one may have a strange name that it does match.
struct Suspect<'a> {
    /// The place of its scope.
    scope: usize,
    broken: Broken<'a>,
    trial: Matcher,
}

impl Broken<'_> {
    pub(super) fn mended(&self) -> Option<String> {
        mended(self.scope, self.defect, &self.pattern.text)
    }
}

fn compiled(scope: &Scope, pattern: &str) -> Matcher {
    (scope.patterns.compile)(&[pattern.trim_start_matches('!')])
}

/// Where a backslash is no escape, a bracket is written as a class. Agents that share such files take that too.
fn mended(scope: &Scope, defect: Defect, pattern: &str) -> Option<String> {
    let mended = defect.mended(pattern)?;
    if defect == Defect::BracketsAsName && matches!(scope.patterns.matcher, Matcher::Any(_)) {
        return Some(mended.replace("\\[", "[[]").replace("\\]", "[]]"));
    }
    Some(mended)
}

fn trial_for(scope: &Scope, pattern: &Pattern) -> Option<String> {
    match pattern.defect {
        // The choices before the blank do match, so only one after it is tried.
        Some(Defect::BlankInBraces) => {
            let choice = pattern.text.split(", ").nth(1)?.split([',', '}']).next()?;
            Some(format!("* {choice}*"))
        }
        Some(_) => Some(pattern.text.clone()),
        None => mended(scope, Defect::BracketsAsName, &pattern.text),
    }
}

/// For each scope, its broken patterns.
pub(super) fn find<'a>(view: &View, scopes: &[&'a Scope]) -> Vec<Vec<Broken<'a>>> {
    let mut suspects = Vec::new();
    for (place, scope) in scopes.iter().enumerate() {
        for pattern in &scope.patterns.list {
            if let Some(trial) = trial_for(scope, pattern) {
                let defect = pattern.defect.unwrap_or(Defect::BracketsAsName);
                suspects.push(Suspect {
                    scope: place,
                    broken: Broken {
                        scope,
                        pattern,
                        defect,
                    },
                    trial: compiled(scope, &trial),
                });
            }
        }
    }
    let wanted: Vec<_> = suspects
        .iter()
        .map(|suspect| (scopes[suspect.scope], &suspect.trial))
        .collect();
    let examples = examples::find(view, &wanted);
    let mut all: Vec<Vec<Broken>> = scopes.iter().map(|_| Vec::new()).collect();
    for (Suspect { scope, broken, .. }, example) in suspects.into_iter().zip(examples) {
        let is_broken = match broken.defect {
            Defect::BracketsAsName => example
                .is_some_and(|file| !compiled(scopes[scope], &broken.pattern.text).matches(&file)),
            _ => example.is_none(),
        };
        if is_broken {
            all[scope].push(broken);
        }
    }
    all
}
