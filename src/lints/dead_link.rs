//! Markdown links to files that are not there.

use std::path::Path;

use percent_encoding::percent_decode_str;

use super::{Context, Finding};
use crate::scan::{View, paths};
use crate::syntax::text;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let findings = context
        .files()
        .iter()
        .filter(|rule| rule.file.holds("](") || rule.file.holds("]:"))
        .filter_map(|rule| {
            // An imported README or source file has links for other readers.
            let (_, candidate) = rule.candidates.iter().find(|(_, candidate)| {
                candidate.fate.loads()
                    && (candidate.importer.is_none()
                        || paths::name(&candidate.path).ends_with(".md"))
            })?;
            let (file, body) = candidate
                .body()
                .filter(|_| !view.place().is_global(&candidate.path))?;
            let outline = file.outline(body.start);
            let dead: Vec<_> = outline
                .links
                .iter()
                .filter(|(_, target)| is_dead(view, target, [&candidate.path, &file.real]))
                .collect();
            let (span, target) = dead.first()?;
            let cause = format!(
                "{} does not exist",
                crate::words::scan::quoted(&view.quote(file, target))
            );
            let finding = Finding::new(
                &rule.senders(),
                "",
                format!("this link leads nowhere: {cause}"),
            )
            .on(rule.site().at(span.clone()))
            .anchored("");
            let others = text::listed(
                dead[1..].iter().map(|(span, target)| {
                    format!(
                        "{} in line {}",
                        crate::words::scan::quoted(&view.quote(file, target)),
                        file.line(span.start).0
                    )
                }),
                5,
            );
            let finding = if dead.len() > 1 {
                finding.note(format!("nor do {others}"))
            } else {
                finding
            };
            Some(Finding {
                extent: Some(dead.len()),
                ..finding.help(
                    "point it at the file's present place; a model that follows it wastes a step",
                )
            })
        });
    findings.collect()
}

/// A model tries a path from the rule's folder and from the root, so a link is alive if it works from any folder between.
fn is_dead(view: &View, target: &str, files: [&Path; 2]) -> bool {
    let target = target.strip_prefix("mdc:").unwrap_or(target);
    let path = target.split(['#', '?']).next().unwrap_or_default();
    let is_file_path = path.contains(['.', '/'])
        && !path.contains([':', '{', '<', '$', '*'])
        && !path.starts_with(['~', '@'])
        && !path.starts_with("//")
        && !path.starts_with("www.");
    let is_site_path = path.starts_with('/')
        && text::extension(path.rsplit('/').next().unwrap_or_default()).is_none();
    if !is_file_path || is_site_path || path.contains("path/to") || path.contains("...") {
        return false;
    }
    let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let folders = files
        .iter()
        .flat_map(|file| paths::chain(&view.place().project, paths::parent(file)));
    let meant = paths::join(paths::parent(files[0]), &*path);
    !folders
        .into_iter()
        .any(|folder| view.exists(&paths::join(folder, &*path)))
        && !view.is_personal(&meant)
}
