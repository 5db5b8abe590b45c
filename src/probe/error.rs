//! Why a probe has no answer.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Debug)]
pub enum Error {
    /// The agent cannot be pointed at a recorder.
    Unsupported {
        title: &'static str,
        id: &'static str,
    },
    NotInstalled {
        title: &'static str,
        program: &'static str,
        package: &'static str,
    },
    /// The path of `--bin` is no file.
    NotAFile {
        title: &'static str,
        path: PathBuf,
    },
    /// Why there is no simulation for the installed version.
    Unmodelled(crate::plan::ChoiceError),
    /// The agent would not start with this settings file. The path is as reports give it.
    InvalidSettings {
        title: &'static str,
        path: String,
    },
    /// A file of `--read` is not safe to copy. The path is as reports give it.
    UnsafeRead {
        path: String,
    },
    /// The agent would read this file, which is not in the copy.
    LeavesCopy {
        path: PathBuf,
    },
    /// The agent would take orders from this entry above the scratch folder.
    SteeredFromAbove {
        path: PathBuf,
    },
    /// The scratch folder or the recorder could not be set up.
    Preparation(io::Error),
    CannotStart {
        program: PathBuf,
        cause: io::Error,
    },
    Silent(Box<Silence>),
    TooLarge(aho_corasick::BuildError),
    Interrupted,
    CasesNotFound(walkdir::Error),
    InvalidCase(io::Error),
    CaseNotWritten(io::Error),
}

/// A run in which the agent did not say all that was wanted.
#[derive(Debug)]
pub struct Silence {
    pub title: &'static str,
    pub program: PathBuf,
    pub missing: Missing,
    pub ending: Ending,
    /// The end of what it printed.
    pub output: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Missing {
    Version,
    Launch,
    /// The request after read `number`, counted from 1.
    Read {
        number: usize,
        of: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    /// It was still running, and had been allowed this long.
    Stopped(Duration),
}

impl Error {
    /// What the agent printed, if it ran.
    pub fn output(&self) -> &str {
        match self {
            Self::Silent(silence) => &silence.output,
            _ => "",
        }
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Preparation(cause)
    }
}
