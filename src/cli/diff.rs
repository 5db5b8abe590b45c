//! `rulelint diff`.

use super::outcome::{Outcome, Verdict, require_sound};
use super::output::Output;
use super::setup::Setup;
use super::shared::Shared;
use crate::analysis::{self, Options};
use crate::answers::diff::Side;
use crate::parallel;
use crate::plan::{Choice, Plan};
use crate::report::diff::Diff;
use crate::scan::{self, Error, View};
use crate::words::help;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[arg(value_name = "REV", help = help::REVISION)]
    revision: String,
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    #[value(alias = "text")]
    Human,
    Markdown,
    Json,
}

pub(super) fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    let Arguments { revision, format } = arguments;
    let setup = Setup::reading(shared, &[], output)?;
    let sides = Sides::open(&setup.view, revision)?;
    let then = &sides.before;
    let now = sides.after.as_ref().unwrap_or(&setup.view);
    let options = setup.options.only(used_by_either(&setup, [now, then]));
    let (before, after) = parallel::both(
        || analysis::plans(then, &options),
        || counted_plans(now, &options),
    );
    let [before, after] =
        [(then, &before), (now, &after)].map(|(view, plans)| Side { view, plans });
    let diff = Diff::new(revision, before, after, options.tokenizer);
    require_sound(then)?;
    require_sound(now)?;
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

fn used_by_either(setup: &Setup, [now, then]: [&View; 2]) -> Vec<Choice> {
    let options = &setup.options;
    let (mut used, before) = parallel::both(|| options.choices(now), || options.choices(then));
    used.extend(before);
    let in_order = crate::agents::ALL.iter();
    in_order
        .filter_map(|&agent| used.iter().copied().find(|choice| choice.agent == agent))
        .collect()
}

fn counted_plans(view: &View, options: &Options) -> Vec<Plan> {
    let plans = analysis::plans(view, options);
    analysis::count_tokens(&plans, options.tokenizer);
    plans
}
