//! Whole sessions, written before the server starts: bad messages, long queues and the exit code.

use std::fs::File;
use std::process::Stdio;

use serde_json::{Value, json};

use super::client::uri;
use crate::project::Project;

struct Transcript {
    code: Option<i32>,
    messages: Vec<Value>,
}

impl Transcript {
    fn of(project: &Project, frames: &[String]) -> Self {
        project.write("~/input", frames.concat());
        let input = Stdio::from(File::open(project.path("~/input")).unwrap());
        let output = project.rulelint().arg("server").stdin(input).output();
        let output = output.unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let mut messages = Vec::new();
        for frame in text.split("Content-Length: ").skip(1) {
            let (_, body) = frame.split_once("\r\n\r\n").unwrap();
            messages.push(serde_json::from_str(body).unwrap());
        }
        Self {
            code: output.status.code(),
            messages,
        }
    }

    /// `frames`, between an orderly beginning and end.
    fn of_session(project: &Project, frames: &[String]) -> Self {
        let end = [hover(project), request("shutdown", Value::Null), exit()];
        let transcript = Self::of(project, &[&[initialize()], frames, &end].concat());
        assert_eq!(transcript.code, Some(0));
        transcript
    }

    fn error_codes(&self) -> Vec<i64> {
        let codes = self.messages.iter().map(|sent| &sent["error"]["code"]);
        codes.filter_map(Value::as_i64).collect()
    }

    fn sent(&self, method: &str) -> Vec<&Value> {
        let all = self.messages.iter();
        let of_method = all.filter(|message| message["method"] == method);
        of_method.map(|message| &message["params"]).collect()
    }

    fn published(&self) -> Vec<&Value> {
        self.sent("textDocument/publishDiagnostics")
    }
}

fn frame(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn request(method: &str, params: Value) -> String {
    frame(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string())
}

fn notification(method: &str, params: Value) -> String {
    frame(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string())
}

fn initialize() -> String {
    request("initialize", json!({"capabilities": {}}))
}

fn exit() -> String {
    notification("exit", Value::Null)
}

fn hover(project: &Project) -> String {
    let document = json!({"uri": uri(&project.path("CLAUDE.md"))});
    request("textDocument/hover", json!({"textDocument": document}))
}

fn open(project: &Project, path: &str, text: &str) -> String {
    let document = json!({"uri": uri(&project.path(path)), "text": text});
    notification("textDocument/didOpen", json!({"textDocument": document}))
}

fn change(project: &Project, change: Value) -> String {
    let document = json!({"uri": uri(&project.path("CLAUDE.md"))});
    let params = json!({"textDocument": document, "contentChanges": [change]});
    notification("textDocument/didChange", params)
}

#[test]
fn text_with_half_an_emoji_is_examined() {
    let project = Project::new(&[("CLAUDE.md", "x")]);
    let opened = open(&project, "CLAUDE.md", "[HALF] @docs/gone.md").replace("[HALF]", r"\ud83d");
    let transcript = Transcript::of_session(&project, &[opened]);
    let diagnostic = &transcript.published().pop().unwrap()["diagnostics"][0];
    assert_eq!(diagnostic["range"]["start"]["character"], 2);
}

#[test]
fn a_bad_message_is_refused_and_the_next_is_answered() {
    let project = Project::new(&[("CLAUDE.md", "x")]);
    for (bad, code) in [
        (frame("{not json"), -32700),
        (frame(&"[".repeat(10_000)), -32700),
        (frame(r#"{"id": 1, "method": 2}"#), -32600),
        ("Content-Length: many\r\n\r\n{}".to_owned(), -32700),
        (request("textDocument/hover", json!(7)), -32602),
        (request("no/such", Value::Null), -32601),
        (initialize(), -32600),
    ] {
        let transcript = Transcript::of_session(&project, std::slice::from_ref(&bad));
        assert_eq!(transcript.error_codes(), [code], "{bad:.80}");
        let mut answers = transcript.messages.iter().map(|sent| &sent["result"]);
        assert!(answers.any(|result| result["contents"].is_object()));
    }
}

#[test]
fn a_partial_change_is_not_taken_for_the_whole_text() {
    let project = Project::new(&[("CLAUDE.md", "x")]);
    let partial = change(&project, json!({"range": {}, "text": ""}));
    let transcript = Transcript::of_session(&project, &[partial]);
    assert!(transcript.published().is_empty());
    assert_eq!(transcript.sent("window/logMessage").len(), 1);
}

#[test]
fn requests_are_refused_before_initialize_and_after_shutdown() {
    let project = Project::new(&[]);
    let shutdown = request("shutdown", Value::Null);
    let frames = [hover(&project), initialize(), shutdown, hover(&project)];
    let transcript = Transcript::of(&project, &frames);
    assert_eq!(transcript.error_codes(), [-32002, -32600]);
}

#[test]
fn exit_without_shutdown_gives_1() {
    let project = Project::new(&[]);
    assert_eq!(Transcript::of(&project, &[exit()]).code, Some(1));
    let frames = [initialize(), exit()];
    assert_eq!(Transcript::of(&project, &frames).code, Some(1));
}

/// Enough rules that an analysis takes far longer than reading a message.
fn project_of_many_rules(count: usize) -> Project {
    let project = Project::new(&[("CLAUDE.md", "x")]);
    for number in 0..count {
        project.write(&rule_path(number), format!("Rule {number}.\n"));
    }
    project
}

fn rule_path(number: usize) -> String {
    format!(".claude/rules/{number}.md")
}

#[test]
fn queued_keystrokes_share_an_analysis() {
    let project = project_of_many_rules(500);
    let keystrokes: Vec<String> = (0..500)
        .map(|number| change(&project, json!({"text": format!("@docs/{number}.md")})))
        .collect();
    let transcript = Transcript::of_session(&project, &keystrokes);
    let published = transcript.published();
    assert!(published.len() < 50, "{} analyses", published.len());
    assert!(published.last().unwrap().to_string().contains("499.md"));
}

#[test]
fn queued_opens_share_an_analysis() {
    // Each open file adds tokens, so each analysis publishes another total.
    let project = project_of_many_rules(1000);
    project.write(".rulelint.yaml", "max-tokens: 1\n");
    let opens: Vec<String> = (0..1000)
        .map(|number| {
            open(
                &project,
                &rule_path(number),
                &format!("A longer rule, {number}.\n"),
            )
        })
        .collect();
    let transcript = Transcript::of_session(&project, &opens);
    let published = transcript.published();
    let budgets = published.iter().map(ToString::to_string);
    let analyses = budgets.filter(|sent| sent.contains("token-budget")).count();
    assert!((1..50).contains(&analyses), "{analyses} analyses");
    assert!(published.len() >= 1000);
}
