//! The symbolic links on the way to the copied files, and the other names that they give those files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::scan::{Fault, View, paths};

/// Links to folders multiply a file's names.
const MOST_NAMES: usize = 256;

/// Each link's real place, with the real path that it leads to.
#[derive(Default)]
pub struct Links(pub BTreeMap<PathBuf, PathBuf>);

impl Links {
    /// Notes the links in `path`, and returns its real path.
    pub fn follow(&mut self, view: &View, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for name in path.components() {
            real.push(name);
            if view.link_target(&real).is_some() {
                let target = match view.real(&real) {
                    target if target != real || matches!(view.find(&real), Err(Fault::Loop)) => {
                        target
                    }
                    dangling => dangling.with_added_extension("missing"),
                };
                self.0
                    .insert(std::mem::replace(&mut real, target.clone()), target);
            }
        }
        real
    }

    /// Every path that leads to `real` and uses no link twice. `None` if there are too many to check.
    pub fn names_of(&self, real: &Path) -> Option<Vec<PathBuf>> {
        let (mut names, mut pending) = (Vec::new(), vec![(real.to_owned(), Vec::<&Path>::new())]);
        while let Some((name, used)) = pending.pop() {
            for (link, target) in self
                .0
                .iter()
                .filter(|(link, _)| !used.contains(&link.as_path()))
            {
                if let Ok(rest) = name.strip_prefix(target) {
                    pending.push((paths::join(link, rest), [&used[..], &[link]].concat()));
                }
            }
            names.push(name);
            if names.len() > MOST_NAMES {
                return None;
            }
        }
        Some(names)
    }
}
