//! The agents that `why` answers for, and their versions.
//!
//! Only `why` goes by what is installed. `check` must give the same result on every machine.

use std::path::Path;
use std::rc::Rc;

use super::setup::Setup;
use super::shared::Shared;
use crate::answers::why::installed::{self, Installation};
use crate::answers::why::{self, places};
use crate::plan::{Choice, Plan};
use crate::probe::Installed;
use crate::{agents, analysis};

/// Adds those of which the project shows no sign, where a path is global or no agent is in use.
pub(super) fn add_agents(setup: &mut Setup, paths: &[&Path]) {
    if !setup.options.picked.is_empty() {
        return;
    }
    setup.options.configured = setup.options.choices(&setup.view);
    let has_agents = !setup.options.configured.is_empty();
    let mut paths = paths.to_vec();
    paths.retain(|path| !has_agents || setup.view.place().is_global(path));
    if paths.is_empty() {
        return;
    }
    setup.add_readers_of(&paths);
    let (place, mut choices) = (setup.view.place(), setup.options.choices(&setup.view));
    for other in Choice::all() {
        if choices.iter().all(|choice| choice.agent != other.agent)
            && paths
                .iter()
                .any(|path| places::is_meant_for(place, other.agent, path))
        {
            choices.push(other);
        }
    }
    choices.sort_by_key(|choice| agents::ALL.iter().position(|&agent| agent == choice.agent));
    setup.options.configured = choices;
}

/// Takes the installed version of each agent for which none is named, and returns what was found.
pub(super) fn follow_installed(shared: &Shared, setup: &mut Setup) -> Vec<Installation> {
    let Setup { view, options, .. } = setup;
    let (mut choices, mut all) = (options.choices(view), Vec::new());
    for choice in &mut choices {
        let latest = format!("{}@latest", choice.agent.id);
        if shared.no_global || choice.asked.is_some() || shared.agent.contains(&latest) {
            continue;
        }
        let command = Installed::find(choice.agent, view.place(), None).ok();
        let found = installed::find(view, choice.agent, command.as_ref().map(Installed::program));
        *choice = found
            .first()
            .and_then(Installation::choice)
            .unwrap_or(*choice);
        all.extend(found);
    }
    if options.picked.is_empty() {
        options.configured = choices;
    } else {
        options.picked = choices;
    }
    all
}

/// The plans of other recorded versions. Each is derived once.
pub(super) struct Versions<'a> {
    setup: &'a Setup,
    derived: Vec<Rc<Plan>>,
}

impl<'a> Versions<'a> {
    pub(super) fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            derived: Vec::new(),
        }
    }

    /// For each plan, the nearest older and newer version that answers otherwise. The furthest is tried first, since
    /// most files fare alike in all.
    pub(super) fn differing(&mut self, plans: &[Plan], path: &Path) -> Vec<Rc<Plan>> {
        let mut differing = Vec::new();
        for plan in plans {
            let recorded = plan.agent.versions.recorded.iter().copied().map(Some);
            let older = recorded.clone().filter(|&version| version < plan.version);
            let newer = recorded.rev().filter(|&version| version > plan.version);
            for furthest_first in [older.collect::<Vec<_>>(), newer.collect()] {
                let mut nearest = None;
                for version in furthest_first {
                    let other = self.plan(Choice {
                        version,
                        ..plan.choice()
                    });
                    if why::agree(&self.setup.view, path, plan, &other) {
                        break;
                    }
                    nearest = Some(other);
                }
                differing.extend(nearest);
            }
        }
        differing
    }

    fn plan(&mut self, choice: Choice) -> Rc<Plan> {
        if let Some(known) = self.derived.iter().find(|plan| plan.choice() == choice) {
            return known.clone();
        }
        let Setup { view, options, .. } = self.setup;
        let plan = Rc::new(analysis::plans(view, &options.only(vec![choice])).remove(0));
        self.derived.push(plan.clone());
        plan
    }
}
