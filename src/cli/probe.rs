//! `probe`, and its form for maintainers that replays conformance cases.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::Args;

use super::outcome::{Failure, Outcome, Verdict};
use super::output::Output;
use super::setup::Setup;
use super::shared::{Plain, Shared};
use crate::plan::Choice;
use crate::probe::{self, Bench, Control, Error, Installed, Probe, Replayer, Task, Totals};
use crate::report::probe::{Answer, Report, differing_case, last_output};
use crate::report::safe;
use crate::words::{help, probe as words};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(long, value_name = "PATH", help = help::PROBE_BIN)]
    bin: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = help::PROBE_READ)]
    read: Vec<PathBuf>,
    #[arg(help = help::PROBE_TIMEOUT)]
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Plain,
    /// Replay these conformance cases, or the folders of them, in place of probing the project
    #[arg(long, value_name = "CASE", num_args = 1.., hide = true, conflicts_with_all = ["read", "format"])]
    replay: Vec<PathBuf>,
    /// Write what the agent sent into each case that differs
    #[arg(long, hide = true, requires = "replay")]
    record: bool,
}

/// An agent that is to be probed.
struct Target {
    id: &'static str,
    title: &'static str,
    /// The model that `--agent NAME@VERSION` asks for.
    pinned: Option<Choice>,
    installed: Result<Installed, Error>,
}

pub(super) fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    let setup = Setup::reading(shared, &arguments.read, output)?;
    let mut targets = targets(&setup, arguments.bin.as_deref());
    let replays = !arguments.replay.is_empty();
    if targets.is_empty() {
        return Err(words::no_agent().into());
    }
    if targets.len() > 1 && (arguments.bin.is_some() || replays) {
        return Err(words::several_agents().into());
    }
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
        .map_err(|cause| words::no_interrupts(&cause))?;
    let control = Control {
        timeout: Duration::from_secs(arguments.timeout),
        interrupted: &INTERRUPTED,
        progress: &|title, task| show_progress(title, task, output),
    };
    if replays {
        return replay(targets.remove(0), arguments, &control, output);
    }
    if setup.options.picked.is_empty() {
        drop_missing(&mut targets, output);
    }
    probe_project(targets, &setup, arguments.format, &control, output)
}

fn targets(setup: &Setup, program: Option<&Path>) -> Vec<Target> {
    let mut targets = Vec::new();
    for choice in setup.options.choices(&setup.view) {
        let is_pinned = !setup.options.picked.is_empty() && choice.asked.is_some();
        targets.push(Target {
            id: choice.agent.id,
            title: choice.agent.title,
            pinned: is_pinned.then_some(choice),
            installed: Installed::find(choice.agent, setup.view.place(), program),
        });
    }
    targets
}

/// Few people have every agent that a project serves, so one is enough.
fn drop_missing(targets: &mut Vec<Target>, output: &Output) {
    if targets.iter().all(|target| target.installed.is_err()) {
        return;
    }
    for target in targets.iter() {
        if let Err(error) = &target.installed {
            output.notice(&words::error(error));
        }
    }
    targets.retain(|target| target.installed.is_ok());
}

fn probe_project(
    targets: Vec<Target>,
    setup: &Setup,
    format: Plain,
    control: &Control,
    output: &Output,
) -> Outcome {
    let mut answers = Vec::new();
    for target in targets {
        answers.push(Answer {
            id: target.id,
            title: target.title,
            result: probe_one(target, setup, control),
        });
        stop_if_interrupted()?;
    }
    let report = Report::new(&setup.view, &setup.view.place().named, &answers);
    if format == Plain::Json {
        output.print(&report.json())?;
    } else {
        output.print(&report.human())?;
    }
    let mut verdict = Verdict::Clean;
    for answer in &answers {
        match &answer.result {
            Err(error) => {
                complain(words::error(error), error, output);
                verdict = Verdict::Incomplete;
            }
            Ok(probe) if verdict == Verdict::Clean && !probe.agrees() => {
                verdict = Verdict::Findings;
            }
            Ok(_) => {}
        }
    }
    Ok(verdict)
}

fn probe_one(target: Target, setup: &Setup, control: &Control) -> Result<Probe, Error> {
    let installed = target.installed?;
    let bench = Bench::new(&installed, control)?;
    probe::run(
        &setup.view,
        &bench,
        target.pinned,
        &setup.view.place().named,
    )
}

fn replay(target: Target, arguments: &Arguments, control: &Control, output: &Output) -> Outcome {
    let installed = target.installed.map_err(failure)?;
    let bench = Bench::new(&installed, control).map_err(failure)?;
    match Replayer::new(&bench) {
        Ok(replayer) => replay_cases(&replayer, arguments, output),
        Err(error) => {
            complain(words::error(&error), &error, output);
            Ok(Verdict::Incomplete)
        }
    }
}

fn replay_cases(replayer: &Replayer, arguments: &Arguments, output: &Output) -> Outcome {
    let cases = probe::cases_at(&arguments.replay).map_err(failure)?;
    if cases.is_empty() {
        return Err(words::no_cases().into());
    }
    let mut totals = Totals::default();
    for case in &cases {
        totals.cases += 1;
        let result = replayer.replay(case);
        stop_if_interrupted()?;
        let error = match result {
            Err(error) => Some(error),
            Ok(replayed) if replayed.stored.as_ref() == Some(&replayed.sent) => None,
            Ok(replayed) => {
                totals.differing += 1;
                totals.order_is_suspect |= !replayed.was_in_order;
                output.print(&differing_case(case, &replayed))?;
                if arguments.record {
                    replayer.record(case, &replayed.sent).err()
                } else {
                    None
                }
            }
        };
        if let Some(error) = error {
            totals.failed += 1;
            complain(words::failed_case(case, &error), &error, output);
        }
    }
    if totals.order_is_suspect {
        output.notice(words::suspect_order());
    }
    let summary = words::replay_summary(&replayer.key, &totals, arguments.record);
    output.print(&format!("{}\n", safe::line(&summary)))?;
    Ok(if totals.failed > 0 {
        Verdict::Incomplete
    } else if totals.differing > 0 && !arguments.record {
        Verdict::Findings
    } else {
        Verdict::Clean
    })
}

fn show_progress(title: &str, task: Task, output: &Output) {
    if io::stderr().is_terminal() {
        let line = safe::line(&words::progress(title, task));
        output.aside(&format!("{line}\n"));
    }
}

fn stop_if_interrupted() -> Result<(), Failure> {
    if INTERRUPTED.load(Ordering::Relaxed) {
        return Err(failure(Error::Interrupted));
    }
    Ok(())
}

fn failure(error: Error) -> Failure {
    words::error(&error).into()
}

fn complain(message: String, error: &Error, output: &Output) {
    output.fail(&message.into());
    output.aside(&last_output(error));
}
