//! The scratch copy keeps each file's absolute path below its own root, so the ways between files stay as they are.

use std::path::{Component, Path, PathBuf};

use crate::scan::paths;

pub struct Mirror {
    pub root: PathBuf,
}

impl Mirror {
    /// The copy's place for an absolute `path`. No number of `..` leads out of the root.
    pub fn inside(&self, path: &Path) -> PathBuf {
        let normal = paths::join(Path::new(""), path);
        self.root
            .components()
            .chain(
                normal
                    .components()
                    .filter(|part| matches!(part, Component::Normal(_))),
            )
            .collect()
    }

    /// The user's path for one in the copy. Any other is the user's already.
    pub fn original(&self, path: &Path) -> PathBuf {
        let top = self.root.ancestors().last().unwrap_or(&self.root);
        path.strip_prefix(&self.root)
            .map_or_else(|_| path.to_owned(), |rest| top.join(rest))
    }
}
