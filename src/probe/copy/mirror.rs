//! The scratch copy keeps each file's absolute path below its own root, so the ways between files stay as they are.
//!
//! On Windows, `C:\` becomes the folder `C` of the root, and `\\server\share` becomes `UNC\server\share`.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf, Prefix};

use crate::agents::memory_folder_name;
use crate::scan::paths;

const SHARES: &str = "UNC";
/// Claude Code cuts a longer name, and adds a hash.
const LONGEST_MEMORY_NAME: usize = 200;

pub(crate) struct Mirror {
    pub(crate) root: PathBuf,
    /// The name of the repository's folder of auto memory, for the user and in the copy.
    own_memory: OsString,
    copied_memory: OsString,
}

impl Mirror {
    pub(crate) fn new(root: PathBuf, repository: &Path) -> Self {
        let own_memory = OsString::from(memory_folder_name(repository));
        let mut copied_memory = OsString::from(memory_folder_name(&below(&root, repository)));
        // Under its own name, neither the agent nor the simulation finds it, and it counts as not probed.
        if copied_memory.len() > LONGEST_MEMORY_NAME {
            copied_memory = own_memory.clone();
        }
        Self {
            root,
            own_memory,
            copied_memory,
        }
    }

    /// The copy's place for an absolute `path`. No number of `..` leads out of the root.
    pub(crate) fn inside(&self, path: &Path) -> PathBuf {
        let normal = paths::join(Path::new(""), path);
        let renamed = with_memory_renamed(&normal, &self.own_memory, &self.copied_memory);
        below(&self.root, &renamed)
    }

    /// The user's path for one in the copy. Any other is the user's already.
    pub(crate) fn original(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.root) {
            Ok(rest) => with_memory_renamed(&absolute(rest), &self.copied_memory, &self.own_memory),
            Err(_) => path.to_owned(),
        }
    }

    /// An absolute path in a rule, which leads to `target`, pointed into the copy. Only its start is changed, so its
    /// escapes stay.
    pub(super) fn written_inside(&self, written: &str, target: &Path) -> String {
        let drive_bytes = match Path::new(written).components().next() {
            Some(Component::Prefix(drive)) => drive.as_os_str().len(),
            _ => 0,
        };
        let top = target.ancestors().last().unwrap_or(target);
        paths::with_slashes(&below(&self.root, top)) + &written[drive_bytes..]
    }
}

/// An agent's output, with the paths of the copy at `root` turned back into the user's.
pub(crate) fn with_original_paths(output: &str, root: &Path) -> String {
    let root = root.to_string_lossy();
    let mut output = output.to_owned();
    if cfg!(windows) {
        for drive in 'A'..='Z' {
            output = output.replace(&format!(r"{root}\{drive}\"), &format!(r"{drive}:\"));
        }
    }
    output.replace(&*root, "")
}

fn below(root: &Path, path: &Path) -> PathBuf {
    let mut inside = root.to_owned();
    for part in path.components() {
        match part {
            Component::Prefix(drive) => inside.extend(drive_folders(drive.kind())),
            Component::Normal(name) if is_plain(Path::new(name)) => inside.push(name),
            _ => {}
        }
    }
    inside
}

/// On Windows, pushing a name such as `C:` would replace the whole path.
fn is_plain(name: &Path) -> bool {
    matches!(name.components().next(), Some(Component::Normal(_)))
}

fn drive_folders(drive: Prefix) -> Vec<OsString> {
    match drive {
        Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => {
            vec![char::from(letter).to_ascii_uppercase().to_string().into()]
        }
        Prefix::UNC(server, share) | Prefix::VerbatimUNC(server, share) => {
            let names = [SHARES.as_ref(), server, share].into_iter();
            let plain = names.filter(|name| is_plain(Path::new(name)));
            plain.map(OsString::from).collect()
        }
        Prefix::Verbatim(_) | Prefix::DeviceNS(_) => Vec::new(),
    }
}

/// The path that [`below`] turns into `way` from the root.
fn absolute(way: &Path) -> PathBuf {
    if !cfg!(windows) {
        return Path::new("/").join(way);
    }
    let way = way.to_string_lossy();
    match way.split_once('\\').unwrap_or((&way, "")) {
        (SHARES, rest) => format!(r"\\{rest}").into(),
        (drive, rest) => format!(r"{drive}:\{rest}").into(),
    }
}

fn with_memory_renamed(path: &Path, from: &OsString, to: &OsString) -> PathBuf {
    for folder in path.ancestors() {
        if folder.file_name() == Some(from)
            && paths::name(paths::parent(folder)) == "projects"
            && let Ok(rest) = path.strip_prefix(folder)
        {
            return paths::join(&folder.with_file_name(to), rest);
        }
    }
    path.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_mirrors(mirror: &Mirror, own: &str, copied: &str) {
        assert_eq!(mirror.inside(Path::new(own)), Path::new(copied));
        assert_eq!(mirror.original(Path::new(copied)), Path::new(own));
    }

    #[test]
    fn no_number_of_steps_up_leads_out() {
        let mirror = Mirror::new("/r".into(), Path::new("/ws"));
        assert_eq!(mirror.inside(Path::new("/a/../../../b")), Path::new("/r/b"));
    }

    #[cfg(unix)]
    #[test]
    fn auto_memory_is_named_after_the_copy() {
        let mirror = Mirror::new("/r".into(), Path::new("/my.ws"));
        assert_mirrors(&mirror, "/projects/-my-ws/m", "/r/projects/-r-my-ws/m");
        assert_mirrors(&mirror, "/other/-my-ws/m", "/r/other/-my-ws/m");
    }

    #[cfg(windows)]
    #[test]
    fn each_drive_and_share_has_a_folder() {
        let mirror = Mirror::new(r"C:\r".into(), Path::new(r"D:\ws"));
        assert_mirrors(&mirror, r"C:\a", r"C:\r\C\a");
        assert_mirrors(&mirror, r"d:\a", r"C:\r\D\a");
        assert_mirrors(&mirror, r"\\host\share\a", r"C:\r\UNC\host\share\a");
    }

    #[cfg(windows)]
    #[test]
    fn an_import_moves_with_or_without_its_drive() {
        let mirror = Mirror::new(r"C:\r".into(), Path::new(r"D:\ws"));
        for written in ["D:/a.md", "/a.md"] {
            let moved = mirror.written_inside(written, Path::new(r"D:\a.md"));
            assert_eq!(moved, "C:/r/D/a.md", "{written}");
        }
    }
}
