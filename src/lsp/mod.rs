//! The editor server: LSP over stdio, on an overlay of the unsaved buffers.
//!
//! A keystroke runs the same analysis as `check`, on a snapshot that keeps the tree and all that is known of
//! the unchanged files. A save, or a change that the client reports, takes a new snapshot.

mod answers;
mod protocol;
mod workspace;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

pub use self::workspace::Configure;
use self::workspace::{Buffer, Workspace};
use crate::scan::Place;

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

struct Server<'a> {
    connection: Connection,
    workspaces: Vec<Workspace<'a>>,
    /// The open documents, by URI.
    buffers: BTreeMap<String, Buffer>,
    /// What the client shows now, by URI.
    published: BTreeMap<String, Vec<Value>>,
    can_rename: bool,
}

/// Serves until the client leaves. Each of its workspace folders is a start folder; `place` stands in if it names none.
pub fn serve(place: &Place, configure: Configure) -> Outcome {
    let (connection, threads) = Connection::stdio();
    let (id, client) = connection.initialize_start()?;
    let capabilities = json!({
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "hoverProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix", answers::FIX_ALL]},
    });
    connection.initialize_finish(
        id,
        json!({"capabilities": capabilities, "serverInfo": {"name": "rulelint", "version": env!("CARGO_PKG_VERSION")}}),
    )?;
    let can = &client["capabilities"]["workspace"];
    if can["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        let watch = json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": [{"globPattern": "**/*"}]}});
        connection.sender.send(
            Request::new(
                0.into(),
                "client/registerCapability".to_owned(),
                json!({"registrations": [watch]}),
            )
            .into(),
        )?;
    }
    let can_rename = can["workspaceEdit"]["resourceOperations"]
        .as_array()
        .is_some_and(|operations| operations.contains(&json!("rename")));
    let mut folders: Vec<PathBuf> = client["workspaceFolders"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|folder| protocol::path(&folder["uri"]))
        .collect();
    if folders.is_empty() {
        folders.push(protocol::path(&client["rootUri"]).unwrap_or_else(|| place.start.clone()));
    }
    let places = folders
        .iter()
        .filter_map(|folder| Place::new(folder, place.environment.clone(), place.globals).ok());
    let workspaces = places
        .map(|place| Workspace::new(place, configure))
        .collect();
    Server {
        connection,
        workspaces,
        buffers: BTreeMap::new(),
        published: BTreeMap::new(),
        can_rename,
    }
    .run()?;
    Ok(threads.join()?)
}

impl Server<'_> {
    fn run(mut self) -> Outcome {
        loop {
            // Keystrokes that have queued up are analysed once.
            if self.connection.receiver.is_empty() {
                self.publish()?;
            }
            match self.connection.receiver.recv() {
                Err(_) => return Ok(()),
                Ok(Message::Request(request)) if self.connection.handle_shutdown(&request)? => {
                    return Ok(());
                }
                Ok(Message::Request(request)) => {
                    self.publish()?;
                    self.connection.sender.send(self.answer(request).into())?;
                }
                Ok(Message::Notification(notification)) if notification.method == "exit" => {
                    return Err("the client left without `shutdown`".into());
                }
                Ok(Message::Notification(notification)) => self.notice(&notification),
                Ok(Message::Response(_)) => {}
            }
        }
    }

    fn notice(&mut self, Notification { method, params }: &Notification) {
        let document = &params["textDocument"];
        if method == "workspace/didChangeWatchedFiles" {
            for change in params["changes"].as_array().into_iter().flatten() {
                let is_edit = change["type"] == 2;
                protocol::path(&change["uri"]).iter().for_each(|path| {
                    self.workspaces
                        .iter_mut()
                        .for_each(|workspace| workspace.changed_on_disk(path, is_edit))
                });
            }
        }
        let (Some(uri), Some(path)) = (document["uri"].as_str(), protocol::path(&document["uri"]))
        else {
            return;
        };
        let text = match method.as_str() {
            "textDocument/didOpen" => document["text"].as_str(),
            "textDocument/didChange" => params["contentChanges"]
                .as_array()
                .and_then(|changes| changes.last()?["text"].as_str()),
            "textDocument/didClose" => self.buffers.remove(uri).and(None),
            "textDocument/didSave" => None,
            _ => return,
        };
        if let Some(text) = text {
            self.buffers.insert(
                uri.to_owned(),
                Buffer {
                    path: path.clone(),
                    text: text.to_owned(),
                },
            );
        }
        // A client that watches no files tells of them only by opening, saving and closing.
        let is_keystroke = method == "textDocument/didChange";
        self.workspaces.iter_mut().for_each(|workspace| {
            if is_keystroke {
                workspace.typed_in(&path)
            } else {
                workspace.take_snapshot()
            }
        });
    }

    fn publish(&mut self) -> Outcome {
        if self
            .workspaces
            .iter_mut()
            .map(|workspace| workspace.update(&self.buffers))
            .filter(|has_changed| *has_changed)
            .count()
            == 0
        {
            return Ok(());
        }
        let mut now: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for (uri, diagnostic) in answers::diagnostics(&self.workspaces, &self.buffers) {
            now.entry(uri).or_default().push(diagnostic);
        }
        // An empty list clears a file, and tells the client that an open one is clean.
        for uri in self.buffers.keys().chain(
            self.published
                .iter()
                .filter(|(_, shown)| !shown.is_empty())
                .map(|(uri, _)| uri),
        ) {
            now.entry(uri.clone()).or_default();
        }
        for (uri, diagnostics) in now
            .iter()
            .filter(|(uri, diagnostics)| self.published.get(*uri) != Some(diagnostics))
        {
            let params = json!({"uri": uri, "diagnostics": diagnostics});
            self.connection.sender.send(
                Notification::new("textDocument/publishDiagnostics".to_owned(), params).into(),
            )?;
        }
        self.published = now;
        Ok(())
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let asked = protocol::path(&params["textDocument"]["uri"]).and_then(|path| {
            Some((
                Workspace::nearest(&self.workspaces, &path).or(self.workspaces.first())?,
                path,
            ))
        });
        match method.as_str() {
            "textDocument/hover" => Response::new_ok(
                id,
                asked.and_then(|(workspace, path)| answers::hover(workspace, &path)),
            ),
            "textDocument/codeAction" => Response::new_ok(
                id,
                asked.map(|(workspace, path)| {
                    answers::code_actions(workspace, &self.buffers, &path, &params, self.can_rename)
                }),
            ),
            _ => Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("rulelint does not answer {method}"),
            ),
        }
    }
}
