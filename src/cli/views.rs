//! The commands that show plans and no findings: `list`, `prompt` and `trace`.

use std::path::PathBuf;

use clap::Args;

use super::outcome::{Outcome, Verdict, require_sound};
use super::output::Output;
use super::setup::Setup;
use super::shared::{Plain, Shared};
use crate::agents::conversation::{Piece, Reason};
use crate::agents::{self, Agent};
use crate::plan::{Item, Plan};
use crate::report::{self, safe};
use crate::scan::{Fault, View};
use crate::words::{cli as words, help};
use crate::{analysis, answers};

#[derive(Args)]
pub struct ListArguments {
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Plain,
}

#[derive(Args)]
pub struct PromptArguments {
    #[arg(long, value_name = "FILE", help = help::PROMPT_READ)]
    read: Vec<PathBuf>,
    #[arg(long, help = help::RAW)]
    raw: bool,
}

#[derive(Args)]
pub struct TraceArguments {
    #[arg(required = true, value_name = "FILE", help = help::TRACE_FILES)]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Plain,
}

pub fn list(shared: &Shared, arguments: &ListArguments, output: &Output) -> Outcome {
    let Setup { view, options, .. } = Setup::reading(shared, &[], output)?;
    let plans = analysis::plans(&view, &options);
    require_sound(&view)?;
    analysis::count_tokens(&plans, options.tokenizer);
    output.print(&match arguments.format {
        Plain::Human => report::list::human(&view, &plans, options.tokenizer),
        Plain::Json => report::list::json(&view, &plans, options.tokenizer),
    })?;
    // The process ends now, and freeing a large tree piece by piece would only delay that.
    std::mem::forget((view, plans));
    Ok(Verdict::Clean)
}

/// Once the agents are known, the rest of the tree cannot change what a recorded loader sends for some reads.
fn along_reads(mut setup: Setup) -> Setup {
    let named = setup.options.named();
    if !named.is_empty() && !named.iter().any(|choice| choice.agent.rests_on_documents()) {
        let mut place = setup.view.place().clone();
        place.walks_all = false;
        setup.view = View::of_disk(place);
    }
    setup
}

pub fn trace(shared: &Shared, arguments: &TraceArguments, output: &Output) -> Outcome {
    let Setup { view, options, .. } =
        along_reads(Setup::reading(shared, &arguments.files, output)?);
    let plans = analysis::plans(&view, &options);
    require_sound(&view)?;
    let traces: Vec<_> = plans
        .iter()
        .map(|plan| answers::trace::follow(plan, &options.steps, options.tokenizer))
        .collect();
    output.print(&match arguments.format {
        Plain::Human => report::trace::human(&view, &traces, options.tokenizer),
        Plain::Json => report::trace::json(&view, &traces, options.tokenizer),
    })?;
    completeness(&view, &plans)
}

pub fn prompt(shared: &Shared, arguments: &PromptArguments, output: &Output) -> Outcome {
    let Setup { view, options, .. } = along_reads(Setup::reading(shared, &arguments.read, output)?);
    let plans = analysis::plans(&view, &options);
    require_sound(&view)?;
    let [plan] = &plans[..] else {
        let used: Vec<&Agent> = plans.iter().map(|plan| plan.agent).collect();
        return Err(
            words::name_one_agent(if used.is_empty() { agents::ALL } else { &used }).into(),
        );
    };
    if plan.agent.rests_on_documents() {
        output.notice(&words::order_unknown(plan.agent));
    }
    let render = if arguments.raw {
        Piece::render
    } else {
        Piece::render_masked
    };
    let requests = std::iter::once(&plan.launch).chain(&plan.steps);
    let text: String = requests.map(|pieces| render(pieces)).collect();
    if text.is_empty() {
        output.notice(&words::sends_nothing(plan.agent));
    }
    output.print_raw(
        if arguments.raw {
            text
        } else {
            safe::block(&text)
        }
        .as_bytes(),
    )?;
    completeness(&view, &plans)
}

/// A file that rulelint gave up on may well be sent, so the answer lacks it.
fn completeness(view: &View, plans: &[Plan]) -> Outcome {
    let mut items: Vec<&Item> = plans.iter().flat_map(|plan| plan.items.iter()).collect();
    items.retain(|item| {
        matches!(
            item.reason(),
            Some(Reason::PastLimit(_) | Reason::Unreadable(Fault::TooLarge))
        )
    });
    if items.is_empty() {
        Ok(Verdict::Clean)
    } else {
        Err(words::left_out(view, &items).into())
    }
}
