//! From a file to a rule: header, body, name and switch.

use std::path::PathBuf;
use std::sync::Arc;

use super::locations::Entry;
use crate::agents::shared::headers;
use crate::plan::{Candidate, Fate, Flaw, Reason, Remark, RemarkKind};
use crate::scan::{File, paths};
use crate::syntax::yaml::{self, Node, Value};
use crate::syntax::{Span, header, text};

pub struct Rule {
    pub path: PathBuf,
    pub file: Arc<File>,
    pub body: Span,
    pub name: String,
    /// The header's `name`, if the name is from there.
    pub name_span: Option<Span>,
    pub id: String,
    /// The entry that switches it off.
    pub off: Option<Span>,
    remarks: Vec<Remark>,
}

/// The YAML's span and the body's start. The body may begin on the closing fence's own line [fence-closing].
fn fences(source: &str) -> Option<(Span, usize)> {
    let top = text::after_bom(source);
    let start = top
        + ["---\n", "---\r\n"]
            .iter()
            .find(|fence| source[top..].starts_with(**fence))?
            .len();
    let end = start + source[start..].find("\n---")?;
    Some((
        start..end - usize::from(source[start..end].ends_with('\r')),
        end + 4,
    ))
}

impl Rule {
    pub fn read(entry: &Entry, file: &Arc<File>) -> Result<Self, Reason> {
        let source = &file.text;
        let (yaml, body_start) =
            fences(source).map_or((None, 0), |(yaml, body)| (Some(yaml), body));
        let parse = |span: Span| {
            yaml::parse(source, span.clone(), yaml::Dialect::default())
                .map_err(|error| headers::rejection(source, span, &error))
        };
        let head = yaml.clone().map(parse).transpose()?.unwrap_or(Node {
            span: 0..0,
            value: Value::Null,
        });
        let body = text::trimmed(source, body_start..source.len());
        if body.is_empty() {
            return Err(Reason::Empty);
        }
        let given = given_name(source, &head)?;
        let default = || {
            entry
                .default_name
                .unwrap_or_else(|| text::trim(text::stem(paths::name(&entry.path))))
        };
        let name = given
            .as_ref()
            .map_or_else(default, |(name, _)| name)
            .to_owned();
        if name.is_empty() {
            return Err(Reason::BadHeader(Flaw::new(
                text::first_line(source),
                "its name is blank",
                "rename the file",
            )));
        }
        let mut remarks = Vec::from_iter(yaml.map_or_else(
            || headers::header_as_text(source),
            |yaml| {
                headers::wide_colon(source, yaml.clone(), &["name", "enabled", "disabled"])
                    .or_else(|| ignored_scope(source, yaml))
            },
        ));
        if entry.is_new_link {
            let cause =
                "SDK 0.0.86 (extension 4.1.21, CLI 3.0.65) skips linked files in a rules folder";
            let flaw = Flaw::new(
                text::first_line(source),
                cause,
                "for those versions, link the whole folder or keep a copy",
            );
            remarks.push(flaw.remark(RemarkKind::LinkSkippedBefore).minor());
        }
        let (off, name_span) = (switch(source, &head)?, given.map(|(_, span)| span));
        Ok(Self {
            path: entry.path.clone(),
            file: file.clone(),
            body,
            id: name.to_lowercase(),
            name,
            name_span,
            off,
            remarks,
        })
    }

    pub fn candidate(&self, fate: Fate) -> Candidate {
        let remarks = if fate.loads() {
            self.remarks.clone()
        } else {
            Vec::new()
        };
        Candidate {
            name: Some(self.name.clone()),
            remarks,
            ..Candidate::sending(&self.path, &self.file, fate, [self.body.clone()])
        }
    }
}

fn given_name<'a>(source: &str, head: &'a Node) -> Result<Option<(&'a str, Span)>, Reason> {
    let Some(node) = head.get("name") else {
        return Ok(None);
    };
    match &node.value {
        Value::Null => Ok(None),
        Value::String(name) => {
            Ok(Some((text::trim(name), node.span.clone())).filter(|(name, _)| !name.is_empty()))
        }
        _ => {
            let written = &source[node.span.clone()];
            let edit =
                (!written.contains('\n')).then(|| (node.span.clone(), header::quoted(written)));
            let cause = format!(
                "`name` must be a string, and YAML reads this as {}",
                crate::words::syntax::yaml_kind(node.kind())
            );
            Err(Reason::BadHeader(
                Flaw::new(node.span.clone(), cause, "put the value in quotes").mended_by(edit),
            ))
        }
    }
}

/// `disabled` decides alone if it is there [switch-both-keys].
fn switch(source: &str, head: &Node) -> Result<Option<Span>, Reason> {
    let set = |key: &'static str| {
        head.entry(key)
            .filter(|(_, node)| !matches!(node.value, Value::Null))
            .map(|entry| (key, entry))
    };
    let Some((key, (key_node, node))) = set("disabled").or_else(|| set("enabled")) else {
        return Ok(None);
    };
    if let Value::Bool(value) = node.value {
        return Ok((value == (key == "disabled"))
            .then(|| key_node.span.start..node.span.end.max(key_node.span.end)));
    }
    let meant = match &*text::unquoted(text::trim(&source[node.span.clone()])).to_lowercase() {
        "true" | "yes" | "y" | "on" | "1" => Some("true"),
        "false" | "no" | "n" | "off" | "0" => Some("false"),
        _ => None,
    };
    let cause = format!(
        "`{key}` must be a boolean, and YAML reads this as {}",
        crate::words::syntax::yaml_kind(node.kind())
    );
    let remedy = meant.map_or("write `true` or `false`".to_owned(), |meant| {
        format!("write `{meant}`, without quotes")
    });
    let edit = meant.map(|meant| (node.span.clone(), meant.to_owned()));
    Err(Reason::BadHeader(
        Flaw::new(node.span.clone(), cause, remedy).mended_by(edit),
    ))
}

fn ignored_scope(source: &str, yaml: Span) -> Option<Remark> {
    // The docs offer `paths: []` as a way to switch a rule off.
    let emptied = header::fields(source, yaml.clone())
        .into_iter()
        .find(|field| field.name == "paths" && &source[field.inline.clone()] == "[]");
    let (field, remedy) = match emptied {
        Some(field) => (field, "write `enabled: false` to switch it off"),
        None => (
            headers::meant_scope(source, yaml)
                .filter(|(_, patterns)| !patterns.is_empty())?
                .0,
            "say in the text which files it is for and delete the key, or move it to `.cline/skills/` to load on demand",
        ),
    };
    let cause = format!("the SDK loader ignores `{}`", field.name);
    let note = (field.name == "paths").then_some(
        "true of SDK 0.0.86 and 0.2.2 (CLI 3.0, extension 4.1.21); the legacy loader of extensions 3.52 to 4.0 did evaluate `paths`",
    );
    let span = field.key.start..field.inline.end.max(field.key.end);
    Some(Remark {
        note,
        ..Flaw::new(span, cause, remedy).remark(RemarkKind::IgnoredScope)
    })
}
