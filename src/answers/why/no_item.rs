//! The answer for a path that is none of an agent's items: a folder, a source file, or a page that it does not read.

use super::answer::{Advice, Answer, Checked, Detail, Note, Verdict};
use super::unread::{self, Unread};
use super::{Question, applying, places};
use crate::agents;
use crate::agents::description::Check;
use crate::answers::trace::{self, Brought};
use crate::lints::{Finding, Lint};
use crate::plan::{Item, Plan};
use crate::scan::paths;

fn at_launch(plan: &Plan) -> Vec<&Item> {
    let loaded = plan.loaded();
    loaded
        .filter(|item| item.is_rule() && item.is_at_launch())
        .collect()
}

impl<'a> Question<'a> {
    pub(super) fn verdict_on_other(&self, plan: &'a Plan) -> Verdict<'a> {
        if self.view.is_folder(self.path) {
            return Verdict::Folder {
                items: self.inside(plan).count(),
                rules: at_launch(plan).len() + applying::to(self.view, plan, self.path).len(),
            };
        }
        let is_skill =
            agents::library_of(self.path).is_some() && paths::name(self.path) == agents::SKILL_MD;
        if plan.agent.libraries.is_empty() && is_skill {
            return Verdict::Unmodelled;
        }
        let brought = self.brought(plan);
        if brought.is_empty() && (self.is_meant_for_any() || self.broken_import(plan).is_some()) {
            return Verdict::NotRead;
        }
        Verdict::NoRule {
            brings_in: brought.len(),
            tokens: brought.iter().map(|rule| rule.tokens).sum(),
        }
    }

    pub(super) fn about_folder(&self, answer: &mut Answer<'a>) {
        answer.applying = applying::to(self.view, answer.plan, self.path);
        for item in self.inside(answer.plan) {
            if answer
                .applying
                .iter()
                .all(|rule| rule.item.path != item.path)
            {
                answer.notes.push(Note::InFolder(item));
            }
        }
        let mut others = at_launch(answer.plan);
        others.retain(|item| !paths::within(&item.path, self.path));
        if !others.is_empty() {
            answer.notes.push(Note::AtLaunch(others));
        }
    }

    pub(super) fn about_other_file(&self, answer: &mut Answer<'a>) {
        let plan = answer.plan;
        answer.brings_in = self.brought(plan);
        if !answer.brings_in.is_empty() {
            answer
                .notes
                .extend([Note::StaysOnceRead, Note::Triggers(plan.triggers())]);
        }
        if self.is_page() && (!self.is_meant_for_any() || self.is_meant_for(plan)) {
            return self.about_unread(answer);
        }
        answer
            .notes
            .extend(unread::failed_import(plan, self.path).map(Note::ImportFails));
        if !self.is_meant_for_any() {
            self.about_source_file(answer);
        }
    }

    fn about_source_file(&self, answer: &mut Answer<'a>) {
        let plan = answer.plan;
        answer.applying = applying::to(self.view, plan, self.path);
        let always = at_launch(plan);
        if !always.is_empty() {
            answer.notes.push(Note::AtLaunch(always));
        }
        let mut others: Vec<&Item> = plan.loaded().filter(|item| item.is_rule()).collect();
        others.retain(|item| item.scope().is_some_and(|scope| !scope.matches(self.path)));
        if !others.is_empty() {
            answer.notes.push(Note::Unmatched(others));
        }
    }

    fn about_unread(&self, answer: &mut Answer<'a>) {
        let plan = answer.plan;
        answer.applying = applying::to(self.view, plan, self.path);
        let of_import = self.broken_import(plan);
        let unread = match (
            unread::explain(self.view, plan, self.path),
            of_import.and_then(|finding| finding.site.as_ref()),
        ) {
            (Unread::OnlyMentioned { .. }, Some(site)) => Unread::Miswritten {
                by: &site.path,
                line: site.start().line,
            },
            (unread, _) => unread,
        };
        answer.advice = Some(
            match (
                of_import.and_then(|finding| finding.remedy.clone()),
                &unread,
            ) {
                (Some(remedy), _) => Advice::Remedy(remedy),
                (
                    None,
                    Unread::NoGitRoot(_)
                    | Unread::NotNamedIn { .. }
                    | Unread::OutOfReach(_)
                    | Unread::OnlyMentioned {
                        import: Some(_), ..
                    },
                ) => Advice::Reach(None),
                (None, _) => Advice::Reach(places::nearest(self.view, plan, self.path)),
            },
        );
        answer.checks.push(Checked {
            check: Check::Place,
            detail: Detail::Unread(unread),
        });
    }

    fn brought(&self, plan: &'a Plan) -> Vec<Brought<'a>> {
        let steps = plan.steps.iter();
        steps
            .flat_map(|pieces| trace::brought(plan, pieces, self.tokenizer))
            .collect()
    }

    fn inside(&self, plan: &'a Plan) -> impl Iterator<Item = &'a Item> {
        let items = plan.items.iter();
        items.filter(|item| paths::within(&item.path, self.path))
    }

    /// On an import of the file.
    fn broken_import(&self, plan: &Plan) -> Option<&'a Finding> {
        let mut findings = self.findings_for(plan).into_iter();
        findings.find(|finding| finding.lint == Lint::BrokenImport)
    }

    fn is_meant_for_any(&self) -> bool {
        let mut plans = self.plans.iter();
        plans.any(|plan| plan.item_for(self.view, self.path).is_some() || self.is_meant_for(plan))
    }

    /// Whether it could be meant as a rule.
    fn is_page(&self) -> bool {
        places::is_page(self.path) && agents::library_of(self.path).is_none()
    }

    fn is_meant_for(&self, plan: &Plan) -> bool {
        self.is_page() && places::is_meant_for(self.view.place(), plan.agent, self.path)
    }
}
