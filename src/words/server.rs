//! What the language server says.

use std::io;

use super::english::counted;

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
        if let Some(tokens) = fate.tokens {
            list += &format!(", {}", counted(tokens, "token"));
        }
        if let Some(line) = fate.cut_at_line {
            list += &format!(", cut at line {line}");
        }
        list.push('\n');
    }
    list
}

pub(crate) fn fix_title(advice: &str) -> String {
    format!("rulelint: {advice}")
}

pub(crate) fn rename_title(from: &str, to: &str) -> String {
    format!("rulelint: rename {from} to {to}")
}

pub(crate) fn fix_all_title() -> String {
    "rulelint: apply the safe fixes in this file".to_owned()
}

pub(crate) fn folder_not_examined(uri: &str, error: &io::Error) -> String {
    format!("rulelint cannot open the folder {uri}, so it is not checked: {error}")
}

pub(crate) fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::BadHeader => "the message has no valid Content-Length header".to_owned(),
        Refusal::BadBody(error) => format!("the message is not valid JSON-RPC: {error}"),
        Refusal::BadParams(error) => format!("the parameters are not valid: {error}"),
        Refusal::PartialText => "a change must hold the document's whole text".to_owned(),
        Refusal::UnknownMethod(method) => format!("rulelint does not answer {method}"),
        Refusal::NotInitialized => "the first request must be `initialize`".to_owned(),
        Refusal::OutOfTurn => "it is too late in the session for this request".to_owned(),
        Refusal::Cancelled => "the request was cancelled".to_owned(),
    }
}

pub(crate) fn ignored(method: &str, reason: &Refusal) -> String {
    format!("rulelint ignored {method}: {}", refusal(reason))
}

pub(crate) fn connection_failed(error: &io::Error) -> String {
    format!("the connection to the editor failed: {error}")
}
