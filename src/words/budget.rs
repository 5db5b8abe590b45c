//! The `token-budget` finding: how much is sent, and where the tokens are.

use super::english::{Subject, because, grouped, listed};
use super::evidence::Note;
use super::language::{pick, say};
use crate::lints::{Excess, Spending};
use crate::scan::View;

pub(super) fn headline(who: &Subject, excess: &Excess) -> String {
    let (tokens, budget) = (grouped(excess.tokens), grouped(excess.budget));
    let size = if excess.is_set_by_user {
        format!("{tokens} tokens from the project, over the limit of {budget}")
    } else {
        format!("{tokens} tokens, over {budget}")
    };
    because(who.does("send", "a lot of rule text at launch"), size)
}

pub(super) fn note(view: &View, spending: &Spending) -> Note {
    match spending {
        Spending::Largest(files) => {
            let weights = files.iter().map(|file| super::evidence::weight(view, file));
            let files = listed(weights, files.len());
            say!("the largest: {files}", "大きいファイル: {files}").into()
        }
    }
}

pub(super) fn help() -> String {
    pick(
        "shorten those, or let them load on demand; `rulelint list` shows every file's share",
        "これらを短くするか、必要なときだけ読み込まれるようにしてください。ファイルごとの内訳は `rulelint list` で確認できます",
    )
    .into()
}
