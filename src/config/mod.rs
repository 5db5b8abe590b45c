//! What users store: `.rulelint.yaml` and the baseline.

mod baseline;
mod file;
mod mistakes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use baseline::Baseline;
pub use file::{Config, FailOn};

use crate::lints::Site;
use crate::scan::{Fault, File, View, paths};
use crate::syntax::Span;

pub const CONFIG_NAME: &str = ".rulelint.yaml";
pub const BASELINE_NAME: &str = ".rulelint-baseline.yaml";

/// Why a stored file cannot be used.
#[derive(Debug)]
pub struct Mistake {
    pub path: PathBuf,
    pub place: Option<(Arc<File>, Span)>,
    pub message: String,
    pub help: Option<String>,
}

impl Mistake {
    pub fn site(&self) -> Site {
        let (file, span) = self.place.clone().unzip();
        Site {
            span,
            ..Site::new(&self.path, file.as_ref())
        }
    }

    pub fn new(path: &Path, message: impl Into<String>, help: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            path: path.to_owned(),
            place: None,
            message: message.into(),
            help: Some(help.into()),
        })
    }
}

/// The nearest file called `name`, from the start folder up to the project's root.
pub fn find(view: &View, name: &str) -> Option<PathBuf> {
    let folders = paths::chain(&view.place().project, &view.place().start)
        .into_iter()
        .rev();
    folders
        .map(|folder| folder.join(name))
        .find(|path| !matches!(view.find(path), Err(Fault::Missing)))
}

/// Reads a file that the user named or that was found, wherever it lies.
fn read(view: &View, path: &Path) -> Result<Arc<File>, Box<Mistake>> {
    let file = view.read_named(path).map_err(|fault| {
        Mistake::new(
            path,
            format!(
                "cannot read this file: {}",
                crate::words::scan::fault(&fault)
            ),
            "check the path and its permissions",
        )
    })?;
    match file.garbling() {
        Some(crate::scan::Garbling::Utf16(_)) => Err(Mistake::new(
            path,
            "this file is UTF-16",
            "save it as UTF-8",
        )),
        Some(_) => Err(Mistake::new(
            path,
            "this file is not UTF-8",
            "save it as UTF-8",
        )),
        None => Ok(file),
    }
}

/// The folder from which a stored file's paths are read: its own, or the project's root if it is kept outside.
fn folder_of<'a>(view: &'a View, path: &'a Path) -> &'a Path {
    if view.place().is_global(path) {
        &view.place().project
    } else {
        paths::parent(path)
    }
}
