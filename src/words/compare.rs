//! What `compare` says.

use super::grammar::{comma, counted, grouped, listed, tokens};
use super::language::{Text, pick, say};
use super::{copies, fates, remedies};
use crate::agents::conversation::{Kind, Part};
use crate::answers::compare::{Comparison, Difference, Gap, Side, Stretch};
use crate::lints::{Cited, Remedy};
use crate::plan::Item;
use crate::scan::{File, View};
use crate::syntax::Span;

pub(crate) const HEADING: Text = Text("Guidance by agent", "エージェントごとの指示");
pub(crate) const LEGEND: Text = Text(
    "Each percentage is how much of the row's rule text the column's agent gets too, in the same words.",
    "割合は、行のエージェントのルール本文のうち、列のエージェントにも同じ文言で送信される分です。",
);
pub(crate) const ONE_AGENT: Text = Text(
    "There are no two agents to compare. Name them, as in `rulelint compare cline claude-code`.",
    "比較するエージェントが 2 つありません。`rulelint compare cline claude-code` のように指定してください。",
);
pub(crate) const ALL_THE_SAME: Text = Text(
    "All get the same guidance from the project.",
    "どのエージェントも、プロジェクトから同じ指示を受け取ります。",
);

pub(crate) fn summary_columns() -> [&'static str; 5] {
    pick(
        ["agent", "rules", "tokens", "skills", "subagents"],
        [
            "エージェント",
            "ルール",
            "トークン",
            "スキル",
            "サブエージェント",
        ],
    )
}

pub(crate) fn gap_columns() -> [&'static str; 4] {
    pick(
        ["difference", "place", "tokens", "details"],
        ["違い", "場所", "トークン", "詳細"],
    )
}

pub(crate) fn title(side: Side) -> String {
    let title = side.plan.agent.title;
    match side.revision {
        Some(revision) => say!("{title} at {revision}", "{revision} 時点の {title}"),
        None => title.to_owned(),
    }
}

/// As it is typed.
pub(crate) fn column(side: Side) -> String {
    match side.revision {
        Some(revision) => format!("{}@{revision}", side.plan.agent.id),
        None => side.plan.agent.id.to_owned(),
    }
}

pub(crate) fn count(count: Option<usize>) -> String {
    count.map_or("-".into(), grouped)
}

pub(crate) fn percentage(overlap: Option<usize>) -> String {
    overlap.map_or("-".into(), |overlap| format!("{overlap}%"))
}

pub(crate) fn what(gap: &Gap) -> String {
    match gap.difference {
        Difference::Missing if gap.item.details.kind == Kind::Rule && !gap.is_whole => {
            say!("missing text", "本文の欠落")
        }
        Difference::Missing => {
            let noun = fates::noun(gap.item.details.kind);
            say!("missing {noun}", "{noun}の欠落")
        }
        Difference::Wording => say!("other wording", "文言の違い"),
        Difference::Scope => say!("other scope", "適用範囲の違い"),
    }
}

/// All that is said under a gap's heading, but for the help.
pub(crate) fn details(comparison: &Comparison, gap: &Gap) -> Vec<String> {
    let given = titles(comparison, &gap.given_to);
    let others = titles(
        comparison,
        &gap.others
            .iter()
            .map(|other| other.side)
            .collect::<Vec<_>>(),
    );
    let (view, other_view) = (
        comparison.side(gap.given_to[0]).view,
        comparison.side(gap.others[0].side).view,
    );
    let sent = timing(view, gap.item);
    let mut lines = match (gap.difference, gap.counterpart) {
        (Difference::Scope, Some(counterpart)) => {
            let (theirs, path) = (
                timing(other_view, counterpart),
                view.show(&counterpart.path),
            );
            vec![
                say!("sent to {given} {sent}", "{given} には {sent} 送信されます"),
                say!(
                    "sent to {others} {theirs}, from {path}",
                    "{others} には {path} が {theirs} 送信されます"
                ),
            ]
        }
        (Difference::Wording, Some(counterpart)) => {
            let path = view.show(&counterpart.path);
            vec![say!(
                "sent to {given}; {path} is sent to {others}",
                "{given} に送信されます。{others} には {path} が送信されます"
            )]
        }
        _ => vec![say!(
            "sent to {given} {sent}, and not to {others}",
            "{given} には {sent} 送信され、{others} には送信されません"
        )],
    };
    for stretch in &gap.stretches {
        lines.extend((!stretch.opening.is_empty()).then(|| describe(view, gap, stretch)));
        let theirs = gap
            .counterpart
            .and_then(|item| item.file.as_ref())
            .zip(stretch.theirs.as_ref());
        lines.extend(theirs.map(|(file, span)| against(other_view, file, span)));
    }
    lines
}

fn describe(view: &View, gap: &Gap, stretch: &Stretch) -> String {
    let opening = Cited::at(view, gap.file, &stretch.opening);
    let (first, last) = (
        opening.line,
        gap.file.line(stretch.span.end.saturating_sub(1)).0,
    );
    let text = copies::sentence(&opening.text);
    let size = if gap.stretches.len() > 1 {
        format!("{}{}", comma(), tokens(stretch.tokens))
    } else {
        String::new()
    };
    match (first == last, stretch.span == stretch.opening) {
        (true, true) => say!("line {first}{size}: {text}", "{first} 行目{size}: {text}"),
        (true, false) => say!(
            "line {first}{size}, from {text}",
            "{first} 行目{size}: {text} から"
        ),
        (false, _) => say!(
            "lines {first}-{last}{size}, from {text}",
            "{first}〜{last} 行目{size}: {text} から"
        ),
    }
}

fn against(view: &View, file: &File, span: &Span) -> String {
    let cited = Cited::at(view, file, span);
    let (line, text) = (cited.line, copies::sentence(&cited.text));
    say!(
        "  against line {line}: {text}",
        "  相手側の {line} 行目: {text}"
    )
}

/// When an item's text is sent. That of a skill comes later than its name. In Japanese it stands before 「送信」.
pub(super) fn timing(view: &View, item: &Item) -> String {
    let body = item
        .deliveries()
        .iter()
        .find(|delivery| delivery.part == Part::Body);
    match (item.details.kind, body, &item.file) {
        (Kind::Rule, Some(body), Some(file)) => {
            let when = fates::when(view, &body.when, file);
            say!("{when}", "{when}に")
        }
        (kind, ..) => {
            let noun = fates::noun(kind);
            say!("as a {noun}", "{noun}として")
        }
    }
}

fn titles(comparison: &Comparison, sides: &[usize]) -> String {
    listed(
        sides.iter().map(|&side| title(comparison.side(side))),
        sides.len(),
    )
}

/// One line for each remedy, with the sides that it is for.
pub(crate) fn helps(comparison: &Comparison, gap: &Gap) -> Vec<String> {
    let mut remedies: Vec<&Remedy> = Vec::new();
    for remedy in gap.others.iter().filter_map(|other| other.remedy.as_ref()) {
        if !remedies.contains(&remedy) {
            remedies.push(remedy);
        }
    }
    let mut lines = Vec::new();
    for remedy in remedies {
        let served = gap
            .others
            .iter()
            .filter(|other| other.remedy.as_ref() == Some(remedy));
        let sides: Vec<usize> = served.map(|other| other.side).collect();
        let Some(help) = remedies::help(comparison.side(sides[0]).view, remedy) else {
            continue;
        };
        let is_for_all = sides.len() == gap.others.len();
        lines.push(if is_for_all {
            help
        } else {
            let agents = titles(comparison, &sides);
            say!("for {agents}, {help}", "{agents} 向けには、{help}")
        });
    }
    lines
}

pub(crate) fn counts(comparison: &Comparison) -> String {
    let gaps = counted(comparison.gaps.len(), pick("difference", "件の違い"));
    say!(
        "{gaps}. Global and git-ignored files are left out.",
        "{gaps}があります。グローバルのファイルと git が無視するファイルは対象外です。"
    )
}
