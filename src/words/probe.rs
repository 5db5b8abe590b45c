//! What `probe` says.

use std::path::Path;

use super::english::{counted, grouped};
use crate::probe::{
    Agreement, Delivery, Ending, Error, Missing, Recording, Silence, TEMPORARY_VARIABLE, Task,
    Totals,
};

pub(crate) const fn help() -> &'static str {
    "The agent runs in a scratch copy with a dummy key, so this needs no account and costs nothing.

Exit code: 0 if the agent and the model agree, 1 if they differ, 2 if the agent is missing or sent nothing."
}

pub(crate) fn no_agent() -> &'static str {
    "no agent has rule files here; name one with `--agent`"
}

pub(crate) fn several_agents() -> &'static str {
    "one program is one agent; say which with a single `--agent`"
}

pub(crate) fn no_interrupts(cause: &ctrlc::Error) -> String {
    format!("cannot prepare for Ctrl-C: {cause}")
}

pub(crate) fn progress(title: &str, task: Task) -> String {
    match task {
        Task::AskingVersion => format!("{title}: asking for its version…"),
        Task::Recording => format!("{title}: recording…"),
        Task::RecordingOwnWords => format!("{title}: recording its own words, for comparison…"),
        Task::Replaying(case) => format!("{title}: {}…", case.display()),
    }
}

/// One sentence with the next step.
pub(crate) fn error(error: &Error) -> String {
    match error {
        Error::Unsupported { title, id } => format!(
            "{title} cannot be probed, as it has no command that can be pointed at a recorder; \
             `rulelint list --agent {id}` shows what rulelint expects of it"
        ),
        Error::NotInstalled {
            title,
            program,
            package,
        } => format!(
            "{title} is not installed: no `{program}` is on PATH outside the project; \
             run `npm install --global {package}`, or name the program with `--bin`"
        ),
        Error::NotAFile { title, path } => format!(
            "{} is not a file; give `--bin` the path of {title}'s program",
            path.display()
        ),
        Error::Unmodelled(reason) => super::config::choice_error(reason),
        Error::InvalidSettings { title, path } => format!(
            "{path} is invalid, so {title} does not start; `rulelint check` shows the mistake"
        ),
        Error::UnsafeRead { path } => {
            format!("an agent could run or obey {path}, so it is not copied; read another file")
        }
        Error::LeavesCopy { path } => format!(
            "the agent would read {} from outside its scratch copy; \
             remove the import or the setting that leads there",
            path.display()
        ),
        Error::SteeredFromAbove { path } => format!(
            "the agent would find {} above its scratch folder; \
             set {TEMPORARY_VARIABLE} to another folder",
            path.display()
        ),
        Error::Preparation(cause) => format!(
            "cannot prepare the run: {cause}; check that {TEMPORARY_VARIABLE} is a folder with room"
        ),
        Error::CannotStart { program, cause } => format!(
            "cannot run {}: {cause}; name another program with `--bin`",
            program.display()
        ),
        Error::Silent(details) => silence(details),
        Error::TooLarge(cause) => format!("the rules are too large to compare: {cause}"),
        Error::Interrupted => "interrupted".to_owned(),
        Error::CasesNotFound(cause) => format!("cannot find the cases: {cause}"),
        Error::InvalidCase(cause) => format!("this is no case: {cause}"),
        Error::CaseNotWritten(cause) => format!("cannot write the case: {cause}"),
    }
}

fn silence(silence: &Silence) -> String {
    let title = silence.title;
    let what = match silence.missing {
        Missing::Version => format!("{title} gave no version"),
        Missing::Launch => format!("{title} sent nothing"),
        Missing::Read { number, of } => format!("{title} sent nothing after read {number} of {of}"),
    };
    match silence.ending {
        Ending::Exited(status) => format!(
            "{what} and ended ({status}); check that {} runs with an empty home folder, \
             or name another with `--bin`",
            silence.program.display()
        ),
        Ending::Stopped(limit) => {
            let seconds = usize::try_from(limit.as_secs()).unwrap_or(usize::MAX);
            let limit = counted(seconds, "second");
            format!("{what} within {limit}; allow it more with `--timeout`")
        }
    }
}

pub(crate) fn last_output() -> &'static str {
    "its last output:"
}

/// `release` is the agent's title with its installed version.
pub(crate) fn heading(release: &str, modelled: &str) -> String {
    format!("{release}, against the model of {modelled}")
}

pub(crate) fn columns() -> [&'static str; 3] {
    ["rule", "predicted", "sent"]
}

pub(crate) fn no_rules() -> &'static str {
    "No rule was predicted, and none was sent."
}

/// When a rule arrives. `reads` are the files that the agent read, as reports give them.
pub(crate) fn deliveries(deliveries: &[Delivery], reads: &[String]) -> String {
    match deliveries {
        [] if reads.is_empty() => "not at launch".to_owned(),
        [] => "not sent".to_owned(),
        _ => {
            let each: Vec<String> = deliveries.iter().map(|one| delivery(one, reads)).collect();
            each.join("; ")
        }
    }
}

fn delivery(delivery: &Delivery, reads: &[String]) -> String {
    let mut parts = vec![match delivery.read() {
        Some(index) => format!("on reading {}", reads[index]),
        None => "at launch".to_owned(),
    }];
    if delivery.times > 1 {
        parts.push(format!("{} times", delivery.times));
    }
    match delivery.cut_after {
        None => {}
        Some(0) => parts.push("in part".to_owned()),
        Some(line) => parts.push(format!("up to line {}", grouped(line))),
    }
    parts.join(", ")
}

/// `line` is the first that differs, where nothing else shows the difference.
pub(crate) fn agreement(agreement: Agreement, line: Option<usize>) -> String {
    match (agreement, line) {
        (Agreement::Agrees, _) => "agrees".to_owned(),
        (Agreement::Differs, Some(line)) => format!("differs at line {line}"),
        (Agreement::Differs, None) => "differs".to_owned(),
        (Agreement::DiskDecides, _) => "the disk's order decides".to_owned(),
        (Agreement::NotProbed, _) => "not probed".to_owned(),
    }
}

pub(crate) fn summary(compared: usize, differing: usize) -> String {
    let rules = counted(compared, "rule");
    match differing {
        0 => format!("The agent and the model agree on {rules}."),
        _ => format!(
            "The agent and the model differ on {} of {rules}. \
             Trust what was sent, and report the difference to rulelint.",
            grouped(differing)
        ),
    }
}

pub(crate) fn why_not_probed() -> &'static str {
    "A file is not probed if it is unsafe to copy, or would load otherwise in the scratch copy."
}

pub(crate) fn no_cases() -> &'static str {
    "no case is there; name `.json` files, or folders that hold some"
}

pub(crate) fn failed_case(case: &Path, cause: &Error) -> String {
    format!("{}: {}", case.display(), error(cause))
}

pub(crate) fn stored(recording: Option<&Recording>) -> String {
    match recording {
        Some(recording) => format!("stored  {recording:?}"),
        None => "stored  nothing".to_owned(),
    }
}

pub(crate) fn sent(recording: &Recording) -> String {
    format!("sent    {recording:?}")
}

pub(crate) fn suspect_order() -> &'static str {
    "this disk lists folders in an order of its own, which some agents follow; put TMPDIR on a tmpfs"
}

/// `release` is `NAME@VERSION`.
pub(crate) fn replay_summary(release: &str, totals: &Totals, were_recorded: bool) -> String {
    let cases = counted(totals.cases, "case");
    let Totals {
        differing, failed, ..
    } = totals;
    if were_recorded {
        format!("{release}: {cases}, {differing} recorded, {failed} failed")
    } else {
        format!("{release}: {cases}, {differing} different, {failed} failed")
    }
}
