//! `rulelint: ignore[lint] reason`, in an HTML comment or a header comment. It holds for its whole file.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Context, Finding, Site};
use crate::scan::File;
use crate::syntax::{Span, markdown, text};

const MARK: &str = "rulelint:";

/// Drops the suppressed findings. Returns each lint name in a suppression that dropped none.
pub(super) fn apply(context: &Context, findings: &mut Vec<Finding>) -> Vec<Site> {
    let mut written: FxHashMap<&Path, FxHashMap<&str, Written>> = FxHashMap::default();
    for rule in context.files().iter().filter(|rule| rule.file.holds(MARK)) {
        for span in names(rule.file) {
            let of_file = written.entry(&rule.file.real).or_default();
            of_file
                .entry(&rule.file.text[span.clone()])
                .or_default()
                .sites
                .push(rule.site().at(span));
        }
    }
    findings.retain(|finding| {
        // A finding between two files may be suppressed in either.
        let files = finding
            .sites()
            .filter(|_| finding.site.is_some())
            .filter_map(|site| site.file.as_ref());
        let suppresses = |file: &&Arc<File>| {
            let entry = written
                .get_mut(&*file.real)
                .and_then(|of_file| of_file.get_mut(finding.lint));
            entry.map(|entry| entry.is_used = true).is_some()
        };
        files.filter(suppresses).count() == 0
    });
    written
        .into_values()
        .flat_map(FxHashMap::into_values)
        .filter(|entry| !entry.is_used)
        .flat_map(|entry| entry.sites)
        .collect()
}

#[derive(Default)]
struct Written {
    sites: Vec<Site>,
    is_used: bool,
}

/// The lint names in a file's suppressions.
fn names(file: &File) -> Vec<Span> {
    let source = &file.text;
    let top = text::trimmed(source, file.whole()).start;
    let header_end = source[top..]
        .strip_prefix("---")
        .and_then(|rest| rest.find("\n---"))
        .map_or(0, |length| top + 3 + length);
    let outline = file.outline(header_end);
    let uncommented = markdown::outside_comments(source, file.whole());
    let mut found = Vec::new();
    for (at, _) in source.match_indices(MARK) {
        let before = source[..at].trim_end();
        let in_comment = match at < header_end {
            true => before.ends_with('#'),
            false => {
                before.ends_with("<!--")
                    && !outline.in_code(at)
                    && !markdown::holds(&uncommented, at)
            }
        };
        let rest = &source[at + MARK.len()..source.floor_char_boundary(at + 1024)];
        let list = rest
            .trim_start()
            .strip_prefix("ignore")
            .filter(|_| in_comment);
        let Some(list) = list else { continue };
        match list
            .trim_start()
            .strip_prefix('[')
            .and_then(|list| list.split_once(']'))
        {
            Some((names, _)) => found.extend(
                names
                    .split(',')
                    .map(|name| text::span_of(source, name.trim())),
            ),
            None => found.push(text::span_of(source, &list[..0])),
        }
    }
    found
}
