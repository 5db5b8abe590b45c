//! What `list` says.

use super::grammar::{comma, grouped, tokens};
use super::language::{Text, pick, say};
use super::{fates, summary};
use crate::agents::Agent;
use crate::agents::conversation::{Limit, Reason, When};
use crate::answers::list::Row;
use crate::plan::{Item, Totals};
use crate::scan::View;

pub(crate) const AT_LAUNCH: Text = Text("tokens at launch", "起動時のトークン");
pub(crate) const IN_LISTINGS: Text = Text("  of those, in listings", "  うち一覧");
pub(crate) const ON_DEMAND: Text = Text("tokens on demand", "必要時のトークン");
pub(crate) const NEVER: Text = Text("never", "なし");

pub(crate) fn totals(totals: Totals, for_claude: Option<usize>) -> String {
    let mut line = summary::rules(totals) + comma() + &summary::at_launch(totals, for_claude);
    if totals.on_demand_tokens > 0 {
        let more = grouped(totals.on_demand_tokens);
        line += &say!(
            ", up to {more} more on demand",
            "、必要時に最大 {more} 追加"
        );
    }
    line
}

/// When its text is sent, by whichever path.
pub(crate) fn when(view: &View, row: Row) -> String {
    let when = fates::fate(view, row.effective);
    match row.sent_as().map(|sender| view.show(&sender.path)) {
        Some(sender) => say!("{when}, as {sender}", "{when}（{sender} として）"),
        None => when,
    }
}

/// The same, with what else there is to know.
pub(crate) fn described(view: &View, row: Row) -> String {
    let mut text = when(view, row);
    if let Some(importer) = &row.item.details.importer {
        let importer = view.show(importer);
        text += &say!(", imported by {importer}", "、{importer} からインポート");
    }
    if let Some(body) = row.body_tokens.map(tokens) {
        text += match row.item.cut.as_ref().map(|cut| cut.limit) {
            Some(Limit::Listing(_)) => pick(
                ", with no room for its whole description",
                "（説明の全文は収まりません）",
            ),
            Some(_) => pick(
                ", with its description cut short",
                "（説明は途中で切れます）",
            ),
            None => "",
        };
        return say!(
            "{text}; {body} more when it is called",
            "{text}、呼び出し時に {body} 追加"
        );
    }
    match (row.item.cut_line(), row.item.reason()) {
        (None, _) | (_, Some(Reason::Starved { .. })) => text,
        (Some(line), None) => say!(
            "{text}, cut at line {line}",
            "{text}、{line} 行目で切れます"
        ),
        (Some(line), Some(_)) => say!(
            "{text}; there it is cut at line {line}",
            "{text}。その場合は {line} 行目で切れます"
        ),
    }
}

/// For the matrix.
pub(crate) fn cell(item: &Item) -> &'static str {
    match item.when() {
        None => NEVER.get(),
        Some(_) if item.cut.is_some() => pick("cut", "途中まで"),
        Some(When::Launch) if item.is_listed() => pick("listed", "一覧"),
        Some(When::Launch) => pick("launch", "起動時"),
        Some(When::Matching(scope)) if scope.patterns.needs_attachment => {
            pick("attached", "添付時")
        }
        Some(When::Below(_) | When::Matching(_)) => pick("on read", "読取時"),
        Some(When::Described) => pick("on ask", "要求時"),
        Some(When::Manual) => pick("manual", "手動"),
    }
}

/// The first word of the agent's title, where that tells it from the others.
pub(crate) fn column(agent: &Agent) -> &'static str {
    match agent.title.split_once(' ') {
        Some((first, _)) if first.len() > 2 => first,
        _ => agent.title,
    }
}
