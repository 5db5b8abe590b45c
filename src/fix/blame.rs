//! An objection to a trial, with the files that can tell which fix it is to.

use std::path::{Path, PathBuf};

use crate::lints::Objection;

pub(super) struct Blame {
    /// As they lie on disk, the likeliest first.
    pub files: Vec<PathBuf>,
    pub objection: Objection,
}

impl Blame {
    pub(super) fn on(file: &Path, objection: Objection) -> Self {
        Self {
            files: vec![file.to_owned()],
            objection,
        }
    }
}
