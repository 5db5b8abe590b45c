//! The time from an edit to the server's next answer, which comes after the new diagnostics.

use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Outcome;

pub(crate) fn times(mut server: Command, root: &Path, rule: &str) -> Outcome<Vec<Duration>> {
    let mut server = server
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut input, mut output) = (
        server.stdin.take().ok_or("no stdin")?,
        BufReader::new(server.stdout.take().ok_or("no stdout")?),
    );
    let mut exchange =
        |notifications: &[(&str, Value)], method: &str, params: Value| -> Outcome<Duration> {
            let start = Instant::now();
            for (method, params) in notifications {
                Message::from(Notification::new((*method).to_owned(), params)).write(&mut input)?;
            }
            Message::from(Request::new(1.into(), method.to_owned(), params)).write(&mut input)?;
            while !matches!(
                Message::read(&mut output)?.ok_or("the server has ended")?,
                Message::Response(_)
            ) {}
            Ok(start.elapsed())
        };
    let (uri, mut text) = (
        format!("file://{}", root.join(rule).display()),
        std::fs::read_to_string(root.join(rule))?,
    );
    let hover = json!({"textDocument": {"uri": uri}});
    exchange(&[], "initialize", json!({"capabilities": {}}))?;
    exchange(
        &[
            ("initialized", json!({})),
            (
                "textDocument/didOpen",
                json!({"textDocument": {"uri": uri, "text": text}}),
            ),
        ],
        "textDocument/hover",
        hover.clone(),
    )?;
    let type_a_letter = |letter: char| {
        text.push(letter);
        exchange(
            &[(
                "textDocument/didChange",
                json!({"textDocument": {"uri": uri}, "contentChanges": [{"text": text}]}),
            )],
            "textDocument/hover",
            hover.clone(),
        )
    };
    let times = "Keep each function short and give it one job."
        .chars()
        .map(type_a_letter)
        .collect();
    drop(input);
    server.wait()?;
    times
}
