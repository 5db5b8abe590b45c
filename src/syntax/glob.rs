//! One wildcard pattern, matched name by name.
//!
//! It is matched directly because compiling patterns to regular expressions, as the glob crates do, takes
//! longer than the rest of a small run. Property tests hold it against `globset` and `ignore`.

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Dialect {
    /// As in git and most glob libraries.
    #[default]
    Standard,
    /// The npm package `ignore`, which turns a pattern into a regular expression: letter case is ignored,
    /// `[!a]` does not negate, and `\d` is a digit.
    NpmIgnore,
}

#[derive(Clone, Debug, PartialEq, Hash)]
enum Token {
    Literal(char),
    AnyCharacter,
    Star,
    Class {
        negated: bool,
        ranges: Vec<(char, char)>,
    },
}

#[derive(Clone, Debug, Hash)]
pub enum Segment {
    /// `**`: any number of folders.
    AnyDepth,
    Literal(String),
    Wildcard(Wildcard),
}

#[derive(Clone, Debug, Hash)]
pub struct Wildcard {
    tokens: Vec<Token>,
    /// The literal ends, which reject most names at once.
    prefix: String,
    suffix: String,
}

#[derive(Clone, Debug, Hash)]
pub struct Glob {
    pub segments: Vec<Segment>,
}

impl Glob {
    /// `None` for a pattern that is malformed and so matches nothing. Braces are literal here.
    /// In the `NpmIgnore` dialect, names must be given in lower case.
    pub fn new(pattern: &str, dialect: Dialect) -> Option<Self> {
        let mut segments = pattern
            .split('/')
            .map(|part| Segment::new(part, dialect))
            .collect::<Option<Vec<_>>>()?;
        // A final `**` means all that is inside the folder, and not the folder.
        if matches!(segments.last(), Some(Segment::AnyDepth)) {
            segments.push(Segment::new("*", dialect)?);
        }
        segments
            .dedup_by(|one, other| matches!((one, other), (Segment::AnyDepth, Segment::AnyDepth)));
        Some(Self { segments })
    }

    pub fn matches(&self, names: &[&str]) -> bool {
        let is_star = |segment: &Segment| matches!(segment, Segment::AnyDepth);
        sequence_matches(&self.segments, names.iter(), is_star, |segment, name| {
            segment.matches(name)
        })
    }

    /// The leading names that hold no wildcard.
    pub fn fixed_names(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().map_while(|segment| {
            if let Segment::Literal(name) = segment {
                Some(&**name)
            } else {
                None
            }
        })
    }

    /// Pieces of text of which each occurs in some name of every matching path.
    pub fn literals(&self) -> Vec<String> {
        let of_segment = |segment: &Segment| match segment {
            Segment::AnyDepth => Vec::new(),
            Segment::Literal(name) => vec![name.clone()],
            Segment::Wildcard(wildcard) => wildcard
                .tokens
                .split(|token| !matches!(token, Token::Literal(_)))
                .map(|run| literal_run(run.iter()))
                .collect(),
        };
        self.segments
            .iter()
            .flat_map(of_segment)
            .filter(|literal| !literal.is_empty())
            .collect()
    }
}

impl Segment {
    fn new(part: &str, dialect: Dialect) -> Option<Self> {
        if part == "**" {
            return Some(Self::AnyDepth);
        }
        if !part.contains(['*', '?', '[', '\\']) {
            return Some(Self::Literal(if dialect == Dialect::NpmIgnore {
                part.to_lowercase()
            } else {
                part.to_owned()
            }));
        }
        let tokens = tokenize(part, dialect)?;
        let suffix = literal_run(tokens.iter().rev()).chars().rev().collect();
        Some(Self::Wildcard(Wildcard {
            prefix: literal_run(tokens.iter()),
            suffix,
            tokens,
        }))
    }

    #[inline]
    pub fn matches(&self, name: &str) -> bool {
        match self {
            Self::AnyDepth => true,
            Self::Literal(literal) => literal == name,
            Self::Wildcard(Wildcard {
                tokens,
                prefix,
                suffix,
            }) => {
                name.ends_with(suffix)
                    && name.starts_with(prefix)
                    && sequence_matches(
                        tokens,
                        name.chars(),
                        |token| *token == Token::Star,
                        Token::matches,
                    )
            }
        }
    }
}

impl Token {
    fn matches(&self, character: char) -> bool {
        match self {
            Self::Literal(literal) => *literal == character,
            Self::AnyCharacter | Self::Star => true,
            Self::Class { negated, ranges } => {
                ranges
                    .iter()
                    .any(|(low, high)| (low..=high).contains(&&character))
                    != *negated
            }
        }
    }
}

fn literal_run<'a>(tokens: impl Iterator<Item = &'a Token>) -> String {
    tokens
        .map_while(|token| {
            if let Token::Literal(character) = token {
                Some(*character)
            } else {
                None
            }
        })
        .collect()
}

/// Backtracks to the latest star alone, which is enough and keeps the time polynomial.
fn sequence_matches<P, I: Iterator<Item: Copy> + Clone>(
    pattern: &[P],
    mut input: I,
    is_star: impl Fn(&P) -> bool,
    fits: impl Fn(&P, I::Item) -> bool,
) -> bool {
    let (mut at, mut retry) = (0, None);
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
                rest.next();
                (at, input) = (*after_star, rest.clone());
            }
        }
    }
}

fn tokenize(part: &str, dialect: Dialect) -> Option<Vec<Token>> {
    let is_npm = dialect == Dialect::NpmIgnore;
    let fold = |character: char| {
        if is_npm {
            character.to_lowercase().next().unwrap_or(character)
        } else {
            character
        }
    };
    let class = |negated, ranges: &[(char, char)]| Token::Class {
        negated,
        ranges: ranges.to_vec(),
    };
    let (mut tokens, mut characters) = (Vec::new(), part.chars());
    while let Some(character) = characters.next() {
        tokens.push(match character {
            '*' if tokens.last() == Some(&Token::Star) => continue,
            '*' => Token::Star,
            '?' => Token::AnyCharacter,
            '[' => read_class(&mut characters, dialect)?,
            '\\' => match characters.next()? {
                '?' | '1'..='9' if is_npm => return None,
                letter @ ('d' | 'D') if is_npm => class(letter == 'D', &[('0', '9')]),
                letter @ ('w' | 'W') if is_npm => {
                    class(letter == 'W', &[('0', '9'), ('a', 'z'), ('_', '_')])
                }
                letter @ ('s' | 'S') if is_npm => class(letter == 'S', &[(' ', ' '), ('\t', '\r')]),
                escaped => Token::Literal(fold(escaped)),
            },
            other => Token::Literal(fold(other)),
        });
    }
    Some(tokens)
}

fn read_class(characters: &mut std::str::Chars, dialect: Dialect) -> Option<Token> {
    let is_standard = dialect == Dialect::Standard;
    let negated = is_standard && characters.as_str().starts_with(['!', '^']);
    if negated {
        characters.next();
    }
    let mut ranges = Vec::new();
    loop {
        let low = match characters.next()? {
            ']' if !is_standard || !ranges.is_empty() => break,
            '\\' => characters.next()?,
            other => other,
        };
        let is_range =
            characters.as_str().starts_with('-') && !characters.as_str().starts_with("-]");
        let high = if is_range { characters.nth(1)? } else { low };
        ranges.push((low, high));
        if !is_standard && low <= high {
            ranges.extend(low.to_lowercase().zip(high.to_lowercase()));
        }
    }
    Some(Token::Class { negated, ranges })
}
