//! The text that an organisation lays down in its managed settings.

use std::sync::Arc;

use super::document::Document;
use super::names::{self, MANAGED_SETTINGS};
use super::taken::{Owner, Taken};
use crate::scan::View;
use crate::syntax::{json, text};

/// The setting `claudeMd`, which is sent as it is: it keeps its comments and imports nothing.
pub(super) fn inline_text(view: &View) -> Option<Taken> {
    let path = names::managed(MANAGED_SETTINGS);
    let file = view.read(&path).ok()?;
    let document = Document {
        body: vec![json::string_at(&file.text, "claudeMd")?],
        filter: Some(unescaped),
        ..Document::default()
    };
    let taken = Taken {
        path,
        name: "<managed-settings>".into(),
        file,
        document: Arc::new(document),
        owner: Owner::Managed,
        importer: None,
        imports: Vec::new(),
        under_rule: false,
        matched: None,
    };
    (!taken.text().is_empty()).then_some(taken)
}

fn unescaped(written: &str) -> String {
    text::trim(&serde_json::from_str::<String>(written).unwrap_or_default()).to_owned()
}
