//! The only writes to the user's files. Each file is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::draft::{Change, Draft};
use crate::parallel;
use crate::scan::{File, paths};

/// With fewer files, waiting for the disk is quicker than starting a thread.
const MANY_FILES: usize = 8;

/// A file that could not be written, and is as it was.
pub struct Unwritten {
    pub path: PathBuf,
    pub cause: Error,
}

#[derive(Debug)]
pub enum Error {
    ChangedMeanwhile,
    HardLinked,
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Writes beside `path` and renames, so that a kill or a full disk leaves the old file. The mode stays.
pub fn atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let old = fs::metadata(path).ok();
    let mut builder = tempfile::Builder::new();
    // No agent loads a file of this name, should one be left behind.
    builder.prefix(".rulelint-").suffix(".tmp");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(
        if old.is_some() { 0o600 } else { 0o666 },
    ));
    let mut new = builder.tempfile_in(paths::parent(path))?;
    new.write_all(bytes)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            if old.nlink() > 1 {
                return Err(Error::HardLinked);
            }
            // Only root may give a file away, and only root needs to.
            let _ = std::os::unix::fs::fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_data()?;
    new.persist(path)
        .map(drop)
        .map_err(|failed| failed.error.into())
}

/// Writes all that can be written.
pub fn draft(draft: &Draft) -> Vec<Unwritten> {
    let files: Vec<_> = draft.files.iter().collect();
    let results = parallel::map(&files, 1 + files.len() / MANY_FILES, |(path, change)| {
        write_file(path, change)
    });
    let mut unwritten = Vec::new();
    for ((path, change), result) in files.into_iter().zip(results) {
        note(
            change.moved_from(path).unwrap_or(path),
            result,
            &mut unwritten,
        );
    }
    for file in &draft.deleted {
        note(&file.real, delete(file), &mut unwritten);
    }
    for (link, target) in &draft.links {
        // Where the file has not moved after all, the link is right as it is.
        if paths::join(paths::parent(link), target).exists() {
            note(link, repoint(link, target), &mut unwritten);
        }
    }
    // Only now, since another file may have been on its way into such a folder.
    for (path, change) in &draft.files {
        if let Some(from) = change.moved_from(path) {
            remove_empty_folders(from, path);
        }
    }
    unwritten
}

fn note(path: &Path, result: Result<(), Error>, unwritten: &mut Vec<Unwritten>) {
    if let Err(cause) = result {
        let path = path.to_owned();
        unwritten.push(Unwritten { path, cause });
    }
}

fn check_unchanged(file: &File) -> Result<(), Error> {
    if fs::read(&file.real)? == file.bytes() {
        Ok(())
    } else {
        Err(Error::ChangedMeanwhile)
    }
}

fn make_room(path: &Path) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    fs::create_dir_all(paths::parent(path))
}

/// Gives a file its new text, and moves it to `path` if that is another.
fn write_file(path: &Path, change: &Change) -> Result<(), Error> {
    let Some(original) = &change.original else {
        make_room(path)?;
        return atomically(path, &change.bytes);
    };
    check_unchanged(original)?;
    let is_moved = change.moved_from(path).is_some();
    if is_moved {
        make_room(path)?;
    }
    if change.is_edited() {
        atomically(&original.real, &change.bytes)?;
    }
    if is_moved {
        fs::rename(&original.real, path)?;
    }
    Ok(())
}

fn delete(file: &File) -> Result<(), Error> {
    check_unchanged(file)?;
    Ok(fs::remove_file(&file.real)?)
}

fn repoint(link: &Path, target: &Path) -> Result<(), Error> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_file as symlink;
    let new = tempfile::Builder::new()
        .prefix(".rulelint-")
        .make_in(paths::parent(link), |path| symlink(target, path))?;
    new.persist(link).map_err(|failed| failed.error.into())
}

fn remove_empty_folders(from: &Path, to: &Path) {
    for folder in from.ancestors().skip(1) {
        // Removing a folder fails unless the move has left it empty.
        if paths::within(to, folder) || fs::remove_dir(folder).is_err() {
            break;
        }
    }
}
