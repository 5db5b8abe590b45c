//! The answer for a file that an agent comes upon, whether or not it sends it.

use super::checks::{ENTRY_CHECKS, deciding_check};
use super::risks::{self, Risk};
use super::{Advice, Answer, Checked, Detail, Note, Question, unread};
use crate::agents::conversation::{Kind, Reason, When};
use crate::agents::description::{Caveat, Check, RulePlace};
use crate::lints::{Finding, Level, Lint, Remedy};
use crate::plan::{Compaction, Item, Outlook, Plan};

/// Whether sources disagree on how the agent reads the file.
pub(crate) fn is_in_doubt(item: &Item) -> bool {
    let mut remarks = item.details.remarks.iter();
    remarks.any(|remark| remark.flaw.kind.is_hearsay())
}

fn older_triggers(plan: &Plan) -> Option<Note<'static>> {
    let (versions, triggers) = (&plan.agent.versions, plan.agent.triggers);
    let acts = triggers(*versions.recorded.first()?);
    let changes = versions.quirks.iter().map(|quirk| quirk.since);
    let before = changes.filter(|&since| triggers(since) != acts).min()?;
    (Some(before) <= plan.version).then_some(Note::OlderTriggers { before, acts })
}

/// The disk's order matters only to the position of a rule in a folder of rules.
fn caveat(plan: &Plan, item: &Item) -> Option<Caveat> {
    let caveat = plan.agent.caveat.filter(|_| item.is_rule())?;
    let is_in_folder = plan
        .agent
        .place_of(&item.path)
        .is_some_and(RulePlace::is_folder);
    (caveat != Caveat::DiskOrder || (is_in_folder && item.is_at_launch())).then_some(caveat)
}

impl<'a> Question<'a> {
    pub(super) fn about_item(&self, item: &'a Item, answer: &mut Answer<'a>) {
        let reason = item.reason();
        if matches!(reason, Some(Reason::NotARule(_))) {
            return;
        }
        let last = reason.map(deciding_check);
        let checks = if item.is_rule() {
            answer.plan.agent.checks()
        } else {
            ENTRY_CHECKS.to_vec()
        };
        for check in checks {
            // A file that is never sent has no scope to speak of.
            let is_moot = check == Check::Scope
                && !item.is_rule()
                && !item.when().is_some_and(When::is_on_read);
            if !is_moot && last.is_none_or(|last| check < last && check != Check::Scope) {
                let detail = self.detail(item, check);
                answer.checks.push(Checked { check, detail });
            }
        }
        let findings = self.findings_for(answer.plan);
        if let Some((reason, check)) = reason.zip(last) {
            let detail = Detail::Refused(reason);
            answer.checks.push(Checked { check, detail });
            let failed = unread::failed_import(answer.plan, &item.path);
            answer.notes.extend(failed.map(Note::ImportFails));
            let of_finding = findings
                .iter()
                .filter(|finding| finding.cause.is_about_loading())
                .find_map(|finding| finding.remedy.clone());
            answer.advice = Some(Advice::Remedy(
                of_finding.unwrap_or_else(|| Remedy::Undo(reason.clone())),
            ));
        } else {
            self.about_place(item, answer);
            self.about_outlook(item, answer);
            self.about_effect(item, &findings, answer);
        }
        answer.notes.extend(item.details.aside.map(Note::Aside));
    }

    fn about_place(&self, item: &'a Item, answer: &mut Answer<'a>) {
        let launch = answer.plan.at_launch(self.tokenizer);
        let index = launch.iter().position(|(other, _)| other.path == item.path);
        let tokens = index.map_or_else(|| item.tokens(self.tokenizer), |index| launch[index].1);
        answer.tokens = Some(tokens);
        answer.position = index.map(|index| index + 1);
        answer.notes.push(match answer.position {
            _ if item.is_listed() => Note::Listed {
                name: item.shown_name(self.view),
                tokens,
                body_tokens: item.body_tokens(self.tokenizer),
            },
            Some(position) => Note::Position {
                name: item.shown_name(self.view),
                position,
                of: launch.len(),
                tokens,
            },
            None if item
                .scope()
                .is_some_and(|scope| scope.patterns.needs_attachment) =>
            {
                Note::OnAttach { tokens }
            }
            None => Note::OnDemand { tokens },
        });
        if item.when().is_some_and(When::is_on_read) {
            answer.notes.push(Note::Triggers(answer.plan.triggers()));
            answer.notes.extend(older_triggers(answer.plan));
        }
    }

    fn about_outlook(&self, item: &Item, answer: &mut Answer<'a>) {
        // Few subagents may start others, so their missing the list is no news.
        if item.details.kind == Kind::Subagent {
            return;
        }
        let Some(outlook) = Outlook::of(self.view, answer.plan.choice(), item) else {
            return;
        };
        answer.risks = risks::of_outlook(&outlook);
        // Some subagents cannot call skills at all, and nothing is to be done about that.
        if !item.is_rule() {
            answer
                .risks
                .retain(|risk| !matches!(risk, Risk::MissedBy(_)));
        }
        if outlook.compaction == Some(Compaction::Kept) {
            answer.notes.push(Note::SurvivesCompaction);
        }
        answer.outlook = Some(outlook);
    }

    fn about_effect(&self, item: &'a Item, findings: &[&'a Finding], answer: &mut Answer<'a>) {
        let (conflicts, others): (Vec<&Finding>, Vec<_>) = findings
            .iter()
            .partition(|finding| finding.lint == Lint::ConflictingRules);
        let is_sound = answer
            .checks
            .iter()
            .all(|checked| checked.detail.has_passed())
            && others.iter().all(|finding| finding.level == Level::Note);
        if is_sound && !item.is_rule() {
            return;
        }
        for site in conflicts.iter().flat_map(|finding| finding.sites()) {
            if site.path != item.path {
                let (path, line) = (&*site.path, site.start().line);
                answer.risks.push(Risk::Contradicted { path, line });
            }
        }
        if is_sound {
            self.about_sound_rule(item, !conflicts.is_empty(), answer);
        } else {
            answer.notes.push(if is_in_doubt(item) {
                Note::MaybeNotAsMeant
            } else {
                Note::NotAsMeant
            });
            answer.advice = others
                .iter()
                .find_map(|finding| finding.remedy.clone())
                .map(Advice::Remedy);
        }
        answer
            .notes
            .extend(caveat(answer.plan, item).map(Note::Caveat));
    }

    fn about_sound_rule(&self, item: &Item, is_contradicted: bool, answer: &mut Answer<'a>) {
        let (agent, totals) = (answer.plan.agent, answer.plan.totals(self.tokenizer));
        let (mut at_launch, mut on_demand) = (totals.launch_tokens, totals.on_demand_tokens);
        let share = if item.is_at_launch() {
            &mut at_launch
        } else {
            &mut on_demand
        };
        *share = share.saturating_sub(answer.tokens.unwrap_or(0));
        answer.is_sound_rule = true;
        answer.notes.push(Note::Competes {
            at_launch,
            on_demand,
        });
        for (risk, holds) in [
            (Risk::EditedSinceLaunch, !agent.product.rereads_rules),
            (
                Risk::Outweighed,
                !is_contradicted && at_launch + on_demand > 0,
            ),
            (Risk::Unprobed, agent.recipe.is_some()),
            (Risk::NotEnforced, true),
        ] {
            answer.risks.extend(holds.then_some(risk));
        }
    }
}
