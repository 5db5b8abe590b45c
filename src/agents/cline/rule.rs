//! From a file to a rule: frontmatter, body, name and switch.

use std::path::PathBuf;
use std::sync::Arc;

use super::locations::Entry;
use super::names::FOLLOWS_LINKED_RULES;
use crate::agents::conversation::{Details, Effect, Flaw, FlawKind, Piece, Reason, Remark, Wanted};
use crate::agents::shared::frontmatter::{self, Fences};
use crate::scan::{File, paths};
use crate::syntax::yaml::{self, Node, Value};
use crate::syntax::{Span, header, text};

pub(super) struct Rule {
    pub path: PathBuf,
    file: Arc<File>,
    body: Span,
    pub name: String,
    /// The frontmatter's `name`, if the name is from there.
    pub name_span: Option<Span>,
    pub id: String,
    /// The entry that switches it off.
    pub off: Option<Span>,
    remarks: Vec<Remark>,
}

/// The body may begin on the closing fence's own line [fence-closing].
pub(super) fn fences(source: &str) -> Option<Fences> {
    let opened = source[text::after_bom(source)..].strip_prefix("---")?;
    let inner = opened
        .strip_prefix('\n')
        .or_else(|| opened.strip_prefix("\r\n"))?;
    let yaml = &inner[..inner.find("\n---")?];
    Some(Fences {
        body_start: text::span_of(source, yaml).end + 4,
        yaml: text::span_of(source, yaml.strip_suffix('\r').unwrap_or(yaml)),
    })
}

fn parse(source: &str, fences: Option<&Fences>) -> Result<Node, Reason> {
    let Some(fences) = fences else {
        return Ok(Node {
            span: 0..0,
            value: Value::Null,
        });
    };
    yaml::parse(source, fences.yaml.clone(), yaml::Dialect::default())
        .map_err(|error| frontmatter::rejection(source, fences.yaml.clone(), &error))
}

impl Rule {
    pub(super) fn read(entry: &Entry, file: &Arc<File>) -> Result<Self, Reason> {
        let source = &file.text;
        let fences = fences(source);
        struct Head(Result<Node, Reason>);
        let Head(head) = &*file.memo((), || Head(parse(source, fences.as_ref())));
        let head = head.as_ref().map_err(Reason::clone)?;
        let body_start = fences.as_ref().map_or(0, |fences| fences.body_start);
        let body = text::trimmed(source, body_start..source.len());
        if body.is_empty() {
            return Err(Reason::Empty);
        }
        let given = given_name(source, head)?;
        let name = given
            .and_then(Node::as_str)
            .or(entry.default_name)
            .unwrap_or_else(|| text::stem(paths::name(&entry.path)));
        let name = text::trim(name);
        if name.is_empty() {
            let flaw = Flaw::new(text::first_line(source), FlawKind::BlankName);
            return Err(Reason::BadFrontmatter(flaw));
        }
        let mut remarks = Vec::from_iter(remark(source, fences));
        if entry.is_new_link {
            let version = FOLLOWS_LINKED_RULES.since;
            let flaw = Flaw::new(
                text::first_line(source),
                FlawKind::LinkSkippedBefore { version },
            );
            remarks.push(flaw.with_effect(Effect::LinkNeedsNewVersion).minor_if(true));
        }
        Ok(Self {
            path: entry.path.clone(),
            file: file.clone(),
            body,
            name: name.to_owned(),
            name_span: given.map(|node| node.span.clone()),
            id: name.to_lowercase(),
            off: switch(source, head)?,
            remarks,
        })
    }

    pub(super) fn text(&self) -> &str {
        &self.file.text[self.body.clone()]
    }

    pub(super) fn piece(&self) -> Piece {
        Piece::new(&self.path, &self.file, [self.body.clone()]).described(Details {
            name: Some(self.name.clone()),
            remarks: self.remarks.clone(),
            ..Details::default()
        })
    }
}

/// The value of `name`, unless it is blank.
fn given_name<'a>(source: &str, head: &'a Node) -> Result<Option<&'a Node>, Reason> {
    let Some(entry @ (_, node)) = head.entry("name") else {
        return Ok(None);
    };
    match &node.value {
        Value::Null => Ok(None),
        Value::String(name) => Ok((!text::trim(name).is_empty()).then_some(node)),
        _ => Err(Reason::BadFrontmatter(frontmatter::wrong_type(
            source,
            "name",
            entry,
            Wanted::String,
        ))),
    }
}

/// `disabled` decides alone if it is there [switch-both-keys].
pub(super) fn switch(source: &str, head: &Node) -> Result<Option<Span>, Reason> {
    for (key, off) in [("disabled", true), ("enabled", false)] {
        let Some(entry @ (key_node, node)) = head.entry(key) else {
            continue;
        };
        match node.value {
            Value::Null => {}
            Value::Bool(value) => {
                let entry = key_node.span.start..node.span.end.max(key_node.span.end);
                return Ok((value == off).then_some(entry));
            }
            _ => {
                return Err(Reason::BadFrontmatter(frontmatter::wrong_type(
                    source,
                    key,
                    entry,
                    Wanted::Bool(None),
                )));
            }
        }
    }
    Ok(None)
}

fn remark(source: &str, fences: Option<Fences>) -> Option<Remark> {
    let Some(Fences { yaml, .. }) = fences else {
        return frontmatter::sent_as_text(source);
    };
    frontmatter::wide_colon(source, yaml.clone(), &["name", "enabled", "disabled"])
        .or_else(|| Some(ignored_scope(source, yaml)?.with_effect(Effect::IgnoredScope)))
}

fn ignored_scope(source: &str, yaml: Span) -> Option<Flaw> {
    // The docs offer `paths: []` as a way to switch a rule off.
    for field in header::fields(source, yaml.clone()) {
        if field.name == "paths" && &source[field.inline.clone()] == "[]" {
            let line = frontmatter::first_line_of(&field);
            let flaw = Flaw::new(line.clone(), FlawKind::EmptyScopeIsNoSwitch);
            return Some(flaw.mended_by([(line, "enabled: false".to_owned())]));
        }
    }
    let meant =
        frontmatter::meant_scope(source, yaml).filter(|meant| !meant.patterns.is_empty())?;
    let key = meant.field.name.to_owned();
    Some(Flaw::new(
        frontmatter::first_line_of(&meant.field),
        FlawKind::ScopeUnsupported { key },
    ))
}
