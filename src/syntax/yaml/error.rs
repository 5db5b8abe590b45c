//! Why a text is not read as YAML.

use granit_parser::{ErrorKind, ScanError};

use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Error {
    pub span: Span,
    pub problem: Problem,
}

/// Holds none of the document's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// Over `MAX_BYTES`.
    TooLarge,
    /// Nested deeper than `MAX_DEPTH`.
    TooDeep,
    /// Too large or too deep once its aliases are expanded.
    TooManyAliases,
    /// Unquoted text begins with `*`.
    Alias,
    /// Unquoted text begins with `!`.
    Tag,
    /// Unquoted text begins with another character that YAML keeps for itself.
    ReservedCharacter,
    /// Unquoted text holds `: `.
    SecondColon,
    UnclosedBracket,
    UnclosedQuote,
    /// A backslash in double quotes, before a letter that makes no escape.
    Escape,
    /// A line that is not `key: value`.
    NoKey,
    RepeatedKey,
    Tabs,
    /// A value goes on in a line that is not indented.
    Unindented,
    SecondDocument,
    EndsEarly,
    /// A rarer mistake, in the parser's own words.
    Other(String),
}

pub fn invalid(span: Span, problem: Problem) -> Error {
    Error { span, problem }
}

impl Error {
    /// Whether rulelint gave up, so that the document may be valid.
    pub fn is_past_limit(&self) -> bool {
        matches!(
            self.problem,
            Problem::TooLarge | Problem::TooDeep | Problem::TooManyAliases
        )
    }
}

impl Problem {
    pub(super) fn of(error: &ScanError) -> Self {
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => Self::TooDeep,
            ErrorKind::UnknownAnchor | ErrorKind::MissingAnchorOrAliasName => Self::Alias,
            ErrorKind::MappingValueNotAllowed => Self::SecondColon,
            ErrorKind::UnclosedFlowCollection { .. } => Self::UnclosedBracket,
            ErrorKind::UnclosedQuotedScalar => Self::UnclosedQuote,
            ErrorKind::UnknownQuotedScalarEscape => Self::Escape,
            ErrorKind::UnexpectedCharacter { .. } => Self::ReservedCharacter,
            ErrorKind::SimpleKeyExpected => Self::NoKey,
            ErrorKind::TabNotAllowed
            | ErrorKind::TabInBlockIndentation
            | ErrorKind::TabInIndentation => Self::Tabs,
            _ => Self::Other(error.info().to_string()),
        }
    }
}
