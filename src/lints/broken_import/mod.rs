//! Imports that were meant and do not load, and words that an agent mangles as imports.

mod attempts;
mod failure;
mod intent;
mod spelling;

use self::attempts::{Attempt, Finder};
use self::failure::Failure;
pub(super) use self::spelling::written;
use super::cap::Capped;
use super::context::{Context, Seen};
use super::finding::{Cause, Evidence, Finding, ImportFault, Remedy, Safety};
use super::lint::Lint;
use crate::agents::conversation::{Import, ImportOutcome, Imports};
use crate::plan::Item;
use crate::scan::{File, Origin, View, paths};
use crate::syntax::{Span, text};

const LINT: Lint = Lint::BrokenImport;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let finder = Finder::new(view);
    let mut findings = Capped::default();
    for seen in context.loaded() {
        let Some(file) = seen
            .item
            .file
            .as_ref()
            .filter(|file| file.holds("@") || file.holds("＠"))
        else {
            continue;
        };
        match &seen.item.details.imports {
            Imports::Pointers => {}
            Imports::Unsupported => {
                let attempts = finder.attempts(seen.item, paths::parent(&file.real));
                findings.extend(report_unsupported(view, seen, &attempts));
            }
            Imports::Followed {
                base,
                found,
                mangles,
                escapes_spaces,
            } => {
                let attempts = if is_prose(seen.item) {
                    finder.attempts(seen.item, base)
                } else {
                    Vec::new()
                };
                let failure = Failure {
                    view,
                    finder: &finder,
                    seen,
                    file,
                    base,
                    escapes_spaces: *escapes_spaces,
                };
                let mut reported = Vec::new();
                for attempt in &attempts {
                    if let Some(finding) = failure.report(attempt) {
                        findings.push(finding);
                        reported.push(attempt.span.start);
                    }
                }
                findings.extend(
                    found
                        .iter()
                        .filter_map(|import| report_only_here(view, seen, file, import)),
                );
                if *mangles {
                    findings.extend(report_mangled(view, seen, file, &reported));
                }
            }
        }
    }
    findings.finish()
}

/// In imported source code, an `@` belongs to that language.
fn is_prose(item: &Item) -> bool {
    item.details.importer.is_none()
        || matches!(
            text::extension(paths::name(&item.path)),
            None | Some("md" | "txt")
        )
}

fn report_unsupported(view: &View, seen: Seen, attempts: &[Attempt]) -> Option<Finding> {
    let first = attempts.iter().find(|attempt| {
        let page = attempt
            .target
            .as_ref()
            .filter(|target| paths::name(target).ends_with(".md"));
        page.is_some_and(|page| seen.plan.items.sender_of(&view.real(page)).is_none())
    })?;
    Some(
        seen.finding_at(LINT, Cause::ImportsUnsupported, first.span.clone())
            .advise(Remedy::CopyTextIn)
            .minor_if(true),
    )
}

/// An import that works in this checkout, and would fail in a teammate's or in CI.
fn report_only_here(view: &View, seen: Seen, file: &File, import: &Import) -> Option<Finding> {
    if import.outcome != ImportOutcome::Taken || view.place().is_global(&import.target) {
        return None;
    }
    let real = view.real(&import.target);
    if real != import.target
        && let Some(on_disk) = view.spelling(&import.target)
        && let Imports::Followed { base, .. } = &seen.item.details.imports
    {
        let mended = written(&paths::relative(&on_disk, base));
        let finding = seen.finding_at(
            LINT,
            Cause::BrokenImport(ImportFault::LaxDisk),
            import.span.clone(),
        );
        return Some(finding.replacing(
            Remedy::Write(view.quote(file, &mended)),
            Safety::Safe,
            [(import.span.clone(), mended)],
        ));
    }
    if view.origin(&file.real) != Origin::Tracked || view.origin(&real) != Origin::Untracked {
        return None;
    }
    let finding = seen.finding_at(
        LINT,
        Cause::BrokenImport(ImportFault::Untracked(real.clone())),
        import.span.clone(),
    );
    Some(finding.advise(Remedy::AddToGit(real)))
}

/// `reported` holds the start of each import that has a finding of its own, in order.
fn report_mangled(view: &View, seen: Seen, file: &File, reported: &[usize]) -> Option<Finding> {
    let mut words: Vec<Span> = Vec::new();
    for import in seen.item.imports() {
        let has_failed = matches!(
            import.outcome,
            ImportOutcome::Missing | ImportOutcome::Outside(_)
        );
        if has_failed
            && reported.binary_search(&import.span.start).is_err()
            && !view.is_absent(&import.target)
        {
            words.push(import.span.clone());
        }
    }
    let (first, others) = words.split_first()?;
    let others: Vec<_> = others
        .iter()
        .map(|word| view.quote(file, &file.text[word.clone()]))
        .collect();
    let finding = seen
        .finding_at(LINT, Cause::MangledWord, first.clone())
        .of_extent(words.len())
        .with((!others.is_empty()).then_some(Evidence::Likewise(others)));
    if !is_prose(seen.item) {
        return Some(finding.advise(Remedy::PutInBackticks).minor_if(true));
    }
    // In a block of code, backticks would become part of the code.
    let outline = file.outline(0);
    if words.iter().any(|word| outline.in_code(word.start)) {
        return Some(finding.advise(Remedy::PutInBackticks));
    }
    let edits = words
        .iter()
        .map(|word| spelling::in_backticks(&file.text, word));
    Some(finding.replacing(Remedy::PutInBackticks, Safety::Safe, edits))
}
