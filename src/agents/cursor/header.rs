//! The header of an `.mdc` file. It is not YAML: Cursor reads it by lines, and unquoted globs are right.
//!
//! The four modes are documented. How lines are read is known from a third party's port, so its flaws are minor.

use std::sync::Arc;

use crate::agents::shared::headers;
use crate::plan::{Defect, Flaw, Pattern, Patterns, Quoting, Reason, Remark, RemarkKind};
use crate::syntax::matcher::{Alternatives, Matcher};
use crate::syntax::{Span, braces, header, text};

const FROM_REPORTS: &str = "how Cursor reads its header is known from third parties' reports";

pub enum Mode {
    Always,
    ByFile(Arc<Patterns>),
    Described,
    Manual,
}

pub struct Header {
    pub mode: Mode,
    pub body: Span,
    pub remarks: Vec<Remark>,
}

/// The docs anchor `*.ts` at the root and say no more, so a bare name may match too.
fn compile(patterns: &[&str]) -> Matcher {
    Matcher::Any(
        Alternatives::new(
            patterns
                .iter()
                .map(|pattern| pattern.trim_start_matches("./").trim_start_matches('/')),
        )
        .or_bare_names(),
    )
}

fn reported(flaw: Flaw, kind: RemarkKind) -> Remark {
    Remark {
        note: Some(FROM_REPORTS),
        ..flaw.remark(kind).minor()
    }
}

impl Header {
    pub fn read(source: &str) -> Result<Self, Reason> {
        let whole = text::trimmed(source, 0..source.len());
        if whole.is_empty() {
            return Err(Reason::Empty);
        }
        let length = source[whole.clone()]
            .strip_prefix("---")
            .and_then(|rest| rest.find("---"));
        let Some(block) = length.map(|length| whole.start + 3..whole.start + 3 + length) else {
            let absent = || {
                Flaw::new(
                    text::first_line(source),
                    "it has no header",
                    "begin it with a header such as `alwaysApply: true` between `---` lines",
                )
            };
            return Err(Reason::NoHeader(
                headers::stray(source).unwrap_or_else(absent),
            ));
        };
        let body = text::trimmed(source, block.end + 3..source.len());
        if body.is_empty() {
            return Err(Reason::Empty);
        }
        let fields = header::fields(source, block.clone());
        let field = |name: &str| fields.iter().rfind(|field| field.name == name);
        let value = |name: &str| field(name).map_or("", |field| &source[field.inline.clone()]);
        let mut remarks = Vec::new();
        if value("alwaysApply") == "true" {
            if let Some(globs) =
                field("globs").filter(|globs| headers::narrows(&globs.patterns(source)))
            {
                let flaw = Flaw::new(
                    globs.key.clone(),
                    "`alwaysApply: true` overrides `globs`",
                    "set `alwaysApply: false`, or delete `globs`",
                );
                remarks.push(flaw.remark(RemarkKind::IgnoredScope).minor());
            }
            return Ok(Self {
                mode: Mode::Always,
                body,
                remarks,
            });
        }
        let means_true =
            |word: &str| matches!(&*text::unquoted(word).to_lowercase(), "true" | "yes");
        if let Some(always) = field("alwaysApply").filter(|_| {
            value("alwaysApply")
                .split(' ')
                .next()
                .is_some_and(means_true)
        }) {
            let flaw = Flaw::new(
                always.inline.clone(),
                "only a bare `true` counts for `alwaysApply`",
                "write `true`, with nothing around it",
            );
            remarks.push(reported(
                flaw.mended_by([(always.inline.clone(), "true".to_owned())]),
                RemarkKind::MisreadHeader,
            ));
        }
        let list = field("globs")
            .map(|globs| patterns(source, globs, &mut remarks))
            .unwrap_or_default();
        if list.is_empty()
            && let Some(foreign) =
                headers::foreign_scope(source, block, &["globs", "alwaysApply"], |patterns, _| {
                    format!("globs: {}", patterns.join(","))
                })
        {
            remarks.push(foreign.flaw.remark(RemarkKind::MisreadHeader));
        }
        let mode = match text::unquoted(value("description")) {
            _ if !list.is_empty() => Mode::ByFile(Arc::new(Patterns::new(list, compile))),
            "" => Mode::Manual,
            _ => Mode::Described,
        };
        Ok(Self {
            mode,
            body,
            remarks,
        })
    }
}

/// Sources disagree on quotes and lists, so such patterns are taken as meant, with a remark.
fn patterns(source: &str, globs: &header::Field, remarks: &mut Vec<Remark>) -> Vec<Pattern> {
    let written = &source[globs.inline.clone()];
    let is_bare = globs.whole.end <= globs.inline.end.max(globs.key.end + 1)
        && !written.contains(['"', '\''])
        && !written.starts_with('[');
    let meant: Vec<&str> = if is_bare {
        braces::split_at_commas(written).collect()
    } else {
        globs.patterns(source)
    };
    if !is_bare && !meant.is_empty() {
        let span = if written.is_empty() {
            globs.key.clone()
        } else {
            globs.inline.clone()
        };
        let flaw = Flaw::new(
            span,
            "it is not YAML, so quotes, brackets or a list can spoil `globs`",
            "write the patterns bare, with commas between them",
        );
        remarks.push(reported(
            flaw.mended_by([(globs.whole.clone(), format!("globs: {}", meant.join(",")))]),
            RemarkKind::MisreadHeader,
        ));
    }
    let located = meant.iter().flat_map(|part| {
        Pattern::locate(
            source,
            text::span_of(source, part),
            [*part],
            &[Defect::Outside],
        )
    });
    located
        .map(|pattern| Pattern {
            quoting: Some(Quoting::Literal),
            ..pattern
        })
        .collect()
}
