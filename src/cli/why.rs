//! `rulelint why`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::nearest::nearest;
use super::outcome::{Outcome, Verdict, require_sound};
use super::output::Output;
use super::places::locate;
use super::setup::Setup;
use super::shared::{Plain, Shared};
use crate::agents::conversation::Step;
use crate::answers::why::{self, Question};
use crate::plan::{Choice, Plan};
use crate::report::{self, why::Presence};
use crate::words::{self, help};
use crate::{analysis, fix};

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[arg(help = help::WHY_FILE)]
    file: PathBuf,
    #[arg(long, default_value = "human", help = help::FORMAT)]
    format: Plain,
}

pub fn run(shared: &Shared, arguments: &Arguments, output: &Output) -> Outcome {
    let here = shared.place()?;
    let path = locate(&here, &arguments.file);
    let mut place = shared.place_for(here, &path)?;
    let path = locate(&place, &path);
    if !place.globals && place.is_global(&path) {
        return Err(words::cli::global_left_out(&place.show(&path)).into());
    }
    // A link in the project is a stranger's choice of file, not the user's.
    place.revealed = match dunce::canonicalize(&path) {
        Ok(real) if place.is_global(&path) => vec![real],
        _ => vec![path.clone()],
    };
    let mut setup = Setup::new(shared, place, std::slice::from_ref(&path), output)?;
    if setup.view.place().is_global(&path) || setup.options.choices(&setup.view).is_empty() {
        setup.add_readers_of(&[&path]);
    }
    setup.options.steps = vec![Step::Read(path.clone())];
    let Setup { view, options, .. } = &setup;
    let mut analysis = analysis::analyse(view, options);
    require_sound(view)?;
    fix::vet(view, options, &mut analysis);

    let question = Question {
        view,
        path: &path,
        plans: &analysis.plans,
        other_versions: &differing_versions(&setup, &analysis.plans, &path),
        findings: &analysis.findings,
        tokenizer: options.tokenizer,
    };
    let exists = path.symlink_metadata().is_ok();
    let nearest = if exists {
        None
    } else {
        nearest(view, &analysis.plans, &path)
    };
    let presence = if exists {
        Presence::Present
    } else {
        Presence::Missing(nearest.as_deref())
    };
    output.print(&match arguments.format {
        Plain::Human => report::why::human(&question, presence),
        Plain::Json => report::why::json(&question, presence),
    })?;
    Ok(if exists {
        Verdict::Clean
    } else {
        Verdict::Incomplete
    })
}

/// For each plan, the nearest older and newer version that answers otherwise. The furthest is tried first, since
/// most files fare alike in all.
fn differing_versions(setup: &Setup, plans: &[Plan], path: &Path) -> Vec<Plan> {
    let mut differing = Vec::new();
    for plan in plans {
        let recorded = plan.agent.versions.recorded;
        let older = recorded
            .iter()
            .filter(|&&version| Some(version) < plan.version);
        let newer = recorded
            .iter()
            .rev()
            .filter(|&&version| Some(version) > plan.version);
        for furthest_first in [older.collect::<Vec<_>>(), newer.collect()] {
            let mut nearest = None;
            for &version in furthest_first {
                let choice = Choice {
                    version: Some(version),
                    ..Choice::newest(plan.agent)
                };
                let other =
                    analysis::plans(&setup.view, &setup.options.only(vec![choice])).remove(0);
                if why::agree(&setup.view, path, plan, &other) {
                    break;
                }
                nearest = Some(other);
            }
            differing.extend(nearest);
        }
    }
    differing
}
