//! What the words around an `@path` say about whether the file is wanted in the prompt.

use crate::syntax::{Span, text};

const NEGATIONS: &[&str] = &[
    "never",
    "not",
    "no",
    "don",
    "dont",
    "doesn",
    "cannot",
    "mustn",
    "shouldn",
    "avoid",
    "ignore",
    "skip",
    "except",
    "without",
    "exclude",
    "excluded",
    "forbidden",
    "prohibited",
    "private",
    "confidential",
    "secret",
    "deprecated",
    "outdated",
    "obsolete",
    "nicht",
    "nie",
    "niemals",
    "ne",
    "jamais",
    "nunca",
    "não",
];
const NEGATIONS_IN_CJK: &[&str] = &[
    "ない",
    "ません",
    "禁止",
    "厳禁",
    "不要",
    "不可",
    "無視",
    "避け",
    "除外",
    "べからず",
    "せず",
    "だめ",
    "ダメ",
    "機密",
    "秘密",
    "廃止",
    "むな",
    "くな",
    "るな",
    "切勿",
    "不得",
    "마세요",
    "금지",
];
const INVITATIONS: &[&str] = &[
    "see", "read", "follow", "refer", "consult", "import", "imports", "include", "load", "use",
    "per", "apply", "check", "details",
];
const INVITATIONS_IN_JAPANESE: &[&str] = &["参照", "参考", "見て", "読", "従", "詳細", "確認"];
/// How far back the line that introduces a list is looked for.
const MOST_LINES_BACK: usize = 30;
/// A line can be as long as a file.
const MOST_BYTES_AROUND: usize = 400;
/// Among more imports than this, the words around one say nothing about it.
const MOST_IN_ONE_LINE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    /// It stands alone, or the model is told to read it.
    Plain,
    Unclear,
    /// The text may tell the model to keep away from the file.
    Warning,
    /// It is an argument, as in `curl -d @file`.
    Command,
}

pub(super) fn of(source: &str, span: &Span) -> Intent {
    let near = &source
        [source.floor_char_boundary(span.start.saturating_sub(MOST_BYTES_AROUND))..span.start];
    let before = near.rsplit('\n').next().unwrap_or(near);
    let near = &source[span.end..source.floor_char_boundary(span.end + MOST_BYTES_AROUND)];
    let after = near.lines().next().unwrap_or_default();
    let around = format!("{before} {after}");
    if is_command(before, after) {
        return Intent::Command;
    }
    if around.bytes().filter(|&byte| byte == b'@').count() > MOST_IN_ONE_LINE {
        return Intent::Unclear;
    }
    if warns(&around)
        || leads_in(source, span.start - before.len())
            .into_iter()
            .any(warns)
    {
        return Intent::Warning;
    }
    let is_quoted = before.ends_with(['"', '\'', '“', '‘', '「']);
    let stands_alone = !around.contains(char::is_alphabetic);
    let invites = has_word(&around, INVITATIONS)
        || INVITATIONS_IN_JAPANESE
            .iter()
            .any(|part| around.contains(part));
    if !is_quoted && (stands_alone || invites) {
        Intent::Plain
    } else {
        Intent::Unclear
    }
}

fn has_word(line: &str, words: &[&str]) -> bool {
    let line = line.to_lowercase();
    let mut written = line.split(|gap: char| !gap.is_alphanumeric());
    written.any(|word| word.len() > 1 && words.contains(&word))
}

fn warns(line: &str) -> bool {
    has_word(line, NEGATIONS)
        || NEGATIONS_IN_CJK.iter().any(|part| line.contains(part))
        || line.contains(['❌', '🚫', '⛔'])
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-')
        && word
            .trim_start_matches('-')
            .starts_with(|first: char| first.is_ascii_alphabetic())
}

fn is_command(before: &str, after: &str) -> bool {
    before.trim_end_matches(['"', '\'']).ends_with(['=', '<'])
        || before.trim_start().starts_with("$ ")
        || before
            .split_whitespace()
            .chain(after.split_whitespace().skip(1))
            .any(is_flag)
}

/// The earlier lines that govern the one at `start`: the rest of its paragraph, the line above its list, and its heading.
fn leads_in(source: &str, start: usize) -> Vec<&str> {
    let earlier = &source[source
        .floor_char_boundary(start.saturating_sub(MOST_LINES_BACK * MOST_BYTES_AROUND))
        ..start];
    let mut found = Vec::new();
    let (mut is_in_paragraph, mut has_lead) = (!is_list_item(&source[start..]), false);
    for line in earlier.lines().rev().take(MOST_LINES_BACK).map(text::trim) {
        is_in_paragraph &= !line.is_empty();
        let is_heading = line.starts_with('#');
        let introduces = !has_lead && line.trim_end_matches('*').ends_with([':', '：']);
        if is_heading || is_in_paragraph || introduces {
            found.push(line);
        }
        if is_heading {
            break;
        }
        has_lead |= !line.is_empty() && !is_list_item(line);
    }
    found
}

fn is_list_item(line: &str) -> bool {
    let rest = line
        .trim_start_matches([' ', '\t'])
        .trim_start_matches(|digit: char| digit.is_ascii_digit());
    ["- ", "* ", "+ ", ". ", ") "]
        .iter()
        .any(|mark| rest.starts_with(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all(sources: &[&str], wanted: Intent) {
        for source in sources {
            let start = source.find("@a.md").unwrap();
            assert_eq!(of(source, &(start..start + 5)), wanted, "{source}");
        }
    }

    #[test]
    fn an_invitation_or_a_lone_path_is_plain() {
        assert_all(
            &[
                "- (@a.md)",
                "See(@a.md) first",
                "詳細は@a.mdを参照",
                "Never push.\n\n@a.md",
            ],
            Intent::Plain,
        );
    }

    #[test]
    fn a_warning_reaches_down_its_paragraph_list_and_section() {
        let sources = [
            "Don't read (@a.md)",
            "@a.mdは読まないこと",
            "Never open\n(@a.md)",
            "Do not open:\n\n- x\n- (@a.md)",
            "## Forbidden\n\nThese.\n\n(@a.md)",
        ];
        assert_all(&sources, Intent::Warning);
    }

    #[test]
    fn an_argument_is_part_of_a_command() {
        assert_all(
            &[
                "curl -F file=@a.md x",
                "gh api -F body:@a.md",
                "$ post '@a.md'",
            ],
            Intent::Command,
        );
    }

    #[test]
    fn a_name_in_quotes_or_in_passing_is_unclear() {
        assert_all(
            &["See \"@a.md\"", "The generator writes (@a.md)"],
            Intent::Unclear,
        );
    }
}
