//! The lines under the findings: each agent's totals, and the counts.

use super::estimate;
use super::grammar::{self, comma, counted, grouped};
use super::language::{Text, pick, say};
use crate::agents::Agent;
use crate::agents::description::Role;
use crate::analysis::Analysis;
use crate::lints::{Level, Safety};
use crate::plan::{Plan, Totals};

pub(crate) const NOTHING_EXAMINED: Text = Text(
    "No rule files were found, so nothing was examined.",
    "ルールファイルが見つからないため、何も検査していません。",
);
pub(crate) const NAME_AN_AGENT: Text = Text(
    "To check an agent's global rules alone, name it with `--agent`.",
    "グローバルのルールだけを検査するには、`--agent` でエージェントを指定してください。",
);

pub(crate) fn totals_columns() -> [&'static str; 4] {
    [
        pick("agent", "エージェント"),
        pick("rules", "ルール"),
        pick("tokens at launch", "起動時のトークン"),
        pick("more as files are read", "ファイルを読んだときの追加分"),
    ]
}

pub(crate) fn finding_columns() -> [&'static str; 4] {
    pick(
        ["level", "lint", "place", "finding"],
        ["レベル", "リント", "場所", "指摘"],
    )
}

/// The agent with the version that is modelled.
pub(crate) fn title(plan: &Plan) -> String {
    match plan.version {
        Some(version) => format!("{} {version}", plan.agent.title),
        None => format!("{}{}", plan.agent.title, standing(plan)),
    }
}

fn standing(plan: &Plan) -> &'static str {
    if plan.agent.rests_on_documents() {
        pick(
            " (from documents, not recorded)",
            "（記録ではなくドキュメントに基づく）",
        )
    } else {
        ""
    }
}

/// It begins with the number of rules.
pub(crate) fn rules(totals: Totals) -> String {
    let mut parts = vec![counted(totals.rules, pick("rule", "ルール"))];
    for (count, noun) in [
        (totals.skills, pick("skill", "スキル")),
        (totals.commands, pick("command", "コマンド")),
        (totals.subagents, pick("subagent", "サブエージェント")),
    ] {
        if count > 0 {
            parts.push(counted(count, noun));
        }
    }
    parts.join(comma())
}

/// It begins with the number of tokens. `for_claude` is the estimate of the same text.
pub(super) fn at_launch(totals: Totals, for_claude: Option<usize>) -> String {
    let (tokens, listing) = (
        grammar::tokens(totals.launch_tokens),
        grouped(totals.listing_tokens),
    );
    let mut asides = Vec::from_iter(for_claude.map(estimate::for_claude));
    if totals.listing_tokens > 0 {
        asides.insert(0, say!("{listing} in listings", "うち一覧 {listing}"));
    }
    with_asides(
        say!("{tokens} at launch", "{tokens} を起動時に送信"),
        &asides,
    )
}

fn with_asides(text: String, asides: &[String]) -> String {
    if asides.is_empty() {
        return text;
    }
    let asides = asides.join(pick("; ", "、"));
    say!("{text} ({asides})", "{text}（{asides}）")
}

/// It begins with the tokens at launch.
pub(crate) fn tokens(plan: &Plan, totals: Totals, for_claude: Option<usize>) -> String {
    let mut line = at_launch(totals, for_claude);
    if totals.on_demand_tokens > 0 {
        let more = grouped(totals.on_demand_tokens);
        line += &say!(
            ", up to {more} more as files are read",
            "、ファイルを読むと最大 {more} 追加"
        );
    }
    line + standing(plan)
}

/// [`rules`] and [`tokens`] as one text.
pub(crate) fn joined(rules: &str, tokens: &str) -> String {
    say!("{rules}; {tokens}", "{rules}。{tokens}")
}

pub(crate) fn counts(analysis: &Analysis) -> String {
    let mut found = Vec::new();
    for (level, noun) in [
        (Level::Error, pick("error", "件のエラー")),
        (Level::Warning, pick("warning", "件の警告")),
        (Level::Note, pick("note", "件の注記")),
    ] {
        let findings = analysis.findings.iter();
        match findings.filter(|finding| finding.level == level).count() {
            0 => {}
            count => found.push(counted(count, noun)),
        }
    }
    if found.is_empty() {
        found.push(say!("No findings", "指摘はありません"));
    }
    with_asides(found.join(comma()), &asides(analysis))
}

fn asides(analysis: &Analysis) -> Vec<String> {
    let all = [
        (analysis.silenced.suppressed, Text("suppressed", "件を抑制")),
        (analysis.silenced.excluded, Text("excluded", "件を除外")),
        (
            analysis.folded.surplus(analysis.all()),
            Text("more of the same", "件の同様の指摘を省略"),
        ),
        (
            analysis.folded.consequences.len(),
            Text("more that follow from these", "件の派生する指摘を省略"),
        ),
        (
            analysis.baselined.len(),
            Text("in the baseline", "件はベースラインに登録済み"),
        ),
        (
            analysis.stale,
            Text(
                "stale in the baseline: `--write-baseline` drops them",
                "件の古い項目がベースラインにあり `--write-baseline` で削除可能",
            ),
        ),
        (
            fixes(analysis, Safety::Safe),
            Text("fixable with `--fix`", "件は `--fix` で修正可能"),
        ),
        (
            fixes(analysis, Safety::Unsafe),
            Text(
                "fixable with `--fix --unsafe-fixes`",
                "件は `--fix --unsafe-fixes` で修正可能",
            ),
        ),
    ];
    let present = all.into_iter().filter(|(count, _)| *count > 0);
    present
        .map(|(count, what)| format!("{} {what}", grouped(count)))
        .collect()
}

fn fixes(analysis: &Analysis, safety: Safety) -> usize {
    let fixes = analysis
        .findings
        .iter()
        .filter_map(|finding| finding.fix.as_ref());
    fixes.filter(|fix| fix.safety == safety).count()
}

pub(crate) fn no_rules_in(project: &str) -> String {
    say!(
        "No rule files in {project}, so nothing was examined. Looked for:",
        "{project} にルールファイルがないため、何も検査していません。探した場所:"
    )
}

/// Where an agent looks for rules.
pub(crate) fn places(agent: &Agent) -> String {
    let mut places: Vec<String> = Vec::new();
    for place in agent
        .places
        .iter()
        .filter(|place| !matches!(place.role, Role::IfNamedIn(_)))
    {
        let slash = if place.is_folder() { "/" } else { "" };
        places.push(format!("{}{slash}", place.path));
    }
    places.join(comma())
}

pub(crate) fn rows_left_out(count: usize) -> String {
    let count = grouped(count);
    say!(
        "{count} more rows are left out for size.",
        "サイズの制限のため、残りの {count} 行を省略しました。"
    )
}
