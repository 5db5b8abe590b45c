//! A pattern for one name.

use std::ops::RangeInclusive;

/// What one token stands for. A byte is held as the character of the same number.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(super) enum Unit {
    Character,
    Byte,
    /// The name's ASCII letters are put in lower case before they are compared.
    FoldedByte,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(super) enum Token {
    Literal(char),
    AnyOne,
    Star,
    Class {
        negated: bool,
        ranges: Vec<RangeInclusive<char>>,
    },
}

#[derive(Clone, Debug, Hash)]
pub struct Wildcard {
    tokens: Vec<Token>,
    unit: Unit,
    /// The literal ends, which reject most names at once.
    prefix: String,
    suffix: String,
}

impl Wildcard {
    pub(super) fn new(mut tokens: Vec<Token>, unit: Unit) -> Self {
        tokens.dedup_by(|one, other| one.is_star() && other.is_star());
        let first_run = tokens.split(Token::is_wild).next().unwrap_or_default();
        let last_run = tokens.rsplit(Token::is_wild).next().unwrap_or_default();
        Self {
            prefix: spell(first_run, unit),
            suffix: spell(last_run, unit),
            tokens,
            unit,
        }
    }

    pub(super) fn any_name() -> Self {
        Self::new(vec![Token::Star], Unit::Character)
    }

    /// The text between the wildcards.
    pub(super) fn literals(&self) -> impl Iterator<Item = String> {
        self.tokens
            .split(Token::is_wild)
            .map(|run| spell(run, self.unit))
    }

    #[inline]
    pub(super) fn matches(&self, name: &str) -> bool {
        if !self.ends_fit(name) {
            return false;
        }
        let bytes = name.bytes().map(char::from);
        match self.unit {
            Unit::Character => self.tokens_fit(name.chars()),
            Unit::Byte => self.tokens_fit(bytes),
            Unit::FoldedByte => self.tokens_fit(bytes.map(|byte| byte.to_ascii_lowercase())),
        }
    }

    #[inline]
    fn ends_fit(&self, name: &str) -> bool {
        if self.unit != Unit::FoldedByte {
            // Most names differ in the first byte that is compared, which is quicker than a call to compare all.
            let (name, prefix, suffix) = (
                name.as_bytes(),
                self.prefix.as_bytes(),
                self.suffix.as_bytes(),
            );
            return (suffix.is_empty() || (name.last() == suffix.last() && name.ends_with(suffix)))
                && (prefix.is_empty()
                    || (name.first() == prefix.first() && name.starts_with(prefix)));
        }
        let start = name.get(..self.prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(&self.prefix))
            && crate::syntax::text::ends_with_any_case(name, &self.suffix)
    }

    fn tokens_fit(&self, units: impl Iterator<Item = char> + Clone) -> bool {
        sequence_matches(&self.tokens, units, Token::is_star, Token::matches)
    }
}

impl Token {
    fn is_star(&self) -> bool {
        matches!(self, Self::Star)
    }

    fn is_wild(&self) -> bool {
        self.literal().is_none()
    }

    fn literal(&self) -> Option<char> {
        match self {
            Self::Literal(literal) => Some(*literal),
            _ => None,
        }
    }

    fn matches(&self, unit: char) -> bool {
        match self {
            Self::Literal(literal) => *literal == unit,
            Self::AnyOne | Self::Star => true,
            Self::Class { negated, ranges } => {
                ranges.iter().any(|range| range.contains(&unit)) != *negated
            }
        }
    }
}

/// The text of a run of literal tokens. Wildcards are ASCII, so a run of bytes holds whole characters.
fn spell(run: &[Token], unit: Unit) -> String {
    let literals = run.iter().filter_map(Token::literal);
    if unit == Unit::Character {
        return literals.collect();
    }
    String::from_utf8(literals.map(|byte| byte as u8).collect()).unwrap_or_default()
}

/// Matches names against segments, or a name's characters against tokens.
/// Backtracks to the latest star alone, which is enough and keeps the time polynomial.
pub(super) fn sequence_matches<P, I: Iterator<Item: Copy> + Clone>(
    pattern: &[P],
    mut input: I,
    is_star: impl Fn(&P) -> bool,
    fits: impl Fn(&P, I::Item) -> bool,
) -> bool {
    let mut at = 0;
    let mut retry = None;
    loop {
        if pattern.get(at).is_some_and(&is_star) {
            at += 1;
            retry = Some((at, input.clone()));
            continue;
        }
        match (pattern.get(at), input.next()) {
            (None, None) => return true,
            (Some(_), None) => return false,
            (Some(part), Some(item)) if fits(part, item) => at += 1,
            _ => {
                let Some((after_star, rest)) = &mut retry else {
                    return false;
                };
                // The star takes one more item.
                rest.next();
                at = *after_star;
                input = rest.clone();
            }
        }
    }
}
