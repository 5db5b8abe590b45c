//! Where a file comes from, and so whether other people have it.

use std::path::{Path, PathBuf};

use super::git::Mode;
use super::revision::Extent;
use super::{Kind, View, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// git has it, or for a folder something in it. A deleted file counts until the deletion is staged.
    Tracked,
    /// Neither tracked nor ignored, as in a project without git.
    Untracked,
    Ignored,
    /// Outside the project.
    Global,
    /// Left out of a sparse checkout, or in a submodule that is not checked out.
    Absent,
}

impl View {
    /// `path` need not exist. If it is a link, the link is meant; links on the way to it are followed.
    pub fn origin(&self, path: &Path) -> Origin {
        if self.place().is_global(path) {
            return Origin::Global;
        }
        let real = self.unfollowed(path);
        let kind = self.source.kind(&real);
        if self.is_ignored_as(path, kind == Ok(Kind::Folder)) {
            Origin::Ignored
        } else if self.place().is_global(&real) {
            Origin::Global
        } else if kind.is_err() && self.lacks_files_in(&real) {
            Origin::Absent
        } else if self.tracks(&real) {
            Origin::Tracked
        } else {
            Origin::Untracked
        }
    }

    /// Whether the origin is `Global` or `Ignored`: other people's checkouts will not get the file.
    /// Unlike [`Self::origin`], it seldom needs the index.
    pub fn is_personal(&self, path: &Path) -> bool {
        self.personal
            .get_or(path, || self.is_global_or_ignored(path))
    }

    /// Whether the origin is `Absent`. Most checkouts lack nothing, which settles it at once.
    pub fn is_absent(&self, path: &Path) -> bool {
        !self.checkout.gaps().is_empty() && self.origin(path) == Origin::Absent
    }

    fn is_global_or_ignored(&self, path: &Path) -> bool {
        if self.place().is_global(path) {
            return true;
        }
        let real = self.unfollowed(path);
        self.place().is_global(&real)
            || self.is_ignored_as(path, self.source.kind(&real) == Ok(Kind::Folder))
    }

    /// Whether git would ignore a file at `path`, which need not exist. It never ignores what it tracks.
    pub fn is_ignored(&self, path: &Path) -> bool {
        self.is_ignored_as(path, false)
    }

    pub fn is_ignored_as(&self, path: &Path, is_folder: bool) -> bool {
        if self.place().is_global(path) {
            return false;
        }
        let real = self.unfollowed(path);
        self.ignores(&real, is_folder)
            || (real.as_os_str() != path.as_os_str() && self.passes_ignored_link(path))
    }

    /// Whether an ignore pattern covers a file at `path`, tracked or not. Programs that read the patterns without
    /// the index go by this.
    pub fn matches_ignore_pattern(&self, path: &Path) -> bool {
        self.rules.cover(path, false)
    }

    fn ignores(&self, real: &Path, is_folder: bool) -> bool {
        self.rules.cover(real, is_folder)
            && !self.tracks(real)
            && (self.source.kind(real).is_ok() || !self.lacks_files_in(real))
    }

    fn passes_ignored_link(&self, path: &Path) -> bool {
        paths::chain(&self.place().project, paths::parent(path))
            .into_iter()
            .map(|folder| self.unfollowed(folder))
            .any(|real| self.source.kind(&real) == Ok(Kind::Link) && self.ignores(&real, false))
    }

    pub(super) fn tracks(&self, real: &Path) -> bool {
        self.tracked_mode(real).is_some()
    }

    fn tracked_mode(&self, real: &Path) -> Option<Mode> {
        match &self.revision {
            Some(revision) => revision.mode(real),
            None => self.rules.repository_of(real)?.mode(real),
        }
    }

    /// Whether git has a symbolic link at `path`. With `core.symlinks` off, the disk has a file that holds its target.
    pub fn is_tracked_as_link(&self, path: &Path) -> bool {
        self.tracked_mode(&self.unfollowed(path)) == Some(Mode::Link)
    }

    /// Whether some files at or below `folder` are [`Origin::Absent`].
    pub fn lacks_files_in(&self, folder: &Path) -> bool {
        let gaps = self.checkout.gaps();
        if gaps.is_empty() {
            return false;
        }
        let folder = self.real(folder);
        gaps.has_submodule_near(&folder) || (!self.is_whole() && gaps.has_files_in(&folder))
    }

    /// The files that a sparse checkout leaves out, in order.
    pub fn absent_files(&self) -> &[PathBuf] {
        if self.is_whole() {
            return &[];
        }
        &self.checkout.gaps().files
    }

    fn is_whole(&self) -> bool {
        let revision = self.revision.as_ref();
        revision.is_some_and(|revision| revision.extent == Extent::AsCommitted)
    }
}
