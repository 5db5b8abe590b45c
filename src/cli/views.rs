//! The commands that show plans and no findings: `list`, `prompt` and `trace`.

use clap::Args;

use super::outcome::{Failure, Outcome, Verdict, require_sound};
use super::output::Output;
use super::setup::Setup;
use super::shared::{Plain, Shared};
use super::steps::Steps;
use crate::agents::conversation::{Piece, Reason};
use crate::agents::{self, Agent};
use crate::plan::{Item, Plan};
use crate::report::{self, safe};
use crate::scan::{Fault, View};
use crate::words::{cli as words, help};
use crate::{analysis, answers};

#[derive(Args)]
pub(super) struct ListArguments {
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Plain,
}

#[derive(Args)]
pub(super) struct PromptArguments {
    #[command(flatten)]
    steps: Steps<false>,
    #[arg(long, help = help::RAW)]
    raw: bool,
}

#[derive(Args)]
pub(super) struct TraceArguments {
    #[command(flatten)]
    steps: Steps<true>,
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Plain,
}

pub(super) fn list(shared: &Shared, arguments: &ListArguments, output: &Output) -> Outcome {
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

/// Once the agents are known, the rest of the tree cannot change what they send for some reads, unless one
/// searches all of it.
fn along_reads(mut setup: Setup) -> Setup {
    let named = setup.options.named();
    if !named.is_empty() && named.iter().all(|choice| !choice.agent.searches_project) {
        let mut place = setup.view.place().clone();
        place.walks_all = false;
        setup.view = View::of_disk(place);
    }
    setup
}

pub(super) fn trace(shared: &Shared, arguments: &TraceArguments, output: &Output) -> Outcome {
    let Setup { view, options, .. } =
        along_reads(Setup::stepping(shared, &arguments.steps.0, output)?);
    let plans = analysis::plans(&view, &options);
    require_sound(&view)?;
    let plans = able_to_step(plans, output)?;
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

pub(super) fn prompt(shared: &Shared, arguments: &PromptArguments, output: &Output) -> Outcome {
    let Setup { view, options, .. } =
        along_reads(Setup::stepping(shared, &arguments.steps.0, output)?);
    let plans = analysis::plans(&view, &options);
    require_sound(&view)?;
    let [plan] = &plans[..] else {
        let used: Vec<&Agent> = plans.iter().map(|plan| plan.agent).collect();
        return Err(
            words::name_one_agent(if used.is_empty() { agents::ALL } else { &used }).into(),
        );
    };
    if let Some(error) = &plan.failed_step {
        return Err(words::failed_step(plan.agent, error).into());
    }
    if plan.agent.rests_on_documents() {
        output.notice(&words::order_unknown(plan.agent));
    }
    let render = if arguments.raw {
        Piece::render
    } else {
        Piece::render_masked
    };
    let text = render(&plan.request_after(&options.steps));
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

/// Of several agents, those that have no such subagent or the like are left out.
fn able_to_step(mut plans: Vec<Plan>, output: &Output) -> Result<Vec<Plan>, Failure> {
    let mut errors = Vec::new();
    for plan in &plans {
        errors.extend(
            plan.failed_step
                .as_ref()
                .map(|error| words::failed_step(plan.agent, error)),
        );
    }
    plans.retain(|plan| plan.failed_step.is_none());
    let last = if plans.is_empty() { errors.pop() } else { None };
    for error in &errors {
        output.notice(error);
    }
    last.map_or(Ok(plans), |error| Err(error.into()))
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
