//! `check --write-baseline`, and reading what it wrote.

use std::path::Path;

use super::outcome::{Failure, Outcome, Verdict, require_sound};
use super::output::Output;
use super::setup::{self, Setup};
use crate::config::Baseline;
use crate::scan::View;
use crate::words::cli::{self as said, cannot_write};
use crate::{analysis, fix, words};

pub(super) fn read(view: &View, path: &Path) -> Result<Baseline, Failure> {
    Baseline::read(view, path).map_err(|mistake| setup::rendered(view, &mistake))
}

pub(super) fn write(setup: &Setup, path: &Path, output: &Output) -> Outcome {
    let view = &setup.view;
    let real = view.real(path);
    let is_link = view.link_target(path).is_some() || view.place().is_global(&real);
    if is_link && !view.place().is_global(path) {
        return Err(cannot_write(view, path, &said::IS_A_LINK).into());
    }
    let analysis = analysis::analyse(view, &setup.options);
    require_sound(view)?;
    let kept = if analysis.is_partial && path.exists() {
        Some(read(view, path)?)
    } else {
        None
    };
    let baseline = Baseline::of(view, path, analysis.all(), kept);
    let yaml = baseline
        .to_yaml()
        .map_err(|error| cannot_write(view, path, &error))?;
    let text = format!("{}{yaml}", words::config::BASELINE_HEADING);
    fix::write::atomically(&real, text.as_bytes())
        .map_err(|error| cannot_write(view, path, &words::fixes::write_error(&error)))?;
    output.notice(&said::wrote_baseline(view, path, baseline.count()));
    Ok(Verdict::Clean)
}
