//! The header of a modular file: its scope, and what Copilot recovers when the YAML is invalid.

use std::sync::Arc;

use crate::agents::shared::headers;
use crate::plan::{Defect, Flaw, Pattern, Patterns, Reason, Remark, RemarkKind};
use crate::syntax::matcher::{Alternatives, Matcher};
use crate::syntax::yaml::{self, Node, Value};
use crate::syntax::{Span, braces, header, markdown, text};

const KEYS: [&str; 2] = ["applyTo", "paths"];

const DEFECTS: &[Defect] = &[
    Defect::Leftovers,
    Defect::Outside,
    Defect::Backslash,
    Defect::Extglob,
    Defect::LeadingSlash,
    Defect::TrailingSlash,
    Defect::UnclosedBracket,
    Defect::BlankInBraces,
];

#[derive(Default)]
pub struct Header {
    yaml: Option<Span>,
    /// `None` for a file that is unscoped.
    pub patterns: Option<Arc<Patterns>>,
    pub has_scope_key: bool,
    pub description: Option<Span>,
    pub dropped: Option<Reason>,
    /// Why a scope that was written is lost.
    lost: Option<Flaw>,
}

/// Both fences are lines of their own [frontmatter-fences].
fn fences(source: &str) -> Option<Span> {
    let mut lines = text::lines(source, text::after_bom(source)..source.len());
    lines.next().filter(|(_, line)| line.trim_end() == "---")?;
    let mut lines = lines.peekable();
    let start = lines.peek()?.0;
    Some(start..lines.find(|(_, line)| line.trim_end() == "---")?.0)
}

/// Outside brackets and quotes, not even a blank line may begin with a tab [yaml-dialect].
fn parse(source: &str, span: Span) -> Result<Node, yaml::Error> {
    let spaced = source[..span.end].replace("\n\t", "\n ");
    let root = yaml::parse(
        &spaced,
        span.clone(),
        yaml::Dialect {
            any_margin: true,
            ..Default::default()
        },
    )?;
    let values = root.entries().iter().map(|(_, value)| value.span.clone());
    let enclosed: Vec<Span> = values
        .filter(|value| source[value.clone()].starts_with(['[', '{', '"', '\'']))
        .collect();
    match text::lines(source, span)
        .find(|(start, line)| line.starts_with('\t') && !markdown::holds(&enclosed, *start))
    {
        Some((start, _)) => Err(yaml::invalid(start..start + 1, yaml::Problem::Tabs)),
        None => Ok(root),
    }
}

fn compile(patterns: &[&str]) -> Matcher {
    let mut list = Alternatives::default().or_bare_names();
    for pattern in patterns {
        let (negated, pattern) = pattern
            .strip_prefix('!')
            .map_or((false, *pattern), |rest| (true, rest));
        list.add(pattern.strip_prefix("./").unwrap_or(pattern), negated);
    }
    Matcher::Any(list)
}

impl Header {
    pub fn read(source: &str) -> Self {
        let Some(span) = fences(source) else {
            return Self::default();
        };
        let mut this = Self {
            yaml: Some(span.clone()),
            ..Self::default()
        };
        let (list, salvaged) = match parse(source, span.clone()) {
            Ok(root) => (this.read_valid(source, &root), None),
            Err(error) if error.is_past_limit() => {
                return Self {
                    dropped: Some(headers::rejection(source, span, &error)),
                    ..this
                };
            }
            Err(error) => {
                let flaw = headers::invalid_yaml(source, span.clone(), &error);
                let salvaged = Some(flaw.edits.clone());
                this.lost = Some(flaw);
                (recover(source, span), salvaged)
            }
        };
        this.has_scope_key = !list.is_empty();
        if !list
            .iter()
            .all(|pattern| matches!(&*pattern.text, "**" | "**/*" | "*"))
        {
            this.patterns = Some(Arc::new(Patterns {
                salvaged,
                floats_in: Some("VS Code"),
                ..Patterns::new(list, compile)
            }));
        }
        this
    }

    fn read_valid(&mut self, source: &str, root: &Node) -> Vec<Pattern> {
        let excludes = |node: &&Node| matches!(node.as_str(), Some("coding-agent" | "cloud-agent"));
        let excluded = root
            .get("excludeAgent")
            .and_then(|value| value.flattened().into_iter().find(excludes));
        self.dropped = excluded.map(|node| Reason::Disabled(node.span.clone()));
        self.description = root
            .get("description")
            .filter(|node| node.as_str().is_some())
            .map(|node| node.span.clone());
        let Some(value) = KEYS.iter().find_map(|key| root.get(key)) else {
            return Vec::new();
        };
        let cause = format!(
            "the scope must be a string or a list of strings, and YAML reads this as {}",
            crate::words::syntax::yaml_kind(value.kind())
        );
        self.lost = Some(Flaw::new(
            value.span.clone(),
            cause,
            "put the patterns in quotes",
        ));
        match &value.value {
            Value::String(patterns) => Pattern::locate(
                source,
                value.span.clone(),
                braces::split_at_commas(patterns),
                DEFECTS,
            ),
            // List items are neither split at commas [applyto-several] nor trimmed [glob-blanks].
            _ => (value.flattened().into_iter())
                .flat_map(|item| Pattern::locate(source, item.span.clone(), item.as_str(), DEFECTS))
                .collect(),
        }
    }

    /// `is_own` is false in `.claude/rules`, where the usual key is `paths`.
    pub fn remark(&self, source: &str, is_own: bool) -> Option<Remark> {
        let Some(yaml) = self.yaml.clone() else {
            return headers::header_as_text(source);
        };
        if let Some(patterns) = &self.patterns {
            let negation = patterns
                .list
                .iter()
                .find(|pattern| pattern.text.starts_with('!') && is_own)?;
            let cause = "`!` excludes nothing, and makes the rule match nearly every file";
            return Some(
                Flaw::new(
                    negation.span.clone(),
                    cause,
                    "name only the files that the rule is for",
                )
                .remark(RemarkKind::MisreadHeader)
                .minor(),
            );
        }
        if let Some(remark) = headers::wide_colon(source, yaml.clone(), &KEYS) {
            return Some(remark);
        }
        match headers::meant_scope(source, yaml.clone())? {
            (field, _) if KEYS.contains(&field.name) => {
                let unread = || {
                    Flaw::new(
                        field.key.clone(),
                        "YAML does not read this as a key",
                        "put a space after the colon",
                    )
                };
                Some(
                    self.lost
                        .clone()
                        .unwrap_or_else(unread)
                        .remark(RemarkKind::LostScope),
                )
            }
            _ if !is_own => headers::foreign_scope(source, yaml, &["paths"], headers::paths_list),
            // Without `applyTo`, VS Code does just what `alwaysApply: false` asks for.
            (_, patterns) => headers::foreign_scope(source, yaml, &KEYS, |patterns, _| {
                format!("applyTo: {}", header::quoted(&patterns.join(",")))
            })
            .map(|remark| {
                if patterns.is_empty() {
                    remark.minor()
                } else {
                    remark
                }
            }),
        }
    }
}

/// Only the first one-line value is recovered [applyto-unquoted].
fn recover(source: &str, yaml: Span) -> Vec<Pattern> {
    let fields = header::fields(source, yaml);
    let is_one_line =
        |field: &&header::Field| field.inline.start > field.key.end + 1 && !field.inline.is_empty();
    let Some(field) = KEYS.iter().find_map(|key| {
        fields
            .iter()
            .filter(is_one_line)
            .find(|field| field.name == *key)
    }) else {
        return Vec::new();
    };
    let written = &source[field.inline.clone()];
    // Before a comment, quote marks become part of the pattern [broken-yaml-quotes-and-comment].
    let patterns = match (text::unquoted(written), written.split_once(" #")) {
        (unquoted, Some((value, _))) if unquoted == written => value,
        (unquoted, _) => unquoted,
    };
    Pattern::locate(
        source,
        text::span_of(source, written),
        braces::split_at_commas(patterns),
        DEFECTS,
    )
}
