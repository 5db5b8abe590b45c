//! From the strings under `paths` to the lines of a gitignore file.

use super::header::Paths;
use crate::plan::{Defect, Pattern, Patterns};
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
pub fn read(source: &str, paths: &Paths, is_new: bool) -> Option<Patterns> {
    let locate = |(value, span): &(_, crate::syntax::Span)| {
        Pattern::locate(
            source,
            span.clone(),
            braces::split_at_commas(AsRef::<str>::as_ref(value)),
            DEFECTS,
        )
    };
    let list: Vec<Pattern> = paths.strings.iter().flat_map(locate).collect();
    let nesting = if is_new {
        Nesting::Paired
    } else {
        Nesting::FirstClose
    };
    let lines = lines(
        &list
            .iter()
            .map(|pattern| &*pattern.text)
            .collect::<Vec<_>>(),
        nesting,
    );
    if lines.iter().all(|line| line == "**") {
        return None;
    }
    let compile: fn(&[&str]) -> Matcher = match is_new {
        true => |patterns| matcher(&self::lines(patterns, Nesting::Paired)),
        false => |patterns| matcher(&self::lines(patterns, Nesting::FirstClose)),
    };
    Some(Patterns {
        list,
        matcher: matcher(&lines),
        compile,
        salvaged: None,
        floats_in: None,
    })
}

fn lines(patterns: &[&str], nesting: Nesting) -> Vec<String> {
    let (mut lines, mut budget) = (Vec::new(), BRACE_BUDGET);
    for &pattern in patterns {
        match pattern
            .contains('{')
            .then(|| braces::expand(pattern, nesting, budget))
            .flatten()
        {
            Some(expanded) => {
                budget = budget.saturating_sub(expanded.len());
                lines.extend(expanded);
            }
            None => lines.push(pattern.to_owned()),
        }
    }
    // So `src/**` becomes `src`, and fits at any depth [glob-trailing-stars].
    lines
        .iter_mut()
        .for_each(|line| line.truncate(line.strip_suffix("/**").unwrap_or(line).len()));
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
