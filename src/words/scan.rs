//! Failures of the disk and of git, and text that is quoted from a file.

use std::io::ErrorKind;

use super::language::{Text, say};
use crate::scan::{Error, Fault, Quote};

const UNSHALLOW: Text = Text(
    "run `git fetch --unshallow`, or check out with `fetch-depth: 0`",
    "`git fetch --unshallow` を実行するか、`fetch-depth: 0` でチェックアウトしてください",
);

pub(crate) fn quoted(quote: &Quote) -> String {
    match quote {
        Quote::Text(text) => format!("`{text}`"),
        Quote::Clipped(text) => format!("`{text}…`"),
        Quote::Withheld => "`…`".to_owned(),
    }
}

/// A clause about a path that was just named.
pub(crate) fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Missing => say!("no file has this name", "この名前のファイルはありません"),
        Fault::Dangling => say!(
            "it links to a file that does not exist",
            "リンク先のファイルが存在しません"
        ),
        Fault::Loop => say!("its links form a loop", "リンクが循環しています"),
        Fault::IsFolder => say!("it is a folder", "ファイルではなくフォルダーです"),
        Fault::Special => say!(
            "it is a pipe, socket or device",
            "通常のファイルではなく、パイプ、ソケット、またはデバイスです"
        ),
        Fault::TooLarge => say!(
            "it is over rulelint's limit of 16 MiB",
            "rulelint の上限 16 MiB を超えています"
        ),
        Fault::NameNotUtf8 => say!("its name is not UTF-8", "ファイル名が UTF-8 ではありません"),
        Fault::Io(ErrorKind::PermissionDenied) => {
            say!("permission denied", "アクセス権がありません")
        }
        Fault::Io(kind) => say!("{kind}", "読み取りに失敗しました（{kind}）"),
        Fault::Git(cause) => error(cause),
    }
}

pub(crate) fn error(error: &Error) -> String {
    match error {
        Error::NoRepository => {
            say!(
                "the start folder is not in a git repository, so there is no revision to compare with",
                "起動フォルダーが git リポジトリの中にないため、比較できるリビジョンがありません"
            )
        }
        Error::CannotRunGit(ErrorKind::NotFound) => {
            say!(
                "cannot find git; install it, or add its folder to PATH",
                "git が見つかりません。インストールするか、そのフォルダーを PATH に追加してください"
            )
        }
        Error::CannotRunGit(kind) => say!("cannot run git: {kind}", "git を実行できません: {kind}"),
        Error::GitFailed { command, said } => {
            say!(
                "`git {command}` failed{}",
                "`git {command}` が失敗しました{}",
                gits_words(said)
            )
        }
        Error::UnknownRevision {
            revision,
            is_shallow: true,
        } => say!(
            "this is a shallow clone, and `{revision}` is not in it; {UNSHALLOW}",
            "シャロークローンのため、`{revision}` が含まれていません。{UNSHALLOW}"
        ),
        Error::UnknownRevision { revision, .. } => say!(
            "git knows no revision `{revision}`; name a branch, tag or commit, and fetch it first if it is remote",
            "リビジョン `{revision}` が見つかりません。ブランチ、タグ、コミットのいずれかを指定してください。リモートにある場合は先にフェッチしてください"
        ),
        Error::NoMergeBase {
            one,
            other,
            is_shallow: true,
        } => say!(
            "this is a shallow clone, and the commit at which `{one}` and `{other}` parted is not in it; {UNSHALLOW}",
            "シャロークローンのため、`{one}` と `{other}` が分岐したコミットが含まれていません。{UNSHALLOW}"
        ),
        Error::NoMergeBase { one, other, .. } => say!(
            "`{one}` and `{other}` have no commit in common; compare them with `{one}..{other}`",
            "`{one}` と `{other}` に共通のコミットがありません。`{one}..{other}` で比較してください"
        ),
        Error::MissingFile { way, said } => say!(
            "git cannot read {way} at that revision, and rulelint never fetches; in a partial clone, \
             fetch the file first with `git show REVISION:{way}`{}",
            "そのリビジョンの {way} を git で読み取れません。rulelint はフェッチを行わないため、パーシャルクローンでは先に `git show REVISION:{way}` でファイルを取得してください{}",
            gits_words(said)
        ),
        Error::MissingSubmodule { way, said } => say!(
            "git cannot read the submodule {way} at that revision; run `git fetch` in it, with \
             `--unshallow` if it is shallow{}",
            "そのリビジョンのサブモジュール {way} を git で読み取れません。サブモジュール内で `git fetch` を実行してください（シャロークローンなら `--unshallow` を付けます）{}",
            gits_words(said)
        ),
        Error::Unreadable { path, fault: cause } => say!(
            "cannot tell which files git tracks or ignores, because {} cannot be read: {}",
            "{} を読み取れないため、git の管理対象と無視対象を判定できません: {}",
            path.display(),
            fault(cause)
        ),
    }
}

/// On one line, so that no line of git's can pass for a command to a CI runner.
fn gits_words(said: &str) -> String {
    if said.is_empty() {
        return String::new();
    }
    let words: Vec<&str> = said.split_whitespace().collect();
    say!(". git says: {}", "。git の出力: {}", words.join(" "))
}
