//! Fits prose to the terminal.
//!
//! A path, and anything in backticks, is never broken, so that it can be clicked and copied. A pipe gets each
//! sentence on one line: `grep` needs that, and a log's viewer wraps to a width that is not known here.

use std::sync::OnceLock;

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Below this, nothing can be laid out.
const NARROWEST: usize = 40;
/// For tables and excerpts in a pipe.
const USUAL: usize = 100;

/// The width of the terminal that stdout is, or else `COLUMNS`.
pub(super) fn columns() -> Option<usize> {
    static COLUMNS: OnceLock<Option<usize>> = OnceLock::new();
    *COLUMNS.get_or_init(|| {
        let columns = match terminal_size::terminal_size_of(std::io::stdout()) {
            Some((columns, _)) => usize::from(columns.0),
            None => std::env::var("COLUMNS").ok()?.parse().ok()?,
        };
        (columns > 0).then_some(columns.max(NARROWEST))
    })
}

/// The columns for what is clipped and not wrapped.
pub(super) fn room() -> usize {
    columns().unwrap_or(USUAL)
}

/// In columns. Colour takes none.
pub(super) fn width(text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.len();
    }
    anstream::adapter::strip_str(text)
        .map(UnicodeWidthStr::width)
        .sum()
}

/// One line of safe text, as lines that each end in a line feed. Those after the first start under the text.
pub fn hanging(lead: &str, text: &str) -> String {
    indented(lead, &" ".repeat(width(lead)), text)
}

/// As [`hanging`], with an indent of its own for the lines after the first.
pub fn indented(lead: &str, indent: &str, text: &str) -> String {
    within(columns(), lead, indent, text)
}

/// As [`hanging`], from the margin.
pub fn paragraph(text: &str) -> String {
    indented("", "", text)
}

/// As [`indented`], in so many columns.
pub(super) fn within(columns: Option<usize>, lead: &str, indent: &str, text: &str) -> String {
    // No character takes more columns than bytes.
    let Some(columns) = columns.filter(|&columns| lead.len() + text.len() > columns) else {
        return format!("{lead}{text}\n");
    };
    let options = Options::new(columns)
        .initial_indent(lead)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation)
        .word_separator(WordSeparator::Custom(words));
    textwrap::fill(text, options) + "\n"
}

/// The stretches that stay whole.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut words = Vec::new();
    let (mut start, mut counted, mut backticks) = (0, 0, 0);
    let paired = line.matches('`').count() / 2 * 2;
    for at in breaks(line) {
        backticks += line[counted..at].matches('`').count();
        counted = at;
        let is_in_code = backticks % 2 == 1 && backticks < paired;
        // GitHub's runner obeys a line that starts with `::`.
        if !is_in_code && !line[at..].starts_with("::") {
            words.push(Word::from(&line[start..at]));
            start = at;
        }
    }
    words.push(Word::from(&line[start..]));
    Box::new(words.into_iter())
}

/// Where a line may start: after spaces, and within Japanese prose.
fn breaks(line: &str) -> Vec<usize> {
    let mut breaks = Vec::new();
    let mut start = 0;
    for word in WordSeparator::AsciiSpace.find_words(line) {
        if start > 0 {
            breaks.push(start);
        }
        if !word.word.is_ascii() {
            breaks.extend(breaks_in_word(word.word).iter().map(|at| start + at));
        }
        start += word.word.len() + word.whitespace.len();
    }
    breaks
}

/// Japanese prose is set off from Latin text by spaces or punctuation, so a run that mixes the two is a path.
fn breaks_in_word(word: &str) -> Vec<usize> {
    let mut breaks = Vec::new();
    let mut start = 0;
    for run in word.split_inclusive(['、', '。', '（', '）', '「', '」', '：']) {
        let mut plain = anstream::adapter::strip_str(run).flat_map(str::chars);
        let is_prose = !plain.any(|character| character.is_ascii());
        for (at, character) in run.char_indices() {
            let is_inside = is_prose && is_wide(character);
            if (at == 0 || is_inside) && may_part(&word[..start + at], character) {
                breaks.push(start + at);
            }
        }
        start += run.len();
    }
    breaks
}

fn is_wide(character: char) -> bool {
    character.width() == Some(2)
}

/// No Japanese line ends in an opening bracket, or starts with a stop, a closing bracket or a small kana.
fn may_part(before: &str, next: char) -> bool {
    before.ends_with(is_wide)
        && !before.ends_with(['（', '「'])
        && !"、。（）」：・！？ーぁぃぅぇぉっゃゅょァィゥェォッャュョ".contains(next)
        && !is_within_term(before, next)
}

/// A short run of kanji, or of katakana, is mostly one word.
fn is_within_term(before: &str, next: char) -> bool {
    const LONGEST_TERM: usize = 8;
    ['\u{4e00}'..='\u{9fff}', 'ァ'..='ー'].iter().any(|script| {
        let run = before.chars().rev().take(LONGEST_TERM);
        let length = run.take_while(|last| script.contains(last)).count();
        script.contains(&next) && (1..LONGEST_TERM).contains(&length)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(columns: usize, text: &str) -> String {
        within(Some(columns), "> ", "  ", text)
    }

    #[test]
    fn a_path_and_a_command_stay_whole() {
        assert_eq!(
            wrapped(
                16,
                "see docs/a-long/file-name.md or run `rulelint check --fix` now"
            ),
            "> see\n  docs/a-long/file-name.md\n  or run\n  `rulelint check --fix`\n  now\n"
        );
    }

    #[test]
    fn a_lone_backtick_opens_nothing() {
        assert_eq!(wrapped(10, "a `b c d e f g"), "> a `b c d\n  e f g\n");
    }

    #[test]
    fn japanese_breaks_between_characters_but_not_before_a_stop() {
        assert_eq!(
            wrapped(14, "読み込みません。次です"),
            "> 読み込みませ\n  ん。次です\n"
        );
        assert_eq!(wrapped(14, "読み込まない。次"), "> 読み込まな\n  い。次\n");
    }

    #[test]
    fn a_japanese_term_stays_whole() {
        assert_eq!(
            wrapped(12, "大きいファイルの適用範囲"),
            "> 大きい\n  ファイルの\n  適用範囲\n"
        );
    }

    #[test]
    fn a_japanese_path_stays_whole() {
        assert_eq!(
            wrapped(14, "対象は、docs/設計の方針.md です"),
            "> 対象は、\n  docs/設計の方針.md\n  です\n"
        );
    }

    #[test]
    fn no_line_becomes_a_command_to_a_runner() {
        assert_eq!(wrapped(10, "aaa bbbb ::error"), "> aaa\n  bbbb ::error\n");
    }

    #[test]
    fn colour_takes_no_room() {
        let text = "\u{1b}[1mone two\u{1b}[0m three";
        assert_eq!(wrapped(15, text), format!("> {text}\n"));
    }
}
