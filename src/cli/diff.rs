//! `rulelint diff`.

use super::arguments::Shared;
use super::output::Output;
use super::setup::Setup;
use super::{Outcome, Verdict};
use crate::agents::{self, Choice};
use crate::analysis::{self, Options};
use crate::plan::Plan;
use crate::report::diff::Diff;
use crate::scan::{self, Error, View};
use crate::{parallel, words};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "text")]
    Human,
    Markdown,
    Json,
}

pub fn run(shared: &Shared, revision: &str, format: Format, output: &Output) -> Outcome {
    let setup = Setup::reading(shared, &[], output)?;
    let sides = Sides::open(&setup.view, revision).map_err(|error| words::scan::error(&error))?;
    let then = &sides.before;
    let now = sides.after.as_ref().unwrap_or(&setup.view);
    let options = Options {
        agents: used_by_either(&setup, [now, then]),
        ..setup.options.clone()
    };
    let (before, after) = parallel::both(
        || analysis::plans(then, &options),
        || counted_plans(now, &options),
    );
    let diff = Diff::new(revision, (then, &before), (now, &after), options.tokenizer);
    if let Some(error) = then.trouble().or_else(|| now.trouble()) {
        return Err(words::scan::error(&error).into());
    }
    output.print(&match format {
        Format::Human => diff.human(),
        Format::Markdown => diff.markdown(),
        Format::Json => diff.json(),
    })?;
    Ok(Verdict::Clean)
}

struct Sides {
    before: View,
    /// `None` for the working tree.
    after: Option<View>,
}

impl Sides {
    /// As in git, `A..B` compares two revisions, `A...B` begins where they parted, and a side that is left out is
    /// `HEAD`. Only `A...` and `A...HEAD` differ: they end at the working tree, as a lone revision does.
    fn open(disk: &View, typed: &str) -> Result<Self, Error> {
        let [before, after] = match (typed.split_once("..."), typed.split_once("..")) {
            (Some((_, "" | "HEAD")), _) | (None, None) => return Self::up_to_disk(disk, typed),
            (Some((one, other)), _) => {
                let base = scan::merge_base(disk.place(), or_head(one), other)?;
                disk.at_revisions(&base, other)?
            }
            (None, Some((one, other))) => disk.at_revisions(or_head(one), or_head(other))?,
        };
        let after = Some(after);
        Ok(Self { before, after })
    }

    fn up_to_disk(disk: &View, revision: &str) -> Result<Self, Error> {
        // git is another process, so the working tree is walked while it lists the revision.
        let (before, _) = parallel::both(|| disk.at_revision(revision), || disk.tree());
        Ok(Self {
            before: before?,
            after: None,
        })
    }
}

fn or_head(revision: &str) -> &str {
    if revision.is_empty() {
        "HEAD"
    } else {
        revision
    }
}

fn used_by_either(setup: &Setup, views: [&View; 2]) -> Vec<Choice> {
    let mut used: Vec<Choice> = views
        .into_iter()
        .flat_map(|view| setup.choices_in(view))
        .collect();
    used.sort_by_key(|choice| (rank(choice), choice.only_suggested));
    used.dedup_by_key(|choice| choice.agent.profile.id);
    used
}

fn rank(choice: &Choice) -> Option<usize> {
    agents::ALL
        .iter()
        .position(|agent| agent.profile.id == choice.agent.profile.id)
}

fn counted_plans(view: &View, options: &Options) -> Vec<Plan> {
    let plans = analysis::plans(view, options);
    analysis::count_tokens(&plans, options.tokenizer);
    plans
}
