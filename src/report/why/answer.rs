//! One agent's answer to `why`.

use serde::Serialize;

use super::Question;
use crate::lints::{Finding, Level};
use crate::plan::{
    self, Candidate, Fate, Import, ImportOutcome, Imports, Plan, Reason, RemarkKind, Trigger,
};
use crate::report::trace;
use crate::scan::{paths, search};
use crate::syntax::text::{self, counted, grouped};

#[derive(Default, Serialize)]
pub struct Answer {
    agent: &'static str,
    /// Null for a file that is no candidate of this agent.
    fate: Option<&'static str>,
    reason: Option<&'static str>,
    pub verdict: String,
    pub steps: Vec<Step>,
    name: Option<String>,
    /// Among the files of the launch, from 1.
    position: Option<usize>,
    tokens: Option<usize>,
    /// For a file that is no rule: the rules that reading it adds.
    pub(super) brings_in: Vec<trace::Rule>,
    pub notes: Vec<String>,
    pub remedy: Option<String>,
}

#[derive(Serialize)]
pub struct Step {
    pub step: &'static str,
    pub passed: bool,
    pub detail: String,
}

impl Answer {
    pub fn new(question: &Question, plan: &Plan) -> Self {
        let view = question.view;
        let mut answer = Self {
            agent: plan.profile.id,
            ..Self::default()
        };
        let candidate = plan.candidate_for(view, question.path);
        match candidate {
            Some(candidate) => answer.about_candidate(question, plan, candidate),
            None => answer.about_other_file(question, plan),
        }
        let gist = |plan: &Plan, candidate: Option<&Candidate>| match candidate {
            Some(candidate) => {
                format!(
                    "{}{}",
                    candidate.when(view),
                    if candidate.cut.is_some() {
                        ", cut short"
                    } else {
                        ""
                    }
                )
            }
            None => format!(
                "no rule; reading it brings in {}",
                counted(
                    plan::Piece::by_file(&plan.reads.concat(), question.tokenizer).len(),
                    "rule"
                )
            ),
        };
        for other in question
            .other_versions
            .iter()
            .filter(|other| other.profile.id == plan.profile.id)
        {
            let there = other.candidate_for(view, question.path);
            let is_unsent = |candidate: Option<&Candidate>| {
                candidate.is_some_and(|candidate| !candidate.fate.loads())
            };
            if gist(other, there) != gist(plan, candidate)
                && !(is_unsent(there) && is_unsent(candidate))
            {
                answer.notes.push(format!(
                    "Version {} differs: {}.",
                    other.version,
                    gist(other, there)
                ));
            } else if other.triggers != plan.triggers
                && candidate.is_some_and(|candidate| matches!(candidate.fate, Fate::Triggered(_)))
            {
                answer.notes.push(format!(
                    "In version {}, what counts as a read: {}.",
                    other.version, other.triggers
                ));
            }
        }
        answer
    }

    fn about_other_file(&mut self, question: &Question, plan: &Plan) {
        let view = question.view;
        self.brings_in = trace::rules(view, plan, &plan.reads.concat(), question.tokenizer)
            .into_iter()
            .map(|(_, rule)| rule)
            .collect();
        let inside = plan
            .candidates
            .iter()
            .filter(|candidate| paths::within(&candidate.path, question.path));
        let inside: Vec<String> = inside
            .map(|candidate| format!("{}: {}", view.show(&candidate.path), candidate.when(view)))
            .collect();
        if view.is_folder(question.path) {
            self.verdict = format!(
                "it is a folder, with {} that could be rules",
                counted(inside.len(), "file")
            );
            (self.notes, self.brings_in) = (inside, Vec::new());
            return;
        }
        let tokens: usize = self.brings_in.iter().map(|rule| rule.tokens).sum();
        self.verdict = match self.brings_in.len() {
            0 => "it is no rule, and reading it brings none in".to_owned(),
            count => {
                format!(
                    "it is no rule; reading it brings in {}, {}",
                    counted(count, "rule"),
                    counted(tokens, "token")
                )
            }
        };
        if !self.brings_in.is_empty() {
            self.notes.push(format!(
                "What it brings in stays for the whole conversation. What counts as a read: {}.",
                plan.triggers
            ));
        }
        let is_failed_import = |import: &&Import| {
            import.outcome != ImportOutcome::Taken && import.target == question.path
        };
        for importer in plan.loaded().filter(|candidate| matches!(&candidate.imports, Imports::Followed { found, .. } if found.iter().any(|import| is_failed_import(&import)))) {
            self.notes.push(format!("{0} imports it, and the import fails: see `rulelint why {0}`.", view.show(&importer.path)));
        }
        let is_anothers = question
            .plans
            .iter()
            .any(|other| other.candidate_for(view, question.path).is_some());
        if is_anothers && self.brings_in.is_empty() {
            self.verdict = "it does not read this file".to_owned();
        } else if !is_anothers
            && text::extension(paths::name(question.path))
                .is_some_and(|extension| matches!(extension, "md" | "mdc" | "txt"))
        {
            self.steps.push(Step {
                step: plan::Step::Place.name(),
                passed: false,
                detail: "the agent does not look here, and no rule that loads imports it"
                    .to_owned(),
            });
            self.remedy = Some(format!(
                "if it is meant as a rule, move it to one of: {}",
                plan.profile.places
            ));
        }
    }

    fn about_candidate(&mut self, question: &Question, plan: &Plan, candidate: &Candidate) {
        let view = question.view;
        let reason = candidate.fate.reason();
        (self.fate, self.reason) = (Some(candidate.fate.code()), reason.map(Reason::code));
        if let Some(Reason::NotARule { what }) = reason {
            self.verdict = format!("it is no rule, but {what}");
            return;
        }
        self.verdict = match reason {
            None => format!("sent {}", candidate.when(view)),
            Some(Reason::Repeat { .. }) => "sent once, by another path".to_owned(),
            Some(Reason::PastLimit(_) | Reason::Unreadable(_)) => "rulelint cannot tell".to_owned(),
            Some(_) => "never sent".to_owned(),
        };
        let last = reason.map(Reason::step);
        // A file that is never sent has no scope to speak of.
        let passed =
            plan.profile.steps.iter().filter(|step| {
                last.is_none_or(|last| **step < last && **step != plan::Step::Scope)
            });
        self.steps = passed
            .map(|step| walk(question, candidate, *step))
            .collect();
        if let Some(reason) = reason {
            self.steps.push(Step {
                step: reason.step().name(),
                passed: false,
                detail: reason.cause(view),
            });
            self.remedy = reason.remedy(view);
        } else {
            self.about_loaded(question, plan, candidate);
        }
        self.notes
            .extend(candidate.aside.map(|aside| format!("Note: {aside}.")));
    }

    fn about_loaded(&mut self, question: &Question, plan: &Plan, candidate: &Candidate) {
        let (view, totals) = (question.view, plan.totals(question.tokenizer));
        let launch = plan.launch_files(question.tokenizer);
        let in_launch = launch.iter().find(|(piece, _)| {
            piece.path == candidate.path && matches!(candidate.fate, Fate::Launch)
        });
        let tokens = in_launch.map_or_else(
            || candidate.tokens(question.tokenizer),
            |(_, tokens)| *tokens,
        );
        (self.name, self.tokens) = (candidate.shown_name(view), Some(tokens));
        let named = self
            .name
            .as_ref()
            .map(|name| format!(" as `{name}`"))
            .unwrap_or_default();
        if matches!(candidate.fate, Fate::Launch) {
            self.position = launch
                .iter()
                .position(|(piece, _)| piece.path == candidate.path)
                .map(|index| index + 1);
            self.notes.push(format!(
                "It is in the prompt{named}: file {} of {}, {}.",
                self.position.unwrap_or(1),
                launch.len(),
                counted(tokens, "token")
            ));
        } else {
            self.notes.push(format!(
                "It is absent at launch. Once sent, its {} stay for the whole conversation, in every folder.",
                counted(tokens, "token")
            ));
        }
        if let Fate::Triggered(Trigger::Below(_) | Trigger::Matching(_)) = candidate.fate {
            self.notes
                .push(format!("What counts as a read: {}.", plan.triggers));
        }
        let concerns_it =
            |finding: &&Finding| finding.agents().any(|agent| agent.id == plan.profile.id);
        let (conflicts, others): (Vec<_>, Vec<_>) = question
            .findings_on_it()
            .filter(concerns_it)
            .partition(|finding| finding.lint == "conflicting-rules");
        let is_sound = self.steps.iter().all(|step| step.passed)
            && others.iter().all(|finding| finding.level == Level::Note);
        let others_loaded = (totals.launch_tokens + totals.on_demand_tokens).saturating_sub(tokens);
        let at_launch = totals
            .launch_tokens
            .saturating_sub(if self.position.is_some() { tokens } else { 0 });
        let beside = match others_loaded.saturating_sub(at_launch) {
            _ if others_loaded == 0 => "No other rule competes with it.".to_owned(),
            0 => format!(
                "What may outweigh it: {} of other rules at launch.",
                counted(at_launch, "token")
            ),
            more => format!(
                "What may outweigh it: {} of other rules at launch, and up to {} more on demand.",
                counted(at_launch, "token"),
                grouped(more)
            ),
        };
        self.notes.push(match (is_sound, self.position) {
            (true, Some(_)) => format!("Loading is ruled out as the cause. {beside}"),
            (true, None) => {
                format!("Once it is triggered, loading is ruled out as the cause. {beside}")
            }
            (false, _) => "It does not arrive as it was meant to.".to_owned(),
        });
        for site in conflicts
            .iter()
            .flat_map(|finding| finding.sites())
            .filter(|site| site.path != candidate.path)
        {
            self.notes.push(format!(
                "{}:{} contradicts it.",
                view.show(&site.path),
                site.start().line
            ));
        }
        self.notes
            .extend(plan.profile.caveat.map(|caveat| format!("Note: {caveat}.")));
        self.remedy = others
            .iter()
            .filter(|_| !is_sound)
            .find_map(|finding| finding.help.clone());
    }
}

/// A step that does not end the loading, though it may change it.
fn walk(question: &Question, candidate: &Candidate, step: plan::Step) -> Step {
    use plan::Step::{Body, Extension, Header, Id, Place, Scope, Size, StartFolder, Switch};
    let view = question.view;
    let step_of = |kind: &RemarkKind| match kind {
        RemarkKind::IgnoredScope | RemarkKind::UnscopedImport(_) => Some(Scope),
        RemarkKind::LinkSkippedBefore => None,
        _ => Some(Header),
    };
    let remark = candidate
        .remarks
        .iter()
        .find(|remark| step_of(&remark.kind) == Some(step))
        .map(|remark| remark.flaw.cause.to_string());
    let detail = match step {
        _ if remark.is_some() => Err(remark.unwrap_or_default()),
        StartFolder if view.place().is_global(&candidate.path) => {
            Ok("it lies outside the project, so only this machine has it".to_owned())
        }
        StartFolder => Ok("it is within reach from this start folder".to_owned()),
        Place => Ok(match &candidate.importer {
            Some(importer) => format!("{} imports it", view.show(importer)),
            None if candidate.path != question.path => {
                format!("it is reached as {}", view.show(&candidate.path))
            }
            None => "the agent looks here".to_owned(),
        }),
        Extension => Ok("its name is read".to_owned()),
        Header => Ok("nothing in it is refused".to_owned()),
        Body if candidate
            .file
            .as_ref()
            .is_some_and(|file| file.garbling().is_some()) =>
        {
            Err("it is not UTF-8, and arrives garbled".to_owned())
        }
        Body => Ok("it has text".to_owned()),
        Switch => Ok("it is on".to_owned()),
        Id => Ok("no other rule takes its ID".to_owned()),
        Scope => scope(question, candidate),
        Size => candidate.cut.as_ref().zip(candidate.file.as_ref()).map_or(
            Ok("nothing is cut".to_owned()),
            |(cut, file)| {
                Err(format!(
                    "it is cut at line {}: {}",
                    file.line(cut.at).0,
                    cut.limit
                ))
            },
        ),
    };
    Step {
        step: step.name(),
        passed: detail.is_ok(),
        detail: detail.unwrap_or_else(|detail| detail),
    }
}

fn scope(question: &Question, candidate: &Candidate) -> Result<String, String> {
    let view = question.view;
    let Some(scope) = candidate.fate.scope() else {
        return Ok(if matches!(candidate.fate, Fate::Launch) {
            "it has none, so it always loads".to_owned()
        } else {
            candidate.when(view)
        });
    };
    let queries: Vec<_> = scope
        .bases()
        .map(|base| (base, &scope.patterns.matcher))
        .collect();
    let examples = search::first_matches(view.tree(), &queries)
        .into_iter()
        .zip(scope.bases());
    match examples
        .into_iter()
        .find_map(|(example, base)| Some(paths::join(base, example?)))
    {
        Some(example) => Ok(format!("it matches files such as {}", view.show(&example))),
        None if view.place().is_global(&scope.base) => Ok(format!(
            "its patterns are read from {}/",
            view.show(&scope.base)
        )),
        None => Err("no file matches it, leaving aside those that git ignores".to_owned()),
    }
}
