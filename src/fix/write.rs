//! The only writes to the user's files. Each file is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::Change;
use crate::scan::paths;

/// Writes beside `path` and renames, so that a kill or a full disk leaves the old file. The mode stays.
pub fn atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
                return Err(io::Error::other(
                    "it has other hard links, which a new file would not share",
                ));
            }
            // Only root may give a file away, and only root needs to.
            let _ = std::os::unix::fs::fchown(new.as_file(), Some(old.uid()), Some(old.gid()));
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_data()?;
    new.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Gives a file its new text, and moves it to `path` if that is another.
pub fn change(path: &Path, change: &Change) -> io::Result<()> {
    let from = &change.original.real;
    if fs::read(from)? != change.original.bytes() {
        return Err(io::Error::other("it changed while rulelint ran"));
    }
    if path != from && fs::symlink_metadata(path).is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    if change.bytes != change.original.bytes() {
        atomically(from, &change.bytes)?;
    }
    if path != from {
        fs::create_dir_all(paths::parent(path))?;
        fs::rename(from, path)?;
        // Removing a folder fails unless the move has left it empty.
        from.ancestors()
            .skip(1)
            .take_while(|folder| !paths::within(path, folder) && fs::remove_dir(folder).is_ok())
            .count();
    }
    Ok(())
}
