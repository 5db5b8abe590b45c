//! `rulelint check`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::narrowing::{self, Narrowing};
use super::outcome::{Failure, Outcome, Verdict, require_sound};
use super::output::Output;
use super::places::locate;
use super::setup::Setup;
use super::shared::Shared;
use super::{baseline, fixing};
use crate::analysis::{self, Analysis};
use crate::config::{self, BASELINE_NAME, FailOn};
use crate::fix::{self, Reach, Request};
use crate::lints::house_rules::Budget;
use crate::lints::{Level, Lint, Safety};
use crate::report::{self, Detail, Format, Report};
use crate::words::{cli as words, help};

#[derive(Args, Default, PartialEq)]
#[group(skip)]
pub(super) struct Arguments {
    #[arg(value_name = "PATH", help = help::CHECK_PATHS)]
    paths: Vec<PathBuf>,
    #[arg(long, default_value = "human", help = help::CHECK_FORMAT)]
    format: Format,
    #[arg(short, long, help = help::QUIET)]
    quiet: bool,
    #[arg(short, long, conflicts_with = "quiet", help = help::VERBOSE)]
    verbose: bool,
    #[arg(long, value_name = "LEVEL", help = help::FAIL_ON)]
    fail_on: Option<FailOn>,
    #[arg(long, value_name = "N", help = help::MAX_TOKENS)]
    max_tokens: Option<usize>,
    #[arg(long, help = help::FIX)]
    fix: bool,
    #[arg(long, help = help::FIX_DIFF)]
    diff: bool,
    #[arg(long, help = help::UNSAFE_FIXES)]
    unsafe_fixes: bool,
    #[arg(long, conflicts_with_all = ["fix", "diff", "no_baseline"], help = help::WRITE_BASELINE)]
    write_baseline: bool,
    #[arg(long, value_name = "FILE", help = help::BASELINE)]
    baseline: Option<PathBuf>,
    #[arg(long, conflicts_with = "baseline", help = help::NO_BASELINE)]
    no_baseline: bool,
}

/// A path that does not exist may be a misspelt command, which `nearest_command` finds.
pub(super) fn run(
    shared: &Shared,
    arguments: &Arguments,
    nearest_command: fn(&str) -> Option<String>,
    output: &Output,
) -> Outcome {
    refuse_idle_options(arguments)?;
    let here = shared.place()?;
    if let Some(missing) = arguments
        .paths
        .iter()
        .find(|path| locate(&here, path).symlink_metadata().is_err())
    {
        let command = nearest_command(&missing.to_string_lossy());
        return Err(words::no_such_path(missing, command.as_deref()).into());
    }
    let given_baseline = arguments.baseline.as_ref().map(|path| locate(&here, path));
    let (place, narrowing) = narrowing::interpret(shared, here, &arguments.paths)?;
    let mut setup = Setup::new(shared, place, &narrowing.0, output)?;
    let named = narrowing.0.iter().map(PathBuf::as_path);
    let globals: Vec<&Path> = named
        .filter(|path| setup.view.place().is_global(path))
        .collect();
    setup.add_readers_of(&globals);
    if let Some(most) = arguments.max_tokens {
        let house_rules = &mut setup.options.house_rules;
        house_rules.budget = Budget {
            for_all: Some(most),
            ..Budget::default()
        };
        house_rules.levels.remove(&Lint::TokenBudget);
    }
    if arguments.write_baseline {
        if !narrowing.0.is_empty() {
            return Err(words::BASELINE_WITH_PATHS.into());
        }
        let path = given_baseline.unwrap_or_else(|| setup.view.place().start.join(BASELINE_NAME));
        return baseline::write(&setup, &path, output);
    }
    if !arguments.no_baseline
        && let Some(path) = given_baseline.or_else(|| config::find(&setup.view, BASELINE_NAME))
    {
        setup.options.baseline = Some(baseline::read(&setup.view, &path)?);
    }
    check(setup, arguments, &narrowing, output)
}

fn refuse_idle_options(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.unsafe_fixes && !arguments.fix && !arguments.diff {
        return Err(words::UNSAFE_ALONE.into());
    }
    if arguments.diff && arguments.format != Format::Human {
        return Err(words::DIFF_WITH_FORMAT.into());
    }
    Ok(())
}

fn check(
    mut setup: Setup,
    arguments: &Arguments,
    narrowing: &Narrowing,
    output: &Output,
) -> Outcome {
    let mut analysis = analysis::analyse(&setup.view, &setup.options);
    require_sound(&setup.view)?;
    let request = Request {
        safety: if arguments.unsafe_fixes {
            Safety::Unsafe
        } else {
            Safety::Safe
        },
        reach: Reach::Project,
        is_wanted: &|finding| narrowing.covers(finding),
    };
    let mut is_all_written = true;
    if arguments.diff {
        fixing::preview(&setup, &analysis, &request, output)?;
    } else {
        if arguments.fix {
            is_all_written = fixing::apply(&mut setup, &mut analysis, &request, output);
        }
        fix::vet(&setup.view, &setup.options, &mut analysis);
    }
    narrowing.apply(&setup.view, &mut analysis, output);
    let fail_on = arguments.fail_on.unwrap_or(setup.fail_on);
    if !arguments.diff {
        let (view, analysis, tokenizer) = (&setup.view, &analysis, setup.options.tokenizer);
        output.print(&report::render(
            &Report {
                view,
                analysis,
                tokenizer,
                detail: detail(arguments, fail_on),
            },
            arguments.format,
        ))?;
    }
    let verdict = verdict(&analysis, fail_on);
    // The process ends now, and freeing a large tree piece by piece would only delay that.
    std::mem::forget((setup, analysis));
    Ok(if is_all_written {
        verdict
    } else {
        Verdict::Incomplete
    })
}

/// What fails the run is never left out.
fn detail(arguments: &Arguments, fail_on: FailOn) -> Detail {
    if arguments.verbose {
        Detail::Full
    } else if arguments.quiet && !fail_on.fails(Level::Note) {
        Detail::WithoutNotes
    } else {
        Detail::Folded
    }
}

fn verdict(analysis: &Analysis, fail_on: FailOn) -> Verdict {
    if analysis
        .findings
        .iter()
        .any(|finding| fail_on.fails(finding.level))
    {
        Verdict::Findings
    } else {
        Verdict::Clean
    }
}
