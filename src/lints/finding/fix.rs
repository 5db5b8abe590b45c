//! The edits that carry out a remedy.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::scan::File;
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub struct Fix {
    pub edits: Vec<Edit>,
    pub safety: Safety,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    Safe,
    /// It needs `--unsafe-fixes`.
    Unsafe,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Replace {
        file: Arc<File>,
        span: Span,
        text: String,
    },
    /// The whole file in another encoding.
    Recode {
        file: Arc<File>,
        bytes: Vec<u8>,
    },
    Move {
        from: PathBuf,
        to: PathBuf,
    },
    Create {
        path: PathBuf,
        text: String,
    },
    Delete {
        path: PathBuf,
    },
}

impl Edit {
    pub fn replace(file: &Arc<File>, span: Span, text: impl Into<String>) -> Self {
        Self::Replace {
            file: file.clone(),
            span,
            text: text.into(),
        }
    }

    /// The file that is changed.
    pub fn path(&self) -> &Path {
        match self {
            Self::Replace { file, .. } | Self::Recode { file, .. } => &file.real,
            Self::Move { from: path, .. } | Self::Create { path, .. } | Self::Delete { path } => {
                path
            }
        }
    }

    pub fn destination(&self) -> Option<&Path> {
        match self {
            Self::Move { to, .. } => Some(to),
            _ => None,
        }
    }
}

impl Safety {
    pub fn safe_if(is_safe: bool) -> Self {
        if is_safe { Self::Safe } else { Self::Unsafe }
    }

    /// Its name in JSON.
    pub fn code(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Unsafe => "unsafe",
        }
    }
}
