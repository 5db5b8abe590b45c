//! The parts of LSP 3.17 that the server reads or writes, under the specification's names.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};

use super::transport::Id;

pub(super) const QUICK_FIX: &str = "quickfix";
pub(super) const FIX_ALL: &str = "source.fixAll.rulelint";
pub(super) const WATCHED_FILES: &str = "workspace/didChangeWatchedFiles";

/// Lines count from 0, and characters in UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(super) struct Range {
    pub(super) start: Position,
    pub(super) end: Position,
}

// From the client.

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct InitializeParams {
    pub(super) locale: Option<String>,
    pub(super) root_uri: Option<String>,
    pub(super) workspace_folders: Option<Vec<Identifier>>,
    pub(super) capabilities: ClientCapabilities,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ClientCapabilities {
    pub(super) workspace: WorkspaceClientCapabilities,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct WorkspaceClientCapabilities {
    pub(super) workspace_edit: EditCapabilities,
    pub(super) did_change_watched_files: WatchCapabilities,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct EditCapabilities {
    pub(super) document_changes: bool,
    pub(super) resource_operations: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct WatchCapabilities {
    pub(super) dynamic_registration: bool,
}

/// A document or a workspace folder.
#[derive(Deserialize)]
pub(super) struct Identifier {
    pub(super) uri: String,
}

#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct VersionedIdentifier {
    pub(super) uri: String,
    pub(super) version: Option<i32>,
}

/// For a save, a close and a hover, which is the same all over a file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DocumentParams {
    pub(super) text_document: Identifier,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DidOpenParams {
    pub(super) text_document: TextDocumentItem,
}

#[derive(Deserialize)]
pub(super) struct TextDocumentItem {
    pub(super) uri: String,
    pub(super) version: Option<i32>,
    pub(super) text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DidChangeParams {
    pub(super) text_document: VersionedIdentifier,
    pub(super) content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
pub(super) struct ContentChange {
    /// Present if `text` is only a part, which the server has not asked for.
    pub(super) range: Option<IgnoredAny>,
    pub(super) text: String,
}

#[derive(Deserialize)]
pub(super) struct DidChangeWatchedFilesParams {
    pub(super) changes: Vec<FileEvent>,
}

#[derive(Deserialize)]
pub(super) struct FileEvent {
    pub(super) uri: String,
    #[serde(rename = "type")]
    kind: u8,
}

impl FileEvent {
    /// Otherwise the file was created or deleted.
    pub(super) fn is_edit(&self) -> bool {
        self.kind == 2
    }
}

#[derive(Deserialize)]
pub(super) struct DidChangeWorkspaceFoldersParams {
    pub(super) event: WorkspaceFoldersChangeEvent,
}

#[derive(Deserialize)]
pub(super) struct WorkspaceFoldersChangeEvent {
    pub(super) added: Vec<Identifier>,
    pub(super) removed: Vec<Identifier>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CodeActionParams {
    pub(super) text_document: Identifier,
    pub(super) range: Range,
    #[serde(default)]
    pub(super) context: CodeActionContext,
}

#[derive(Default, Deserialize)]
pub(super) struct CodeActionContext {
    pub(super) only: Option<Vec<String>>,
}

#[derive(Deserialize)]
pub(super) struct CancelParams {
    pub(super) id: Id,
}

// To the client.

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InitializeResult {
    pub(super) capabilities: ServerCapabilities,
    pub(super) server_info: ServerInfo,
}

#[derive(Serialize)]
pub(super) struct ServerInfo {
    pub(super) name: &'static str,
    pub(super) version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ServerCapabilities {
    pub(super) text_document_sync: TextDocumentSyncOptions,
    pub(super) hover_provider: bool,
    pub(super) code_action_provider: CodeActionOptions,
    pub(super) workspace: WorkspaceServerCapabilities,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextDocumentSyncOptions {
    pub(super) open_close: bool,
    pub(super) change: u8,
    pub(super) save: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CodeActionOptions {
    pub(super) code_action_kinds: &'static [&'static str],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct WorkspaceServerCapabilities {
    pub(super) workspace_folders: WorkspaceFoldersCapabilities,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct WorkspaceFoldersCapabilities {
    pub(super) supported: bool,
    pub(super) change_notifications: bool,
}

#[derive(Serialize)]
pub(super) struct RegistrationParams {
    pub(super) registrations: &'static [Registration],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Registration {
    pub(super) id: &'static str,
    pub(super) method: &'static str,
    pub(super) register_options: WatchOptions,
}

#[derive(Serialize)]
pub(super) struct WatchOptions {
    pub(super) watchers: &'static [FileSystemWatcher],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FileSystemWatcher {
    pub(super) glob_pattern: &'static str,
}

/// LSP numbers diagnostics and the window's messages alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Severity {
    Error = 1,
    Warning = 2,
    Information = 3,
}

impl Severity {
    pub(super) fn is_worse_than(self, other: Self) -> bool {
        (self as u8) < (other as u8)
    }
}

impl Serialize for Severity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

#[derive(Serialize)]
pub(super) struct MessageParams {
    #[serde(rename = "type")]
    pub(super) severity: Severity,
    pub(super) message: String,
}

#[derive(Serialize)]
pub(super) struct PublishDiagnosticsParams<'a> {
    pub(super) uri: &'a str,
    pub(super) diagnostics: &'a [Diagnostic],
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Diagnostic {
    pub(super) range: Range,
    pub(super) severity: Severity,
    pub(super) source: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) code: Option<&'static str>,
    pub(super) message: String,
    pub(super) related_information: Vec<RelatedInformation>,
}

#[derive(PartialEq, Serialize)]
pub(super) struct RelatedInformation {
    pub(super) location: Location,
    pub(super) message: String,
}

#[derive(PartialEq, Serialize)]
pub(super) struct Location {
    pub(super) uri: String,
    pub(super) range: Range,
}

#[derive(Serialize)]
pub(super) struct Hover {
    pub(super) contents: MarkupContent,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub(super) enum MarkupContent {
    Markdown(String),
}

#[derive(Serialize)]
pub(super) struct CodeAction {
    pub(super) title: String,
    pub(super) kind: &'static str,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) edit: WorkspaceEdit,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum WorkspaceEdit {
    /// Every client takes this form, which can only edit text.
    Changes(BTreeMap<String, Vec<TextEdit>>),
    DocumentChanges(Vec<Operation>),
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(
    tag = "kind",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
pub(super) enum Operation {
    Create {
        uri: String,
    },
    Rename {
        old_uri: String,
        new_uri: String,
    },
    #[serde(untagged)]
    Edit {
        text_document: VersionedIdentifier,
        edits: Vec<TextEdit>,
    },
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextEdit {
    pub(super) range: Range,
    pub(super) new_text: String,
}
