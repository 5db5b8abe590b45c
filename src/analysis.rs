//! From a view and options to plans and findings, without side effects. Every command, the fixer and the
//! server come through here, so they cannot disagree.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::agents::conversation::Step;
use crate::agents::unmodelled;
use crate::config::{Baseline, Config};
use crate::lints::house_rules::HouseRules;
use crate::lints::policy::{self, Folded, Silenced};
use crate::lints::{self, Context, Finding, Lint};
use crate::parallel;
use crate::plan::{self, Choice, ChoiceError, Landmarks, Plan};
use crate::scan::View;
use crate::syntax::tokens::Tokenizer;

/// With less to do, the work is done sooner than one more thread starts.
const RULES_FOR_A_THREAD: usize = 16;
const FOLDERS_FOR_A_THREAD: usize = 500;

#[derive(Clone, Default)]
pub struct Options {
    /// The agents that this run is about. Empty for those of the project.
    pub picked: Vec<Choice>,
    /// The project's agents, if its config names them. Otherwise its files show them.
    pub configured: Vec<Choice>,
    /// What each agent does after its launch.
    pub steps: Vec<Step>,
    pub tokenizer: Tokenizer,
    pub house_rules: HouseRules,
    pub baseline: Option<Baseline>,
}

pub struct Analysis {
    pub plans: Vec<Plan>,
    /// The worst first.
    pub findings: Vec<Finding>,
    pub silenced: Silenced,
    pub folded: Folded,
    /// The findings that the baseline knows.
    pub baselined: Vec<Finding>,
    /// How many of the baseline's entries no finding answers to.
    pub stale: usize,
    /// Some agents that the project uses were left out.
    pub is_partial: bool,
}

impl Options {
    /// The options that `config`, read from `path`, gives with the agents that the user has `picked`.
    pub fn new(
        view: &View,
        config: &Config,
        path: Option<&Path>,
        picked: &[String],
    ) -> Result<Self, ChoiceError> {
        let configured = distinct(config.agents.iter().map(|agent| agent.0))?;
        let mut choices = Vec::new();
        for written in picked {
            let choice = Choice::parse(written)?;
            // A bare name keeps the version that the project has pinned.
            let pinned = configured
                .iter()
                .find(|pinned| pinned.agent == choice.agent && !written.contains('@'));
            choices.push(*pinned.unwrap_or(&choice));
        }
        Ok(Self {
            picked: distinct(choices.into_iter())?,
            configured,
            tokenizer: config.tokenizer.unwrap_or_default(),
            house_rules: path
                .map(|path| config.house_rules(view, path))
                .unwrap_or_default(),
            ..Self::default()
        })
    }

    /// The agents that the user or the config names.
    pub fn named(&self) -> &[Choice] {
        if self.picked.is_empty() {
            &self.configured
        } else {
            &self.picked
        }
    }

    /// The agents that a run on `view` is about.
    pub fn choices(&self, view: &View) -> Vec<Choice> {
        match self.named() {
            [] => plan::in_use(view, &Landmarks::find(view)),
            named => named.to_vec(),
        }
    }

    /// The project's agents that this run leaves out.
    pub fn left_out(&self, view: &View, landmarks: &Landmarks) -> Vec<Choice> {
        if self.picked.is_empty() {
            return Vec::new();
        }
        let mut used = if self.configured.is_empty() {
            plan::in_use(view, landmarks)
        } else {
            self.configured.clone()
        };
        used.retain(|used| self.picked.iter().all(|picked| picked.agent != used.agent));
        used
    }

    /// The same options for just these agents.
    pub fn only(&self, choices: Vec<Choice>) -> Self {
        Self {
            picked: Vec::new(),
            configured: choices,
            ..self.clone()
        }
    }
}

fn distinct(choices: impl Iterator<Item = Choice>) -> Result<Vec<Choice>, ChoiceError> {
    let mut kept: Vec<Choice> = Vec::new();
    for choice in choices {
        match kept.iter().find(|known| known.agent == choice.agent) {
            None => kept.push(choice),
            Some(known) if known.version == choice.version => {}
            Some(_) => {
                return Err(ChoiceError::TwoVersions {
                    agent: choice.agent,
                });
            }
        }
    }
    Ok(kept)
}

impl Analysis {
    /// Every finding that is neither suppressed nor excluded.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        let Folded {
            consequences,
            repeated,
        } = &self.folded;
        self.findings
            .iter()
            .chain(repeated)
            .chain(consequences)
            .chain(&self.baselined)
    }
}

/// The first half of [`analyse`], for commands that show no findings.
pub fn plans(view: &View, options: &Options) -> Vec<Plan> {
    plans_with(view, options, &Landmarks::find(view), None)
}

/// With a `tokenizer`, a thread counts tokens where it would otherwise wait for another agent's plan.
fn plans_with(
    view: &View,
    options: &Options,
    landmarks: &Landmarks,
    tokenizer: Option<Tokenizer>,
) -> Vec<Plan> {
    let choices = match options.named() {
        [] => plan::in_use(view, landmarks),
        named => named.to_vec(),
    };
    let threads = 2 + view.tree().folders.len() / FOLDERS_FOR_A_THREAD;
    let unfinished = AtomicUsize::new(choices.len());
    parallel::map(&choices, threads, |&choice| {
        let plan = plan::derive(view, landmarks, choice, &options.steps);
        unfinished.fetch_sub(1, Ordering::Relaxed);
        if let Some(tokenizer) = tokenizer {
            for item in plan
                .loaded()
                .take_while(|_| unfinished.load(Ordering::Relaxed) == 1)
            {
                item.tokens(tokenizer);
            }
        }
        plan
    })
}

pub fn analyse(view: &View, options: &Options) -> Analysis {
    let landmarks = Landmarks::find(view);
    let will_count = options.house_rules.may_report(Lint::TokenBudget);
    let plans = plans_with(
        view,
        options,
        &landmarks,
        will_count.then_some(options.tokenizer),
    );
    let is_partial = !options.left_out(view, &landmarks).is_empty();
    let unmodelled = unmodelled::rules(view);
    let context = Context::new(
        view,
        &plans,
        options.tokenizer,
        &options.house_rules,
        is_partial,
    )
    .with_files(unmodelled.iter().map(|rule| &rule.file));
    let mut findings = lints::run(&context);
    let silenced = policy::settle(&context, &mut findings);
    let known = options
        .baseline
        .as_ref()
        .map(|baseline| baseline.take_known(view, &mut findings))
        .unwrap_or_default();
    let folded = policy::fold(&mut findings);
    Analysis {
        plans,
        findings,
        silenced,
        folded,
        baselined: known.findings,
        stale: if is_partial { 0 } else { known.stale },
        is_partial,
    }
}

/// Counts the tokens of all that loads, on all cores. Each file keeps its counts for the report.
pub fn count_tokens(plans: &[Plan], tokenizer: Tokenizer) {
    let items: Vec<_> = plans.iter().flat_map(Plan::loaded).collect();
    parallel::map(&items, 2 + items.len() / RULES_FOR_A_THREAD, |item| {
        (item.tokens(tokenizer), item.body_tokens(tokenizer))
    });
}
