//! How a command ends.

use crate::plan::ChoiceError;
use crate::words::language::Text;
use crate::{scan, words};

/// For a command that did its job. The number is the exit code.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Clean = 0,
    Findings = 1,
    /// It said all that it could, and something that was asked for is missing.
    Incomplete = 2,
}

/// Why a command could not do its job, on its way to stderr.
pub(super) enum Failure {
    /// One sentence with the next step.
    Message(String),
    /// A diagnostic that is safe to print.
    Rendered(String),
}

pub(super) type Outcome = Result<Verdict, Failure>;

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self::Message(message.to_owned())
    }
}

impl From<Text> for Failure {
    fn from(message: Text) -> Self {
        Self::Message(message.into())
    }
}

impl From<ChoiceError> for Failure {
    fn from(error: ChoiceError) -> Self {
        Self::Message(words::config::choice_error(&error))
    }
}

impl From<scan::Error> for Failure {
    fn from(error: scan::Error) -> Self {
        Self::Message(words::scan::error(&error))
    }
}

/// An answer from a view that could not see all that it needed would be a guess.
pub(super) fn require_sound(view: &scan::View) -> Result<(), Failure> {
    view.trouble().map_or(Ok(()), |error| Err(error.into()))
}
