//! What an organisation lays down for a whole machine. It comes first, and cannot be excluded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::Document;
use super::pass::{Origin, Taken};
use crate::scan::{View, paths};
use crate::syntax::{json, text};

const FOLDER: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode"
} else if cfg!(windows) {
    r"C:\Program Files\ClaudeCode"
} else {
    "/etc/claude-code"
};

pub const SETTINGS: &str = "managed-settings.json";

pub fn path(name: &str) -> PathBuf {
    paths::join(Path::new(FOLDER), name)
}

/// The setting `claudeMd`, which is sent as it is: it keeps its comments and imports nothing.
pub fn inline_text(view: &View) -> Option<Taken> {
    let path = path(SETTINGS);
    let file = view.read(&path).ok()?;
    let span = json::string_at(&file.text, "claudeMd")?;
    let document = Document {
        body: vec![span],
        filter: Some(unescaped),
        ..Document::default()
    };
    let taken = Taken {
        path,
        name: "<managed-settings>".into(),
        file,
        document: Arc::new(document),
        origin: Origin::Managed,
        importer: None,
        imports: Vec::new(),
        under_rule: false,
    };
    (!taken.text().is_empty()).then_some(taken)
}

fn unescaped(written: &str) -> String {
    text::trim(&serde_json::from_str::<String>(written).unwrap_or_default()).to_owned()
}
