//! Files that are not UTF-8.

use super::context::{Context, RuleFile};
use super::finding::{Cause, Edit, Finding, Garble, Identity, Label, Remedy, Safety};
use super::lint::Lint;
use crate::agents::conversation::{Aside, Reason};
use crate::plan::Item;
use crate::scan::Garbling;

/// This many printable ASCII bytes in a row, with a space among them, are no UTF-16.
const NARROW_RUN: usize = 8;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    context.files().iter().filter_map(report).collect()
}

fn is_read(item: &Item) -> bool {
    item.details.aside != Some(Aside::ReadsUtf16)
        && matches!(
            item.reason(),
            None | Some(Reason::BadFrontmatter(_) | Reason::NoFrontmatter(_))
        )
}

fn report(rule: &RuleFile) -> Option<Finding> {
    let garbling = rule.file.garbling()?;
    let readers = rule.agents(is_read);
    if readers.is_empty() {
        return None;
    }
    let mut finding = Finding::new(Lint::BadEncoding, readers, Cause::Garbled(Garble::Legacy))
        .on(rule.site())
        .identified(Identity::Single)
        .advise(Remedy::SaveAsUtf8);
    match garbling {
        Garbling::InvalidAt(at) => {
            let span = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
            Some(finding.on(rule.site().at(span).labelled(Label::FirstBadByte)))
        }
        Garbling::Utf16(encoding) => {
            let bytes = rule.file.bytes();
            let (text, had_errors) = encoding.decode_with_bom_removal(bytes);
            if had_errors || has_narrow_text(bytes) {
                finding.cause = Cause::Garbled(Garble::Mixed);
                return Some(finding.advise(Remedy::ConvertEachPart));
            }
            finding.cause = Cause::Garbled(Garble::Utf16);
            let edit = Edit::Recode {
                file: rule.file.clone(),
                bytes: text.into_owned().into_bytes(),
            };
            // With no line end, the last line could be either.
            let safety = Safety::safe_if(!could_be_narrow(bytes));
            Some(finding.fixed_by(Remedy::SaveAsUtf8, safety, [edit]))
        }
    }
}

/// PowerShell's `>` writes UTF-16, and another shell's `>>` appends UTF-8, which has no NUL beside its spaces and line
/// ends. A few characters, such as 上, hold such a byte too, but not amid words or at the end of the file.
fn has_narrow_text(bytes: &[u8]) -> bool {
    let mut runs = bytes.split(|byte| !byte.is_ascii_graphic() && *byte != b' ');
    let has_words =
        runs.any(|run| run.len() >= NARROW_RUN && run.contains(&b' ') && is_english_like(run));
    has_words || matches!(bytes, [.., 1..=255, b'\n'])
}

/// Kana in UTF-16 are printable ASCII too, but every other byte of them is `0`.
fn is_english_like(run: &[u8]) -> bool {
    let letters = run
        .iter()
        .filter(|byte| byte.is_ascii_lowercase() || **byte == b' ');
    letters.count() * 4 >= run.len() * 3
}

/// Whether what follows the last wide line end would also be UTF-8 text.
fn could_be_narrow(bytes: &[u8]) -> bool {
    let Some(line_end) = bytes
        .windows(2)
        .rposition(|pair| pair == b"\n\0" || pair == b"\0\n")
    else {
        return false;
    };
    let tail = bytes[line_end + 2..]
        .strip_prefix(b"\0")
        .unwrap_or(&bytes[line_end + 2..]);
    !tail.is_empty() && !tail.contains(&0) && std::str::from_utf8(tail).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(text: &str) -> Vec<u8> {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    #[test]
    fn appended_utf8_is_seen_with_or_without_a_line_end() {
        for appended in ["Never push to main", "日本語\n"] {
            assert!(
                has_narrow_text(&[wide("# Rules\r\n"), appended.into()].concat()),
                "{appended}"
            );
        }
        assert!(could_be_narrow(
            &[wide("# Rules\r\n"), "日本".into()].concat()
        ));
    }

    #[test]
    fn japanese_in_utf16_is_not_taken_for_it() {
        assert!(!has_narrow_text(&wide(
            "出来るだけ上に書く。だめなものはだめ。以上"
        )));
    }
}
