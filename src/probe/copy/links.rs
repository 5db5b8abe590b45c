//! The symbolic links on the way to the copied files, and the other names that they give those files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::scan::{Fault, View, paths};

/// Links to folders multiply a file's names.
const MOST_NAMES: usize = 256;

#[derive(Default)]
pub(super) struct Links {
    /// For each link's real place, the real path that it leads to.
    pub(super) targets: BTreeMap<PathBuf, PathBuf>,
}

/// A path to a file, and the links that it goes through.
struct Route<'a> {
    path: PathBuf,
    links: Vec<&'a PathBuf>,
}

impl Links {
    /// Notes the links in `path`, and returns its real path.
    pub(super) fn follow(&mut self, view: &View, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for name in path.components() {
            real.push(name);
            if view.link_target(&real).is_some() {
                let target = target_of(view, &real);
                self.targets.insert(real, target.clone());
                real = target;
            }
        }
        real
    }

    /// Every path that leads to `real` and uses no link twice. `None` if there are too many to check.
    pub(super) fn names_of(&self, real: &Path) -> Option<Vec<PathBuf>> {
        let mut names = Vec::new();
        let mut pending = vec![Route {
            path: real.to_owned(),
            links: Vec::new(),
        }];
        while let Some(route) = pending.pop() {
            for (link, target) in &self.targets {
                if !route.links.contains(&link)
                    && let Ok(rest) = route.path.strip_prefix(target)
                {
                    let mut links = route.links.clone();
                    links.push(link);
                    let path = paths::join(link, rest);
                    pending.push(Route { path, links });
                }
            }
            names.push(route.path);
            if names.len() > MOST_NAMES {
                return None;
            }
        }
        Some(names)
    }
}

/// A link that loops or dangles does the same in the copy.
fn target_of(view: &View, link: &Path) -> PathBuf {
    let target = view.real(link);
    let dangles = target == link && !matches!(view.find(link), Err(Fault::Loop));
    if dangles {
        target.with_added_extension("missing")
    } else {
        target
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_through_chains_of_links() {
        let mut links = Links::default();
        links.targets.insert("/b".into(), "/a".into());
        links.targets.insert("/c".into(), "/b".into());
        let names = links.names_of(Path::new("/a/x")).unwrap();
        assert_eq!(names, ["/a/x", "/b/x", "/c/x"].map(PathBuf::from));
    }

    #[test]
    fn links_to_their_own_folder_give_too_many_names() {
        let mut links = Links::default();
        for name in 0..8 {
            let link = format!("/a/{name}");
            links.targets.insert(link.into(), "/a".into());
        }
        assert_eq!(links.names_of(Path::new("/a/x")), None);
    }
}
