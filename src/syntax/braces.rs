//! Comma lists and `{a,b}` groups in patterns.

/// Splits at commas outside braces and trims. After a stray `}` nothing is split; empty parts are dropped.
pub fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    choices(text)
        .map(super::text::trim)
        .filter(|part| !part.is_empty())
}

fn choices(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0isize;
    text.split(move |character| {
        depth += isize::from(character == '{') - isize::from(character == '}');
        character == ',' && depth == 0
    })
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
    let (mut done, mut pending, mut work) = (Vec::new(), vec![pattern.to_owned()], 0);
    while let Some(next) = pending.pop() {
        let Some((open, close)) = first_group(&next, nesting) else {
            done.push(next);
            continue;
        };
        let inner = &next[open + 1..close];
        let parts: Vec<&str> = match nesting {
            Nesting::Paired => choices(inner).map(super::text::trim).collect(),
            Nesting::PairedVerbatim => choices(inner).collect(),
            Nesting::FirstClose => inner.split(',').map(str::trim).collect(),
        };
        work += next.len() * parts.len();
        if done.len() + pending.len() + parts.len() > most || work > MAX_WORK {
            return None;
        }
        pending.extend(
            parts
                .iter()
                .rev()
                .map(|part| format!("{}{part}{}", &next[..open], &next[close + 1..])),
        );
    }
    Some(done)
}

fn first_group(pattern: &str, nesting: Nesting) -> Option<(usize, usize)> {
    let open = pattern.find('{')?;
    let mut depth = 0;
    let length = pattern[open..].find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == '}' && (depth == 0 || nesting == Nesting::FirstClose)
    })?;
    (length > 1).then_some((open, open + length))
}
