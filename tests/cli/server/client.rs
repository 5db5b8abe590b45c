//! An editor's side of the conversation. Its framing is lsp-server's, and so not the server's own.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::project::Project;

pub(super) struct Client<'a> {
    project: &'a Project,
    server: Child,
    output: BufReader<ChildStdout>,
    /// The latest diagnostics, by normalised URI.
    shown: BTreeMap<String, Vec<Value>>,
    /// What the server has asked to show in a window.
    pub warnings: Vec<Value>,
}

/// Spelled unlike the server's own: a drive is `c%3A`, as in VS Code, and even dots are escaped.
pub(super) fn uri(path: &Path) -> String {
    let mut uri = "file://".to_owned();
    for name in path.to_str().unwrap().split(std::path::is_separator) {
        if name.ends_with(':') {
            uri += &format!("/{}", name.to_lowercase().replace(':', "%3A"));
        } else if !name.is_empty() {
            uri += &format!("/{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
        }
    }
    uri
}

/// Equal for all spellings of one URI, as in an editor.
pub(super) fn normalised(uri: &str) -> String {
    let decoded = percent_decode_str(uri).decode_utf8().unwrap();
    if cfg!(windows) {
        decoded.to_lowercase()
    } else {
        decoded.into_owned()
    }
}

impl<'a> Client<'a> {
    pub(super) fn start(project: &'a Project) -> Self {
        Self::with_folders(project, &[""])
    }

    pub(super) fn with_folders(project: &'a Project, folders: &[&str]) -> Self {
        let edits = json!({"resourceOperations": ["rename"]});
        Self::new(project, &[], folders, json!({"workspaceEdit": edits}))
    }

    pub(super) fn new(project: &'a Project, flags: &[&str], folders: &[&str], can: Value) -> Self {
        let mut server = project
            .rulelint()
            .arg("server")
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut client = Self {
            project,
            output: BufReader::new(server.stdout.take().unwrap()),
            server,
            shown: BTreeMap::new(),
            warnings: Vec::new(),
        };
        let params = json!({
            "workspaceFolders": client.folders(folders),
            "capabilities": {"workspace": can},
        });
        client.ask("initialize", params);
        client.tell("initialized", json!({}));
        client
    }

    pub(super) fn uri(&self, path: &str) -> String {
        let path = rulelint::scan::paths::join(Path::new(""), self.project.path(path));
        uri(&path)
    }

    fn folders(&self, paths: &[&str]) -> Vec<Value> {
        let uris = paths.iter().map(|path| self.uri(path));
        uris.map(|uri| json!({"uri": uri})).collect()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub(super) fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    pub(super) fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), params).into());
        loop {
            match Message::read(&mut self.output).unwrap().unwrap() {
                Message::Response(response) => {
                    let mut response = serde_json::to_value(response).unwrap();
                    assert_eq!(response["error"], Value::Null);
                    return response["result"].take();
                }
                Message::Notification(notification) => self.notice(notification),
                Message::Request(_) => {}
            }
        }
    }

    fn notice(&mut self, Notification { method, params }: Notification) {
        if method == "textDocument/publishDiagnostics" {
            let uri = normalised(params["uri"].as_str().unwrap());
            let diagnostics = params["diagnostics"].as_array().unwrap();
            self.shown.insert(uri, diagnostics.clone());
        } else {
            self.warnings.push(params);
        }
    }

    pub(super) fn open(&mut self, path: &str, text: &str) {
        let document = json!({"uri": self.uri(path), "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub(super) fn open_saved(&mut self, path: &str) {
        self.open(path, &self.project.read(path));
    }

    pub(super) fn type_in(&mut self, path: &str, text: &str) {
        let params = json!({
            "textDocument": {"uri": self.uri(path), "version": 2},
            "contentChanges": [{"text": text}],
        });
        self.tell("textDocument/didChange", params);
    }

    pub(super) fn close(&mut self, path: &str) {
        let params = json!({"textDocument": {"uri": self.uri(path)}});
        self.tell("textDocument/didClose", params);
    }

    pub(super) fn report_created(&mut self, uri: &str) {
        let params = json!({"changes": [{"uri": uri, "type": 1}]});
        self.tell("workspace/didChangeWatchedFiles", params);
    }

    pub(super) fn change_folders(&mut self, added: &[&str], removed: &[&str]) {
        let event = json!({"added": self.folders(added), "removed": self.folders(removed)});
        let method = "workspace/didChangeWorkspaceFolders";
        self.tell(method, json!({"event": event}));
    }

    pub(super) fn hover(&mut self, path: &str) -> String {
        let params = json!({"textDocument": {"uri": self.uri(path)}});
        let hover = self.ask("textDocument/hover", params);
        hover["contents"]["value"].as_str().unwrap_or("").to_owned()
    }

    pub(super) fn actions(&mut self, path: &str, line: usize) -> Value {
        self.actions_with(path, line, json!({}))
    }

    pub(super) fn actions_with(&mut self, path: &str, line: usize, context: Value) -> Value {
        let position = json!({"line": line, "character": 0});
        let params = json!({
            "textDocument": {"uri": self.uri(path)},
            "range": {"start": position, "end": position},
            "context": context,
        });
        self.ask("textDocument/codeAction", params)
    }

    /// `None` if the server has said nothing of the file. It publishes before it answers, so a
    /// request waits for the diagnostics.
    pub(super) fn published(&mut self, path: &str) -> Option<Vec<Value>> {
        self.hover(path);
        self.shown.get(&normalised(&self.uri(path))).cloned()
    }

    pub(super) fn is_called_clean(&mut self, path: &str) -> bool {
        self.published(path) == Some(Vec::new())
    }

    pub(super) fn diagnostics(&mut self, path: &str) -> Vec<Value> {
        self.published(path).unwrap_or_default()
    }

    pub(super) fn codes(&mut self, path: &str) -> Vec<Value> {
        let diagnostics = self.diagnostics(path).into_iter();
        diagnostics.map(|found| found["code"].clone()).collect()
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}
