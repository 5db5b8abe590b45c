//! From the strings under `paths` to the lines of a gitignore file.

use super::frontmatter::Paths;
use super::quirks::PAIRS_NESTED_BRACES;
use crate::agents::conversation::{Defect, Pattern, Patterns};
use crate::agents::version::Version;
use crate::syntax::braces::{self, Nesting};
use crate::syntax::glob::Dialect;
use crate::syntax::matcher::{IgnoreList, Matcher};

/// How many patterns the braces of one rule may stand for [glob-brace-budget].
const BRACE_BUDGET: usize = 1000;
const DEFECTS: &[Defect] = &[
    Defect::Leftovers,
    Defect::DotSlash,
    Defect::Outside,
    Defect::OddSlashes,
    Defect::Backslash,
    Defect::Comment,
    Defect::Extglob,
    Defect::UnclosedBracket,
];

/// `None` for a rule that is unconditional.
pub(super) fn read(source: &str, paths: &Paths, version: Version) -> Option<Patterns> {
    let mut list = Vec::new();
    for string in &paths.strings {
        let parts = braces::split_at_commas(&string.value);
        list.extend(Pattern::locate(source, string.span.clone(), parts, DEFECTS));
    }
    let pairs_braces = version.has(PAIRS_NESTED_BRACES);
    let texts: Vec<&str> = list.iter().map(|pattern| &*pattern.text).collect();
    let lines = lines(
        &texts,
        if pairs_braces {
            Nesting::Paired
        } else {
            Nesting::FirstClose
        },
    );
    if lines.iter().all(|line| line == "**") {
        return None;
    }
    Some(Patterns {
        list,
        matcher: matcher(&lines),
        compile: if pairs_braces {
            compile_paired
        } else {
            compile_to_first_close
        },
        salvaged: None,
        floats_in: None,
        needs_attachment: false,
    })
}

fn compile_paired(patterns: &[&str]) -> Matcher {
    matcher(&lines(patterns, Nesting::Paired))
}

fn compile_to_first_close(patterns: &[&str]) -> Matcher {
    matcher(&lines(patterns, Nesting::FirstClose))
}

fn lines(patterns: &[&str], nesting: Nesting) -> Vec<String> {
    let mut lines = Vec::new();
    let mut budget = BRACE_BUDGET;
    for &pattern in patterns {
        if pattern.contains('{')
            && let Some(expanded) = braces::expand(pattern, nesting, budget)
        {
            budget = budget.saturating_sub(expanded.len());
            lines.extend(expanded);
        } else {
            lines.push(pattern.to_owned());
        }
    }
    // So `src/**` becomes `src`, and fits at any depth [glob-trailing-stars].
    for line in &mut lines {
        line.truncate(line.strip_suffix("/**").unwrap_or(line).len());
    }
    lines.retain(|line| !line.is_empty());
    lines
}

fn matcher(lines: &[String]) -> Matcher {
    // The regular expression that is made of `[**` fits everything [glob-open-bracket-stars].
    let lines = lines
        .iter()
        .map(|line| if line == "[**" { "*" } else { line });
    Matcher::Ignore(IgnoreList::new(lines, Dialect::NpmIgnore))
}
