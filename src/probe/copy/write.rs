//! Putting the copy on disk.

use std::path::Path;
use std::{fs, io};

use super::Copy;
use crate::cases::{self, Scene};
use crate::probe::write;
use crate::scan::paths;

#[derive(Clone, Copy, PartialEq)]
pub enum RuleText {
    Exact,
    /// For a control run, which shows what the agent says of its own accord.
    Filler,
}

/// The same size and the same lines, with nothing to say.
fn filler(bytes: &[u8]) -> Vec<u8> {
    bytes
        .iter()
        .map(|&byte| {
            if byte.is_ascii_whitespace() {
                byte
            } else {
                b'x'
            }
        })
        .collect()
}

impl Copy<'_> {
    /// Writes the copy under the mirror's root, which is empty.
    pub fn write(&self, text: RuleText) -> io::Result<Scene> {
        let (mirror, place) = (self.mirror, self.view.place());
        let home = mirror.inside(place.home.as_deref().unwrap_or(Path::new("/home")));
        fs::create_dir_all(&home)?;
        for folder in self.all_folders() {
            fs::create_dir_all(mirror.inside(&folder))?;
            if self.view.exists(&folder.join(".git")) {
                self.write_repository(&folder)?;
            }
        }
        for path in &self.stand_ins {
            let bytes = self
                .view
                .read_named(path)
                .map(|file| filler(file.bytes()))
                .unwrap_or_default();
            write(&mirror.inside(path), &bytes)?;
        }
        for (path, bytes) in &self.rules {
            write(
                &mirror.inside(path),
                &if text == RuleText::Exact {
                    bytes.clone()
                } else {
                    filler(bytes)
                },
            )?;
        }
        for (path, settings) in self.ignore_lists.iter().chain(&self.steering) {
            write(&mirror.inside(path), settings.as_bytes())?;
        }
        for (link, target) in &self.links.0 {
            cases::link(&mirror.inside(target), &mirror.inside(link))?;
        }
        Ok(Scene {
            root: mirror.root.clone(),
            home,
            cwd: mirror.inside(&place.start),
            env: self.variables.clone(),
            touch: self.reads.iter().map(|path| mirror.inside(path)).collect(),
        })
    }

    /// An empty repository, without the config and the hooks. A worktree stays one: agents tell the difference.
    fn write_repository(&self, folder: &Path) -> io::Result<()> {
        let own = self.mirror.inside(folder).join(".git");
        let main = self
            .view
            .main_checkout()
            .filter(|main| folder == self.view.place().project && main != folder);
        let Some(main) = main else {
            return cases::make_git_folder(&own);
        };
        let common = self.mirror.inside(&main).join(".git");
        let private = paths::join(&common, "worktrees/copy");
        cases::make_git_folder(&common)?;
        cases::make_git_folder(&private)?;
        write(&private.join("commondir"), b"../..\n")?;
        write(
            &private.join("gitdir"),
            format!("{}\n", own.display()).as_bytes(),
        )?;
        write(&own, format!("gitdir: {}\n", private.display()).as_bytes())
    }
}
