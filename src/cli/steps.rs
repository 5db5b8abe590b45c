//! The steps of a conversation, as options. They are taken in the order in which they are typed,
//! but attachments come first.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::agents::conversation::Step;
use crate::words::{help, trace};

const READ: &str = "read";
const ATTACH: &str = "attach";
const COMPACT: &str = "compact";
const SUBAGENT: &str = "subagent";

/// The files to read stand after `--read`, or by themselves if `BARE`. Paths are as they were typed.
pub(super) struct Steps<const BARE: bool>(pub Vec<Step>);

impl<const BARE: bool> Args for Steps<BARE> {
    fn augment_args(command: Command) -> Command {
        let read = Arg::new(READ)
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .action(ArgAction::Append);
        let read = if BARE {
            read.required_unless_present_any([ATTACH, COMPACT, SUBAGENT])
                .help(help::TRACE_FILES)
        } else {
            read.long(READ).help(help::PROMPT_READ)
        };
        // Only an option with a value keeps the position of each time that it is given.
        let compact = Arg::new(COMPACT)
            .long(COMPACT)
            .num_args(0)
            .default_missing_value("")
            .action(ArgAction::Append);
        let subagent = Arg::new(SUBAGENT)
            .long(SUBAGENT)
            .value_name("NAME")
            .action(ArgAction::Append);
        let attach = Arg::new(ATTACH)
            .long(ATTACH)
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .action(ArgAction::Append);
        command.args([
            read,
            attach.help(trace::ATTACH_HELP),
            compact.help(trace::COMPACT_HELP),
            subagent.help(trace::SUBAGENT_HELP),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const BARE: bool> FromArgMatches for Steps<BARE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut steps = placed(matches, READ, Step::Read);
        steps.extend(placed(matches, COMPACT, |_: String| Step::Compact));
        steps.extend(placed(matches, SUBAGENT, Step::Subagent));
        steps.extend(placed(matches, ATTACH, Step::Attach));
        steps.sort_by_key(|(position, step)| (!matches!(step, Step::Attach(_)), *position));
        Ok(Self(steps.into_iter().map(|(_, step)| step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// The steps of one option, each with its position on the command line.
fn placed<T: Clone + Send + Sync + 'static>(
    matches: &ArgMatches,
    id: &str,
    step: fn(T) -> Step,
) -> Vec<(usize, Step)> {
    let values = matches.get_many::<T>(id).into_iter().flatten().cloned();
    matches
        .indices_of(id)
        .into_iter()
        .flatten()
        .zip(values.map(step))
        .collect()
}
