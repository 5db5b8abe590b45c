//! Links that dangle, are not followed, or have become plain files.

use std::path::Path;

use super::{Context, Finding, Site};
use crate::plan::{Imports, LinkFault, Reason, RemarkKind};
use crate::scan::{File, View, paths};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let mut findings = Vec::new();
    for (plan, candidate, reason) in context.unsent() {
        let Reason::Link(fault) = reason else {
            continue;
        };
        // The link is the fault, so the text behind it is not shown.
        let mut finding =
            Finding::never(view, plan, candidate, reason).on(Site::new(&candidate.path, None));
        if let Some(written) = view.link_target(&candidate.path) {
            let target = paths::join(paths::parent(&candidate.path), &written);
            finding = finding.note(format!("it links to {}", view.show(&target)));
            if *fault == LinkFault::Dangling {
                finding = finding.caused_by(&target);
            }
        }
        findings.push(finding);
    }
    for (plan, candidate, remark) in context
        .remarks()
        .filter(|(.., remark)| remark.kind == RemarkKind::LinkSkippedBefore)
    {
        findings.push(
            Finding::of_remark(
                plan,
                "follow{s} this link only in newer versions",
                candidate,
                remark,
            )
            .on(Site::new(&candidate.path, None)),
        );
    }
    for (plan, candidate) in context
        .candidates()
        .filter(|(_, candidate)| candidate.fate.loads())
    {
        let Some((file, target)) = candidate
            .file
            .as_ref()
            .and_then(|file| Some((file, flattened_target(view, &candidate.path, file)?)))
        else {
            continue;
        };
        let finding = Finding::new(
            &[plan],
            "send{s} only this path, not the file behind it",
            "it looks like a link that was checked out as a plain file",
        );
        let finding = finding.on(Site::of(candidate).at(file.trimmed()));
        findings.push(match candidate.imports {
            Imports::Followed { .. } if view.is_file(&paths::join(paths::parent(&file.real), target)) => {
                let import = super::broken_import::written(target);
                finding
                    .help(format!("write {}, which imports it on every system", crate::words::scan::quoted(&view.quote(file, &import))))
                    .replacing([(file.trimmed(), import)])
            }
            _ => finding.help("put a copy of the file here, or check out again with `git config core.symlinks true`"),
        });
    }
    findings
}

/// Where links are not supported, git writes the target's path into a file.
pub(super) fn flattened_target<'a>(view: &View, path: &Path, file: &'a File) -> Option<&'a str> {
    let written = &file.text[file.trimmed()];
    let is_path = written.len() < 256
        && !written.contains(['\n', '@'])
        && written.contains(['.', '/'])
        && written.contains(char::is_alphanumeric);
    let target = is_path
        .then(|| view.find(&paths::join(paths::parent(path), written)).ok())
        .flatten()?;
    (target.real != file.real).then_some(written)
}
