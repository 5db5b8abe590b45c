//! `rulelint: ignore[lint] reason`, in an HTML comment or a frontmatter comment. It holds for its whole file.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::context::Context;
use super::finding::{Finding, Site};
use crate::scan::File;
use crate::syntax::{Span, markdown, text};

const MARK: &str = "rulelint:";
const LONGEST: usize = 1024;

/// One lint's name, wherever one file's suppressions give it.
#[derive(Default)]
struct Written {
    sites: Vec<Site>,
    is_used: bool,
}

/// Drops the suppressed findings. Returns each lint name in a suppression that dropped none.
pub(super) fn apply(context: &Context, findings: &mut Vec<Finding>) -> Vec<Site> {
    let mut written: FxHashMap<&Path, FxHashMap<&str, Written>> = FxHashMap::default();
    for rule in context.files().iter().filter(|rule| rule.file.holds(MARK)) {
        let of_file = written.entry(&rule.file.real).or_default();
        for span in names(rule.file) {
            let name = &rule.file.text[span.clone()];
            of_file
                .entry(name)
                .or_default()
                .sites
                .push(rule.site().at(span));
        }
    }
    if written.is_empty() {
        return Vec::new();
    }
    for finding in std::mem::take(findings) {
        let mut is_suppressed = false;
        // A finding between two files may be suppressed in either.
        let sites = finding.sites().filter(|_| finding.site.is_some());
        for file in sites.filter_map(|site| site.file.as_ref()) {
            if let Some(of_file) = written.get_mut(&*file.real)
                && let Some(entry) = of_file.get_mut(finding.lint.name())
            {
                entry.is_used = true;
                is_suppressed = true;
            }
        }
        if !is_suppressed {
            findings.push(finding);
        }
    }
    let entries = written.into_values().flat_map(FxHashMap::into_values);
    entries
        .filter(|entry| !entry.is_used)
        .flat_map(|entry| entry.sites)
        .collect()
}

/// The lint names in a file's suppressions. One without a list gives an empty span.
fn names(file: &File) -> Vec<Span> {
    let source = &file.text;
    let top = file.trimmed().start;
    let yaml_length = source[top..]
        .strip_prefix("---")
        .and_then(|rest| rest.find("\n---"));
    let yaml_end = yaml_length.map_or(0, |length| top + 3 + length);
    let outline = file.outline(yaml_end);
    let uncommented = markdown::outside_comments(source, file.whole());

    let mut found = Vec::new();
    for (at, _) in source.match_indices(MARK) {
        let before = source[..at].trim_end();
        let opens_comment = if at < yaml_end {
            before.ends_with('#')
        } else {
            before.ends_with("<!--") && !outline.in_code(at) && !markdown::holds(&uncommented, at)
        };
        let rest = &source[at + MARK.len()..source.floor_char_boundary(at + LONGEST)];
        let Some(list) = rest
            .trim_start()
            .strip_prefix("ignore")
            .filter(|_| opens_comment)
        else {
            continue;
        };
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
