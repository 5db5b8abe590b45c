//! From a view and options to plans and findings, without side effects. Every command, the fixer and the
//! server come through here, so they cannot disagree.

use std::path::{Path, PathBuf};

use crate::agents::{self, Choice, Landmarks};
use crate::config::{Baseline, Config};
use crate::lints::{self, Context, Finding, Hidden, Policy};
use crate::plan::Plan;
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Default)]
pub struct Options {
    /// Empty for the agents that the project uses.
    pub agents: Vec<Choice>,
    /// `agents` is the user's pick for this run, and not the project's own list.
    pub agents_are_picked: bool,
    /// Files that each agent reads, one after another.
    pub reads: Vec<PathBuf>,
    pub tokenizer: Tokenizer,
    pub policy: Policy,
    pub baseline: Option<Baseline>,
}

impl Options {
    /// The options that `config`, read from `path`, gives; `picked` agents replace its own. With them come notices for stderr.
    pub fn configured(
        view: &View,
        config: &Config,
        path: Option<&Path>,
        picked: &[String],
    ) -> Result<(Self, Vec<String>), String> {
        let mut named: Vec<(Choice, Option<String>)> = picked
            .iter()
            .map(|name| Choice::parse(name))
            .collect::<Result<_, _>>()?;
        for ((choice, _), written) in named
            .iter_mut()
            .zip(picked)
            .filter(|(_, written)| !written.contains('@'))
        {
            // A bare name keeps the version that the project has pinned.
            let pinned = config
                .agents
                .iter()
                .find(|agent| agent.0.agent.profile.id.eq_ignore_ascii_case(written));
            *choice = pinned.map_or(*choice, |agent| agent.0);
        }
        if picked.is_empty() {
            named.extend(config.agents.iter().map(|agent| (agent.0, agent.1.clone())));
        }
        let mut agents: Vec<Choice> = Vec::new();
        for (choice, _) in &named {
            match agents
                .iter()
                .find(|known| known.agent.profile.id == choice.agent.profile.id)
            {
                Some(known) if known.version != choice.version => {
                    return Err(format!(
                        "{} is named in two versions; check one at a time",
                        choice.agent.profile.title
                    ));
                }
                Some(_) => {}
                None => agents.push(*choice),
            }
        }
        let policy = path
            .map(|path| config.policy(view, path))
            .unwrap_or_default();
        let options = Self {
            agents,
            agents_are_picked: !picked.is_empty(),
            tokenizer: config.tokenizer.unwrap_or_default(),
            policy,
            ..Self::default()
        };
        Ok((
            options,
            named.into_iter().filter_map(|(_, notice)| notice).collect(),
        ))
    }
}

pub struct Analysis {
    pub plans: Vec<Plan>,
    /// The worst first.
    pub findings: Vec<Finding>,
    pub hidden: Hidden,
    /// Those past the limit for one lint in one file.
    pub repeated: Vec<Finding>,
    /// The findings that the baseline knows.
    pub baselined: Vec<Finding>,
    /// How many of the baseline's entries no finding answers to.
    pub stale: usize,
    /// Some agents that the project uses were left out.
    pub is_partial: bool,
}

impl Analysis {
    /// Every finding that is neither suppressed nor excluded.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.findings
            .iter()
            .chain(&self.repeated)
            .chain(&self.baselined)
    }
}

/// The first half of [`analyse`], for commands that show no findings.
pub fn plans(view: &View, options: &Options) -> Vec<Plan> {
    plans_with(view, options, &Landmarks::find(view))
}

fn plans_with(view: &View, options: &Options, landmarks: &Landmarks) -> Vec<Plan> {
    let choices = if options.agents.is_empty() {
        agents::in_use(view, landmarks)
    } else {
        options.agents.clone()
    };
    choices
        .into_iter()
        .map(|choice| agents::plan(view, landmarks, choice, &options.reads))
        .collect()
}

pub fn analyse(view: &View, options: &Options) -> Analysis {
    let landmarks = Landmarks::find(view);
    let plans = plans_with(view, options, &landmarks);
    let is_left_out = |used: &Choice| {
        !used.only_suggested
            && plans
                .iter()
                .all(|plan| plan.profile.id != used.agent.profile.id)
    };
    let is_partial =
        options.agents_are_picked && agents::in_use(view, &landmarks).iter().any(is_left_out);
    let (mut findings, hidden) = lints::run(&Context::new(
        view,
        &plans,
        options.tokenizer,
        &options.policy,
        is_partial,
    ));
    let (baselined, stale) = options
        .baseline
        .as_ref()
        .map(|baseline| baseline.take_known(view, &mut findings))
        .unwrap_or_default();
    let repeated = lints::take_repeated(&mut findings);
    Analysis {
        plans,
        findings,
        hidden,
        repeated,
        is_partial,
        baselined,
        stale: if is_partial { 0 } else { stale },
    }
}

/// Counts every rule's tokens on all cores. Each file keeps its count for the report.
pub fn count_tokens(plans: &[Plan], tokenizer: Tokenizer) {
    let rules: Vec<_> = plans.iter().flat_map(Plan::loaded).collect();
    crate::parallel::map(&rules, rules.len() > 48, |rule| rule.tokens(tokenizer));
}
