//! Frontmatter that the agent's own parser refuses or misreads.

use super::context::{Context, at_flaw};
use super::finding::Finding;
use super::lint::Lint;
use crate::agents::conversation::{Effect, FlawKind, Reason};

const LINT: Lint = Lint::InvalidFrontmatter;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        if let Reason::BadFrontmatter(flaw) = reason {
            findings.push(at_flaw(seen.unsent(LINT, reason), flaw));
        }
    }
    for (seen, remark) in context.remarks(Effect::LostScope) {
        findings.push(seen.remarked(LINT, remark).with(context.cost(seen.item)));
    }
    for effect in [
        Effect::Misread,
        Effect::LostKeys,
        Effect::StandInDescription,
        Effect::ShortDescription,
    ] {
        for (seen, remark) in context.remarks(effect) {
            if remark.flaw.kind != FlawKind::NothingAtTop {
                findings.push(seen.remarked(LINT, remark));
            }
        }
    }
    findings
}
