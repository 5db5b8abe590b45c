//! A private folder, with nothing above it that an agent would obey.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use tempfile::TempDir;

use super::copy::steers_agents;
use super::error::Error;

/// The variable by which a user moves the scratch folder. On Windows it comes before `TEMP`.
pub(crate) const TEMPORARY_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// Dropping it removes the folder.
pub(super) struct Scratch(TempDir);

impl Scratch {
    pub(super) fn new() -> Result<Self, Error> {
        let temporary = dunce::canonicalize(env::temp_dir())?;
        if !cfg!(windows) || !is_in_profile(&temporary) {
            return Self::new_in(&temporary);
        }
        // From below the profile, an agent that searches upwards would find the user's own rules and settings.
        let Some(shared) = env::var_os("ProgramData") else {
            return Self::new_in(&temporary);
        };
        let scratch = Self::new_in(&dunce::canonicalize(shared)?)?;
        shut_out_other_users(scratch.0.path())?;
        Ok(scratch)
    }

    fn new_in(parent: &Path) -> Result<Self, Error> {
        if let Some(path) = steering_entry_above(parent) {
            return Err(Error::SteeredFromAbove { path });
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self(builder.prefix("rulelint-").tempdir_in(parent)?))
    }

    /// The folder for a scene, emptied. It is the same each time, so that paths in the prompt are too.
    pub(super) fn cleared_root(&self) -> io::Result<PathBuf> {
        let root = self.0.path().join("root");
        if root.exists() {
            fs::remove_dir_all(&root)?;
        }
        fs::create_dir(&root)?;
        Ok(root)
    }

    /// The agent's folder for temporary files, which lasts from one run to the next.
    pub(super) fn temporary(&self) -> io::Result<PathBuf> {
        let folder = self.0.path().join("tmp");
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }
}

fn is_in_profile(folder: &Path) -> bool {
    env::home_dir()
        .and_then(|profile| dunce::canonicalize(profile).ok())
        .is_some_and(|profile| folder.starts_with(profile))
}

/// Agents look for settings and plugins in the folders above their own.
fn steering_entry_above(parent: &Path) -> Option<PathBuf> {
    parent
        .ancestors()
        .filter(|folder| folder.parent().is_some())
        .flat_map(fs::read_dir)
        .flatten()
        .flatten()
        .find(|entry| steers_agents(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
}

/// In `ProgramData`, a new folder inherits every user's right to read it and to add to it.
fn shut_out_other_users(folder: &Path) -> io::Result<()> {
    const FULL_ACCESS_FOR_THE_OWNER: &str = "*S-1-3-4:(OI)(CI)F";
    let system = env::var_os("SystemRoot").unwrap_or_else(|| r"C:\Windows".into());
    let output = Command::new(Path::new(&system).join(r"System32\icacls.exe"))
        .arg(folder)
        .args(["/inheritance:r", "/grant:r", FULL_ACCESS_FOR_THE_OWNER])
        .output()?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(said.trim()));
    }
    // Someone may have been quicker.
    match fs::read_dir(folder)?.next() {
        Some(_) => Err(io::ErrorKind::DirectoryNotEmpty.into()),
        None => Ok(()),
    }
}
