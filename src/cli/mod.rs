//! Arguments, the streams and the exit code. There is a file for each command.

mod arguments;
mod check;
mod diff;
mod narrowing;
mod output;
mod probe;
mod reference;
mod server;
mod setup;
mod views;
mod why;

use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};
use self::output::Output;

/// How a command that did its job ended.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Clean = 0,
    Findings = 1,
    /// It said all that it could, and something that was asked for is missing.
    Incomplete = 2,
}

/// Why a command could not do its job.
enum Failure {
    /// One sentence with the next step.
    Message(String),
    /// A diagnostic that is ready to print.
    Rendered(String),
}

impl<T: Into<String>> From<T> for Failure {
    fn from(message: T) -> Self {
        Self::Message(message.into())
    }
}

type Outcome = Result<Verdict, Failure>;

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let output = Output::new(arguments.shared.color);
    let verdict = dispatch(&arguments, &output).unwrap_or_else(|failure| {
        output.fail(&failure);
        Verdict::Incomplete
    });
    ExitCode::from(verdict as u8)
}

fn dispatch(arguments: &Arguments, output: &Output) -> Outcome {
    let shared = &arguments.shared;
    let Some(command) = &arguments.command else {
        return check::run(shared, &arguments.check, output);
    };
    if arguments.check != check::Arguments::default() {
        return Err("options such as `--format` go after the command's name".into());
    }
    match command {
        Command::Check(check) => check::run(shared, check, output),
        Command::List { format } => views::list(shared, *format, output),
        Command::Why { file, format } => why::run(shared, file, *format, output),
        Command::Prompt { read, raw } => views::prompt(shared, read, *raw, output),
        Command::Trace { files, format } => views::trace(shared, files, *format, output),
        Command::Diff { revision, format } => diff::run(shared, revision, *format, output),
        Command::Probe(probe) => probe::run(shared, probe, output),
        Command::Explain { lint } => reference::explain(lint.as_deref(), output),
        Command::Server { .. } => server::run(shared),
        Command::Schema => reference::schema(output),
        Command::Completions { shell } => reference::completions(*shell, output),
        Command::Man => reference::man(output),
    }
}
