//! Files that are not UTF-8.

use super::{Context, Edit, Finding, Fix};
use crate::plan::Reason;
use crate::scan::Garbling;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let findings = context.files().iter().filter_map(|rule| {
        let garbling = rule.file.garbling()?;
        let readers = rule.plans(|candidate| {
            matches!(
                candidate.fate.reason(),
                None | Some(Reason::BadHeader(_) | Reason::NoHeader(_))
            )
        });
        let finding = |cause: &str| {
            Finding::new(&readers, "get{s} this file garbled", cause)
                .help("save it as UTF-8")
                .anchored("")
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
            Garbling::Utf16(_) if has_narrow_text(rule.file.bytes()) => Some(
                finding("it is UTF-16, with text in another encoding added")
                    .help("convert each part to UTF-8 by itself")
                    .on(rule.site()),
            ),
            Garbling::Utf16(encoding) => {
                let (text, had_errors) = encoding.decode_with_bom_removal(rule.file.bytes());
                let edits = vec![Edit::Recode {
                    file: rule.file.clone(),
                    bytes: text.into_owned().into_bytes(),
                }];
                Some(Finding {
                    fix: (!had_errors).then_some(Fix {
                        edits,
                        is_safe: true,
                    }),
                    ..finding("it is UTF-16").on(rule.site())
                })
            }
        }
    });
    findings.collect()
}

/// PowerShell's `>` writes UTF-16, and another shell's `>>` appends UTF-8, whose line ends have no NUL beside them.
/// A few characters, such as 上, hold that byte too, but do not follow eight ASCII bytes or end the file.
fn has_narrow_text(bytes: &[u8]) -> bool {
    let is_narrow = |byte: &u8| byte.is_ascii_graphic() || b" \r".contains(byte);
    let is_line =
        |window: &[u8]| window[..8].iter().all(is_narrow) && window[8] == b'\n' && window[9] != 0;
    matches!(bytes, [.., 1..=255, b'\n'])
        || bytes
            .windows(10)
            .any(|window| is_line(window) && window.contains(&b' '))
}
