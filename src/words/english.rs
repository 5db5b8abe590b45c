//! Numbers, lists and grammar.

use crate::agents::Agent;

/// Agents as the subject of a sentence.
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

    /// `verb` is a regular one, and may follow an adverb.
    pub(crate) fn does(&self, verb: &str, rest: &str) -> String {
        let ending = if self.is_plural { "" } else { "s" };
        format!("{} {verb}{ending} {rest}", self.names)
    }

    pub(crate) fn does_not(&self, rest: &str) -> String {
        let verb = if self.is_plural { "do" } else { "does" };
        format!("{} {verb} not {rest}", self.names)
    }

    pub(crate) fn can(&self, rest: &str) -> String {
        format!("{} can {rest}", self.names)
    }
}

/// `1204` as `1,204`.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 rule`, `2 rules`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(number),
        if number == 1 { "" } else { "s" }
    )
}

/// `a, b and c`, or `a, b and 7 more` past `most` items.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Into<String>>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(Into::into).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("{} more", grouped(more))),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} and {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `a, b or c`.
pub(crate) fn either(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} or {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(crate) fn because(effect: String, cause: impl AsRef<str>) -> String {
    format!("{effect}: {}", cause.as_ref())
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
