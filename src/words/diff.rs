//! What `diff` says.

use super::grammar::{grouped, signed};
use super::language::{Text, pick, say};
use super::{list, reasons};
use crate::agents::conversation::Reason;
use crate::answers::diff::{AgentDiff, Change, ChangeKind, difference};
use crate::answers::list::Row;
use crate::scan::View;

pub(crate) const NO_CHANGE: Text = Text(
    "No agent's prompt changes.",
    "どのエージェントのプロンプトも変わりません。",
);

pub(crate) fn totals_columns() -> [&'static str; 3] {
    [
        pick("agent", "エージェント"),
        list::AT_LAUNCH.get(),
        list::ON_DEMAND.get(),
    ]
}

pub(crate) fn change_columns() -> [&'static str; 4] {
    pick(
        ["change", "rule", "tokens", "details"],
        ["変更", "ルール", "トークン", "詳細"],
    )
}

pub(crate) fn no_difference(revision: &str) -> String {
    say!(
        "No agent's prompt differs from {revision}.",
        "どのエージェントのプロンプトも {revision} と同じです。"
    )
}

pub(crate) fn heading(revision: &str) -> String {
    say!(
        "Prompt changes against {revision}",
        "{revision} からのプロンプトの変更"
    )
}

/// The tokens at launch and on demand.
pub(crate) fn figures(diff: &AgentDiff) -> [String; 2] {
    [
        figure(diff.before.launch_tokens, diff.after.launch_tokens),
        figure(diff.before.on_demand_tokens, diff.after.on_demand_tokens),
    ]
}

pub(crate) fn totals(diff: &AgentDiff) -> String {
    let [launch, on_demand] = figures(diff);
    say!(
        "tokens at launch {launch}, on demand {on_demand}",
        "起動時のトークン {launch}、必要時 {on_demand}"
    )
}

fn figure(before: usize, after: usize) -> String {
    if before == after {
        let tokens = grouped(after);
        return say!("{tokens} (unchanged)", "{tokens} (変化なし)");
    }
    format!(
        "{} → {} ({})",
        grouped(before),
        grouped(after),
        signed(difference(before, after))
    )
}

pub(crate) fn what(change: &Change) -> &'static str {
    match change.kind {
        ChangeKind::StopsLoading => pick("stops loading", "読み込まれなくなる"),
        ChangeKind::LosesFiles => pick("loses its files", "対象がなくなる"),
        ChangeKind::NeverLoads => pick("new, never loads", "新規・読み込まれない"),
        ChangeKind::Cut => pick("is now cut", "途中で切れる"),
        ChangeKind::StartsLoading => pick("starts loading", "読み込まれ始める"),
        ChangeKind::ChangesScope => pick("changes scope", "適用範囲の変更"),
        ChangeKind::Renamed => pick("renamed", "名前の変更"),
        ChangeKind::Edited => pick("edited", "編集"),
        ChangeKind::Elsewhere if change.after.is_none() => {
            pick("deleted elsewhere", "別の場所で削除")
        }
        ChangeKind::Elsewhere if change.before.is_none() => {
            pick("added elsewhere", "別の場所で追加")
        }
        ChangeKind::Elsewhere => pick("edited elsewhere", "別の場所で編集"),
    }
}

/// `then` and `now` are the views of the two sides.
pub(crate) fn details(then: &View, now: &View, change: &Change) -> String {
    match (change.kind, change.before, change.after) {
        // The patterns that differ are told below the row.
        (ChangeKind::ChangesScope, Some(before), Some(after))
            if before.item.scope().is_some() && after.item.scope().is_some() =>
        {
            list::described(now, after)
        }
        (ChangeKind::ChangesScope, Some(before), Some(after)) => {
            format!(
                "{} → {}",
                list::described(then, before),
                list::described(now, after)
            )
        }
        (ChangeKind::Renamed, Some(before), _) => {
            let old = then.show(&before.item.path);
            say!("from {old}", "旧名 {old}")
        }
        (_, _, Some(after)) => state(now, after),
        (_, before, None) => match before.and_then(|row| row.item.reason()) {
            Some(Reason::OtherStart { folder, .. }) => {
                let folder = then.show(folder);
                say!(
                    "it loaded only when the agent started in {folder}/",
                    "エージェントを {folder}/ で起動したときだけ読み込まれていました"
                )
            }
            _ => say!(
                "it is deleted, or no longer imported",
                "削除されたか、インポートされなくなりました"
            ),
        },
    }
}

fn state(view: &View, row: Row) -> String {
    match row.effective.reason() {
        Some(reason) => reasons::cause(view, reason),
        None => list::described(view, row),
    }
}
