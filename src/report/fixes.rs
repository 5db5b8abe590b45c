//! What `--fix` did or would do.

use owo_colors::OwoColorize;

use super::{concise, safe};
use crate::fix::{Change, Draft, Outcome};
use crate::scan::View;
use crate::syntax::secrets;

/// A unified diff of every change. Secrets are masked, so it is for reading and not for `git apply`.
pub fn diff(view: &View, draft: &Draft) -> String {
    let render = |(path, change): (&std::path::Path, &Change)| {
        let [from, to] = [&*change.original.real, path].map(|path| safe::line(&view.show(path)));
        let body = match change.original.garbling() {
            _ if change.bytes == change.original.bytes() => {
                "moved, with its text unchanged\n".to_owned()
            }
            Some(_) => "saved as UTF-8\n".to_owned(),
            None => {
                let new = String::from_utf8_lossy(&change.bytes);
                let new = secrets::mask(&new);
                safe::block(
                    &similar::TextDiff::from_lines(change.original.masked(), &*new)
                        .unified_diff()
                        .context_radius(2)
                        .to_string(),
                )
            }
        };
        let coloured = body
            .split_inclusive('\n')
            .map(|line| match line.as_bytes()[0] {
                b'+' => line.green().to_string(),
                b'-' => line.red().to_string(),
                _ => line.to_owned(),
            });
        format!(
            "{}\n{}\n{}",
            format!("--- {from}").bold(),
            format!("+++ {to}").bold(),
            coloured.collect::<String>()
        )
    };
    draft.changes().map(render).collect()
}

/// A line for each fix. `verb` says what became of those that were kept.
pub fn account(view: &View, outcome: &Outcome, verb: &str) -> String {
    let fixed = outcome
        .fixed
        .iter()
        .map(|finding| format!("{} {}\n", verb.green().bold(), concise::line(view, finding)));
    let refused = outcome.refused.iter().map(|(finding, reason)| {
        format!(
            "{} {}\n  {}\n",
            "not fixed".yellow().bold(),
            concise::line(view, finding),
            safe::line(reason)
        )
    });
    safe::for_log(fixed.chain(refused).collect())
}
