//! `rulelint why`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::nearest::nearest;
use super::outcome::{Outcome, Verdict, require_sound};
use super::output::Output;
use super::places::locate;
use super::releases::{self, Versions};
use super::setup::Setup;
use super::shared::{Plain, Shared};
use crate::agents::conversation::Step;
use crate::analysis;
use crate::answers::why::line::{self, Line, Match};
use crate::answers::why::{self, Question};
use crate::fix;

use crate::plan::Choice;
use crate::report::why::{Depth, JsonDocument, Presence};
use crate::report::{self, safe};
use crate::scan::Place;
use crate::words::{self, help};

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

/// A file, or one line of it.
struct Asked {
    path: PathBuf,
    line: Option<Line>,
}

pub(super) fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    let mut answers = match arguments.format {
        Plain::Human => Answers::Human(Vec::new()),
        Plain::Json => Answers::Json(Vec::new()),
    };
    let verdict = match (&arguments.file, arguments.text.as_deref()) {
        (Some(typed), _) => ask_for_path(shared, typed, &mut answers, output)?,
        (None, text) => ask_for_words(shared, text.unwrap_or_default(), &mut answers, output)?,
    };
    output.print(&match answers {
        Answers::Human(texts) => texts.join("\n"),
        Answers::Json(documents) if arguments.file.is_some() => safe::json(&documents.first()),
        Answers::Json(documents) => report::why::json_matches(&documents),
    })?;
    Ok(verdict)
}

/// A file whose own name ends in `:3` comes first.
fn with_line(here: &Place, typed: &Path) -> (PathBuf, Option<usize>) {
    let whole = locate(here, typed);
    if let Some((file, number)) = typed.to_str().and_then(|typed| typed.rsplit_once(':'))
        && let Ok(number) = number.parse()
        && !whole.exists()
    {
        return (locate(here, Path::new(file)), Some(number));
    }
    (whole, None)
}

fn ask_for_path(shared: &Shared, typed: &Path, answers: &mut Answers, output: &Output) -> Outcome {
    let here = shared.place()?;
    let (path, number) = with_line(&here, typed);
    let mut place = shared.place_for(here, &path)?;
    let path = locate(&place, &path);
    if !place.globals && place.is_global(&path) {
        return Err(words::cli::global_left_out(&place.show(&path)).into());
    }
    // A link in the project is a stranger's choice of file, not the user's.
    place.revealed = match dunce::canonicalize(&path) {
        Ok(real) if place.is_global(&path) => vec![real],
        _ => vec![path.clone()],
    };
    let mut setup = Setup::new(shared, place, std::slice::from_ref(&path), output)?;
    setup.options.steps = vec![Step::Read(path.clone())];
    let line = match (number, setup.view.read(&path)) {
        (Some(number), Ok(file)) => {
            let missing = || words::why::no_such_line(&setup.view.show(&path), number);
            Some(Line::numbered(&file, number).ok_or_else(missing)?)
        }
        _ => None,
    };
    answer(shared, setup, &[Asked { path, line }], answers)
}

fn ask_for_words(shared: &Shared, text: &str, answers: &mut Answers, output: &Output) -> Outcome {
    let setup = Setup::reading(shared, &[], output)?;
    let Setup { view, options, .. } = &setup;
    // A global rule may be that of an agent of which the project shows no sign.
    let choices = if options.picked.is_empty() {
        Choice::all()
    } else {
        options.picked.clone()
    };
    let matches = line::holding(view, &analysis::plans(view, &options.only(choices)), text);
    if matches.is_empty() || text.trim().is_empty() {
        return Err(words::why::NO_SUCH_TEXT.into());
    }
    if matches.len() > MOST_MATCHES {
        output.notice(&words::why::more_matches(matches.len() - MOST_MATCHES));
    }
    let mut asked = Vec::new();
    for Match { path, line } in matches.into_iter().take(MOST_MATCHES) {
        asked.push(Asked {
            path,
            line: Some(line),
        });
    }
    answer(shared, setup, &asked, answers)
}

/// One analysis serves all that is asked.
fn answer(shared: &Shared, mut setup: Setup, asked: &[Asked], answers: &mut Answers) -> Outcome {
    let paths: Vec<&Path> = asked.iter().map(|asked| &*asked.path).collect();
    releases::add_agents(&mut setup, &paths);
    let installed = releases::follow_installed(shared, &mut setup);
    let Setup { view, options, .. } = &setup;
    let mut analysis = analysis::analyse(view, options);
    require_sound(view)?;
    fix::vet_some(view, options, &mut analysis, &|finding| {
        paths.iter().any(|path| why::concerns(view, finding, path))
    });

    let depth = if asked.len() > 1 {
        Depth::Brief
    } else {
        Depth::Whole
    };
    let mut versions = Versions::new(&setup);
    let mut verdict = Verdict::Clean;
    for (index, Asked { path, line }) in asked.iter().enumerate() {
        let question = Question {
            view,
            path,
            line: line.as_ref(),
            plans: &analysis.plans,
            other_versions: &versions.differing(&analysis.plans, path),
            choices: options.named(),
            installed: &installed,
            findings: &analysis.findings,
            tokenizer: options.tokenizer,
        };
        let meant;
        let presence = if path.symlink_metadata().is_ok() {
            Presence::Present
        } else {
            verdict = Verdict::Incomplete;
            meant = nearest(view, &analysis.plans, path);
            Presence::Missing(meant.as_deref())
        };
        match answers {
            Answers::Json(documents) => documents.push(report::why::json(&question, presence)),
            Answers::Human(texts) => {
                texts.push(report::why::human(&question, presence, depth));
                if depth == Depth::Brief && index + 1 == asked.len() {
                    texts.push(report::why::ask_for_more(&question));
                }
            }
        }
    }
    Ok(verdict)
}
