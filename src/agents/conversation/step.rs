//! How a conversation begins, and the steps that it takes.

use std::path::{Path, PathBuf};

use super::piece::Piece;
use super::scope::Scope;
use crate::agents::version::Version;
use crate::scan::{View, paths};

#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub view: &'a View,
    /// Where the agent is opened. That is not always the user's start folder.
    pub folder: &'a Path,
    pub version: Version,
}

/// A step that the user asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Read(PathBuf),
    /// The user attaches it to the first message.
    Attach(PathBuf),
    Compact,
    /// The later steps are taken by this subagent.
    Subagent(String),
}

/// The agent reads a file: a real one, or on trial an empty one that every pattern matches.
pub struct Read {
    pub path: PathBuf,
    trial: Option<Trial>,
}

#[derive(PartialEq)]
enum Trial {
    /// The first, in the start folder.
    First,
    /// It follows trials in the folders above, which have tried the patterns of those folders.
    Later,
}

impl Step {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Read(path) => Some(path),
            Self::Attach(_) | Self::Compact | Self::Subagent(_) => None,
        }
    }
}

impl<'a> Start<'a> {
    /// In the user's start folder.
    pub fn of(view: &'a View, version: Option<Version>) -> Self {
        Self {
            view,
            folder: &view.place().start,
            version: version.unwrap_or_default(),
        }
    }
}

impl Read {
    pub fn of(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            trial: None,
        }
    }

    pub fn first_trial(start: &Path) -> Self {
        Self::trial(start, Trial::First)
    }

    pub fn later_trial(folder: &Path) -> Self {
        Self::trial(folder, Trial::Later)
    }

    /// One of several different files.
    pub fn further_trial(folder: &Path, number: usize) -> Self {
        Self {
            path: folder.join(format!("any-file-{number}")),
            ..Self::later_trial(folder)
        }
    }

    pub fn is_trial(&self) -> bool {
        self.trial.is_some()
    }

    fn trial(folder: &Path, trial: Trial) -> Self {
        Self {
            path: folder.join("any-file"),
            trial: Some(trial),
        }
    }

    pub fn folder(&self) -> &Path {
        paths::parent(&self.path)
    }

    pub fn matches(&self, scope: &Scope) -> bool {
        self.trial.is_some() || scope.matches(&self.path)
    }

    /// Takes out of `waiting` the pieces that this read brings in. One without a scope waits for any read.
    pub fn take_matching(&self, waiting: &mut Vec<Piece>) -> Vec<Piece> {
        let matching = waiting.extract_if(.., |piece| {
            piece.scope.as_ref().is_none_or(|scope| self.matches(scope))
        });
        matching.collect()
    }

    /// Whether patterns that are read from `base` are worth looking for.
    pub fn may_match_from(&self, base: &Path) -> bool {
        if self.trial == Some(Trial::Later) {
            base == self.folder()
        } else {
            paths::within(&self.path, base)
        }
    }

    pub fn succeeds(&self, view: &View) -> bool {
        self.trial.is_some() || view.is_file(&self.path)
    }

    /// The size of the file's first lines.
    pub fn bytes_in(&self, view: &View, lines: usize) -> usize {
        match view.read(&self.path) {
            Ok(file) if self.trial.is_none() => {
                let shown = file.text.split_inclusive('\n').take(lines);
                shown.map(str::len).sum()
            }
            _ => 0,
        }
    }
}
