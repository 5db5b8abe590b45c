//! Reads a pattern as the agents' glob libraries do.

use std::str::Chars;

use super::wildcard::{Token, Unit, Wildcard};
use super::{Dialect, Segment};

pub(super) fn segments(pattern: &str, dialect: Dialect) -> Option<Vec<Segment>> {
    pattern
        .split('/')
        .map(|part| segment(part, dialect))
        .collect()
}

fn segment(part: &str, dialect: Dialect) -> Option<Segment> {
    Some(if part == "**" {
        Segment::AnyDepth
    } else if part.contains(['*', '?', '[', '\\']) {
        Segment::Wildcard(Wildcard::new(tokens(part, dialect)?, Unit::Character))
    } else if dialect == Dialect::NpmIgnore {
        Segment::Literal(part.to_lowercase())
    } else {
        Segment::Literal(part.to_owned())
    })
}

fn tokens(part: &str, dialect: Dialect) -> Option<Vec<Token>> {
    let is_npm = dialect == Dialect::NpmIgnore;
    let mut tokens = Vec::new();
    let mut rest = part.chars();
    while let Some(character) = rest.next() {
        tokens.push(match character {
            '*' => Token::Star,
            '?' => Token::AnyOne,
            '[' => class(&mut rest, is_npm)?,
            '\\' if is_npm => regex_escape(rest.next()?)?,
            '\\' => Token::Literal(rest.next()?),
            other if is_npm => lower_case(other),
            other => Token::Literal(other),
        });
    }
    Some(tokens)
}

fn lower_case(character: char) -> Token {
    Token::Literal(character.to_lowercase().next().unwrap_or(character))
}

/// npm's `ignore` hands an escape on to the regular expression.
fn regex_escape(escaped: char) -> Option<Token> {
    let ranges = match escaped {
        '?' | '1'..='9' => return None,
        'd' | 'D' => vec!['0'..='9'],
        'w' | 'W' => vec!['0'..='9', 'a'..='z', '_'..='_'],
        's' | 'S' => vec![' '..=' ', '\t'..='\r'],
        other => return Some(lower_case(other)),
    };
    Some(Token::Class {
        negated: escaped.is_ascii_uppercase(),
        ranges,
    })
}

/// Reads from after a `[` to its `]`.
fn class(rest: &mut Chars, is_npm: bool) -> Option<Token> {
    let negated = !is_npm && rest.as_str().starts_with(['!', '^']);
    if negated {
        rest.next();
    }
    let mut ranges = Vec::new();
    loop {
        let low = match rest.next()? {
            ']' if is_npm || !ranges.is_empty() => break,
            '\\' => rest.next()?,
            other => other,
        };
        let is_range = rest.as_str().starts_with('-') && !rest.as_str().starts_with("-]");
        let high = if is_range { rest.nth(1)? } else { low };
        ranges.push(low..=high);
        if is_npm && low <= high {
            let folded = low.to_lowercase().zip(high.to_lowercase());
            ranges.extend(folded.map(|(low, high)| low..=high));
        }
    }
    Some(Token::Class { negated, ranges })
}
