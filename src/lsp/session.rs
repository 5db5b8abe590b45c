//! The conversation with one client, from `initialize` to `exit`.

use std::io::{self, Write};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::actions::{self, Actions};
use super::diagnostics::Publisher;
use super::inbox::Inbox;
use super::messages::{
    self, CodeActionParams, DidChangeParams, DidChangeWatchedFilesParams,
    DidChangeWorkspaceFoldersParams, DidOpenParams, DocumentParams, Identifier, InitializeParams,
    MessageParams, Severity, TextDocumentItem, WorkspaceClientCapabilities,
};
use super::transport::{ErrorCode, Frame, Id, Message, Outbox};
use super::workspaces::Workspaces;
use super::{Ending, Setup};
use crate::report::safe;
use crate::words::server::{self as words, Refusal};

/// A keystroke sends the whole text.
const FULL_SYNC: u8 = 1;

const INTRODUCTION: messages::InitializeResult = messages::InitializeResult {
    capabilities: messages::ServerCapabilities {
        text_document_sync: messages::TextDocumentSyncOptions {
            open_close: true,
            change: FULL_SYNC,
            save: true,
        },
        hover_provider: true,
        code_action_provider: messages::CodeActionOptions {
            code_action_kinds: &[messages::QUICK_FIX, messages::FIX_ALL],
        },
        workspace: messages::WorkspaceServerCapabilities {
            workspace_folders: messages::WorkspaceFoldersCapabilities {
                supported: true,
                change_notifications: true,
            },
        },
    },
    server_info: messages::ServerInfo {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
    },
};

/// Any file can be what a rule's pattern, link or import names.
const WATCH_ALL_FILES: messages::RegistrationParams = messages::RegistrationParams {
    registrations: &[messages::Registration {
        id: "files",
        method: messages::WATCHED_FILES,
        register_options: messages::WatchOptions {
            watchers: &[messages::FileSystemWatcher {
                glob_pattern: "**/*",
            }],
        },
    }],
};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    New,
    Serving,
    ShutDown,
}

/// Why a message was not handled.
enum Failure {
    /// The client is told, and the session goes on.
    Refused(Refusal),
    Connection(io::Error),
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Connection(error)
    }
}

pub(super) struct Session<'a, W> {
    setup: &'a dyn Setup,
    outbox: Outbox<W>,
    phase: Phase,
    client: WorkspaceClientCapabilities,
    workspaces: Workspaces<'a>,
    publisher: Publisher,
}

impl<'a, W: Write> Session<'a, W> {
    pub(super) fn new(setup: &'a dyn Setup, output: W) -> Self {
        Self {
            setup,
            outbox: Outbox(output),
            phase: Phase::New,
            client: WorkspaceClientCapabilities::default(),
            workspaces: Workspaces::new(setup),
            publisher: Publisher::default(),
        }
    }

    pub(super) fn run(mut self, inbox: &mut Inbox) -> io::Result<Ending> {
        while let Some(frame) = inbox.next()? {
            match frame {
                Frame::BadHeader => self.refuse(None, &Refusal::BadHeader)?,
                Frame::BadBody(error) => self.refuse(None, &Refusal::BadBody(error))?,
                Frame::Message(message) if message.method.as_deref() == Some("exit") => {
                    return Ok(match self.phase {
                        Phase::ShutDown => Ending::Orderly,
                        Phase::New | Phase::Serving => Ending::Abrupt,
                    });
                }
                Frame::Message(message) => self.handle(message, inbox)?,
            }
            // Edits that have queued up are analysed once.
            if self.phase == Phase::Serving && inbox.is_empty() {
                self.publish()?;
            }
        }
        Ok(Ending::Orderly)
    }

    fn handle(&mut self, message: Message, inbox: &mut Inbox) -> io::Result<()> {
        let Message { id, method, params } = message;
        // No response of the client's is needed.
        let Some(method) = method else {
            return Ok(());
        };
        let outcome = match id.clone() {
            Some(id) if inbox.is_cancelled(&id) => Err(Refusal::Cancelled.into()),
            Some(id) => self.on_request(id, &method, params),
            None if self.phase == Phase::Serving => self.on_notification(&method, params),
            None => Ok(()),
        };
        match outcome {
            Ok(()) => Ok(()),
            Err(Failure::Connection(error)) => Err(error),
            Err(Failure::Refused(refusal)) if id.is_some() => self.refuse(id, &refusal),
            Err(Failure::Refused(refusal)) => {
                let message = words::ignored(&method, &refusal);
                self.warn("window/logMessage", &message)
            }
        }
    }

    fn on_request(&mut self, id: Id, method: &str, params: Value) -> Result<(), Failure> {
        match (self.phase, method) {
            (Phase::New, "initialize") => self.initialize(id, parse(params)?)?,
            (Phase::New, _) => return Err(Refusal::NotInitialized.into()),
            (Phase::ShutDown, _) | (_, "initialize") => return Err(Refusal::OutOfTurn.into()),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                self.outbox.answer(id, ())?;
            }
            (_, "textDocument/hover") => self.hover(id, &parse(params)?)?,
            (_, "textDocument/codeAction") => self.code_actions(id, &parse(params)?)?,
            _ => {
                self.publish()?;
                return Err(Refusal::UnknownMethod(method.to_owned()).into());
            }
        }
        Ok(())
    }

    fn on_notification(&mut self, method: &str, params: Value) -> Result<(), Failure> {
        match method {
            "initialized" if self.is_watching() => {
                let method = "client/registerCapability";
                self.outbox.request(method, WATCH_ALL_FILES)?;
            }
            "textDocument/didOpen" => {
                let DidOpenParams { text_document } = parse(params)?;
                self.publisher.opened(&text_document.uri);
                self.workspaces.open(text_document, self.is_watching());
            }
            "textDocument/didChange" => self.workspaces.change(changed_text(parse(params)?)?),
            "textDocument/didSave" => {
                let DocumentParams { text_document } = parse(params)?;
                self.workspaces.reopen(&text_document.uri);
            }
            "textDocument/didClose" => {
                let DocumentParams { text_document } = parse(params)?;
                self.workspaces.close(&text_document.uri);
            }
            messages::WATCHED_FILES => {
                let DidChangeWatchedFilesParams { changes } = parse(params)?;
                for event in changes {
                    self.workspaces.changed_on_disk(&event.uri, event.is_edit());
                }
            }
            "workspace/didChangeWorkspaceFolders" => {
                let DidChangeWorkspaceFoldersParams { event } = parse(params)?;
                self.change_folders(&event.removed, &event.added)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn is_watching(&self) -> bool {
        self.client.did_change_watched_files.dynamic_registration
    }

    fn initialize(&mut self, id: Id, params: InitializeParams) -> io::Result<()> {
        if let Some(locale) = &params.locale {
            self.setup.follow_locale(locale);
        }
        self.outbox.answer(id, INTRODUCTION)?;
        self.phase = Phase::Serving;
        self.client = params.capabilities.workspace;
        let mut folders = params.workspace_folders.unwrap_or_default();
        if folders.is_empty() {
            folders.extend(params.root_uri.map(|uri| Identifier { uri }));
        }
        self.change_folders(&[], &folders)
    }

    fn change_folders(&mut self, removed: &[Identifier], added: &[Identifier]) -> io::Result<()> {
        for folder in removed {
            self.workspaces.remove_folder(&folder.uri);
        }
        for folder in added {
            if let Err(error) = self.workspaces.add_folder(&folder.uri) {
                let message = words::folder_not_examined(&folder.uri, &error);
                self.warn("window/showMessage", &message)?;
            }
        }
        self.workspaces.reassign_documents();
        for document in self.workspaces.documents().iter() {
            self.publisher.opened(&document.uri);
        }
        Ok(())
    }

    fn hover(&mut self, id: Id, params: &DocumentParams) -> io::Result<()> {
        let uri = &params.text_document.uri;
        self.workspaces.focus(uri);
        self.publish()?;
        let hover = actions::hover(&self.workspaces, uri);
        self.outbox.answer(id, hover)
    }

    fn code_actions(&mut self, id: Id, params: &CodeActionParams) -> io::Result<()> {
        self.workspaces.focus(&params.text_document.uri);
        self.publish()?;
        let actions = Actions {
            workspaces: &self.workspaces,
            capabilities: &self.client.workspace_edit,
        };
        self.outbox.answer(id, actions.offer(params))
    }

    /// Requests call this too, so that an answer follows the diagnostics of every edit before it.
    fn publish(&mut self) -> io::Result<()> {
        if self.workspaces.update() {
            self.publisher.publish(&self.workspaces, &mut self.outbox)?;
        }
        Ok(())
    }

    fn refuse(&mut self, id: Option<Id>, refusal: &Refusal) -> io::Result<()> {
        let message = safe::line(&words::refusal(refusal));
        self.outbox.refuse(id, error_code(refusal), message)
    }

    fn warn(&mut self, method: &str, message: &str) -> io::Result<()> {
        let params = MessageParams {
            severity: Severity::Warning,
            message: safe::line(message),
        };
        self.outbox.notify(method, params)
    }
}

fn parse<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(Refusal::BadParams)
}

fn changed_text(mut params: DidChangeParams) -> Result<TextDocumentItem, Refusal> {
    let last = params.content_changes.pop();
    let whole = last.filter(|change| change.range.is_none());
    Ok(TextDocumentItem {
        uri: params.text_document.uri,
        version: params.text_document.version,
        text: whole.ok_or(Refusal::PartialText)?.text,
    })
}

fn error_code(refusal: &Refusal) -> ErrorCode {
    match refusal {
        Refusal::BadBody(error) if error.is_data() => ErrorCode::InvalidRequest,
        Refusal::BadHeader | Refusal::BadBody(_) => ErrorCode::Parse,
        Refusal::BadParams(_) | Refusal::PartialText => ErrorCode::InvalidParams,
        Refusal::UnknownMethod(_) => ErrorCode::MethodNotFound,
        Refusal::NotInitialized => ErrorCode::NotInitialized,
        Refusal::OutOfTurn => ErrorCode::InvalidRequest,
        Refusal::Cancelled => ErrorCode::Cancelled,
    }
}
