//! The variables that an agent is given. Every folder in them that is the user's own lies in the scratch folder.

use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::cases::Scene;
use crate::scan::{Environment, Place, paths};

/// Windows programs do not start without these, and they tell nothing about the user.
const WINDOWS_SYSTEM: &[&str] = &[
    "ComSpec",
    "OS",
    "PROCESSOR_ARCHITECTURE",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "SystemDrive",
    "SystemRoot",
    "windir",
];

/// The kinds of program that Windows starts without asking the registry, in its own order.
pub(super) const WINDOWS_PROGRAMS: &str = ".COM;.EXE;.BAT;.CMD";

/// A scene as the agent sees it.
pub(super) fn place_of(scene: &Scene) -> io::Result<Place> {
    Place::new(&scene.cwd, of_scene(scene), true)
}

fn of_scene(scene: &Scene) -> Environment {
    let mut environment = Environment::new();
    for (name, value) in &scene.env {
        environment.insert(name.into(), value.into());
    }
    for name in ["HOME", "USERPROFILE"] {
        environment.insert(name.into(), scene.home.clone().into());
    }
    environment
}

/// Replaces all of the command's variables.
pub(super) fn isolate(
    command: &mut Command,
    scene: &Scene,
    search_path: &[PathBuf],
    temporary: &Path,
) -> io::Result<()> {
    let search_path = env::join_paths(search_path).map_err(io::Error::other)?;
    command
        .env_clear()
        .env("LANG", "C.UTF-8")
        .env("NO_COLOR", "1")
        .env("DO_NOT_TRACK", "1")
        .env("PATH", search_path)
        .env("TMPDIR", temporary);
    if cfg!(windows) {
        add_windows_system(command);
        add_windows_folders(command, &scene.home, temporary)?;
    }
    command.envs(of_scene(scene));
    Ok(())
}

fn add_windows_system(command: &mut Command) {
    for name in WINDOWS_SYSTEM {
        if let Some(value) = env::var_os(name) {
            command.env(name, value);
        }
    }
    // npm's `.cmd` file calls `node`, which must not be a project's `node.js` or `node.vbs` in the copy.
    command
        .env("PATHEXT", WINDOWS_PROGRAMS)
        .env("NoDefaultCurrentDirectoryInExePath", "1");
}

fn add_windows_folders(command: &mut Command, home: &Path, temporary: &Path) -> io::Result<()> {
    command.env("TEMP", temporary).env("TMP", temporary);
    for (name, way) in [
        ("APPDATA", "AppData/Roaming"),
        ("LOCALAPPDATA", "AppData/Local"),
        // Codex asks the system for the profile, whatever `USERPROFILE` says.
        ("CODEX_HOME", ".codex"),
    ] {
        let folder = paths::join(home, way);
        fs::create_dir_all(&folder)?;
        command.env(name, folder);
    }
    // Where these are not set, Node fills in the user's own for the programs that it starts.
    let mut parts = home.components();
    if let Some(Component::Prefix(drive)) = parts.next() {
        command
            .env("HOMEDRIVE", drive.as_os_str())
            .env("HOMEPATH", parts.as_path());
    }
    Ok(())
}
