//! Frontmatter that the agent takes for text, and text that it takes for frontmatter.

use super::context::{Context, at_flaw};
use super::finding::{Evidence, Finding};
use super::lint::Lint;
use crate::agents::conversation::{Effect, Reason};

const LINT: Lint = Lint::MisplacedFrontmatter;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for effect in [Effect::FrontmatterAsText, Effect::TextAsFrontmatter] {
        for (seen, remark) in context.remarks(effect) {
            findings.push(seen.remarked(LINT, remark));
        }
    }
    for (seen, reason) in context.unsent() {
        if let Reason::NoFrontmatter(flaw) = reason {
            let finding = at_flaw(seen.unsent(LINT, reason), flaw);
            findings.push(finding.with(Evidence::FromThirdParties).minor_if(true));
        }
    }
    findings
}
