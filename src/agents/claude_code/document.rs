//! All that follows from one file's text, wherever it lies and however it is reached.

use std::sync::Arc;

use super::frontmatter::{self, Parsed};
use super::imports::{self, Word};
use super::patterns;
use super::quirks::KEEPS_CRLF;
use crate::agents::conversation::{Effect, Filter, Flaw, FlawKind, Patterns, Remark, Wanted};
use crate::agents::shared::frontmatter as shared;
use crate::agents::version::Version;
use crate::scan::File;
use crate::syntax::header::{self, Field};
use crate::syntax::{Span, markdown, text};

const PATHS: &str = "paths";

#[derive(Default)]
pub(super) struct Document {
    /// What is sent: no frontmatter, no block comments, trimmed. Empty if nothing is left.
    pub body: Vec<Span>,
    pub filter: Option<Filter>,
    pub imports: Vec<Word>,
    pub patterns: Option<Arc<Patterns>>,
    /// Where `paths` is written, if it narrows the file.
    pub narrowing_key: Option<Span>,
    /// What is amiss if the file is a rule.
    pub remark: Option<Remark>,
    pub past_limit: Option<Flaw>,
}

impl Document {
    pub(super) fn of(file: &File, version: Version) -> Arc<Self> {
        file.memo(version, || Self::read(file, version))
    }

    fn read(file: &File, version: Version) -> Self {
        let source = &file.text;
        let fences = frontmatter::fences(source);
        let start = fences.as_ref().map_or(0, |fences| fences.body_start);
        let mut document = Self {
            body: body(file, start),
            filter: loses_crlf(file, start, version).then_some(with_line_feeds),
            ..Self::default()
        };
        if file.holds("@") {
            document.imports = imports::find(source, &file.outline(start), version);
        }
        match fences {
            Some(fences) => document.read_frontmatter(source, fences.yaml, version),
            None => document.remark = shared::sent_as_text(source),
        }
        document
    }

    fn read_frontmatter(&mut self, source: &str, yaml: Span, version: Version) {
        let meant = shared::meant_scope(source, yaml.clone()).map(|meant| meant.field);
        let meant = meant.filter(|field| field.name == PATHS);
        let parsed = frontmatter::parse(source, yaml.clone(), version);
        let lost = match &parsed {
            Ok(parsed) => self.read_scope(source, yaml.clone(), parsed, meant, version),
            Err(error) if error.is_past_limit() => {
                self.past_limit = Some(shared::invalid_yaml(source, yaml, error));
                return;
            }
            Err(error) => meant.map(|_| shared::invalid_yaml(source, yaml.clone(), error)),
        };
        self.remark = lost.map(|flaw| flaw.with_effect(Effect::LostScope));
        if self.remark.is_none() && self.patterns.is_none() {
            self.remark = shared::wide_colon(source, yaml.clone(), &[PATHS])
                .or_else(|| shared::foreign_scope(source, yaml.clone(), &[PATHS], shared::as_list));
        }
        if self.remark.is_none() {
            let is_mapping = parsed.is_ok_and(|parsed| parsed.is_mapping());
            self.remark =
                ends_early(source, &yaml).or_else(|| swallowed_prose(source, &yaml, is_mapping));
        }
    }

    /// Returns why a scope is lost. `meant` is the `paths` by which the author narrowed the file.
    fn read_scope(
        &mut self,
        source: &str,
        yaml: Span,
        parsed: &Parsed,
        meant: Option<Field>,
        version: Version,
    ) -> Option<Flaw> {
        let Some(paths) = parsed.paths() else {
            return meant.as_ref().map(shared::missing_space);
        };
        if let Some(mut patterns) = patterns::read(source, &paths, version) {
            patterns.salvaged = parsed.was_repaired().then(|| header::repairs(source, yaml));
            self.patterns = Some(Arc::new(patterns));
            self.narrowing_key = meant.map(|field| field.key);
            return None;
        }
        if let Some(found) = paths.odd_kind {
            let (key, wanted) = (PATHS, Wanted::OneOrMoreStrings);
            return Some(Flaw::new(
                paths.span,
                FlawKind::WrongType { key, wanted, found },
            ));
        }
        Some(
            Flaw::new(meant?.key, FlawKind::NoPatternLeft).mended_by(header::repairs(source, yaml)),
        )
    }
}

/// Removing comments turns CRLF into LF.
fn loses_crlf(file: &File, start: usize, version: Version) -> bool {
    if !file.holds("\r") || !file.text[start..].contains("<!--") {
        return false;
    }
    !version.has(KEEPS_CRLF)
        || file
            .outline(start)
            .comment_blocks
            .iter()
            .any(|(_, at_top)| *at_top)
}

fn with_line_feeds(body: &str) -> String {
    body.replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn ends_early(source: &str, yaml: &Span) -> Option<Remark> {
    let line = text::line_around(source, yaml.end);
    let is_in_mid_line = !source[line.start..yaml.end].trim().is_empty();
    let flaw = Flaw::new(yaml.end..yaml.end + 3, FlawKind::EndsInMidLine);
    is_in_mid_line.then(|| flaw.with_effect(Effect::FrontmatterAsText))
}

/// A horizontal rule on line 1 opens frontmatter like any other [frontmatter-stripped].
fn swallowed_prose(source: &str, yaml: &Span, is_mapping: bool) -> Option<Remark> {
    let span = text::trimmed(source, yaml.clone());
    if is_mapping || span.is_empty() {
        return None;
    }
    let opens_with_key = header::fields(source, yaml.clone())
        .first()
        .is_some_and(|field| field.key.start == span.start);
    let fence = text::after_bom(source)..yaml.start;
    let flaw = Flaw::new(span, FlawKind::OpensWithRule).mended_by([(fence, String::new())]);
    (!opens_with_key).then(|| flaw.with_effect(Effect::TextAsFrontmatter).minor_if(true))
}

fn has_text(source: &str, span: &Span) -> bool {
    !text::trim(&source[span.clone()]).is_empty()
}

fn body(file: &File, start: usize) -> Vec<Span> {
    let source = &file.text;
    let mut kept = without_block_comments(file, start);
    let Some(last) = kept.iter().rposition(|span| has_text(source, span)) else {
        return Vec::new();
    };
    let first = kept
        .iter()
        .position(|span| has_text(source, span))
        .unwrap_or(last);
    kept[first].start = text::trimmed(source, kept[first].clone()).start;
    kept[last].end = text::trimmed(source, kept[last].clone()).end;
    kept[first..=last].to_vec()
}

/// Comments go from the top-level HTML blocks that begin with one, and from nowhere else [html-comments].
fn without_block_comments(file: &File, start: usize) -> Vec<Span> {
    let source = &file.text;
    let mut kept = Vec::new();
    let mut from = start;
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
            if rest.iter().any(|part| has_text(source, part)) {
                kept.extend(rest);
                from = block.end;
            } else {
                from = source.len() - source[block.end..].trim_start_matches(['\r', '\n']).len();
            }
        }
    }
    kept.push(from..source.len());
    kept
}
