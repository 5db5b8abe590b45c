//! Frontmatter that the agent takes for text, and text that it takes for frontmatter.

use super::context::{Context, at_flaw};
use super::finding::{Evidence, Finding};
use super::lint::Lint;
use crate::agents;
use crate::agents::conversation::{Effect, FlawKind, Kind, Reason};
use crate::plan::Item;
use crate::scan::paths;

const LINT: Lint = Lint::MisplacedFrontmatter;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for effect in [Effect::FrontmatterAsText, Effect::TextAsFrontmatter] {
        for (seen, remark) in context.remarks(effect) {
            findings.push(seen.remarked(LINT, remark));
        }
    }
    for (seen, remark) in context.remarks(Effect::StandInDescription) {
        if remark.flaw.kind == FlawKind::NothingAtTop {
            findings.push(seen.remarked(LINT, remark));
        }
    }
    for (seen, reason) in context.unsent() {
        if let Reason::NoFrontmatter(flaw) = reason {
            let finding = at_flaw(seen.unsent(LINT, reason), flaw);
            findings.push(if seen.item.is_rule() {
                finding.with(Evidence::FromThirdParties).minor_if(true)
            } else {
                finding.minor_if(
                    flaw.kind == FlawKind::NothingAtTop && may_be_material(context, seen.item),
                )
            });
        }
    }
    findings
}

/// Among subagents, a plain page may be something for them to read.
fn may_be_material(context: &Context, item: &Item) -> bool {
    let folder = paths::parent(&item.path);
    let is_in_subfolder =
        agents::library_of(folder).is_none_or(|library| !folder.ends_with(library.path));
    item.details.kind == Kind::Subagent && (is_in_subfolder || context.is_pointed_to(&item.path))
}
