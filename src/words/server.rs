//! What the language server says.

use std::io;

use super::grammar::{comma, tokens};
use super::language::say;

/// What one agent does with a file.
pub(crate) struct Fate {
    pub(crate) agent: &'static str,
    /// When it loads, or why it does not, as Markdown.
    pub(crate) when: String,
    pub(crate) tokens: Option<usize>,
    pub(crate) cut_at_line: Option<usize>,
}

/// Why the server does not act on a message.
pub(crate) enum Refusal {
    BadHeader,
    BadBody(serde_json::Error),
    BadParams(serde_json::Error),
    PartialText,
    UnknownMethod(String),
    NotInitialized,
    /// A second `initialize`, or a request after `shutdown`.
    OutOfTurn,
    Cancelled,
}

/// A hover, as a Markdown list.
pub(crate) fn fates(fates: &[Fate]) -> String {
    let mut list = String::new();
    for fate in fates {
        list += &format!("- **{}**: {}", fate.agent, fate.when);
        if let Some(cost) = fate.tokens {
            list += &format!("{}{}", comma(), tokens(cost));
        }
        if let Some(line) = fate.cut_at_line {
            list += &say!(", cut at line {line}", "、{line} 行目で切り捨て");
        }
        list.push('\n');
    }
    list
}

pub(crate) fn fix_title(advice: &str) -> String {
    format!("rulelint: {advice}")
}

pub(crate) fn rename_title(from: &str, to: &str) -> String {
    say!(
        "rulelint: rename {from} to {to}",
        "rulelint: {from} の名前を {to} に変更"
    )
}

pub(crate) fn fix_all_title() -> String {
    say!(
        "rulelint: apply the safe fixes in this file",
        "rulelint: このファイルの安全な修正をすべて適用"
    )
}

pub(crate) fn folder_not_examined(uri: &str, error: &io::Error) -> String {
    say!(
        "rulelint cannot open the folder {uri}, so it is not checked: {error}",
        "rulelint はフォルダー {uri} を開けないため、検査しません: {error}"
    )
}

pub(crate) fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::BadHeader => say!(
            "the message has no valid Content-Length header",
            "メッセージに正しい Content-Length ヘッダーがありません"
        ),
        Refusal::BadBody(error) => say!(
            "the message is not valid JSON-RPC: {error}",
            "メッセージが JSON-RPC として正しくありません: {error}"
        ),
        Refusal::BadParams(error) => say!(
            "the parameters are not valid: {error}",
            "パラメーターが正しくありません: {error}"
        ),
        Refusal::PartialText => say!(
            "a change must hold the document's whole text",
            "変更の通知にはドキュメントの全文が必要です"
        ),
        Refusal::UnknownMethod(method) => say!(
            "rulelint does not answer {method}",
            "rulelint は {method} に対応していません"
        ),
        Refusal::NotInitialized => say!(
            "the first request must be `initialize`",
            "最初のリクエストは `initialize` でなければなりません"
        ),
        Refusal::OutOfTurn => say!(
            "it is too late in the session for this request",
            "セッションのこの段階では、このリクエストを受け付けられません"
        ),
        Refusal::Cancelled => say!(
            "the request was cancelled",
            "リクエストはキャンセルされました"
        ),
    }
}

pub(crate) fn ignored(method: &str, reason: &Refusal) -> String {
    say!(
        "rulelint ignored {method}: {}",
        "rulelint は {method} を無視しました: {}",
        refusal(reason)
    )
}

pub(crate) fn connection_failed(error: &io::Error) -> String {
    say!(
        "the connection to the editor failed: {error}",
        "エディターとの接続でエラーが起きました: {error}"
    )
}
