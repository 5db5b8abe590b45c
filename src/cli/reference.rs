//! The commands that print reference text and read no project.

use clap::CommandFactory;

use super::arguments::Arguments;
use super::output::Output;
use super::{Outcome, Verdict};
use crate::config::Config;
use crate::lints::Lint;
use crate::report::explain;

fn print(output: &Output, bytes: impl AsRef<[u8]>) -> Outcome {
    output.print_raw(bytes.as_ref()).map(|()| Verdict::Clean)
}

pub fn explain(name: Option<&str>, output: &Output) -> Outcome {
    let lint = name
        .map(|name| {
            Lint::named(name)
                .ok_or_else(|| format!("there is no lint `{name}`; {}", Lint::advice(name)))
        })
        .transpose()?;
    print(output, lint.map_or_else(explain::all, explain::one))
}

pub fn schema(output: &Output) -> Outcome {
    print(output, Config::schema())
}

pub fn completions(shell: clap_complete::Shell, output: &Output) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rulelint", &mut script);
    print(output, script)
}

/// One page, with a section for each command.
pub fn man(output: &Output) -> Outcome {
    let render = || {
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
            page.extend(
                format!(
                    ".SH \"RULELINT {}\"\n{}.\n{options}",
                    part.get_name().to_uppercase(),
                    part.get_about().unwrap_or_default()
                )
                .bytes(),
            );
        }
        whole.render_extra_section(&mut page).map(|()| page)
    };
    print(
        output,
        render().map_err(|error| format!("cannot render the man page: {error}"))?,
    )
}
