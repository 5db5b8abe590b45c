//! The commands. The options of each are in its own file.

use clap::{CommandFactory, Parser, Subcommand};

use super::shared::Shared;
use super::{check, compare, diff, probe, views, why};
use crate::syntax::text;
use crate::words::{self, help};

#[derive(Parser)]
#[command(name = "rulelint", version, max_term_width = 110)]
#[command(about = help::ABOUT, long_about = help::long_about(), after_help = help::EXIT_CODES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub check: check::Arguments,
    #[command(flatten)]
    pub shared: Shared,
}

// Only the command that is named is built.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    #[command(about = help::CHECK, after_help = help::EXIT_CODES)]
    Check(check::Arguments),
    #[command(about = help::LIST)]
    List(views::ListArguments),
    #[command(about = help::WHY)]
    Why(why::Arguments),
    #[command(about = help::PROMPT)]
    Prompt(views::PromptArguments),
    #[command(about = help::TRACE)]
    Trace(views::TraceArguments),
    #[command(about = help::DIFF)]
    Diff(diff::Arguments),
    #[command(about = help::COMPARE)]
    Compare(compare::Arguments),
    #[command(about = help::PROBE, after_help = words::probe::help())]
    Probe(probe::Arguments),
    #[command(about = help::EXPLAIN)]
    Explain {
        #[arg(help = help::EXPLAIN_LINT)]
        lint: Option<String>,
    },
    #[command(about = help::SERVER)]
    Server {
        // Some clients add this by themselves.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    #[command(about = help::SCHEMA)]
    Schema,
    #[command(about = help::COMPLETIONS)]
    Completions {
        #[arg(help = help::SHELL)]
        shell: clap_complete::Shell,
    },
    #[command(about = help::MAN)]
    Man,
}

pub(super) fn nearest_command(typed: &str) -> Option<String> {
    let command = Arguments::command();
    text::closest(
        typed,
        command.get_subcommands().map(clap::Command::get_name),
    )
    .map(str::to_owned)
}
