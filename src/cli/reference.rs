//! The commands that print reference text and read no project.

use clap::CommandFactory;

use super::arguments::Arguments;
use super::outcome::{Outcome, Verdict};
use super::output::Output;
use crate::config::Config;
use crate::lints::Lint;
use crate::report::explain;
use crate::words;

fn print(output: &Output, bytes: impl AsRef<[u8]>) -> Outcome {
    output.print_raw(bytes.as_ref()).map(|()| Verdict::Clean)
}

/// clap writes its own headings, and the help of `--help`, in English.
fn print_translated(output: &Output, page: &[u8]) -> Outcome {
    print(
        output,
        words::help::usage::translated(&String::from_utf8_lossy(page)),
    )
}

pub(super) fn explain(name: Option<&str>, output: &Output) -> Outcome {
    let Some(name) = name else {
        return output.print(&explain::all()).map(|()| Verdict::Clean);
    };
    let lint = Lint::named(name).ok_or_else(|| words::cli::no_such_lint(name))?;
    output.print(&explain::one(lint)).map(|()| Verdict::Clean)
}

pub(super) fn schema(output: &Output) -> Outcome {
    print(output, Config::schema())
}

pub(super) fn completions(shell: clap_complete::Shell, output: &Output) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rulelint", &mut script);
    print_translated(output, &script)
}

pub(super) fn man(output: &Output) -> Outcome {
    let page = man_page().map_err(|error| words::cli::cannot_print(&error))?;
    print_translated(output, &page)
}

/// One page, with a section for each command.
fn man_page() -> std::io::Result<Vec<u8>> {
    let (command, mut page) = (Arguments::command(), Vec::new());
    let whole = clap_mangen::Man::new(command.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_description_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    for part in command.get_subcommands() {
        let mut options = Vec::new();
        // The options of `check` are those above.
        if part.get_name() != "check" {
            clap_mangen::Man::new(part.clone().disable_help_flag(true))
                .render_options_section(&mut options)?;
        }
        let options = String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "");
        let (name, about) = (
            part.get_name().to_uppercase(),
            part.get_about().unwrap_or_default(),
        );
        page.extend(format!(".SH \"RULELINT {name}\"\n{about}.\n{options}").bytes());
    }
    whole.render_extra_section(&mut page)?;
    Ok(page)
}
