//! What the command line says on stderr.

use std::fmt::Display;
use std::path::Path;

use super::english::{code, counted, listed};
use super::{reasons, remedies};
use crate::agents::Agent;
use crate::lints::Lint;
use crate::plan::{Item, StepError};
use crate::scan::View;

const MOST_FILES: usize = 5;

pub(crate) const OPTIONS_BEFORE_COMMAND: &str =
    "options such as `--format` go after the command's name";
pub(crate) const UNSAFE_ALONE: &str =
    "`--unsafe-fixes` does nothing alone; add `--fix`, or `--diff` to preview";
pub(crate) const DIFF_WITH_FORMAT: &str =
    "`--diff` prints a diff and no report; leave `--format` out";
pub(crate) const BASELINE_WITH_PATHS: &str =
    "a baseline is of the whole project; leave the paths out";
pub(crate) const NOTHING_TO_FIX: &str = "there is nothing to fix";
pub(crate) const IS_A_LINK: &str = "it is a link; delete it first";

pub(crate) fn cannot_print(cause: &dyn Display) -> String {
    format!("cannot write the output: {cause}")
}

pub(crate) fn cannot_start(folder: &Path, cause: &dyn Display) -> String {
    format!(
        "cannot start in {}: {cause}; name a folder that exists",
        folder.display()
    )
}

pub(crate) fn cannot_write(view: &View, path: &Path, cause: &dyn Display) -> String {
    format!("cannot write {}: {cause}", view.show(path))
}

pub(crate) fn wrote_baseline(view: &View, path: &Path, count: usize) -> String {
    format!(
        "wrote {} to {}; commit it",
        counted(count, "finding"),
        view.show(path)
    )
}

pub(crate) fn no_such_path(path: &Path, command: Option<&str>) -> String {
    let advice = match command {
        Some(command) => format!("did you mean `rulelint {command}`?"),
        None => {
            "name a project folder or a rule file, or nothing to check the current folder".into()
        }
    };
    format!("{} does not exist; {advice}", path.display())
}

pub(crate) fn other_project(path: &Path) -> String {
    format!(
        "{} belongs to another project; check one project at a time",
        path.display()
    )
}

pub(crate) fn no_rule_at(view: &View, path: &Path) -> String {
    format!(
        "no agent in use has a rule at {0}, so nothing was examined there; try `rulelint why {0}`",
        view.show(path)
    )
}

pub(crate) fn no_such_lint(name: &str) -> String {
    format!(
        "there is no lint `{name}`; {}",
        remedies::lint_advice(Lint::nearest(name))
    )
}

pub(crate) fn missing_read(view: &View, path: &Path) -> String {
    format!(
        "{} does not exist; the agents are modelled as trying to read it",
        view.show(path)
    )
}

pub(crate) fn global_left_out(path: &str) -> String {
    format!("{path} is a global file, which `--no-global` leaves out; ask without that option")
}

pub(crate) fn name_one_agent(agents: &[&Agent]) -> String {
    let names: Vec<&str> = agents.iter().map(|agent| agent.id).collect();
    format!(
        "`prompt` shows one agent; name it with `--agent`: {}",
        names.join(", ")
    )
}

pub(crate) fn failed_step(agent: &Agent, error: &StepError) -> String {
    let title = agent.title;
    match error {
        StepError::NoAttachments => format!(
            "rulelint does not model attachments in {title}; `--attach` is for `--agent vscode`"
        ),
        StepError::NoCompaction => format!("rulelint does not model compaction in {title}"),
        StepError::NoSuchSubagent { known, .. } if known.is_empty() => {
            format!("rulelint does not model the subagents of {title}")
        }
        StepError::NoSuchSubagent { asked, known } => format!(
            "{title} has no subagent `{asked}` here; it has {}",
            listed(known.iter().map(code), known.len())
        ),
    }
}

pub(crate) fn order_unknown(agent: &Agent) -> String {
    format!(
        "{} is modelled from documents; its order and headings are not known",
        agent.title
    )
}

pub(crate) fn sends_nothing(agent: &Agent) -> String {
    format!("{} sends no rules here", agent.title)
}

pub(crate) fn left_out(view: &View, items: &[&Item]) -> String {
    let files = items.iter().filter_map(|item| {
        Some(format!(
            "{} ({})",
            view.show(&item.path),
            reasons::cause(view, item.reason()?)
        ))
    });
    format!("this leaves out {}", listed(files, MOST_FILES))
}
