//! Comma lists and `{a,b}` groups in patterns.

use super::{Span, text};

/// Splits at commas outside braces and trims. After a stray `}` nothing is split; empty parts are dropped.
pub fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    trimmed(choices(text))
}

/// The same, where commas between `[` and `]` do not split either.
pub fn split_outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    trimmed(split(text, Brackets::Group))
}

fn trimmed(parts: Vec<&str>) -> impl Iterator<Item = &str> {
    parts
        .into_iter()
        .map(text::trim)
        .filter(|part| !part.is_empty())
}

/// The parts of `text` between commas outside braces.
fn choices(text: &str) -> Vec<&str> {
    split(text, Brackets::Literal)
}

#[derive(PartialEq)]
enum Brackets {
    Literal,
    Group,
}

fn split(text: &str, brackets: Brackets) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0isize;
    let mut is_in_brackets = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' => depth -= 1,
            b'[' | b']' if brackets == Brackets::Group => is_in_brackets = byte == b'[',
            b',' if depth == 0 && !is_in_brackets => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

#[derive(Clone, Copy, PartialEq)]
pub enum Nesting {
    /// A group ends at the `}` that pairs with its `{`.
    Paired,
    /// The same, but choices are not trimmed, as in most glob libraries [glob-blanks].
    PairedVerbatim,
    /// A group ends at the first `}`, and the results are expanded again.
    FirstClose,
}

/// How much text one pattern's expansion may pass through, so that `{a}{a}{a}…` stays cheap.
const MAX_WORK: usize = 4 << 20;

/// The patterns that `pattern` stands for, or `None` if they are more than `most`.
pub fn expand(pattern: &str, nesting: Nesting, most: usize) -> Option<Vec<String>> {
    let mut done = Vec::new();
    let mut pending = vec![pattern.to_owned()];
    let mut work = 0;
    while let Some(next) = pending.pop() {
        let Some(group) = first_group(&next, nesting) else {
            done.push(next);
            continue;
        };
        let inner = &next[group.start + 1..group.end - 1];
        let parts: Vec<&str> = match nesting {
            Nesting::Paired => choices(inner).into_iter().map(text::trim).collect(),
            Nesting::PairedVerbatim => choices(inner),
            Nesting::FirstClose => inner.split(',').map(str::trim).collect(),
        };
        work += next.len() * parts.len();
        if done.len() + pending.len() + parts.len() > most || work > MAX_WORK {
            return None;
        }
        for part in parts.into_iter().rev() {
            pending.push([&next[..group.start], part, &next[group.end..]].concat());
        }
    }
    Some(done)
}

/// With its braces. `None` if the first `{` is never closed, or is closed at once.
fn first_group(pattern: &str, nesting: Nesting) -> Option<Span> {
    let open = pattern.find('{')?;
    let mut depth = 0;
    for (at, byte) in pattern.bytes().enumerate().skip(open) {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 || nesting == Nesting::FirstClose => {
                return (at > open + 1).then_some(open..at + 1);
            }
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_in_braces_splits_nothing() {
        let parts: Vec<&str> = split_at_commas("a, {b,c},, d},e").collect();
        assert_eq!(parts, ["a", "{b,c}", "d},e"]);
    }

    #[test]
    fn each_nesting_has_its_own_reading() {
        let pattern = "{a, {b,c}}";
        assert_eq!(
            expand(pattern, Nesting::Paired, 9).unwrap(),
            ["a", "b", "c"]
        );
        assert_eq!(
            expand(pattern, Nesting::PairedVerbatim, 9).unwrap(),
            ["a", " b", " c"]
        );
        assert_eq!(
            expand(pattern, Nesting::FirstClose, 9).unwrap(),
            ["a}", "b", "c}"]
        );
    }

    #[test]
    fn too_many_patterns_are_none() {
        assert_eq!(expand("{a,b}{c,d}", Nesting::Paired, 3), None);
    }
}
