//! Tries every fix before a report offers it.

use rustc_hash::FxHashMap;

use super::attempt::Name;
use super::deliveries::Side;
use super::draft::Draft;
use super::fixer::{Request, work_out};
use super::references::Reach;
use crate::analysis::{Analysis, Options};
use crate::lints::{Edit, Evidence, Finding, Level, Objection, Safety};
use crate::scan::View;

/// Leaves each finding only a fix that holds, with the safety that it proved to have. One that does not hold gives
/// way to the reason.
pub fn vet(view: &View, options: &Options, analysis: &mut Analysis) {
    vet_some(view, options, analysis, &|_| true);
}

/// As [`vet`], for the findings that will be shown.
pub fn vet_some(
    view: &View,
    options: &Options,
    analysis: &mut Analysis,
    is_wanted: &dyn Fn(&Finding) -> bool,
) {
    let mut fixable = analysis
        .findings
        .iter()
        .filter(|finding| finding.fix.is_some() && is_wanted(finding));
    let mut options = options.clone();
    // A new note stands only against the fix of a note, and looking for notes is most of a trial's work.
    if fixable.all(|finding| finding.level > Level::Note) {
        options.house_rules.drop_notes();
    }
    let request = Request {
        safety: Safety::Unsafe,
        reach: Reach::Rules,
        is_wanted,
    };
    let outcome = work_out(view, &options, analysis, &request);
    if outcome.applied.is_empty() && outcome.refused.is_empty() {
        return;
    }
    let safeties: FxHashMap<_, _> = outcome
        .applied
        .iter()
        .map(|applied| (&applied.name, applied.safety))
        .collect();
    let objections: FxHashMap<_, _> = outcome
        .refused
        .iter()
        .map(|refused| (&refused.name, &refused.objection))
        .collect();
    let draft = &Draft::default();
    let side = Side {
        view,
        draft,
        analysis,
    };
    let names: Vec<Name> = analysis
        .findings
        .iter()
        .map(|finding| Name::of(side, finding))
        .collect();
    for (finding, name) in analysis.findings.iter_mut().zip(&names) {
        let Some(fix) = &mut finding.fix else {
            continue;
        };
        if let Some(&objection) = objections.get(name) {
            finding.fix = None;
            finding
                .evidence
                .push(Evidence::NotFixable(objection.clone()));
        } else if let Some(&safety) = safeties.get(name) {
            fix.safety = safety;
        } else if fix
            .edits
            .iter()
            .any(|edit| loses_its_place(edit, &outcome.draft))
        {
            finding.fix = None;
            finding
                .evidence
                .push(Evidence::NotFixable(Objection::Overlap));
        }
    }
}

/// Whether another file has been moved to where this edit would move its own.
fn loses_its_place(edit: &Edit, draft: &Draft) -> bool {
    let taken = edit
        .destination()
        .and_then(|to| draft.files.get(to)?.original.as_ref());
    taken.is_some_and(|file| file.real != edit.path())
}
