//! Characters that a model reads and a reviewer does not see.

use std::sync::Arc;

use super::{Context, Finding};
use crate::scan::File;
use crate::syntax::{Span, text};

const TAGS: &str = "invisible tag characters, which a model can read as text";
const BIDI: &str = "a direction override, which makes a line look other than it reads";
const CONTROL: &str = "a control character";

/// The first run of each kind in a file, and how many runs there are.
pub(super) struct Runs(Vec<(&'static str, Span, usize)>);

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for rule in context.files() {
        for (kind, span, count) in scan(rule.file)
            .0
            .iter()
            .filter(|_| rule.file.garbling().is_none())
        {
            let mut finding = Finding::new(&rule.senders(), "", format!("this file holds {kind}"))
                .on(rule.site().at(span.clone()))
                .anchored(*kind);
            if *kind == TAGS {
                let spelt: String = rule.file.text[span.clone()]
                    .chars()
                    .filter_map(|tag| char::from_u32(u32::from(tag) - 0xe0000))
                    .collect();
                finding = finding.note(format!(
                    "they spell {}",
                    crate::words::scan::quoted(&context.view.quote(rule.file, &spelt))
                ));
            }
            if *count > 1 {
                finding = finding.note(format!("it does so in {}", text::counted(*count, "place")));
            }
            findings.push(Finding {
                extent: Some(*count),
                ..finding.help("delete what you did not mean to write")
            });
        }
    }
    findings
}

pub(super) fn scan(file: &File) -> Arc<Runs> {
    file.memo((), || {
        let (source, mut runs) = (&*file.text, Vec::<(&str, Span, usize)>::new());
        // Written without branches, so that it is vectorised.
        let is_suspect = |byte: u8| {
            ((byte < 0x20) & (byte != b'\n') & (byte != b'\r') & (byte != b'\t'))
                | (byte == 0x7f)
                | (byte == 0xc2)
                | (byte == 0xe2)
                | (byte == 0xf3)
        };
        if !source
            .bytes()
            .fold(false, |any, byte| any | is_suspect(byte))
        {
            return Runs(runs);
        }
        let has_right_to_left = std::cell::LazyCell::new(|| {
            source.contains(|letter| matches!(letter, '\u{590}'..='\u{8ff}'))
        });
        let kind_of = |character: char| match character {
            '\u{e0000}'..='\u{e007f}' => Some(TAGS),
            '\u{202d}' | '\u{202e}' => Some(BIDI),
            '\u{202a}' | '\u{202b}' | '\u{2066}'..='\u{2068}' if !*has_right_to_left => Some(BIDI),
            '\n' | '\r' | '\t' | '\u{c}' => None,
            other => other.is_control().then_some(CONTROL),
        };
        let mut at = 0;
        while let Some(start) = source.as_bytes()[at..]
            .iter()
            .position(|&byte| is_suspect(byte))
            .map(|found| at + found)
        {
            at = start + 1;
            let Some(kind) = source[start..].chars().next().and_then(kind_of) else {
                continue;
            };
            at = source.len()
                - source[start..]
                    .trim_start_matches(|next| kind_of(next) == Some(kind))
                    .len();
            // The flags of England, Scotland and Wales are a black flag and six tags.
            let is_flag = kind == TAGS
                && source[..start].ends_with('🏴')
                && at - start == 24
                && source[..at].ends_with('\u{e007f}');
            match runs.iter_mut().find(|(known, ..)| *known == kind) {
                _ if is_flag => {}
                Some((.., count)) => *count += 1,
                None => runs.push((kind, start..at, 1)),
            }
        }
        Runs(runs)
    })
}
