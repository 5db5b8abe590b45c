//! A git revision as a source. It reads objects through git's plumbing, which runs no hook or filter
//! and leaves the checkout alone.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fault, File, Kind, Listing, MAX_FILE_BYTES, Source, View, lock, paths};
use crate::syntax::{Span, text};

pub(super) struct Revision {
    /// Gives what git does not hold: global and ignored files, and submodules.
    now: View,
    /// What `git ls-tree` printed.
    rows: String,
    /// The tracked entries of each folder in the order of their names, by its way from the root.
    folders: FxHashMap<String, Vec<Tracked>>,
    submodules: Vec<PathBuf>,
    /// A running `git cat-file --batch`.
    objects: Mutex<Child>,
}

/// The spans are of `rows`.
struct Tracked {
    name: Span,
    kind: Kind,
    id: Span,
}

fn git(project: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command
        .current_dir(project)
        .args(arguments)
        .stdin(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// `None` if git ran and failed.
fn output(project: &Path, arguments: &[&str]) -> Result<Option<String>, String> {
    let done = git(project, arguments)
        .output()
        .map_err(|error| format!("cannot run git: {error}"))?;
    Ok(done
        .status
        .success()
        .then(|| String::from_utf8_lossy(&done.stdout).into_owned()))
}

/// Files that were added with `--force`, or before the rule that ignores them.
pub(super) fn tracked_though_ignored(project: &Path) -> FxHashSet<String> {
    let arguments = [
        "-c",
        "core.fsmonitor=false",
        "ls-files",
        "-z",
        "--cached",
        "--ignored",
        "--exclude-standard",
    ];
    output(project, &arguments)
        .ok()
        .flatten()
        .unwrap_or_default()
        .split('\0')
        .map(str::to_owned)
        .collect()
}

/// `main...` and `main...HEAD` stand for the commit at which the branches parted.
fn commit_of(project: &Path, revision: &str) -> Result<Option<String>, String> {
    match revision
        .strip_suffix("...")
        .or_else(|| revision.strip_suffix("...HEAD"))
    {
        Some(other) => Ok(
            output(project, &["merge-base", "--end-of-options", other, "HEAD"])?
                .map(|id| id.trim().to_owned()),
        ),
        None => Ok(Some(revision.to_owned())),
    }
}

fn why_unknown(project: &Path, revision: &str) -> Result<String, String> {
    Ok(
        match output(project, &["rev-parse", "--is-shallow-repository"])?
            .as_deref()
            .map(str::trim)
        {
            Some("true") => format!(
                "this is a shallow clone, and `{revision}` is not in it; run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
            ),
            Some(_) => format!(
                "git knows no revision `{revision}`; name a branch, tag or commit, and fetch it first if it is remote"
            ),
            None => "git cannot read this repository; run `git status` to see why".to_owned(),
        },
    )
}

impl Revision {
    pub(super) fn open(now: View, revision: &str) -> Result<Self, String> {
        let project = &now.place().project;
        if !now.place().in_git {
            return Err(
                "the start folder is not in a git repository, so there is no revision to compare with".to_owned()
            );
        }
        let list = |commit: String| {
            output(
                project,
                &[
                    "ls-tree",
                    "-r",
                    "-t",
                    "-z",
                    "--end-of-options",
                    &format!("{commit}^{{tree}}"),
                ],
            )
        };
        let Some(rows) = commit_of(project, revision)?
            .map(list)
            .transpose()?
            .flatten()
        else {
            return Err(why_unknown(project, revision)?);
        };
        let mut folders = FxHashMap::from_iter([(String::new(), Vec::new())]);
        let mut submodules = Vec::new();
        for (about, way) in rows.split('\0').filter_map(|row| row.split_once('\t')) {
            let kind = match about.get(..6) {
                Some("040000" | "160000") => Kind::Folder,
                Some("120000") => Kind::Link,
                _ => Kind::File,
            };
            if about.starts_with("160000") {
                submodules.push(paths::join(project, way));
            } else if kind == Kind::Folder {
                folders.insert(way.to_owned(), Vec::new());
            }
            let (folder, name) = way.rsplit_once('/').unwrap_or(("", way));
            if let (Some(folder), Some((_, id))) = (folders.get_mut(folder), about.rsplit_once(' '))
            {
                folder.push(Tracked {
                    name: text::span_of(&rows, name),
                    kind,
                    id: text::span_of(&rows, id),
                });
            }
        }
        folders
            .values_mut()
            .for_each(|entries| entries.sort_by_key(|entry| &rows[entry.name.clone()]));
        let objects = git(project, &["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let objects = Mutex::new(objects.map_err(|error| format!("cannot run git: {error}"))?);
        Ok(Self {
            now,
            rows,
            folders,
            submodules,
            objects,
        })
    }

    fn entry(&self, entries: &[Tracked], name: &str) -> Option<(Kind, &str)> {
        let entry = &entries[entries
            .binary_search_by_key(&name, |entry| &self.rows[entry.name.clone()])
            .ok()?];
        Some((entry.kind, &self.rows[entry.id.clone()]))
    }

    /// The kind of a tracked path, and its object's ID.
    fn tracked(&self, path: &Path) -> Option<(Kind, &str)> {
        let way = paths::below(path, &self.now.place().project)?;
        let (folder, name) = way.rsplit_once('/').unwrap_or(("", &way));
        self.entry(self.folders.get(folder)?, name)
    }

    /// Whether an untracked path is taken from the working tree, so that it is the same on both sides.
    fn is_shared(&self, path: &Path, kind: Kind) -> bool {
        let project = &self.now.place().project;
        path == project
            || self.now.place().is_global(path)
            || paths::within(path, &project.join(".git"))
            || self
                .submodules
                .iter()
                .any(|submodule| paths::within(path, submodule))
            || self.now.is_ignored_as(path, kind == Kind::Folder)
    }

    /// An untracked folder is kept for the ignored files that it may hold.
    fn is_kept(&self, path: &Path, kind: Kind) -> bool {
        kind == Kind::Folder || self.is_shared(path, kind)
    }

    fn object(&self, id: &str) -> Result<Vec<u8>, Fault> {
        let mut child = lock(&self.objects);
        let broken = Fault::Io(std::io::ErrorKind::BrokenPipe);
        child
            .stdin
            .as_mut()
            .ok_or(broken.clone())?
            .write_all(format!("{id}\n").as_bytes())?;
        // Git sends nothing more until it is asked again, so this buffer ends empty.
        let mut answer = BufReader::new(child.stdout.as_mut().ok_or(broken.clone())?);
        let mut header = String::new();
        answer.read_line(&mut header)?;
        let size: u64 = header
            .trim_end()
            .rsplit(' ')
            .next()
            .and_then(|size| size.parse().ok())
            .ok_or(broken)?;
        let mut rest = answer.take(size + 1);
        if size > MAX_FILE_BYTES as u64 {
            std::io::copy(&mut rest, &mut std::io::sink())?;
            return Err(Fault::TooLarge);
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        rest.read_to_end(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for Revision {
    fn drop(&mut self) {
        // Waiting closes git's input, at which it ends.
        let _ = lock(&self.objects).wait();
    }
}

impl Source for Revision {
    fn kind(&self, path: &Path) -> Result<Kind, Fault> {
        match self.tracked(path) {
            Some((kind, _)) => Ok(kind),
            None => Some(self.now.source.kind(path)?)
                .filter(|kind| self.is_kept(path, *kind))
                .ok_or(Fault::Missing),
        }
    }

    fn link_target(&self, path: &Path) -> Result<PathBuf, Fault> {
        match self.tracked(path) {
            Some((_, id)) => Ok(String::from_utf8_lossy(&self.object(id)?).as_ref().into()),
            None => self.now.source.link_target(path),
        }
    }

    fn list(&self, folder: &Path) -> Result<Arc<Listing>, Fault> {
        let tracked =
            paths::below(folder, &self.now.place().project).and_then(|way| self.folders.get(&way));
        let present = self.now.source.list(folder);
        if tracked.is_none() && (present.is_err() || self.is_shared(folder, Kind::Folder)) {
            return present;
        }
        let tracked = tracked.map_or(&[][..], Vec::as_slice);
        let entries = || {
            tracked
                .iter()
                .map(|entry| (&self.rows[entry.name.clone()], entry.kind))
        };
        if present
            .as_ref()
            .is_ok_and(|present| present.iter().eq(entries()))
        {
            return present;
        }
        let mut listing = Listing::default();
        entries().for_each(|(name, kind)| listing.push(name, kind));
        for (name, kind) in present.iter().flat_map(|present| present.iter()) {
            if self.entry(tracked, name).is_none() && self.is_kept(&folder.join(name), kind) {
                listing.push(name, kind);
            }
        }
        Ok(Arc::new(listing.sorted()))
    }

    fn read(&self, path: &Path) -> Result<Arc<File>, Fault> {
        let Some((_, id)) = self.tracked(path) else {
            return self.now.source.read(path);
        };
        let bytes = self.object(id)?;
        // An unchanged file is shared with the other side, and so are its token counts. So is one that
        // differs only in the line ends that git gave it on checkout.
        let is_same = |file: &Arc<File>| {
            file.bytes() == bytes || file.text.replace("\r\n", "\n").as_bytes() == bytes
        };
        self.now
            .read(path)
            .ok()
            .filter(|file| file.real == path && is_same(file))
            .map_or_else(|| File::new(path, bytes), Ok)
    }
}
