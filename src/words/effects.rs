//! What `diff` says of a change's effects.

use super::compare::timing;
use super::grammar::{code, counted, listed, tokens};
use super::language::{Text, pick, say};
use super::scan::quoted;
use crate::answers::effects::{BrokenPath, Move, ScopeChange};
use crate::lints::reach::Tally;
use crate::scan::{Quote, View};

pub(crate) const BROKEN_PATHS: Text = Text("Paths that rules still name", "ルールに残っているパス");
const MOST_PATTERNS: usize = 10;

pub(crate) fn scope(change: &ScopeChange) -> Vec<String> {
    let shift = &change.shift;
    let mut lines = Vec::new();
    lines.extend(patterns(&change.removed, pick("removed", "削除")));
    lines.extend(patterns(&change.added, pick("added", "追加")));
    lines.extend(tally(&shift.lost, pick("lose", "から外れます")));
    lines.extend(tally(&shift.gained, pick("gain", "になります")));
    if shift.lost.files + shift.gained.files == 0 {
        lines.push(say!(
            "no file gains or loses the rule",
            "対象のファイルは変わりません"
        ));
    } else if shift.kept + shift.gained.files == 0 {
        lines.push(say!(
            "no file has the rule any more",
            "対象のファイルがなくなります"
        ));
    }
    lines
}

fn patterns(patterns: &[Quote], verb: &str) -> Option<String> {
    let s = if patterns.len() == 1 { "" } else { "s" };
    let list = listed(patterns.iter().map(quoted), MOST_PATTERNS);
    (!patterns.is_empty())
        .then(|| say!("pattern{s} {verb}: {list}", "{verb}されたパターン: {list}"))
}

fn tally(tally: &Tally, verb: &str) -> Option<String> {
    let example = tally.example.as_ref()?;
    let files = counted(tally.files, pick("file", "ファイル"));
    Some(match tally.files {
        1 => say!(
            "{files} {verb}s the rule: {example}",
            "{files}がルールの対象{verb}: {example}"
        ),
        _ => say!(
            "{files} {verb} the rule, such as {example}",
            "{example} など {files}がルールの対象{verb}"
        ),
    })
}

pub(crate) fn moved(now: &View, moved: &Move) -> String {
    let (tokens, path) = (tokens(moved.tokens), now.show(&moved.to.path));
    let sent = timing(now, moved.to);
    say!(
        "{tokens} moved to {path}, which is sent {sent}",
        "{tokens} が {path} に移動しました。移動先は {sent} 送信されます"
    )
}

pub(crate) fn more_lines(lines: usize) -> String {
    let lines = counted(lines, pick("more changed line", "行の変更"));
    say!("and {lines}", "ほか {lines}")
}

/// Follows the place of the rule.
pub(crate) fn broken_path(now: &View, broken: &BrokenPath) -> String {
    let path = code(&broken.written);
    match broken.moved_to.as_ref().map(|new| now.show(new)) {
        Some(new) => say!(
            "names {path}, which this change removes; {new} is new",
            "にある {path} は、この変更でなくなります。{new} が新しく追加されています"
        ),
        None => say!(
            "names {path}, which this change removes",
            "にある {path} は、この変更でなくなります"
        ),
    }
}
