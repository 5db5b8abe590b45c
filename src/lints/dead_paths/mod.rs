//! Scopes that match no file, and patterns that cannot match in the agent's dialect.

mod suggestions;

use std::path::Path;

use super::{Context, Finding, Site};
use crate::plan::{Candidate, Defect, Pattern, Plan, Scope};
use crate::scan::{View, paths, search};
use crate::syntax::braces::{self, Nesting};
use crate::syntax::matcher::Matcher;

struct Rule<'a> {
    plan: &'a Plan,
    candidate: &'a Candidate,
    scope: &'a Scope,
}

/// A pattern that cannot do what it was written for.
struct Broken<'a> {
    pattern: &'a Pattern,
    cause: &'static str,
    mended: Option<String>,
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let scoped = context.candidates().filter_map(|(plan, candidate)| {
        Some(Rule {
            plan,
            candidate,
            scope: candidate.fate.scope()?,
        })
    });
    let rules: Vec<Rule> = scoped.collect();
    let whole: Vec<_> = rules
        .iter()
        .map(|rule| (rule.scope, &rule.scope.patterns.matcher))
        .collect();
    let (mut findings, mut dead) = (Vec::new(), Vec::new());
    for ((rule, example), broken) in rules
        .iter()
        .zip(examples(view, &whole))
        .zip(broken_patterns(view, &rules))
    {
        if !broken.is_empty() {
            findings.extend(report_broken(view, rule, &broken, example.is_some()));
        } else if example.is_none() && can_be_judged(view, rule) {
            dead.push(rule);
        }
    }
    let nearest = suggestions::nearest(
        view,
        &dead.iter().map(|rule| rule.scope).collect::<Vec<_>>(),
    );
    findings.extend(
        dead.iter()
            .zip(nearest)
            .filter_map(|(rule, nearest)| report_dead(view, rule, nearest)),
    );
    for (plan, settings) in context
        .plans
        .iter()
        .flat_map(|plan| plan.settings.iter().map(move |settings| (plan, settings)))
    {
        let site = Site::new(&settings.path, Some(&settings.file));
        findings.extend(settings.dead_entries.iter().map(|flaw| {
            Finding::of_flaw(plan, "find{s} no file for this entry", site.clone(), flaw)
        }));
    }
    findings
}

/// For each matcher, a file that it matches from one of the scope's bases.
fn examples(view: &View, wanted: &[(&Scope, &Matcher)]) -> Vec<Option<String>> {
    let queries: Vec<(&Path, &Matcher)> = wanted
        .iter()
        .flat_map(|(scope, matcher)| scope.bases().map(move |base| (base, *matcher)))
        .collect();
    let mut answers = search::first_matches(view.tree(), &queries).into_iter();
    wanted
        .iter()
        .map(|(scope, _)| {
            answers
                .by_ref()
                .take(scope.bases().count())
                .fold(None, Option::or)
        })
        .collect()
}

/// `[id]` written for a folder of that name, escaped.
fn with_literal_brackets(pattern: &str) -> Option<String> {
    let has_class = pattern.contains('[')
        && pattern.contains(']')
        && !pattern.contains("\\[")
        && !pattern.contains("[[]");
    has_class.then(|| pattern.replace('[', "\\[").replace(']', "\\]"))
}

fn broken_patterns<'a>(view: &View, rules: &[Rule<'a>]) -> Vec<Vec<Broken<'a>>> {
    let mut suspects = Vec::new();
    for (number, rule) in rules.iter().enumerate() {
        for pattern in &rule.scope.patterns.list {
            let tried = match pattern.defect {
                // The choices before the blank do match, so only those after it are tried.
                Some(Defect::BlankInBraces) => Some(format!(
                    "*{}*",
                    pattern
                        .text
                        .split(", ")
                        .nth(1)
                        .map_or(String::new(), |rest| format!(
                            " {}",
                            rest.split([',', '}']).next().unwrap_or_default()
                        ))
                )),
                Some(_) => Some(pattern.text.clone()),
                None => with_literal_brackets(&pattern.text),
            };
            suspects.extend(tried.map(|tried| {
                (
                    number,
                    pattern,
                    (rule.scope.patterns.compile)(&[tried.trim_start_matches('!')]),
                    tried,
                )
            }));
        }
    }
    let wanted: Vec<_> = suspects
        .iter()
        .map(|(number, _, matcher, _)| (rules[*number].scope, matcher))
        .collect();
    let mut broken: Vec<Vec<Broken>> = rules.iter().map(|_| Vec::new()).collect();
    for (example, (number, pattern, _, tried)) in examples(view, &wanted).into_iter().zip(suspects)
    {
        let as_written =
            || (rules[number].scope.patterns.compile)(&[pattern.text.trim_start_matches('!')]);
        broken[number].extend(match (pattern.defect, example) {
            (Some(defect), None) => Some(Broken {
                pattern,
                cause: defect.cause(),
                mended: defect.mended(&pattern.text),
            }),
            (None, Some(file)) if !as_written().matches(&file) => Some(Broken {
                pattern,
                cause: "`[…]` stands for one character, not for a name in brackets",
                mended: Some(tried),
            }),
            _ => None,
        });
    }
    broken
}

fn report_broken(view: &View, rule: &Rule, broken: &[Broken], is_live: bool) -> Option<Finding> {
    let (first, file) = (broken.first()?, rule.candidate.file.as_ref()?);
    let effect = if is_live || !can_be_judged(view, rule) {
        "can never match this pattern as it was meant"
    } else {
        "never send{s} this rule"
    };
    let mut finding = Finding::new(&[rule.plan], effect, first.cause)
        .on(Site::of(rule.candidate).at(first.pattern.span.clone()));
    if let Some(edits) = rule
        .scope
        .patterns
        .salvaged
        .as_ref()
        .filter(|_| first.pattern.defect == Some(Defect::Leftovers))
    {
        let note = format!(
            "the header is not valid YAML, and the agent salvages the pattern {} from it",
            crate::words::scan::quoted(&view.quote(file, &first.pattern.text))
        );
        return Some(
            finding
                .note(note)
                .help("put each pattern in quotes of its own, and mend the rest of the header")
                .replacing(edits.clone()),
        );
    }
    for other in broken.iter().skip(1).take(3) {
        let label = if other.cause == first.cause {
            "nor this one"
        } else {
            other.cause
        };
        finding = finding.beside(
            Site::of(rule.candidate)
                .at(other.pattern.span.clone())
                .labelled(label),
        );
    }
    let help = first.mended.as_ref().map_or(
        "write the path from the rule's base folder, with `/`".to_owned(),
        |mended| {
            format!(
                "write {}",
                crate::words::scan::quoted(&view.quote(file, mended))
            )
        },
    );
    let edits: Option<Vec<_>> = broken
        .iter()
        .map(|broken| broken.pattern.replaced_by(broken.mended.as_ref()?))
        .collect();
    Some(finding.help(help).replacing(edits.unwrap_or_default()))
}

/// Not if the rule serves other projects too, or points where the walk does not see.
fn can_be_judged(view: &View, rule: &Rule) -> bool {
    let is_unseen = |base: &Path, pattern: &str| {
        let names: Vec<&str> = pattern
            .split('/')
            .filter(|name| !name.is_empty() && *name != "**")
            .collect();
        let fixed = names
            .iter()
            .take_while(|name| !name.contains(['*', '?', '[', '{']));
        let mut folder = base.to_owned();
        // A link, or the empty folder of a submodule that is not checked out.
        let is_opaque = |name: &&str| {
            folder.push(name);
            view.link_target(&folder).is_some()
                || view
                    .list(&folder)
                    .is_ok_and(|listing| listing.iter().len() == 0)
        };
        let sample = paths::join(base, names.join("/").replace(['*', '?'], "x"));
        fixed.into_iter().any(is_opaque)
            || names.contains(&"node_modules")
            || names.contains(&".git")
            || view.is_ignored(&sample)
            || view.is_ignored_as(&sample, true)
    };
    let positive = rule
        .scope
        .patterns
        .list
        .iter()
        .filter(|pattern| !pattern.text.starts_with('!') && pattern.defect.is_none());
    let mut expanded = positive
        .flat_map(|pattern| braces::expand(&pattern.text, Nesting::Paired, 16).unwrap_or_default());
    let is_global =
        view.place().is_global(&rule.candidate.path) || view.place().is_global(&rule.scope.base);
    !is_global && !expanded.any(|pattern| rule.scope.bases().any(|base| is_unseen(base, &pattern)))
}

fn report_dead(
    view: &View,
    rule: &Rule,
    nearest: Option<(&Pattern, String, String)>,
) -> Option<Finding> {
    let (list, file) = (&rule.scope.patterns.list, rule.candidate.file.as_ref()?);
    let pattern = nearest
        .as_ref()
        .map_or(list.first()?, |(pattern, ..)| pattern);
    let cause = match list.len() {
        _ if list.iter().all(|pattern| pattern.text.starts_with('!')) => {
            "it only excludes files, and includes none"
        }
        1 => "no file matches its pattern",
        _ => "no file matches any of its patterns",
    };
    let mut finding = Finding::new(&[rule.plan], "never send{s} this rule", cause)
        .on(Site::of(rule.candidate).at(pattern.span.clone()))
        .anchored("");
    if rule.scope.base != view.place().start {
        finding = finding.note(format!(
            "its patterns are read from {}/",
            view.show(&rule.scope.base)
        ));
    }
    if let Some((client, (pattern, _, example))) =
        rule.scope.patterns.floats_in.zip(nearest.as_ref())
        && (rule.scope.patterns.compile)(&[&format!("**/{}", pattern.text)]).matches(example)
    {
        finding = finding
            .note(format!(
                "{client} may match it at any depth, and then does send the rule"
            ))
            .minor_if(true);
    }
    Some(match nearest {
        Some((_, suggestion, example)) => finding.help(format!(
            "did you mean {}? It matches {example}",
            crate::words::scan::quoted(&view.quote(file, &suggestion))
        )),
        None => finding.help("point it at files that exist, or delete the rule"),
    })
}
