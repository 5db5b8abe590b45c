//! The few settings of git that decide what is ignored and tracked, from all the places where git looks.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::config_syntax::{self, Setting};
use super::{Repository, command, read_text};
use crate::scan::spelling::Folding;
use crate::scan::{Error, Place, paths};

const EXCLUDES_FILE: &str = "core.excludesfile";
const IGNORE_CASE: &str = "core.ignorecase";
const PRECOMPOSE: &str = "core.precomposeunicode";
const SYMLINKS: &str = "core.symlinks";
const OBJECT_FORMAT: &str = "extensions.objectformat";
const WORKTREE_CONFIG: &str = "extensions.worktreeconfig";
const KEYS: &[&str] = &[
    EXCLUDES_FILE,
    IGNORE_CASE,
    PRECOMPOSE,
    SYMLINKS,
    OBJECT_FORMAT,
    WORKTREE_CONFIG,
];
/// Files that include each other would be read without end.
const MAX_FILES: usize = 32;

pub(in crate::scan) struct Settings {
    pub(super) excludes_file: Option<PathBuf>,
    /// Which names git takes for the same.
    pub(in crate::scan) folding: Folding,
    /// Otherwise a link is checked out as a file that holds its target.
    pub(in crate::scan) makes_links: bool,
    /// The length of an object's ID.
    pub(super) id_bytes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            excludes_file: None,
            folding: Folding::NONE,
            makes_links: true,
            id_bytes: 20,
        }
    }
}

/// Something that only git can read rightly, or say what is wrong with.
struct Unusual;

struct Reader<'a> {
    place: &'a Place,
    /// Those of `KEYS`, the weakest first.
    found: Vec<Setting>,
    files_read: usize,
}

pub(super) fn read(repository: &Repository) -> Result<Settings, Error> {
    let mut reader = Reader {
        place: &repository.place,
        found: Vec::new(),
        files_read: 0,
    };
    if reader.read_all(repository).is_err() {
        reader.found = ask_git(repository)?;
    }
    let excludes_file = match reader.value(EXCLUDES_FILE) {
        None => in_config_home(reader.place, "git/ignore"),
        Some("") => None,
        Some(written) => match reader.locate(&repository.root, written) {
            Ok(path) => Some(path),
            Err(Unusual) => {
                let arguments = ["--type=path", "--get", EXCLUDES_FILE];
                Some(repository.git().text("config", &arguments)?.into())
            }
        },
    };
    let is_sha256 = reader.value(OBJECT_FORMAT) == Some("sha256");
    Ok(Settings {
        excludes_file,
        folding: Folding {
            case: reader.switch(IGNORE_CASE).unwrap_or(false),
            form: reader.switch(PRECOMPOSE).unwrap_or(false),
        },
        makes_links: reader.switch(SYMLINKS).unwrap_or(true),
        id_bytes: if is_sha256 { 32 } else { 20 },
    })
}

fn ask_git(repository: &Repository) -> Result<Vec<Setting>, Error> {
    // In a repository that it refuses, `git config` leaves out the local settings without a word.
    repository.git().output("rev-parse", &["--git-dir"])?;
    let rows = repository.git().output("config", &["--list", "-z"])?;
    let mut settings = Vec::new();
    for row in String::from_utf8_lossy(&rows).split_terminator('\0') {
        let mut parts = row.splitn(2, '\n').map(str::to_owned);
        settings.push(Setting {
            key: parts.next().unwrap_or_default(),
            value: parts.next(),
        });
    }
    Ok(settings)
}

impl Reader<'_> {
    fn last(&self, key: &str) -> Option<&Setting> {
        self.found.iter().rfind(|setting| setting.key == key)
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.last(key)?.value.as_deref()
    }

    fn switch(&self, key: &str) -> Option<bool> {
        Some(self.last(key)?.value.as_deref().is_none_or(is_true))
    }

    fn read_all(&mut self, repository: &Repository) -> Result<(), Unusual> {
        let system = system_file(self.place);
        for path in system.into_iter().chain(global_files(self.place)) {
            self.read_file(&repository.root.join(path))?;
        }
        if let Some(folders) = repository.folders() {
            self.read_file(&folders.common.join("config"))?;
            if self.switch(WORKTREE_CONFIG) == Some(true) {
                self.read_file(&folders.private.join("config.worktree"))?;
            }
        }
        if environment_has_a_say(self.place) {
            return Err(Unusual);
        }
        Ok(())
    }

    fn read_file(&mut self, path: &Path) -> Result<(), Unusual> {
        self.files_read += 1;
        if self.files_read > MAX_FILES {
            return Err(Unusual);
        }
        // git will meet the same fault, and knows whether it matters.
        let Some(text) = read_text(path).or(Err(Unusual))? else {
            return Ok(());
        };
        for setting in config_syntax::parse(&text).ok_or(Unusual)? {
            let key = &*setting.key;
            if KEYS.contains(&key) {
                self.found.push(setting);
            } else if key == "include.path" {
                self.include(path, &setting)?;
            } else if key.starts_with("includeif.") && key.ends_with(".path") {
                // Most such files set a name or a key, and then the condition need not be understood.
                let before = self.found.len();
                self.include(path, &setting)?;
                if self.found.len() > before {
                    return Err(Unusual);
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, from: &Path, setting: &Setting) -> Result<(), Unusual> {
        let written = setting.value.as_deref().ok_or(Unusual)?;
        self.read_file(&self.locate(paths::parent(from), written)?)
    }

    fn locate(&self, base: &Path, written: &str) -> Result<PathBuf, Unusual> {
        match written.strip_prefix("~/") {
            Some(rest) => Ok(home(self.place).ok_or(Unusual)?.join(rest)),
            None if written.starts_with('~') || written.starts_with("%(") => Err(Unusual),
            None => Ok(base.join(written)),
        }
    }
}

fn is_true(value: &str) -> bool {
    !matches!(
        &*value.to_ascii_lowercase(),
        "" | "0" | "false" | "no" | "off"
    )
}

/// git prefers `HOME` on Windows too.
fn home(place: &Place) -> Option<PathBuf> {
    let given = place.raw_variable("HOME").map(PathBuf::from);
    given.or_else(|| place.home.clone().filter(|_| cfg!(windows)))
}

fn in_config_home(place: &Place, way: &str) -> Option<PathBuf> {
    let folder = match place.raw_variable("XDG_CONFIG_HOME") {
        Some(folder) => PathBuf::from(folder),
        None => home(place)?.join(".config"),
    };
    Some(folder.join(way))
}

fn global_files(place: &Place) -> Vec<PathBuf> {
    if let Some(path) = place.raw_variable("GIT_CONFIG_GLOBAL") {
        return vec![path.into()];
    }
    let in_home = home(place).map(|home| home.join(".gitconfig"));
    let files = [in_config_home(place, "git/config"), in_home];
    files.into_iter().flatten().collect()
}

/// The place is compiled into git. It is `etc` beside the folder of the program, or `/etc` for the system's own.
fn system_file(place: &Place) -> Option<PathBuf> {
    let switch = place.raw_variable("GIT_CONFIG_NOSYSTEM");
    if switch.and_then(OsStr::to_str).is_some_and(is_true) {
        return None;
    }
    if let Some(path) = place.raw_variable("GIT_CONFIG_SYSTEM") {
        return Some(path.into());
    }
    let program = command::program(place)?;
    let mut prefix = program.parent()?.parent()?;
    if matches!(paths::name(prefix), "mingw64" | "clangarm64") || prefix == Path::new("/usr") {
        prefix = prefix.parent()?;
    }
    Some(paths::join(prefix, "etc/gitconfig"))
}

/// Whether `git -c`, or its numbered variables, may set one of the keys.
fn environment_has_a_say(place: &Place) -> bool {
    place.environment.iter().any(|(name, value)| {
        let name = name.as_encoded_bytes();
        if name != b"GIT_CONFIG_PARAMETERS" && !name.starts_with(b"GIT_CONFIG_KEY_") {
            return false;
        }
        let value = value.to_string_lossy().to_ascii_lowercase();
        value.contains("include") || KEYS.iter().any(|key| value.contains(key))
    })
}
