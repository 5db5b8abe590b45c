//! The commands that show plans and no findings: `list`, `prompt` and `trace`.

use std::path::PathBuf;

use super::arguments::{Plain, Shared};
use super::output::Output;
use super::setup::Setup;
use super::{Outcome, Verdict};
use crate::analysis::{self, Options};
use crate::plan::{Piece, Plan, Reason};
use crate::report::{list, safe, trace};
use crate::scan::{Place, View};
use crate::syntax::text;

pub fn list(shared: &Shared, format: Plain, output: &Output) -> Outcome {
    let Setup { view, options, .. } = Setup::reading(shared, &[], output)?;
    let plans = analysis::plans(&view, &options);
    analysis::count_tokens(&plans, options.tokenizer);
    let render = if format == Plain::Json {
        list::json
    } else {
        list::human
    };
    output.print(&render(&view, &plans, options.tokenizer))?;
    Ok(Verdict::Clean)
}

/// Once the agents are known, the rest of the tree cannot change what a recorded loader sends for some reads.
fn along_reads(Setup { view, options, .. }: Setup) -> (View, Options) {
    let walks_all = options.agents.is_empty()
        || options
            .agents
            .iter()
            .any(|choice| choice.agent.profile.rests_on_documents());
    (
        if walks_all {
            view
        } else {
            View::of_disk(Place {
                walks_all,
                ..view.place().clone()
            })
        },
        options,
    )
}

pub fn trace(shared: &Shared, files: &[PathBuf], format: Plain, output: &Output) -> Outcome {
    let (view, options) = along_reads(Setup::reading(shared, files, output)?);
    let plans = analysis::plans(&view, &options);
    let render = if format == Plain::Json {
        trace::json
    } else {
        trace::human
    };
    output.print(&render(&view, &plans, &options.reads, options.tokenizer))?;
    Ok(completeness(&view, &plans, output))
}

pub fn prompt(shared: &Shared, reads: &[PathBuf], raw: bool, output: &Output) -> Outcome {
    let (view, options) = along_reads(Setup::reading(shared, reads, output)?);
    let plans = analysis::plans(&view, &options);
    let [plan] = &plans[..] else {
        let names = if plans.is_empty() {
            crate::agents::ALL
                .iter()
                .map(|agent| agent.profile.id)
                .collect()
        } else {
            plans.iter().map(|plan| plan.profile.id).collect::<Vec<_>>()
        };
        return Err(format!(
            "`prompt` shows one agent; name it with `--agent`: {}",
            names.join(", ")
        )
        .into());
    };
    if plan.profile.rests_on_documents() {
        output.notice(&format!(
            "{} is modelled from documents; its order and headings are not known",
            plan.profile.title
        ));
    }
    let text: String = [&plan.launch]
        .into_iter()
        .chain(&plan.reads)
        .map(|pieces| Piece::render(pieces))
        .collect();
    if text.is_empty() {
        output.notice(&format!("{} sends no rules here", plan.profile.title));
    }
    output.print_raw(if raw { text } else { safe::block(&text) }.as_bytes())?;
    Ok(completeness(&view, &plans, output))
}

/// A file that rulelint gave up on may well be sent, so the answer lacks it.
fn completeness(view: &View, plans: &[Plan], output: &Output) -> Verdict {
    let past_limit = plans
        .iter()
        .flat_map(|plan| plan.candidates.iter())
        .filter_map(|candidate| match candidate.fate.reason()? {
            reason @ (Reason::PastLimit(_) | Reason::Unreadable(crate::scan::Fault::TooLarge)) => {
                Some(format!(
                    "{} ({})",
                    view.show(&candidate.path),
                    reason.cause(view)
                ))
            }
            _ => None,
        });
    match text::listed(past_limit, 5) {
        names if names.is_empty() => Verdict::Clean,
        names => {
            output.fail(&format!("this leaves out {names}").into());
            Verdict::Incomplete
        }
    }
}
