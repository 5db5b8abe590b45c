//! All that follows from one file's text, wherever it lies and however it is reached.

use std::sync::Arc;

use super::{header, imports, patterns};
use crate::agents::shared::headers;
use crate::plan::{Filter, Flaw, Patterns, Remark, RemarkKind};
use crate::scan::File;
use crate::syntax::header::{fields, repairs};
use crate::syntax::{Span, markdown, text};

#[derive(Default)]
pub struct Document {
    /// What is sent: no header, no block comments, trimmed. Empty if nothing is left.
    pub body: Vec<Span>,
    pub filter: Option<Filter>,
    pub imports: Vec<(Span, String)>,
    pub patterns: Option<Arc<Patterns>>,
    /// Where `paths` is written, if it narrows the file.
    pub narrowing_key: Option<Span>,
    /// What is amiss if the file is a rule.
    pub remark: Option<Remark>,
    pub past_limit: Option<Flaw>,
}

impl Document {
    pub fn of(file: &File, is_new: bool) -> Arc<Self> {
        file.memo(is_new, || Self::read(file, is_new))
    }

    fn read(file: &File, is_new: bool) -> Self {
        let source = &file.text;
        let fences = header::fences(source);
        let start = fences.as_ref().map_or(0, |fences| fences.body_start);
        let mut document = Self {
            body: body(file, start),
            ..Self::default()
        };
        // Removing comments turns CRLF into LF. Old does that even if it removes none.
        let loses_crlf = file.holds("\r")
            && source[start..].contains("<!--")
            && (!is_new
                || file
                    .outline(start)
                    .comment_blocks
                    .iter()
                    .any(|(_, at_top)| *at_top));
        if loses_crlf {
            document.filter = Some(|body| body.replace("\r\n", "\n").replace('\r', "\n"));
        }
        if file.holds("@") {
            document.imports = imports::find(source, &file.outline(start), is_new);
        }
        match fences {
            Some(fences) => document.read_header(source, fences.yaml, is_new),
            None => document.remark = headers::header_as_text(source),
        }
        document
    }

    fn read_header(&mut self, source: &str, yaml: Span, is_new: bool) {
        let written = fields(source, yaml.clone())
            .into_iter()
            .rfind(|field| field.name == "paths");
        let meant = || {
            headers::meant_scope(source, yaml.clone()).filter(|(field, _)| field.name == "paths")
        };
        let lost = |flaw: Flaw| Some(flaw.remark(RemarkKind::LostScope));
        let parsed = match header::parse(source, yaml.clone(), is_new) {
            Ok(parsed) => Some(parsed),
            Err(error) => {
                let flaw = headers::invalid_yaml(source, yaml.clone(), &error);
                if error.is_past_limit() {
                    self.past_limit = Some(flaw);
                } else if meant().is_some() {
                    self.remark = lost(flaw);
                }
                None
            }
        };
        if let Some((paths, parsed)) = parsed
            .as_ref()
            .and_then(|parsed| Some((parsed.paths.as_ref()?, parsed)))
        {
            let salvaged = parsed
                .first_error
                .as_ref()
                .map(|_| repairs(source, yaml.clone()));
            self.patterns = patterns::read(source, paths, is_new).map(|patterns| {
                Arc::new(Patterns {
                    salvaged,
                    ..patterns
                })
            });
            self.narrowing_key = self
                .patterns
                .as_ref()
                .and_then(|_| meant())
                .map(|(field, _)| field.key);
            if let Some(odd) = paths.odd_type.filter(|_| self.patterns.is_none()) {
                let cause = format!("`paths` takes strings, and YAML reads this as {odd}");
                self.remark = lost(Flaw::new(
                    paths.span.clone(),
                    cause,
                    "write each pattern as a list item in quotes",
                ));
            } else if let Some((field, _)) = self.patterns.is_none().then(meant).flatten() {
                let flaw = Flaw::new(
                    field.key,
                    "no pattern is left of `paths` once YAML has read it",
                    "write each pattern as a list item in quotes",
                );
                self.remark = lost(flaw.mended_by(repairs(source, yaml.clone())));
            }
        } else if let Some(field) = written.filter(|_| parsed.is_some() && meant().is_some()) {
            let edit = (field.inline.start == field.key.end + 1)
                .then(|| (field.inline.start..field.inline.start, " ".to_owned()));
            self.remark = lost(
                Flaw::new(
                    field.key,
                    "YAML does not read `paths` as a key here",
                    "put a space after the colon",
                )
                .mended_by(edit),
            );
        }
        if self.remark.is_none() && self.patterns.is_none() {
            self.remark = headers::wide_colon(source, yaml.clone(), &["paths"]).or_else(|| {
                headers::foreign_scope(source, yaml.clone(), &["paths"], headers::paths_list)
            });
        }
        if self.remark.is_none() {
            self.remark = ends_early(source, &yaml).or_else(|| {
                swallowed_prose(
                    source,
                    &yaml,
                    parsed.is_some_and(|parsed| parsed.is_mapping),
                )
            });
        }
    }
}

fn ends_early(source: &str, yaml: &Span) -> Option<Remark> {
    let line = text::line_around(source, yaml.end);
    let cause = "the header ends at this `---`, in mid-line";
    let flaw = Flaw::new(
        yaml.end..yaml.end + 3,
        cause,
        "write the value without three dashes in a row",
    );
    (!source[line.start..yaml.end].trim().is_empty()).then(|| flaw.remark(RemarkKind::HeaderAsText))
}

/// A horizontal rule on line 1 opens a header like any other [frontmatter-stripped].
fn swallowed_prose(source: &str, yaml: &Span, is_mapping: bool) -> Option<Remark> {
    let span = text::trimmed(source, yaml.clone());
    let is_prose = !is_mapping
        && !span.is_empty()
        && fields(source, yaml.clone())
            .first()
            .is_none_or(|field| field.key.start != span.start);
    let flaw = Flaw::new(
        span,
        "the `---` on line 1 makes it a header",
        "delete the `---` on line 1",
    );
    is_prose.then(|| flaw.remark(RemarkKind::TextAsHeader).minor())
}

/// Comments go from the top-level HTML blocks that begin with one, and from nowhere else [html-comments].
fn body(file: &File, start: usize) -> Vec<Span> {
    let source = &file.text;
    let (mut kept, mut from) = (Vec::new(), start);
    if file.holds("<!--") {
        for (block, _) in file
            .outline(start)
            .comment_blocks
            .iter()
            .filter(|(_, at_top)| *at_top)
        {
            let line_start = text::line_around(source, block.start)
                .start
                .clamp(from, block.start);
            let rest = markdown::outside_comments(source, line_start..block.end);
            kept.push(from..line_start);
            if rest
                .iter()
                .all(|part| text::trim(&source[part.clone()]).is_empty())
            {
                from = source.len() - source[block.end..].trim_start_matches(['\r', '\n']).len();
            } else {
                kept.extend(rest);
                from = block.end;
            }
        }
    }
    kept.push(from..source.len());
    let has_text = |span: &Span| !text::trim(&source[span.clone()]).is_empty();
    let Some((first, last)) = kept
        .iter()
        .position(has_text)
        .zip(kept.iter().rposition(has_text))
    else {
        return Vec::new();
    };
    kept[first].start = text::trimmed(source, kept[first].clone()).start;
    kept[last].end = text::trimmed(source, kept[last].clone()).end;
    kept[first..=last].to_vec()
}
