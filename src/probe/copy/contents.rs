//! What the copy holds, and putting it on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::links::Links;
use super::mirror::Mirror;
use crate::agents::repository;
use crate::cases::{self, Scene};
use crate::probe::files::write;
use crate::scan::{View, paths};

/// Paths are the user's real ones.
#[derive(Default)]
pub(crate) struct Contents {
    /// Rule files and imports.
    pub(crate) rules: BTreeMap<PathBuf, Vec<u8>>,
    /// Skills and the like, with nothing left in them to run.
    pub(crate) entries: BTreeMap<PathBuf, String>,
    /// Settings files, with only the keys that steer loading.
    pub(crate) settings: BTreeMap<PathBuf, String>,
    /// Files whose name and size matter, and whose text does not.
    pub(super) stand_ins: BTreeSet<PathBuf>,
    pub(super) ignore_lists: BTreeMap<PathBuf, String>,
    /// The repository's `info/exclude`.
    pub(super) git_excludes: Option<String>,
    pub(super) folders: BTreeSet<PathBuf>,
    pub(super) links: Links,
    pub(super) variables: BTreeMap<String, String>,
    /// As the user named them.
    pub(super) reads: Vec<PathBuf>,
}

#[derive(Clone, Copy)]
pub(crate) enum RuleText {
    Exact,
    /// For a run that shows what the agent says of its own accord.
    Filler,
}

impl Contents {
    pub(super) fn holds(&self, real: &Path) -> bool {
        self.rules.contains_key(real)
            || self.entries.contains_key(real)
            || self.stand_ins.contains(real)
            || self.settings.contains_key(real)
    }

    pub(super) fn all_folders(&self) -> BTreeSet<&Path> {
        self.rules
            .keys()
            .chain(self.entries.keys())
            .chain(&self.stand_ins)
            .chain(self.settings.keys())
            .chain(self.links.targets.keys())
            .map(|entry| paths::parent(entry))
            .chain(self.folders.iter().map(PathBuf::as_path))
            .flat_map(Path::ancestors)
            .collect()
    }

    /// Writes the copy under the mirror's root, which is empty.
    pub(crate) fn write(&self, view: &View, mirror: &Mirror, text: RuleText) -> io::Result<Scene> {
        let place = view.place();
        let home = mirror.inside(place.home.as_deref().unwrap_or(Path::new("/home")));
        fs::create_dir_all(&home)?;
        self.write_folders(view, mirror)?;
        self.write_files(view, mirror, text)?;
        for (link, target) in &self.links.targets {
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

    /// Repositories are empty, without the config and the hooks. A worktree stays one: agents tell the difference.
    fn write_folders(&self, view: &View, mirror: &Mirror) -> io::Result<()> {
        let repository = repository(view);
        let common = mirror.inside(&repository).join(".git");
        for folder in self.all_folders() {
            let copied = mirror.inside(folder);
            fs::create_dir_all(&copied)?;
            if folder == view.place().project && folder != repository {
                write_worktree(&copied.join(".git"), &common)?;
            } else if view.exists(&folder.join(".git")) {
                cases::make_git_folder(&copied.join(".git"))?;
            }
        }
        match &self.git_excludes {
            Some(list) => write(&paths::join(&common, "info/exclude"), list),
            None => Ok(()),
        }
    }

    fn write_files(&self, view: &View, mirror: &Mirror, text: RuleText) -> io::Result<()> {
        for path in &self.stand_ins {
            // One that cannot be read still has a name.
            let bytes = view.read_named(path).map(|file| filler(file.bytes()));
            write(&mirror.inside(path), bytes.unwrap_or_default())?;
        }
        for (path, bytes) in &self.rules {
            match text {
                RuleText::Exact => write(&mirror.inside(path), bytes)?,
                RuleText::Filler => write(&mirror.inside(path), filler(bytes))?,
            }
        }
        // Even with filler an entry would be listed, and its name taken for the agent's own word.
        if matches!(text, RuleText::Exact) {
            for (path, entry) in &self.entries {
                write(&mirror.inside(path), entry)?;
            }
        }
        for (path, text) in self.ignore_lists.iter().chain(&self.settings) {
            write(&mirror.inside(path), text)?;
        }
        Ok(())
    }
}

/// `pointer` is the worktree's `.git`, and `common` that of its main checkout.
fn write_worktree(pointer: &Path, common: &Path) -> io::Result<()> {
    let private = paths::join(common, "worktrees/copy");
    cases::make_git_folder(common)?;
    cases::make_git_folder(&private)?;
    write(&private.join("commondir"), "../..\n")?;
    let back = paths::with_slashes(pointer);
    write(&private.join("gitdir"), format!("{back}\n"))?;
    let forth = paths::with_slashes(&private);
    write(pointer, format!("gitdir: {forth}\n"))
}

/// The same size and the same lines, with nothing to say.
fn filler(bytes: &[u8]) -> Vec<u8> {
    let mut filler = bytes.to_vec();
    for byte in &mut filler {
        if !byte.is_ascii_whitespace() {
            *byte = b'x';
        }
    }
    filler
}
