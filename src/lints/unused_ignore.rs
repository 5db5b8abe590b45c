//! Suppressions that suppress nothing.

use super::cap::Capped;
use super::context::Context;
use super::finding::{Cause, Finding, Remedy, Safety, Site};
use super::lint::Lint;
use crate::syntax::{Span, text};

/// These can be caused by a global file.
const MAY_NEED_GLOBALS: &[Lint] = &[
    Lint::IdCollision,
    Lint::ShadowedFile,
    Lint::ConflictingRules,
    Lint::DuplicateRule,
];

pub(super) fn report(context: &Context, unused: &[Site]) -> Vec<Finding> {
    let mut findings = Capped::default();
    findings.extend(unused.iter().filter_map(|site| report_one(context, site)));
    findings.finish()
}

fn finding(cause: Cause, site: &Site) -> Finding {
    Finding::new(Lint::UnusedIgnore, [], cause).on(site.clone())
}

fn report_one(context: &Context, site: &Site) -> Option<Finding> {
    let (file, span) = (site.file.as_ref()?, site.shown());
    let name = &file.text[span.clone()];
    if name.is_empty() {
        return Some(finding(Cause::NamelessIgnore, site).advise(Remedy::NameLint(None)));
    }
    let Some(lint) = Lint::named(name) else {
        let nearest = Lint::nearest(name);
        let edit = nearest.map(|lint| (span, lint.name().to_owned()));
        let finding = finding(Cause::UnknownLint(context.view.quote(file, name)), site);
        return Some(finding.replacing(Remedy::NameLint(nearest), Safety::Unsafe, edit));
    };
    if !context.house_rules.may_report(lint) {
        return None;
    }
    // What this run leaves out may be just what the comment is for.
    if context.is_partial || (!context.view.place().globals && MAY_NEED_GLOBALS.contains(&lint)) {
        return Some(
            finding(Cause::UnusedIgnore(lint), site)
                .advise(Remedy::DeleteSuppression)
                .minor_if(true),
        );
    }
    let edit = removal(&file.text, span).map(|span| (span, String::new()));
    Some(finding(Cause::UnusedIgnore(lint), site).replacing(
        Remedy::DeleteSuppression,
        Safety::Unsafe,
        edit,
    ))
}

/// The name with its comma, or the whole comment if it names nothing else and fits on its line.
fn removal(source: &str, name: Span) -> Option<Span> {
    let line = text::line_around(source, name.start);
    let (before, after) = (
        source[line.start..name.start].trim_end(),
        source.get(name.end..line.end)?.trim_start(),
    );
    if before.ends_with(',') {
        return Some(line.start + before.len() - 1..name.end);
    }
    if let Some(rest) = after.strip_prefix(',') {
        return Some(name.start..line.end - rest.trim_start().len());
    }
    let comment = match before.rfind("<!--") {
        Some(start) => line.start + start..line.end - after.len() + after.find("-->")? + 3,
        None => line.start + before.rfind('#')?..line.end,
    };
    if text::trimmed(source, line.clone()) != comment {
        return Some(comment);
    }
    let next_line = source[line.end..]
        .find('\n')
        .map_or(source.len(), |at| line.end + at + 1);
    Some(line.start.max(text::after_bom(source))..next_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_secret(source: &str) -> String {
        let start = source.find("secret").unwrap();
        let mut left = source.to_owned();
        left.replace_range(removal(source, start..start + 6).unwrap(), "");
        left
    }

    #[test]
    fn other_names_stay() {
        assert_eq!(
            without_secret("# rulelint: ignore[secret, a]"),
            "# rulelint: ignore[a]"
        );
        assert_eq!(
            without_secret("# rulelint: ignore[a, secret]"),
            "# rulelint: ignore[a]"
        );
    }

    #[test]
    fn a_comment_with_no_other_name_goes_whole() {
        assert_eq!(
            without_secret("a\n<!-- rulelint: ignore[secret] why -->\r\nb"),
            "a\nb"
        );
        assert_eq!(
            without_secret("a <!-- rulelint: ignore[secret] --> b"),
            "a  b"
        );
    }
}
