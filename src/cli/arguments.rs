//! The command line. These doc comments are the text of `--help` and of the man page.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

use super::{check, diff, probe};
use crate::syntax::tokens::Tokenizer;

const EXIT_CODES: &str = "Exit code: 0 for no findings or only notes, 1 for an error or a warning, 2 if rulelint could not do its job.";

/// Tells what each coding agent really loads from your rule files, and what it drops, replaces, cuts or always sends
///
/// Without a command, it runs `check`.
#[derive(Parser)]
#[command(name = "rulelint", version, after_help = EXIT_CODES, max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub check: check::Arguments,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options of every command")]
pub struct Shared {
    /// The folder in which the agent would be opened [default: the current one]
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub directory: Option<PathBuf>,
    /// cline, claude-code, codex, gemini, copilot, opencode or cursor; repeatable [default: those the project uses]
    #[arg(
        long,
        value_name = "NAME[@VERSION]",
        value_delimiter = ',',
        global = true
    )]
    pub agent: Vec<String>,
    /// Leave out files outside the project, such as those in the home folder
    #[arg(long, global = true)]
    pub no_global: bool,
    /// The tokenizer that counts [default: cl100k]
    #[arg(long, value_name = "NAME", global = true)]
    pub tokenizer: Option<Tokenizer>,
    /// Read this config in place of the nearest .rulelint.yaml
    #[arg(long, value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
    /// Read no config
    #[arg(long, global = true, conflicts_with = "config")]
    pub no_config: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report what is wrong, then each agent's rule count and tokens
    #[command(after_help = EXIT_CODES)]
    Check(check::Arguments),
    /// Show what each agent gets, in prompt order, and what it never does
    List {
        /// The form of the answer
        #[arg(long, default_value = "human")]
        format: Plain,
    },
    /// Explain why a rule does or does not load, or which rules a source file brings in
    Why {
        /// A rule file, or any other path
        file: PathBuf,
        /// The form of the answer
        #[arg(long, default_value = "human")]
        format: Plain,
    },
    /// Print the rule text that one agent sends
    Prompt {
        /// Have the agent read this file first; repeatable
        #[arg(long, value_name = "FILE")]
        read: Vec<PathBuf>,
        /// Print the exact text: secrets are not masked, and control characters not escaped
        #[arg(long)]
        raw: bool,
    },
    /// Show what piles up in the prompt as files are read, one after another
    Trace {
        /// The files that are read, in order
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The form of the answer
        #[arg(long, default_value = "human")]
        format: Plain,
    },
    /// Show how each agent's prompt differs between a git revision and the working tree
    Diff {
        /// A branch, tag or commit; `main...` for the commit at which this branch left main
        #[arg(value_name = "REV")]
        revision: String,
        /// The form of the answer
        #[arg(long, default_value = "human")]
        format: diff::Format,
    },
    /// Run the installed agent against a recorder, and compare what it sends with what rulelint predicts
    #[command(after_help = probe::EXIT_CODES)]
    Probe(probe::Arguments),
    /// Describe a lint, or list them all
    Explain {
        /// A lint's name, such as id-collision
        lint: Option<String>,
    },
    /// Serve diagnostics, fixes and hovers to an editor, by LSP over stdio
    Server {
        /// Some clients add this by themselves.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the JSON Schema of .rulelint.yaml
    Schema,
    /// Print a completion script
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Plain {
    Human,
    Json,
}
