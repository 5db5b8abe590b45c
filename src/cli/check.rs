//! `rulelint check`, with `--fix` and the baseline.

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::Shared;
use super::narrowing::{interpret, narrow};
use super::output::Output;
use super::setup::{self, Setup};
use super::{Failure, Outcome, Verdict};
use crate::analysis::{self, Analysis};
use crate::config::{self, Baseline, FailOn};
use crate::fix;
use crate::lints::{Budget, Finding};
use crate::report::{self, Format, Report};
use crate::scan::View;
use crate::syntax::text;

#[derive(Args, Default, PartialEq)]
#[group(skip)]
pub struct Arguments {
    /// A project folder to start in, or rule files and rule folders to narrow the report to
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "human")]
    format: Format,
    /// The lowest level that makes the exit code 1 [default: warning]
    #[arg(long, value_name = "LEVEL")]
    fail_on: Option<FailOn>,
    /// Fail if the project's files cost an agent more tokens than this at launch
    #[arg(long, value_name = "N")]
    max_tokens: Option<usize>,
    /// Mend what can be mended without rewriting prose
    #[arg(long)]
    fix: bool,
    /// Show what --fix would change, and write nothing
    #[arg(long)]
    diff: bool,
    /// Let --fix and --diff also move and rename files
    #[arg(long)]
    unsafe_fixes: bool,
    /// Store today's findings, so that later runs report only new ones
    #[arg(long, conflicts_with_all = ["fix", "diff", "no_baseline"])]
    write_baseline: bool,
    /// Use this baseline in place of the nearest .rulelint-baseline.yaml
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Report the baseline's findings too
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
}

pub fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    if arguments.unsafe_fixes && !arguments.fix && !arguments.diff {
        return Err(
            "`--unsafe-fixes` does nothing alone; add `--fix`, or `--diff` to preview".into(),
        );
    }
    if arguments.diff && arguments.format != Format::Human {
        return Err("`--diff` prints a diff and no report; leave `--format` out".into());
    }
    let here = shared.place()?;
    let given_baseline = arguments
        .baseline
        .as_ref()
        .map(|path| setup::locate(&here, path));
    let (place, narrowed) = interpret(shared, here, &arguments.paths)?;
    let Setup {
        mut view,
        mut options,
        fail_on,
    } = Setup::new(shared, place, &narrowed, output)?;
    if arguments.max_tokens.is_some() {
        options.policy.budget = Budget {
            for_all: arguments.max_tokens,
            ..Budget::default()
        };
        options.policy.levels.remove("token-budget");
    }

    if arguments.write_baseline {
        if !narrowed.is_empty() {
            return Err("a baseline is of the whole project; leave the paths out".into());
        }
        let path = given_baseline.unwrap_or_else(|| view.place().start.join(config::BASELINE_NAME));
        return write_baseline(&view, &analysis::analyse(&view, &options), &path, output);
    }
    let baseline = given_baseline
        .or_else(|| config::find(&view, config::BASELINE_NAME))
        .filter(|_| !arguments.no_baseline);
    options.baseline = baseline
        .map(|path| Baseline::read(&view, &path))
        .transpose()
        .map_err(|mistake| setup::rendered(&view, &mistake))?;

    let is_wanted = |finding: &Finding| {
        narrowed.is_empty()
            || finding
                .sites()
                .any(|site| narrowed.iter().any(|path| site.is_in(path)))
    };
    let outcome = (arguments.fix || arguments.diff)
        .then(|| fix::work_out(&view, &options, arguments.unsafe_fixes, &is_wanted));
    let mut analysis = match outcome {
        None => analysis::analyse(&view, &options),
        Some(outcome) if arguments.diff => {
            output.print(&report::fixes::diff(&view, &outcome.draft))?;
            output.aside(&report::fixes::account(&view, &outcome, "would fix"));
            if outcome.fixed.is_empty() && outcome.refused.is_empty() {
                output.notice("there is nothing to fix");
            }
            if outcome.fixed.is_empty() {
                outcome.analysis
            } else {
                analysis::analyse(&view, &options)
            }
        }
        Some(mut outcome) => {
            write_fixes(&view, &outcome.draft)?;
            output.aside(&report::fixes::account(&view, &outcome, "fixed"));
            view = view.with_edits(&outcome.draft.edits());
            // The summary should not offer what has just been tried.
            for finding in &mut outcome.analysis.findings {
                finding
                    .fix
                    .take_if(|fix| fix.is_safe || arguments.unsafe_fixes);
            }
            outcome.analysis
        }
    };
    narrow(&view, &mut analysis, &narrowed, is_wanted, output);
    if !arguments.diff {
        output.print(
            &Report {
                view: &view,
                analysis: &analysis,
                tokenizer: options.tokenizer,
            }
            .render(arguments.format),
        )?;
    }
    let fail_on = arguments.fail_on.unwrap_or(fail_on);
    let verdict = if analysis
        .findings
        .iter()
        .any(|finding| fail_on.fails(finding.level))
    {
        Verdict::Findings
    } else {
        Verdict::Clean
    };
    // The process ends now, and freeing a large tree piece by piece would only delay that.
    std::mem::forget((view, analysis));
    Ok(verdict)
}

fn write_fixes(view: &View, draft: &fix::Draft) -> Result<(), Failure> {
    let changes: Vec<_> = draft.changes().collect();
    let failures = crate::parallel::map(&changes, changes.len() > 8, |(path, change)| {
        fix::write::change(path, change)
            .err()
            .map(|error| format!("{} ({error})", view.show(&change.original.real)))
    });
    let failures: Vec<String> = failures.into_iter().flatten().collect();
    match changes.len() - failures.len() {
        _ if failures.is_empty() => Ok(()),
        written => Err(format!(
            "cannot fix {}; nothing there is lost, and {} changed",
            text::listed(failures, 5),
            text::counted(written, "other file")
        )
        .into()),
    }
}

fn write_baseline(view: &View, analysis: &Analysis, path: &Path, output: &Output) -> Outcome {
    let cannot =
        |problem: &dyn std::fmt::Display| format!("cannot write {}: {problem}", view.show(path));
    let real = view.real(path);
    if !view.place().is_global(path)
        && (view.link_target(path).is_some() || view.place().is_global(&real))
    {
        return Err(cannot(&"it is a link; delete it first").into());
    }
    let kept = (analysis.is_partial && path.exists())
        .then(|| Baseline::read(view, path))
        .transpose();
    let kept = kept.map_err(|mistake| setup::rendered(view, &mistake))?;
    let findings: Vec<&Finding> = analysis.all().collect();
    let (text, count) =
        Baseline::render(view, path, &findings, kept.as_ref()).map_err(|error| cannot(&error))?;
    fix::write::atomically(&real, text.as_bytes()).map_err(|error| cannot(&error))?;
    output.notice(&format!(
        "wrote {} to {}; commit it",
        text::counted(count, "finding"),
        view.show(path)
    ));
    Ok(Verdict::Clean)
}
