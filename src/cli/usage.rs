//! Parses the arguments. Where that ends in help or a usage error, prints it in the chosen language.

use clap::{ColorChoice, CommandFactory, FromArgMatches};

use super::arguments::Arguments;
use super::outcome::{Failure, Verdict};
use super::output::Output;
use crate::report::{safe, wrap};
use crate::words::help::usage;
use crate::words::language::Language;

pub(super) fn parse() -> Result<Arguments, clap::Error> {
    let command = match Language::current() {
        Language::English => Arguments::command(),
        // clap breaks lines only at spaces, and counts a wide character as one column.
        Language::Japanese => Arguments::command().term_width(0),
    };
    Arguments::from_arg_matches_mut(&mut command.try_get_matches()?)
}

pub(super) fn conclude(ending: &clap::Error) -> Verdict {
    let output = Output::new(ColorChoice::Auto);
    output.conclude(match (Language::current(), ending.use_stderr()) {
        (Language::English, false) => ending.exit(),
        // It quotes what was typed, which a hook takes from a project's file names.
        (Language::English, true) => {
            Err(Failure::Rendered(safe::block(&ending.render().to_string())))
        }
        (Language::Japanese, false) => {
            let page = usage::translated(&ending.render().ansi().to_string());
            let page: String = page.lines().map(fitted).collect();
            output.print(&page).map(|()| Verdict::Clean)
        }
        (Language::Japanese, true) => Err(usage::japanese_error(ending).into()),
    })
}

/// The description of an option is the last column of its line.
fn fitted(line: &str) -> String {
    let (lead, text) = line.split_at(line.rfind("  ").map_or(0, |at| at + 2));
    wrap::hanging(lead, text)
}
