//! Reads a pattern as git's wildmatch does, byte by byte.

use std::ops::RangeInclusive;

use super::wildcard::{Token, Unit, Wildcard};
use super::{Dialect, Segment};

pub(super) fn segments(pattern: &str, dialect: Dialect) -> Option<Vec<Segment>> {
    let folds = dialect == Dialect::GitAnyCase;
    let mut segments = Vec::new();
    let mut rest = pattern;
    loop {
        // Most names hold no wildcard, and need no tokens.
        let plain = rest.find(['/', '*', '?', '[', '\\']).unwrap_or(rest.len());
        let (name, after) = rest.split_at(plain);
        if !folds && (after.is_empty() || after.starts_with('/')) {
            segments.push(Segment::Literal(name.to_owned()));
            rest = after;
        } else {
            rest = read_segment(rest, folds, &mut segments)?;
        }
        match rest.strip_prefix('/') {
            Some(next) => rest = next,
            None => return Some(segments),
        }
    }
}

/// Reads up to the next slash outside a class, and returns the pattern from there on.
fn read_segment<'a>(pattern: &'a str, folds: bool, segments: &mut Vec<Segment>) -> Option<&'a str> {
    let mut tokens = Vec::new();
    let mut rest = pattern.as_bytes();
    let mut is_slash_escaped = false;
    while !matches!(rest.first(), None | Some(b'/')) {
        tokens.push(match *rest.split_off_first()? {
            b'*' => Token::Star,
            b'?' => Token::AnyOne,
            b'[' => class(&mut rest, folds)?,
            b'\\' if rest.starts_with(b"/") => {
                is_slash_escaped = true;
                break;
            }
            // git does not fold an escaped letter, so `\A` then matches nothing.
            b'\\' => Token::Literal(char::from(*rest.split_off_first()?)),
            byte if folds => Token::Literal(byte.to_ascii_lowercase().into()),
            byte => Token::Literal(byte.into()),
        });
    }
    if tokens.len() > 1 && tokens.iter().all(|token| *token == Token::Star) {
        // Only a plain slash lets `**` stand for no folder at all.
        if is_slash_escaped {
            segments.push(Segment::any_name());
        }
        segments.push(Segment::AnyDepth);
    } else {
        let unit = if folds { Unit::FoldedByte } else { Unit::Byte };
        segments.push(Segment::Wildcard(Wildcard::new(tokens, unit)));
    }
    Some(&pattern[pattern.len() - rest.len()..])
}

/// Reads from after a `[` to its `]`. Where git `folds`, it folds ranges but not single letters.
fn class(rest: &mut &[u8], folds: bool) -> Option<Token> {
    let negated = matches!(rest.first(), Some(b'!' | b'^'));
    if negated {
        rest.split_off_first();
    }
    let mut ranges = Vec::new();
    // The byte before, if it can begin a range.
    let mut low = None;
    while ranges.is_empty() || !rest.starts_with(b"]") {
        if let Some(name) = class_name(rest) {
            for range in named_class(name)? {
                add_range(&mut ranges, range.clone(), folds);
            }
            *rest = &rest[name.len() + "[::]".len()..];
            low = None;
        } else if let Some(start) = low.take()
            && rest.starts_with(b"-")
            && !rest.starts_with(b"-]")
        {
            rest.split_off_first();
            add_range(&mut ranges, start..=member(rest)?, folds);
        } else {
            let single = member(rest)?;
            ranges.push(single..=single);
            low = Some(single);
        }
    }
    rest.split_off_first();
    Some(Token::Class { negated, ranges })
}

/// Takes one byte, which may be escaped.
fn member(rest: &mut &[u8]) -> Option<char> {
    let byte = match rest.split_off_first()? {
        b'\\' => rest.split_off_first()?,
        plain => plain,
    };
    Some(char::from(*byte))
}

fn add_range(ranges: &mut Vec<RangeInclusive<char>>, range: RangeInclusive<char>, folds: bool) {
    let low = 'A'.max(*range.start());
    let high = 'Z'.min(*range.end());
    if folds && low <= high {
        ranges.push(low.to_ascii_lowercase()..=high.to_ascii_lowercase());
    }
    ranges.push(range);
}

/// The `digit` of a leading `[:digit:]`.
fn class_name(rest: &[u8]) -> Option<&[u8]> {
    let inside = rest.strip_prefix(b"[:")?;
    // Without a bound, a long run of `[:` would take quadratic time.
    let length = inside.iter().take(256).position(|&byte| byte == b']')?;
    inside[..length].strip_suffix(b":")
}

fn named_class(name: &[u8]) -> Option<&'static [RangeInclusive<char>]> {
    Some(match name {
        b"alnum" => &['0'..='9', 'A'..='Z', 'a'..='z'],
        b"alpha" => &['A'..='Z', 'a'..='z'],
        b"blank" => &[' '..=' ', '\t'..='\t'],
        b"cntrl" => &['\0'..='\x1f', '\x7f'..='\x7f'],
        b"digit" => &['0'..='9'],
        b"graph" => &['!'..='~'],
        b"lower" => &['a'..='z'],
        b"print" => &[' '..='~'],
        b"punct" => &['!'..='/', ':'..='@', '['..='`', '{'..='~'],
        b"space" => &[' '..=' ', '\t'..='\n', '\r'..='\r'],
        b"upper" => &['A'..='Z'],
        b"xdigit" => &['0'..='9', 'A'..='F', 'a'..='f'],
        _ => return None,
    })
}
