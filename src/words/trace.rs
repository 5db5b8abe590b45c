//! What `trace` says.

use super::fates;
use super::grammar::{counted, tokens};
use super::language::{Text, pick, say};
use crate::agents::conversation::{Part, Step};
use crate::answers::trace::{Brought, Stage};
use crate::scan::View;

pub(crate) const ADDED: Text = Text("added", "追加");
pub(crate) const DROPPED: Text = Text("dropped", "削除");
pub(crate) const CARRIED: Text = Text("carried over", "持ち越し");

pub(crate) const ATTACH_HELP: Text = Text(
    "Attach this file or folder to the first message, in VS Code; repeatable",
    "VS Code で、このファイルまたはフォルダーを最初のメッセージに添付します（複数指定可）",
);
pub(crate) const COMPACT_HELP: Text = Text(
    "Compact the conversation at this point; repeatable",
    "この時点で会話を圧縮します（複数指定可）",
);
pub(crate) const SUBAGENT_HELP: Text = Text(
    "Start this subagent at this point, and take the later steps in it; repeatable",
    "この時点でサブエージェントを起動し、以降のステップをその中で進めます（複数指定可）",
);

pub(crate) fn launch(count: usize) -> String {
    let tokens = tokens(count);
    say!("at launch: {tokens}", "起動時: {tokens}")
}

/// `target` is the file that is read or the subagent's name, ready to print.
pub(crate) fn stage(number: usize, target: &str, stage: &Stage) -> String {
    let step = match stage.step {
        Step::Read(_) => say!("read {target}", "{target} を読む"),
        Step::Attach(_) => say!("attach {target}", "{target} を添付"),
        Step::Compact => say!("compact", "圧縮"),
        Step::Subagent(_) => say!(
            "start the subagent {target}",
            "サブエージェント {target} を起動"
        ),
    };
    let nothing = match stage.step {
        _ if !stage.added.is_empty() || !stage.dropped.is_empty() => "",
        Step::Read(_) | Step::Attach(_) => pick("adds nothing, ", "追加なし、"),
        Step::Compact | Step::Subagent(_) => pick("changes nothing, ", "変化なし、"),
    };
    let total = tokens(stage.total_tokens);
    say!(
        "{number}. {step}: {nothing}{total} in all",
        "{number}. {step}: {nothing}合計 {total}"
    )
}

/// For rules that an earlier step has shown as carried over.
pub(crate) fn still_carried(rules: &[Brought]) -> String {
    let count = counted(rules.len(), pick("rule", "件のルール"));
    let tokens = tokens(rules.iter().map(|rule| rule.tokens).sum());
    say!(
        "still carried over: {count} named above, {tokens}",
        "引き続き持ち越し: 上記の {count}、{tokens}"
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
            let noun = fates::noun(item.details.kind);
            say!("the text of this {noun}", "この {noun} の本文")
        }
        Some(item) if item.is_at_launch() => say!(
            "sent at launch, and now again",
            "起動時に送信済みで、ここで再び送信"
        ),
        Some(item) => fates::fate(view, item),
        None => String::new(),
    }
}
