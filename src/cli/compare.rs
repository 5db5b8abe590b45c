//! `rulelint compare`.

use super::diff::Format;
use super::outcome::{Failure, Outcome, Verdict, require_sound};
use super::output::Output;
use super::setup::Setup;
use super::shared::Shared;
use crate::analysis::Options;
use crate::answers::compare::{Comparison, Side};
use crate::plan::{Choice, Plan};
use crate::scan::View;
use crate::words::help;
use crate::{analysis, parallel, report};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[arg(value_name = "AGENT[@REV]", help = help::COMPARE_SIDES)]
    sides: Vec<String>,
    #[arg(long, help = help::EXIT_CODE)]
    exit_code: bool,
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq)]
struct Wanted<'a> {
    choice: Choice,
    revision: Option<&'a str>,
}

pub(super) fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    let setup = Setup::reading(shared, &[], output)?;
    let wanted = wanted(&setup, &arguments.sides)?;
    let mut past = Vec::new();
    for side in &wanted {
        past.push(
            side.revision
                .map(|revision| setup.view.at_revision(revision))
                .transpose()?,
        );
    }
    let views: Vec<&View> = past
        .iter()
        .map(|view| view.as_ref().unwrap_or(&setup.view))
        .collect();
    let plans = plans(&setup.options, &wanted, &views);
    analysis::count_tokens(&plans, setup.options.tokenizer);
    let mut sides = Vec::new();
    for ((side, view), plan) in wanted.iter().zip(&views).zip(&plans) {
        sides.push(Side {
            view,
            plan,
            revision: side.revision,
        });
    }
    let comparison = Comparison::new(&sides, setup.options.tokenizer);
    for view in &views {
        require_sound(view)?;
    }
    output.print(&match arguments.format {
        Format::Human => report::compare::human(&comparison),
        Format::Markdown => report::compare::markdown(&comparison),
        Format::Json => report::compare::json(&comparison),
    })?;
    let fails = arguments.exit_code && !comparison.gaps.is_empty();
    Ok(if fails {
        Verdict::Findings
    } else {
        Verdict::Clean
    })
}

/// A second thread pays only where a revision has to be read from git.
fn plans(options: &Options, wanted: &[Wanted], views: &[&View]) -> Vec<Plan> {
    let has_revision = wanted.iter().any(|side| side.revision.is_some());
    let sides: Vec<_> = wanted.iter().zip(views).collect();
    let plans = parallel::map(&sides, 1 + usize::from(has_revision), |(side, view)| {
        analysis::plans(view, &options.only(vec![side.choice]))
    });
    plans.into_iter().flatten().collect()
}

fn wanted<'a>(setup: &Setup, typed: &'a [String]) -> Result<Vec<Wanted<'a>>, Failure> {
    let mut all = Vec::new();
    for typed in typed {
        all.push(parse(&setup.options, typed)?);
    }
    let more = match all[..] {
        [
            Wanted {
                choice,
                revision: Some(_),
            },
        ] => vec![choice],
        [] | [_] => setup.options.choices(&setup.view),
        _ => Vec::new(),
    };
    all.extend(more.into_iter().map(|choice| Wanted {
        choice,
        revision: None,
    }));
    let mut distinct = Vec::new();
    for side in all {
        if !distinct.contains(&side) {
            distinct.push(side);
        }
    }
    Ok(distinct)
}

/// What follows the `@` is a revision here, so the agent's version comes from `--agent` or the config.
fn parse<'a>(options: &Options, typed: &'a str) -> Result<Wanted<'a>, Failure> {
    let (name, revision) = match typed.split_once('@') {
        Some((name, "")) => (name, Some("HEAD")),
        Some((name, revision)) => (name, Some(revision)),
        None => (typed, None),
    };
    let newest = Choice::parse(name)?;
    let pinned = options
        .picked
        .iter()
        .chain(&options.configured)
        .find(|choice| choice.agent == newest.agent);
    Ok(Wanted {
        choice: *pinned.unwrap_or(&newest),
        revision,
    })
}
