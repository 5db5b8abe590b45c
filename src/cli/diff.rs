//! `rulelint diff`.

use super::arguments::Shared;
use super::output::Output;
use super::setup::Setup;
use super::{Outcome, Verdict};
use crate::agents::{self, Choice};
use crate::analysis::{self, Options};
use crate::parallel;
use crate::report::diff::Diff;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "text")]
    Human,
    Markdown,
    Json,
}

pub fn run(shared: &Shared, revision: &str, format: Format, output: &Output) -> Outcome {
    let setup = Setup::reading(shared, &[], output)?;
    let now = &setup.view;
    // Git is another process, so the working tree is done while it lists the revision and sends its files.
    let (then, _) = parallel::both(|| now.at_revision(revision), || now.tree());
    let then = then?;
    // An agent counts if either side uses it.
    let mut used: Vec<Choice> = [now, &then]
        .into_iter()
        .flat_map(|view| setup.choices_in(view))
        .collect();
    used.sort_by_key(|choice| {
        (
            agents::ALL
                .iter()
                .position(|agent| agent.profile.id == choice.agent.profile.id),
            choice.only_suggested,
        )
    });
    used.dedup_by_key(|choice| choice.agent.profile.id);
    let options = Options {
        agents: used,
        ..setup.options.clone()
    };
    let counted = || {
        let plans = analysis::plans(now, &options);
        analysis::count_tokens(&plans, options.tokenizer);
        plans
    };
    let (before, after) = parallel::both(|| analysis::plans(&then, &options), counted);
    let diff = Diff::new(revision, (&then, &before), (now, &after), options.tokenizer);
    output.print(&match format {
        Format::Human => diff.human(),
        Format::Markdown => diff.markdown(),
        Format::Json => diff.json(),
    })?;
    Ok(Verdict::Clean)
}
