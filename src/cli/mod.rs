//! Arguments, the streams and the exit code. There is a file for each command.

mod arguments;
mod baseline;
mod check;
mod compare;
mod diff;
mod fixing;
mod language;
mod narrowing;
mod nearest;
mod outcome;
mod output;
mod places;
mod probe;
mod reference;
mod releases;
mod server;
mod setup;
mod shared;
mod steps;
mod usage;
mod views;
mod why;

use std::process::ExitCode;

use self::arguments::{Arguments, Command};
use self::outcome::Outcome;
use self::output::Output;

use crate::words;

pub fn run() -> ExitCode {
    language::wanted().choose();
    let verdict = match usage::parse() {
        Ok(arguments) => {
            let output = Output::new(arguments.shared.color);
            output.conclude(dispatch(&arguments, &output))
        }
        Err(ending) => usage::conclude(&ending),
    };
    ExitCode::from(verdict as u8)
}

fn dispatch(arguments: &Arguments, output: &Output) -> Outcome {
    let shared = &arguments.shared;
    let Some(command) = &arguments.command else {
        return check::run(shared, &arguments.check, arguments::nearest_command, output);
    };
    if arguments.check != check::Arguments::default() {
        return Err(words::cli::OPTIONS_BEFORE_COMMAND.into());
    }
    match command {
        Command::Check(check) => check::run(shared, check, arguments::nearest_command, output),
        Command::List(list) => views::list(shared, list, output),
        Command::Why(why) => why::run(shared, why, output),
        Command::Prompt(prompt) => views::prompt(shared, prompt, output),
        Command::Trace(trace) => views::trace(shared, trace, output),
        Command::Diff(diff) => diff::run(shared, diff, output),
        Command::Compare(compare) => compare::run(shared, compare, output),
        Command::Probe(probe) => probe::run(shared, probe, output),
        Command::Explain { lint } => reference::explain(lint.as_deref(), output),
        Command::Server { .. } => server::run(shared),
        Command::Schema => reference::schema(output),
        Command::Completions { shell } => reference::completions(*shell, output),
        Command::Man => reference::man(output),
    }
}
