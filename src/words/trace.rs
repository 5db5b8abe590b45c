//! What `trace` says.

use super::english::counted;
use super::fates;
use crate::agents::conversation::{Part, Step};
use crate::answers::trace::{Brought, Stage};
use crate::scan::View;

pub(crate) const ADDED: &str = "added";
pub(crate) const DROPPED: &str = "dropped";
pub(crate) const CARRIED: &str = "carried over";

pub(crate) const ATTACH_HELP: &str =
    "Attach this file or folder to the first message, in VS Code; repeatable";
pub(crate) const COMPACT_HELP: &str = "Compact the conversation at this point; repeatable";
pub(crate) const SUBAGENT_HELP: &str =
    "Start this subagent at this point, and take the later steps in it; repeatable";

pub(crate) fn launch(tokens: usize) -> String {
    format!("at launch: {}", counted(tokens, "token"))
}

/// `target` is the file that is read or the subagent's name, ready to print.
pub(crate) fn stage(number: usize, target: &str, stage: &Stage) -> String {
    let step = match stage.step {
        Step::Read(_) => format!("read {target}"),
        Step::Attach(_) => format!("attach {target}"),
        Step::Compact => "compact".to_owned(),
        Step::Subagent(_) => format!("start the subagent {target}"),
    };
    let nothing = match stage.step {
        _ if !stage.added.is_empty() || !stage.dropped.is_empty() => "",
        Step::Read(_) | Step::Attach(_) => "adds nothing, ",
        Step::Compact | Step::Subagent(_) => "changes nothing, ",
    };
    format!(
        "{number}. {step}: {nothing}{} in all",
        counted(stage.total_tokens, "token")
    )
}

/// When a file that a step drops was sent.
pub(crate) fn when_dropped(view: &View, brought: Brought) -> String {
    brought
        .item
        .map(|item| fates::fate(view, item))
        .unwrap_or_default()
}

pub(crate) fn when(view: &View, brought: Brought) -> String {
    match brought.item {
        Some(item) if item.is_listed() && brought.part == Part::Body => {
            format!("the text of this {}", fates::noun(item.details.kind))
        }
        Some(item) if item.is_at_launch() => "sent at launch, and now again".into(),
        Some(item) => fates::fate(view, item),
        None => String::new(),
    }
}
