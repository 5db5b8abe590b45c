//! Numbers, lists and grammar, in the chosen language.

use std::fmt;

use super::language::{Language, pick, say};
use crate::agents::Agent;

/// Agents as the subject of a sentence. It prints as their names:
/// `say!("{who} send{s} it", "{who} はこれを送信します")`, where `s` is [`Subject::ending`].
pub(crate) struct Subject {
    names: String,
    is_plural: bool,
}

impl Subject {
    pub(crate) fn of(agents: &[&Agent]) -> Self {
        Self {
            names: listed(agents.iter().map(|agent| agent.title), agents.len()),
            is_plural: agents.len() > 1,
        }
    }

    /// What a regular English verb ends in.
    pub(crate) fn ending(&self) -> &'static str {
        if self.is_plural { "" } else { "s" }
    }

    /// `do` or `does`.
    pub(crate) fn auxiliary(&self) -> &'static str {
        if self.is_plural { "do" } else { "does" }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.names)
    }
}

/// `1204` as `1,204`.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 rule`, `2 rules`. `noun` is in the chosen language, as in `pick("rule", "件のルール")`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    let (s, number) = (if number == 1 { "" } else { "s" }, grouped(number));
    say!("{number} {noun}{s}", "{number} {noun}")
}

/// `1,204 tokens`.
pub(crate) fn tokens(number: usize) -> String {
    counted(number, pick("token", "トークン"))
}

/// What stands between the items of a list.
pub(crate) fn comma() -> &'static str {
    pick(", ", "、")
}

/// `a, b and c`, or `a, b and 7 more` past `most` items.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Into<String>>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(Into::into).collect();
    let more = items.count();
    if more > 0 {
        let (shown, more) = (shown.join(comma()), grouped(more));
        return say!("{shown} and {more} more", "{shown} ほか {more} 件");
    }
    if shown.len() > 2 && Language::current() == Language::Japanese {
        return shown.join(comma());
    }
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() {
        return last;
    }
    let others = shown.join(comma());
    say!("{others} and {last}", "{others} と {last}")
}

/// `a, b or c`.
pub(crate) fn either(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    let others = items.join(comma());
    say!("{others} or {last}", "{others} または {last}")
}

/// In Japanese both are whole sentences.
pub(crate) fn because(effect: String, cause: impl AsRef<str>) -> String {
    let cause = cause.as_ref();
    say!("{effect}: {cause}", "{effect}。{cause}")
}

pub(crate) fn code(text: impl std::fmt::Display) -> String {
    format!("`{text}`")
}

/// `+1,204`, `-3` or `±0`.
pub(crate) fn signed(change: isize) -> String {
    let sign = match change {
        ..0 => '-',
        0 => '±',
        _ => '+',
    };
    format!("{sign}{}", grouped(change.unsigned_abs()))
}
