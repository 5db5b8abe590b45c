//! `probe`, and its form for maintainers that replays conformance cases.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Args;

use super::arguments::{Plain, Shared};
use super::output::Output;
use super::setup::Setup;
use super::{Failure, Outcome, Verdict};
use crate::agents::Choice;
use crate::probe::replay::{self, Replayer};
use crate::probe::{self, Bench, Control, Installed, Trouble};
use crate::report::probe::{Report, differing_case, last_output};
use crate::report::safe;
use crate::syntax::text::counted;

pub const EXIT_CODES: &str =
    "The agent runs in a scratch copy with a dummy key, so this needs no account and costs nothing.

Exit code: 0 if the agent and the model agree, 1 if they differ, 2 if the agent is missing or sent nothing.";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct Arguments {
    /// The agent's program [default: the one on PATH, outside the project]
    #[arg(long, value_name = "PATH")]
    bin: Option<PathBuf>,
    /// Have the agent read this file; repeatable
    #[arg(long, value_name = "FILE")]
    read: Vec<PathBuf>,
    /// How long one run of the agent may take
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// The form of the answer
    #[arg(long, default_value = "human")]
    format: Plain,
    /// Replay these conformance cases, or the folders of them, in place of probing the project
    #[arg(long, value_name = "CASE", num_args = 1.., hide = true, conflicts_with_all = ["read", "format"])]
    replay: Vec<PathBuf>,
    /// Write what the agent sent into each case that differs
    #[arg(long, hide = true, requires = "replay")]
    record: bool,
}

pub fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    let setup = Setup::reading(shared, &arguments.read, output)?;
    let choices = setup.choices_in(&setup.view);
    if choices.is_empty() {
        return Err("no agent has rule files here; name one with `--agent`".into());
    }
    if choices.len() > 1 && (arguments.bin.is_some() || !arguments.replay.is_empty()) {
        return Err("one program is one agent; say which with a single `--agent`".into());
    }
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
        .map_err(|error| format!("cannot prepare for Ctrl-C: {error}"))?;
    let progress = |step: &str| {
        if io::stderr().is_terminal() {
            output.aside(&format!("{}…\n", safe::line(step)));
        }
    };
    let control = Control {
        timeout: Duration::from_secs(arguments.timeout),
        interrupted: &INTERRUPTED,
        progress: &progress,
    };
    if arguments.replay.is_empty() {
        return probe_project(shared, arguments, (&setup, &choices), &control, output);
    }
    let installed = Installed::find(
        choices[0].agent,
        setup.view.place(),
        arguments.bin.as_deref(),
    );
    let installed = installed.map_err(|trouble| trouble.message)?;
    let bench = Bench::new(&installed, &control).map_err(|trouble| trouble.message)?;
    match Replayer::new(&bench) {
        Ok(replayer) => replay_cases(arguments, &replayer, output),
        Err(trouble) => Ok(complain(&trouble, output)),
    }
}

fn complain(trouble: &Trouble, output: &Output) -> Verdict {
    output.fail(&trouble.message.clone().into());
    output.aside(&last_output(trouble));
    Verdict::Incomplete
}

fn stop_if_interrupted() -> Result<(), Failure> {
    if INTERRUPTED.load(Ordering::Relaxed) {
        Err("interrupted".into())
    } else {
        Ok(())
    }
}

fn probe_project(
    shared: &Shared,
    arguments: &Arguments,
    (Setup { view, options, .. }, choices): (&Setup, &[Choice]),
    control: &Control,
    output: &Output,
) -> Outcome {
    let find = |choice: &Choice| {
        (
            *choice,
            Installed::find(choice.agent, view.place(), arguments.bin.as_deref()),
        )
    };
    let mut found: Vec<_> = choices.iter().map(find).collect();
    // Few people have every agent that a project serves.
    if !options.agents_are_picked && found.iter().any(|(_, installed)| installed.is_ok()) {
        let missing = found.extract_if(.., |(_, installed)| installed.is_err());
        missing
            .filter_map(|(_, installed)| installed.err())
            .for_each(|trouble| output.notice(&trouble.message));
    }
    let mut probes = Vec::new();
    for (choice, installed) in found {
        let profile = &choice.agent.profile;
        let pins = |written: &String| {
            written
                .split_once('@')
                .is_some_and(|(id, _)| id.eq_ignore_ascii_case(profile.id))
        };
        let pinned = shared.agent.iter().any(pins).then_some(choice);
        let result = installed.and_then(|installed| {
            probe::run(
                view,
                &Bench::new(&installed, control)?,
                pinned,
                &options.reads,
            )
        });
        stop_if_interrupted()?;
        probes.push((profile, result));
    }
    let report = Report {
        view,
        reads: &options.reads,
        probes: &probes,
    };
    output.print(&if arguments.format == Plain::Json {
        report.json()
    } else {
        report.human()
    })?;
    Ok(probes
        .iter()
        .fold(Verdict::Clean, |so_far, (_, result)| match result {
            Err(trouble) => complain(trouble, output),
            Ok(probe) if so_far == Verdict::Clean && !probe.agrees() => Verdict::Findings,
            Ok(_) => so_far,
        }))
}

fn replay_cases(arguments: &Arguments, replayer: &Replayer, output: &Output) -> Outcome {
    let cases = replay::cases_at(&arguments.replay)
        .map_err(|error| format!("cannot find the cases: {error}"))?;
    if cases.is_empty() {
        return Err("no case is there; name `.json` files, or folders that hold some".into());
    }
    let (mut differing, mut failed, mut order_is_suspect) = (0, 0, false);
    for path in &cases {
        let result = replayer.replay(path);
        stop_if_interrupted()?;
        let written = match result {
            Ok(replayed) if replayed.stored.as_ref() == Some(&replayed.sent) => continue,
            Ok(replayed) => {
                differing += 1;
                order_is_suspect |= !replayed.was_in_order;
                output.print(&differing_case(path, &replayed))?;
                if arguments.record {
                    replayer.record(path, &replayed.sent)
                } else {
                    Ok(())
                }
            }
            Err(trouble) => Err(trouble),
        };
        if let Err(trouble) = written {
            failed += 1;
            complain(
                &Trouble {
                    message: format!("{}: {}", path.display(), trouble.message),
                    ..trouble
                },
                output,
            );
        }
    }
    if order_is_suspect {
        output
            .notice("this disk lists folders in an order of its own, which some agents follow; put TMPDIR on a tmpfs");
    }
    let (key, cases) = (safe::line(&replayer.key), counted(cases.len(), "case"));
    let fate = if arguments.record {
        "recorded"
    } else {
        "different"
    };
    output.print(&format!(
        "{key}: {cases}, {differing} {fate}, {failed} failed\n"
    ))?;
    Ok(match (failed, differing) {
        (1.., _) => Verdict::Incomplete,
        (0, 1..) if !arguments.record => Verdict::Findings,
        _ => Verdict::Clean,
    })
}
