//! Files that are not UTF-8.

use super::{Context, Edit, Finding, Fix};
use crate::plan::Reason;
use crate::scan::Garbling;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let findings = context.files().iter().filter_map(|rule| {
        let garbling = rule.file.garbling()?;
        let readers = rule.plans(|candidate| {
            matches!(candidate.fate.reason(), None | Some(Reason::BadHeader(_) | Reason::NoHeader(_)))
        });
        let finding = |cause: &str| {
            Finding::new(&readers, "get{s} this file garbled", cause).help("save it as UTF-8").anchored("")
        };
        match garbling {
            _ if readers.is_empty() => None,
            Garbling::InvalidAt(at) => {
                let site = rule
                    .site()
                    .at(at..at + char::REPLACEMENT_CHARACTER.len_utf8())
                    .labelled("the first byte that is not UTF-8");
                Some(finding("it is not UTF-8, but Shift-JIS or another legacy encoding").on(site))
            }
            Garbling::Utf16(encoding) => {
                let (text, had_errors) = encoding.decode_with_bom_removal(rule.file.bytes());
                let edits = vec![Edit::Recode { file: rule.file.clone(), bytes: text.into_owned().into_bytes() }];
                Some(Finding {
                    fix: (!had_errors).then_some(Fix { edits, is_safe: true }),
                    ..finding("it is UTF-16").on(rule.site())
                })
            }
        }
    });
    findings.collect()
}
