//! `rulelint why`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::nearest::nearest;
use super::outcome::{Failure, Outcome, Verdict, require_sound};
use super::output::Output;
use super::places::locate;
use super::setup::Setup;
use super::shared::{Plain, Shared};
use crate::agents::conversation::Step;
use crate::answers::why::line::{self, Line};
use crate::answers::why::{self, Question};
use crate::plan::{Choice, Plan};
use crate::report::why::{JsonDocument, Presence};
use crate::report::{self, safe};
use crate::scan::{Place, View};
use crate::words::{self, help};
use crate::{analysis, fix};

const MOST_MATCHES: usize = 5;

#[derive(Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[arg(help = help::WHY_FILE, required_unless_present = "text")]
    file: Option<PathBuf>,
    #[arg(long, value_name = "WORDS", conflicts_with = "file", help = help::WHY_TEXT)]
    text: Option<String>,
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Plain,
}

/// The answers so far, in the form that was asked for.
enum Answers {
    Human(Vec<String>),
    Json(Vec<JsonDocument>),
}

/// How much of a file is asked about.
enum Extent {
    Whole,
    Numbered(usize),
    Found(Line),
}

pub(super) fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    let mut answers = match arguments.format {
        Plain::Human => Answers::Human(Vec::new()),
        Plain::Json => Answers::Json(Vec::new()),
    };
    let verdict = match &arguments.file {
        Some(typed) => {
            let (path, extent) = with_extent(&shared.place()?, typed);
            ask(shared, &path, extent, &mut answers, output)?
        }
        None => ask_for_words(
            shared,
            arguments.text.as_deref().unwrap_or_default(),
            &mut answers,
            output,
        )?,
    };
    output.print(&match answers {
        Answers::Human(texts) => texts.join("\n"),
        Answers::Json(documents) if arguments.file.is_some() => safe::json(&documents.first()),
        Answers::Json(documents) => report::why::json_matches(&documents),
    })?;
    Ok(verdict)
}

/// A file whose own name ends in `:3` comes first.
fn with_extent(here: &Place, typed: &Path) -> (PathBuf, Extent) {
    let whole = locate(here, typed);
    if let Some((file, number)) = typed.to_str().and_then(|typed| typed.rsplit_once(':'))
        && let Ok(number) = number.parse()
        && !whole.exists()
    {
        return (locate(here, Path::new(file)), Extent::Numbered(number));
    }
    (whole, Extent::Whole)
}

fn ask_for_words(shared: &Shared, text: &str, answers: &mut Answers, output: &Output) -> Outcome {
    let Setup { view, options, .. } = Setup::reading(shared, &[], output)?;
    // A global rule may be that of an agent of which the project shows no sign.
    let choices = if options.picked.is_empty() {
        Choice::all()
    } else {
        options.picked.clone()
    };
    let matches = line::holding(&view, &analysis::plans(&view, &options.only(choices)), text);
    if matches.is_empty() || text.trim().is_empty() {
        return Err(words::why::NO_SUCH_TEXT.into());
    }
    if matches.len() > MOST_MATCHES {
        output.notice(&words::why::more_matches(matches.len() - MOST_MATCHES));
    }
    for found in matches.into_iter().take(MOST_MATCHES) {
        ask(
            shared,
            &found.path,
            Extent::Found(found.line),
            answers,
            output,
        )?;
    }
    Ok(Verdict::Clean)
}

fn line_of(view: &View, path: &Path, extent: Extent) -> Result<Option<Line>, Failure> {
    match (extent, view.read(path)) {
        (Extent::Found(line), _) => Ok(Some(line)),
        (Extent::Numbered(number), Ok(file)) => match Line::numbered(&file, number) {
            Some(line) => Ok(Some(line)),
            None => Err(words::why::no_such_line(&view.show(path), number).into()),
        },
        _ => Ok(None),
    }
}

fn ask(
    shared: &Shared,
    path: &Path,
    extent: Extent,
    answers: &mut Answers,
    output: &Output,
) -> Outcome {
    let here = shared.place()?;
    let mut place = shared.place_for(here, path)?;
    let path = locate(&place, path);
    if !place.globals && place.is_global(&path) {
        return Err(words::cli::global_left_out(&place.show(&path)).into());
    }
    // A link in the project is a stranger's choice of file, not the user's.
    place.revealed = match dunce::canonicalize(&path) {
        _ if matches!(extent, Extent::Found(_)) => Vec::new(),
        Ok(real) if place.is_global(&path) => vec![real],
        _ => vec![path.clone()],
    };
    let mut setup = Setup::new(shared, place, std::slice::from_ref(&path), output)?;
    if setup.view.place().is_global(&path) || setup.options.choices(&setup.view).is_empty() {
        setup.add_readers_of(&[&path]);
    }
    setup.options.steps = vec![Step::Read(path.clone())];
    let Setup { view, options, .. } = &setup;
    let mut analysis = analysis::analyse(view, options);
    require_sound(view)?;
    fix::vet(view, options, &mut analysis);

    let line = line_of(view, &path, extent)?;
    let question = Question {
        view,
        path: &path,
        line: line.as_ref(),
        plans: &analysis.plans,
        other_versions: &differing_versions(&setup, &analysis.plans, &path),
        findings: &analysis.findings,
        tokenizer: options.tokenizer,
    };
    let exists = path.symlink_metadata().is_ok();
    let nearest = if exists {
        None
    } else {
        nearest(view, &analysis.plans, &path)
    };
    let presence = if exists {
        Presence::Present
    } else {
        Presence::Missing(nearest.as_deref())
    };
    match answers {
        Answers::Human(texts) => texts.push(report::why::human(&question, presence)),
        Answers::Json(documents) => documents.push(report::why::json(&question, presence)),
    }
    Ok(if exists {
        Verdict::Clean
    } else {
        Verdict::Incomplete
    })
}

/// For each plan, the nearest older and newer version that answers otherwise. The furthest is tried first, since
/// most files fare alike in all.
fn differing_versions(setup: &Setup, plans: &[Plan], path: &Path) -> Vec<Plan> {
    let mut differing = Vec::new();
    for plan in plans {
        let recorded = plan.agent.versions.recorded;
        let older = recorded
            .iter()
            .filter(|&&version| Some(version) < plan.version);
        let newer = recorded
            .iter()
            .rev()
            .filter(|&&version| Some(version) > plan.version);
        for furthest_first in [older.collect::<Vec<_>>(), newer.collect()] {
            let mut nearest = None;
            for &version in furthest_first {
                let choice = Choice {
                    version: Some(version),
                    ..Choice::newest(plan.agent)
                };
                let other =
                    analysis::plans(&setup.view, &setup.options.only(vec![choice])).remove(0);
                if why::agree(&setup.view, path, plan, &other) {
                    break;
                }
                nearest = Some(other);
            }
            differing.extend(nearest);
        }
    }
    differing
}
