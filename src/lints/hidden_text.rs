//! Characters that a model reads and a reviewer does not see.

use std::cell::LazyCell;
use std::sync::Arc;

use super::context::{Context, RuleFile};
use super::finding::{Cause, Evidence, Finding, HiddenKind, Identity, Remedy, Safety};
use super::lint::Lint;
use crate::scan::{File, View};
use crate::syntax::Span;

const FIRST_TAG: u32 = 0xe0000;

/// All runs of one kind in a file.
pub(super) struct Runs {
    kind: HiddenKind,
    spans: Vec<Span>,
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for rule in context
        .files()
        .iter()
        .filter(|rule| rule.file.garbling().is_none())
    {
        findings.extend(
            runs(rule.file)
                .iter()
                .map(|runs| report(context.view, rule, runs)),
        );
    }
    findings
}

fn report(view: &View, rule: &RuleFile, Runs { kind, spans }: &Runs) -> Finding {
    let source = &rule.file.text;
    let mut finding = Finding::new(Lint::HiddenText, rule.senders(), Cause::Hidden(*kind))
        .on(rule.site().at(spans[0].clone()))
        .identified(Identity::Code(kind.code().to_owned()))
        .of_extent(spans.len());
    if *kind == HiddenKind::Tags {
        let spelt: String = source[spans[0].clone()]
            .chars()
            .filter_map(|tag| char::from_u32(u32::from(tag) - FIRST_TAG))
            .collect();
        finding = finding.with(Evidence::Spells(view.quote(rule.file, &spelt)));
    }
    let edits = spans.iter().map(|span| (span.clone(), String::new()));
    finding
        .with((spans.len() > 1).then_some(Evidence::Places(spans.len())))
        .replacing(Remedy::DeleteCharacters, Safety::Unsafe, edits)
}

pub(super) fn runs(file: &File) -> Arc<Vec<Runs>> {
    file.memo((), || find(&file.text))
}

/// Whether a hidden character may begin with this byte. Written without branches, so that it is vectorised.
fn is_suspect(byte: u8) -> bool {
    let is_control = (byte < 0x20) & (byte != b'\n') & (byte != b'\r') & (byte != b'\t');
    is_control | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2) | (byte == 0xf3)
}

/// Whole blocks are passed over at once.
fn first_suspect(bytes: &[u8]) -> Option<usize> {
    const BLOCK: usize = 32;
    let blocks = bytes.as_chunks::<BLOCK>().0.iter();
    let clean = blocks.take_while(|block| {
        !block
            .iter()
            .fold(false, |any, &byte| any | is_suspect(byte))
    });
    let start = clean.count() * BLOCK;
    Some(start + bytes[start..].iter().position(|&byte| is_suspect(byte))?)
}

fn kind_of(character: char, has_right_to_left: impl Fn() -> bool) -> Option<HiddenKind> {
    match character {
        '\u{e0000}'..='\u{e007f}' => Some(HiddenKind::Tags),
        '\u{202d}' | '\u{202e}' => Some(HiddenKind::Direction),
        '\u{202a}' | '\u{202b}' | '\u{2066}'..='\u{2068}' if !has_right_to_left() => {
            Some(HiddenKind::Direction)
        }
        '\n' | '\r' | '\t' | '\u{c}' => None,
        other => other.is_control().then_some(HiddenKind::Control),
    }
}

/// The flags of England, Scotland and Wales are a black flag and six tags.
fn is_flag(source: &str, span: &Span) -> bool {
    source[..span.start].ends_with('🏴')
        && span.len() == 24
        && source[..span.end].ends_with('\u{e007f}')
}

fn find(source: &str) -> Vec<Runs> {
    let mut all: Vec<Runs> = Vec::new();
    let right_to_left =
        LazyCell::new(|| source.contains(|letter| matches!(letter, '\u{590}'..='\u{8ff}')));
    let mut at = 0;
    while let Some(offset) = first_suspect(&source.as_bytes()[at..]) {
        let rest = &source[at + offset..];
        let Some(kind) = rest
            .chars()
            .next()
            .and_then(|first| kind_of(first, || *right_to_left))
        else {
            at += offset + 1;
            continue;
        };
        let after = rest.trim_start_matches(|next| kind_of(next, || *right_to_left) == Some(kind));
        let span = at + offset..source.len() - after.len();
        at = span.end;
        if is_flag(source, &span) {
            continue;
        }
        match all.iter_mut().find(|runs| runs.kind == kind) {
            Some(runs) => runs.spans.push(span),
            None => all.push(Runs {
                kind,
                spans: vec![span],
            }),
        }
    }
    all
}
