//! Paths and commands that a rule names and the project no longer has.

use std::path::Path;

use super::grammar::{counted, listed};
use super::language::{pick, say};
use super::scan::{self, quoted};
use crate::lints::{Cited, Gone};
use crate::scan::{Error, Quote, View};
use crate::syntax::manifests::Runner;

const MOST_LISTED: usize = 5;

pub(super) fn path(view: &View, path: &Quote, gone: &Gone) -> String {
    let path = quoted(path);
    match gone {
        Gone::Deleted => say!(
            "this rule names {path}, which has been deleted",
            "このルールに書かれた {path} は削除されています"
        ),
        Gone::Moved(new) => say!(
            "this rule names {path}, which has moved to {}",
            "このルールに書かれた {path} は {} に移動しています",
            view.show(new)
        ),
        Gone::Respelt(real) => say!(
            "this rule names {path}, but on disk it is spelt {}",
            "このルールに書かれた {path} は、ディスク上では {} という表記です",
            view.show(real)
        ),
    }
}

pub(super) fn commit(id: &str, is_move: bool) -> String {
    if is_move {
        say!("commit {id} moved it", "コミット {id} で移動されました")
    } else {
        say!("commit {id} deleted it", "コミット {id} で削除されました")
    }
}

pub(super) fn no_history(paths: usize, failure: Option<&Error>) -> String {
    let cause = failure.map_or(
        say!(
            "this clone is shallow, and lacks the history that would tell",
            "シャロークローンのため、判定に必要な履歴がありません"
        ),
        scan::error,
    );
    let (verb, was) = if paths == 1 {
        ("leads", "was")
    } else {
        ("lead", "were")
    };
    say!(
        "{} in the rules {verb} nowhere and {was} not checked for moves and deletions: {cause}",
        "ルールに書かれた {} が見つかりませんが、移動や削除の有無は調べられませんでした。{cause}",
        counted(paths, pick("path", "件のパス"))
    )
}

pub(super) fn command(view: &View, runner: Runner, name: &Quote, manifest: &Path) -> String {
    let noun = match runner {
        Runner::Package => pick("script", "スクリプト"),
        Runner::Make => pick("target", "ターゲット"),
        Runner::Just => pick("recipe", "レシピ"),
    };
    say!(
        "this rule names a command that fails: {} has no {noun} {}",
        "このルールに書かれたコマンドは失敗します。{} に{noun} {} がありません",
        view.show(manifest),
        quoted(name)
    )
}

pub(super) fn others(others: &[Cited]) -> String {
    let others = others.iter().map(|other| {
        say!(
            "{} in line {}",
            "{}（{} 行目）",
            quoted(&other.text),
            other.line
        )
    });
    say!(
        "also out of date: {}",
        "ほかの古い記述: {}",
        listed(others, MOST_LISTED)
    )
}
