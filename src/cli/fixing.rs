//! `check --fix` and `check --diff`.

use std::path::Path;

use super::outcome::Failure;
use super::output::Output;
use super::setup::Setup;
use crate::analysis::{self, Analysis};
use crate::fix::{self, Request};
use crate::report::fixes;
use crate::scan::View;
use crate::words::{self, fixes::Tense};

pub(super) fn preview(
    setup: &Setup,
    analysis: &Analysis,
    request: &Request,
    output: &Output,
) -> Result<(), Failure> {
    let outcome = fix::work_out(&setup.view, &setup.options, analysis, request);
    output.print(&fixes::diff(&setup.view, &outcome.draft))?;
    output.aside(&fixes::account(
        &setup.view,
        &outcome,
        Tense::Previewed,
        &[],
    ));
    if outcome.applied.is_empty() && outcome.refused.is_empty() {
        output.notice(words::cli::NOTHING_TO_FIX.get());
    }
    Ok(())
}

/// Writes the fixes, and brings the view and the analysis up to date. Returns whether every file was written.
pub(super) fn apply(
    setup: &mut Setup,
    analysis: &mut Analysis,
    request: &Request,
    output: &Output,
) -> bool {
    let outcome = fix::work_out(&setup.view, &setup.options, analysis, request);
    let failures = fix::write::draft(&outcome.draft);
    let unwritten: Vec<&Path> = failures.iter().map(|failure| &*failure.path).collect();
    output.aside(&fixes::account(
        &setup.view,
        &outcome,
        Tense::Done,
        &unwritten,
    ));
    if !failures.is_empty() {
        output.fail(&words::fixes::unwritten(&setup.view, &failures).into());
    }
    if !outcome.applied.is_empty() {
        setup.view = View::of_disk(setup.view.place().clone());
        *analysis = analysis::analyse(&setup.view, &setup.options);
    }
    failures.is_empty()
}
