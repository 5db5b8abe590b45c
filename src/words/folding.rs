//! What the human report says of the findings that it does not draw, and of what to do next.

use super::findings::{self, Note};
use super::grammar::{comma, counted, grouped};
use super::language::{Text, pick, say};
use crate::lints::{Cause, Finding, Lint};
use crate::scan::View;

pub(crate) const SHOW_ALL: Text = Text(
    "`-v` shows every finding in full.",
    "`-v` を付けると、すべての指摘を省略せずに表示します。",
);

#[derive(Clone, Copy)]
pub(crate) enum NextStep {
    Fix,
    FixUnsafely,
    WriteBaseline,
    Explain(Lint),
}

/// `items` are the first of `count`.
pub(crate) fn other_places(mut items: Vec<String>, count: usize) -> Note {
    if count > items.len() {
        let more = grouped(count - items.len());
        items.push(say!(
            "and {more} more: `-v` shows all",
            "ほか {more} か所（`-v` ですべて表示します）"
        ));
    }
    let count = grouped(count);
    let text = say!(
        "the same in {count} more places:",
        "ほかの {count} か所も同様です:"
    );
    Note { text, items }
}

pub(crate) fn other_place(view: &View, finding: &Finding, place: &str, needs_help: bool) -> String {
    let mut text = place.to_owned();
    if let Cause::Unsent {
        files: files @ 2.., ..
    } = finding.cause
    {
        let more = counted(files - 1, pick("more file", "ファイル"));
        text = say!("{place} and {more}", "{place} ほか {more}");
    }
    match needs_help.then(|| findings::help(view, finding)).flatten() {
        Some(help) => format!("{text}: {help}"),
        None => text,
    }
}

/// `places` are those of the first of `count` findings.
pub(crate) fn folded(places: &[String], count: usize) -> String {
    let ellipsis = if places.len() < count { " …" } else { "" };
    let (count, list) = (grouped(count), places.join(comma()));
    if places.is_empty() {
        return say!("{count} not shown", "{count} 件を省略");
    }
    say!(
        "{count} not shown: {list}{ellipsis}",
        "{count} 件を省略: {list}{ellipsis}"
    )
}

pub(crate) fn next_step(step: NextStep) -> String {
    match step {
        NextStep::Fix => say!(
            "Next: run again with `--fix`, or with `--diff` to see the edits first.",
            "次の手順: `--fix` を付けて再実行してください。変更内容は `--diff` で先に確認できます。"
        ),
        NextStep::FixUnsafely => say!(
            "Next: review `--diff --unsafe-fixes`, then run with `--fix --unsafe-fixes`.",
            "次の手順: `--diff --unsafe-fixes` で変更内容を確認し、`--fix --unsafe-fixes` で適用してください。"
        ),
        NextStep::WriteBaseline => say!(
            "Next: fix these, or run `rulelint check --write-baseline` to fail only on new findings.",
            "次の手順: これらを修正してください。新しい指摘だけで失敗させるには、`rulelint check --write-baseline` を実行してください。"
        ),
        NextStep::Explain(lint) => {
            let lint = lint.name();
            say!(
                "Next: `rulelint explain {lint}` gives the reason and an example.",
                "次の手順: `rulelint explain {lint}` で理由と例を確認できます。"
            )
        }
    }
}
