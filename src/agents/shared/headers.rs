//! Flaws in headers that are the same whichever agent reads them.

use crate::plan::{Flaw, Reason, Remark, RemarkKind};
use crate::syntax::header::{self, Field};
use crate::syntax::{Span, text, yaml};

/// The keys by which one tool or another scopes a rule, in lower case and without `_` or `-`.
const SCOPE_KEYS: &[&str] = &[
    "paths",
    "path",
    "globs",
    "glob",
    "applyto",
    "appliesto",
    "filematchpattern",
];

/// The header at `span` does not parse.
pub fn invalid_yaml(source: &str, span: Span, error: &yaml::Error) -> Flaw {
    if error.is_past_limit() {
        return Flaw::new(
            error.span.clone(),
            crate::words::syntax::yaml_problem(&error.problem),
            "shorten the header",
        );
    }
    let colons = header::wide_colons(source, span.clone());
    let edits = if colons.is_empty() {
        header::repairs(source, span)
    } else {
        colons
    };
    let remedy = match edits.first() {
        None => "mend the YAML, or delete the header",
        Some((_, new)) if new.trim().is_empty() => "indent with plain spaces",
        Some((_, new)) if new.starts_with('[') => "put each item in quotes, between `[` and `]`",
        Some((_, new)) if new.starts_with(':') => "write `: ` in place of the full-width colon",
        Some(_) => "put the value in quotes",
    };
    Flaw::new(
        error.span.clone(),
        format!(
            "its header is not valid YAML ({})",
            crate::words::syntax::yaml_problem(&error.problem)
        ),
        remedy,
    )
    .mended_by(edits)
}

pub fn rejection(source: &str, span: Span, error: &yaml::Error) -> Reason {
    let flaw = invalid_yaml(source, span, error);
    if error.is_past_limit() {
        Reason::PastLimit(flaw)
    } else {
        Reason::BadHeader(flaw)
    }
}

/// For a file in which the agent found no header: what looks like one.
pub fn stray(source: &str) -> Option<Flaw> {
    let stray = header::stray(source)?;
    let (top, line_end) = (text::after_bom(source), text::line_end(source));
    let Some(end) = stray.end else {
        return Some(Flaw::new(
            stray.fence,
            "it is never closed",
            "add a line of `---` after its last key",
        ));
    };
    let opening = text::line_around(source, stray.fence.start);
    let above = &source[top..opening.start.max(top)];
    let flaw = if above.is_empty() {
        Flaw::new(
            stray.fence,
            "its fences are not plain `---` lines",
            "write exactly `---` above and below it, with nothing around",
        )
    } else {
        Flaw::new(
            stray.fence,
            "it is not at the very top",
            "move it to line 1",
        )
    };
    let moved = if above.trim().is_empty() {
        String::new()
    } else {
        format!("{line_end}{}", above.trim_end())
    };
    let keys = source[stray.inner].trim_start_matches(['\r', '\n']);
    Some(flaw.mended_by([(top..end, format!("---{line_end}{keys}{line_end}---{moved}"))]))
}

pub fn header_as_text(source: &str) -> Option<Remark> {
    let top = text::after_bom(source);
    if source[top..]
        .strip_prefix("---\r")
        .is_some_and(|rest| rest.contains("\r---") && !rest.starts_with('\n'))
    {
        return Some(
            Flaw::new(
                top..top + 3,
                "its lines end in a lone CR",
                "save the file with LF or CRLF",
            )
            .remark(RemarkKind::HeaderAsText),
        );
    }
    let remark = stray(source)?.remark(RemarkKind::HeaderAsText);
    Some(Remark {
        is_minor: header::stray(source)?.may_be_rule,
        ..remark
    })
}

/// A key that the agent would have `read`, but for a full-width colon.
pub fn wide_colon(source: &str, header: Span, read: &[&str]) -> Option<Remark> {
    let edits = header::wide_colons(source, header);
    let is_read = |span: &&Span| {
        read.contains(&&source[text::line_around(source, span.start).start..span.start])
    };
    let span = edits.iter().map(|(span, _)| span).find(is_read)?.clone();
    Some(
        Flaw::new(
            span,
            "a full-width colon does not end a key",
            "write `: ` in half-width characters",
        )
        .mended_by(edits)
        .remark(RemarkKind::MisreadHeader),
    )
}

fn covers_everything(patterns: &[&str]) -> bool {
    patterns.iter().any(|pattern| {
        matches!(
            pattern.trim_start_matches("./"),
            "*" | "**" | "**/*" | "**/**" | "**/*.*" | "*.*" | "/**"
        )
    })
}

pub fn narrows(patterns: &[&str]) -> bool {
    !patterns.is_empty() && !covers_everything(patterns)
}

/// The field with which the author narrowed a rule, and its patterns. `alwaysApply: false` has none.
pub fn meant_scope<'a>(source: &'a str, header: Span) -> Option<(Field<'a>, Vec<&'a str>)> {
    let fields = header::fields(source, header);
    let is_scope =
        |field: &Field| SCOPE_KEYS.contains(&&*field.name.to_lowercase().replace(['_', '-'], ""));
    let always = fields.iter().position(|field| field.name == "alwaysApply");
    let always_is = |value: &str| {
        always.filter(|&at| source[fields[at].inline.clone()].eq_ignore_ascii_case(value))
    };
    let scopes: Vec<(usize, Vec<&str>)> = fields
        .iter()
        .enumerate()
        .filter(|(_, field)| is_scope(field))
        .map(|(at, field)| (at, field.patterns(source)))
        .collect();
    // With `alwaysApply: true`, Cursor ignores `globs` too, so the author expects nothing of them.
    let is_void = |at: usize| fields[at].name == "globs" && always_is("true").is_some();
    if scopes
        .iter()
        .any(|(_, patterns)| covers_everything(patterns))
    {
        return None;
    }
    let narrowed = scopes
        .into_iter()
        .find(|(at, patterns)| !patterns.is_empty() && !is_void(*at));
    let (at, patterns) = narrowed.or_else(|| Some((always_is("false")?, Vec::new())))?;
    Some((fields.into_iter().nth(at)?, patterns))
}

/// For a rule that the agent finds unscoped: a scope under a key other than the `working` ones, of which
/// `write` makes the first.
pub fn foreign_scope(
    source: &str,
    header: Span,
    working: &[&str],
    write: fn(&[&str], &str) -> String,
) -> Option<Remark> {
    let (field, patterns) =
        meant_scope(source, header.clone()).filter(|(field, _)| !working.contains(&field.name))?;
    let key = working.first()?;
    let cause = format!("the key `{}` is ignored", field.name);
    let span = field.key.start..field.inline.end.max(field.key.end);
    let flaw = if patterns.is_empty() {
        Flaw::new(
            span,
            cause,
            format!(
                "add `{key}` with the files that it is for, or move it out of the rules folder"
            ),
        )
    } else {
        let is_free = header::fields(source, header)
            .iter()
            .all(|field| field.name != *key);
        let edit = is_free.then(|| {
            (
                field.whole.clone(),
                write(&patterns, text::line_end(source)),
            )
        });
        Flaw::new(span, cause, format!("write `{key}` in its place")).mended_by(edit)
    };
    Some(flaw.remark(RemarkKind::IgnoredScope))
}

pub fn paths_list(patterns: &[&str], line_end: &str) -> String {
    patterns.iter().fold("paths:".to_owned(), |list, pattern| {
        format!("{list}{line_end}  - {}", header::quoted(pattern))
    })
}
