//! The options of every command.

use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};

use crate::syntax::tokens::Tokenizer;
use crate::words::help;
use crate::words::language::Language;

#[derive(Args, Clone)]
#[command(next_help_heading = help::SHARED.get())]
pub(super) struct Shared {
    #[arg(short = 'C', value_name = "DIR", global = true, help = help::DIRECTORY)]
    pub directory: Option<PathBuf>,
    #[arg(
        long,
        value_name = "NAME[@VERSION]",
        value_delimiter = ',',
        global = true
    )]
    #[arg(help = help::agent())]
    pub agent: Vec<String>,
    #[arg(long, global = true, help = help::NO_GLOBAL)]
    pub no_global: bool,
    #[arg(long, value_name = "NAME", global = true, help = help::TOKENIZER)]
    pub tokenizer: Option<Tokenizer>,
    #[arg(long, value_name = "FILE", global = true, help = help::CONFIG)]
    pub config: Option<PathBuf>,
    #[arg(long, global = true, conflicts_with = "config", help = help::NO_CONFIG)]
    pub no_config: bool,
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true, help = help::COLOR)]
    pub color: ColorChoice,
    #[arg(long, value_name = "LANG", global = true, help = help::LANG)]
    pub lang: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Plain {
    Human,
    Json,
}
