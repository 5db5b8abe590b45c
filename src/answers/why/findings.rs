//! The findings that bear on a question.

use std::path::Path;

use super::{Advice, Answer, Question};
use crate::lints::mentions::Finder;
use crate::lints::{Finding, Lint};
use crate::plan::Plan;
use crate::scan::View;

/// Whether a finding is on `path`, or on an import of it that fails.
pub(crate) fn concerns(view: &View, finding: &Finding, path: &Path) -> bool {
    let Some(site) = &finding.site else {
        return false;
    };
    let real = view.real(path);
    if finding
        .sites()
        .any(|site| site.is_in(path) || site.is_in(&real))
    {
        return true;
    }
    match (&site.file, &site.span) {
        (Some(file), Some(span)) if finding.lint == Lint::BrokenImport => {
            let mentions = Finder::new(view, [path]).mentions(file);
            mentions
                .iter()
                .any(|mention| mention.span.start < span.end && span.start < mention.span.end)
        }
        _ => false,
    }
}

impl<'a> Question<'a> {
    pub fn findings_on_it(&self) -> Vec<&'a Finding> {
        let all = self.findings.iter();
        all.filter(|finding| {
            concerns(self.view, finding, self.path) && !self.is_on_other_lines(finding)
        })
        .collect()
    }

    /// Whether one line is asked about, and the finding has no bearing beyond its own.
    fn is_on_other_lines(&self, finding: &Finding) -> bool {
        let is_local = matches!(
            finding.lint,
            Lint::BrokenImport
                | Lint::ConflictingRules
                | Lint::DeadLink
                | Lint::StaleCommand
                | Lint::StalePath
        );
        let Some(line) = self.line.filter(|_| is_local) else {
            return false;
        };
        let mut own = finding
            .sites()
            .filter(|site| site.is_in(self.path))
            .peekable();
        own.peek().is_some()
            && own.all(|site| !(site.start().line..=site.end().line).contains(&line.number))
    }

    /// Those that concern the agent.
    pub(super) fn findings_for(&self, plan: &Plan) -> Vec<&'a Finding> {
        let mut findings = self.findings_on_it();
        findings.retain(|finding| finding.all_agents().any(|agent| agent == plan.agent));
        findings
    }

    pub fn has_finding_with_advice_of(&self, answer: &Answer) -> bool {
        let Some(Advice::Remedy(remedy)) = &answer.advice else {
            return false;
        };
        self.findings_on_it()
            .iter()
            .any(|finding| finding.remedy.as_ref() == Some(remedy))
    }
}
