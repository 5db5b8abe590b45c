//! What `trace` says.

use super::english::counted;
use super::fates;
use crate::answers::trace::{Brought, Stage};
use crate::scan::View;

pub const ADDED: &str = "added";
pub const CARRIED: &str = "carried over";

pub fn launch(tokens: usize) -> String {
    format!("at launch: {}", counted(tokens, "token"))
}

/// `path` is that of the stage's read, ready to print.
pub fn stage(number: usize, path: &str, stage: &Stage) -> String {
    let nothing = if stage.added.is_empty() {
        "adds nothing, "
    } else {
        ""
    };
    format!(
        "{number}. read {path}: {nothing}{} in all",
        counted(stage.total_tokens, "token")
    )
}

pub fn when(view: &View, brought: Brought) -> String {
    match brought.item {
        Some(item) if item.is_at_launch() => "sent at launch, and now again".into(),
        Some(item) => fates::fate(view, item),
        None => String::new(),
    }
}
