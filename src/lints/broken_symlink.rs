//! Links that dangle, are not followed, or have become plain files.

use std::path::Path;

use super::broken_import;
use super::context::{Context, Seen};
use super::finding::{Cause, Evidence, Finding, Remedy, Safety, Site};
use super::lint::Lint;
use crate::agents::conversation::{Effect, Imports, LinkFault, Reason};
use crate::scan::{File, View, paths};

const LINT: Lint = Lint::BrokenSymlink;
const LONGEST_TARGET: usize = 255;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        if let Reason::Link(fault) = reason {
            findings.extend(report_unfollowed(context.view, seen, reason, *fault));
        }
    }
    for (seen, remark) in context.remarks(Effect::LinkNeedsNewVersion) {
        findings.push(
            seen.remarked(LINT, remark)
                .on(Site::new(&seen.item.path, None)),
        );
    }
    findings.extend(
        context
            .loaded()
            .filter_map(|seen| report_flattened(context.view, seen)),
    );
    findings
}

fn report_unfollowed(
    view: &View,
    seen: Seen,
    reason: &Reason,
    fault: LinkFault,
) -> Option<Finding> {
    let path = &seen.item.path;
    // The link is the fault, so the text behind it is not shown.
    let mut finding = seen.unsent(LINT, reason).on(Site::new(path, None));
    if let Some(written) = view.link_target(path) {
        let target = paths::join(paths::parent(path), written);
        if fault == LinkFault::Dangling {
            if view.is_absent(&target) {
                return None;
            }
            finding = finding.caused_by(&target);
        }
        finding = finding.with(Evidence::LinksTo(target));
    }
    Some(finding)
}

fn report_flattened(view: &View, seen: Seen) -> Option<Finding> {
    let file = seen.item.file.as_ref()?;
    let target = flattened_target(view, &seen.item.path, file)?;
    let finding = seen.finding_at(LINT, Cause::FlattenedLink, file.trimmed());
    let can_import = matches!(seen.item.details.imports, Imports::Followed { .. })
        && view.is_file(&paths::join(paths::parent(&file.real), target));
    // While git has the file as a link, it would take any new text for the link's target.
    if !can_import || view.is_tracked_as_link(&file.real) {
        return Some(finding.advise(Remedy::CheckOutLinks));
    }
    let import = broken_import::written(target);
    Some(finding.replacing(
        Remedy::Write(view.quote(file, &import)),
        Safety::Safe,
        [(file.trimmed(), import)],
    ))
}

/// Where links are not supported, git writes the target's path into a file.
pub(super) fn flattened_target<'a>(view: &View, path: &Path, file: &'a File) -> Option<&'a str> {
    let written = &file.text[file.trimmed()];
    let is_path = written.len() <= LONGEST_TARGET
        && !written.contains(['\n', '@'])
        && written.contains(['.', '/'])
        && written.contains(char::is_alphanumeric);
    if !is_path {
        return None;
    }
    let target = view.find(&paths::join(paths::parent(path), written)).ok()?;
    (target.real != file.real).then_some(written)
}
