//! Conformance cases: a small tree of files, and the markers that a real agent sent when started on it.
//! The tests hold the models against them, and `probe` holds them against an installed agent.
//! `tests/cases/README.md` gives the format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use base64::Engine;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::agents::conversation::Step;

/// Each file is a second newer than the one before. Compaction can go by that.
const FIRST_MODIFIED: u64 = 1_700_000_000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Case {
    /// In the order of their times of modification.
    #[serde(deserialize_with = "in_order")]
    pub files: Vec<(String, Content)>,
    pub dirs: Vec<String>,
    pub symlinks: BTreeMap<String, String>,
    pub git: Option<Vec<String>>,
    pub cwd: Option<String>,
    pub env: BTreeMap<String, String>,
    pub touch: Vec<String>,
    pub attach: Vec<String>,
    /// For each `agent@version`, the markers of each request.
    pub observed: BTreeMap<String, Vec<Vec<String>>>,
    pub expect: Option<Expectation>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Content {
    Text(String),
    Parts(Vec<Content>),
    Bytes {
        base64: String,
    },
    Encoded {
        text: String,
        repeat: Option<usize>,
        encoding: Option<String>,
    },
}

/// What `check` must say.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Expectation {
    /// Each lint, with the start of its path.
    pub findings: Option<Vec<(String, String)>>,
    pub exit: i32,
    pub args: Vec<String>,
    pub says: Vec<String>,
    pub never: Vec<String>,
    pub runs: Vec<ExpectedRun>,
}

/// What another command must say.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ExpectedRun {
    pub args: Vec<String>,
    pub says: Vec<String>,
    pub never: Vec<String>,
    /// The first in its JSON.
    pub fate: Option<String>,
}

fn in_order<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(String, Content)>, D::Error> {
    let mut files = Vec::new();
    for (name, content) in serde_json::Map::deserialize(deserializer)? {
        files.push((
            name,
            Content::deserialize(content).map_err(D::Error::custom)?,
        ));
    }
    Ok(files)
}

/// A case that is laid out. Every path is absolute.
pub struct Scene {
    pub root: PathBuf,
    pub home: PathBuf,
    pub cwd: PathBuf,
    pub env: BTreeMap<String, String>,
    /// The files that are read.
    pub touch: Vec<PathBuf>,
}

/// The words such as `MARK_STYLE` in `text`, in order.
pub fn markers(text: &str) -> Vec<String> {
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find("MARK_") {
        let is_inside = |character: char| {
            character.is_ascii_uppercase() || character.is_ascii_digit() || character == '_'
        };
        let word = rest[start..]
            .split(|character| !is_inside(character))
            .next()
            .unwrap_or_default();
        found.extend(
            Some(word.trim_end_matches('_'))
                .filter(|word| word.len() > "MARK_".len())
                .map(str::to_owned),
        );
        rest = &rest[start + word.len()..];
    }
    found
}

impl Content {
    fn bytes(&self, root: &str) -> io::Result<Vec<u8>> {
        Ok(match self {
            Self::Text(text) => text.replace("$ROOT", root).into_bytes(),
            Self::Parts(parts) => parts
                .iter()
                .map(|part| part.bytes(root))
                .collect::<io::Result<Vec<_>>>()?
                .concat(),
            Self::Bytes { base64 } => base64::prelude::BASE64_STANDARD
                .decode(base64)
                .map_err(io::Error::other)?,
            Self::Encoded {
                text,
                repeat,
                encoding,
            } => encode(text, encoding.as_deref().unwrap_or("utf-8"))?.repeat(repeat.unwrap_or(1)),
        })
    }
}

fn encode(text: &str, encoding: &str) -> io::Result<Vec<u8>> {
    Ok(match encoding {
        "utf-16" => [0xfeff]
            .into_iter()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect(),
        "utf-16-le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16-be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        label => {
            let known =
                encoding_rs::Encoding::for_label(label.replace("latin-", "latin").as_bytes());
            known
                .ok_or_else(|| io::Error::other(format!("unknown encoding {label}")))?
                .encode(text)
                .0
                .into_owned()
        }
    })
}

impl Case {
    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(serde_json::from_slice(&fs::read(path)?)?)
    }

    /// `probe` can have an agent read files, and take no other step.
    pub fn if_only_reads(self) -> io::Result<Self> {
        match self
            .touch
            .iter()
            .find(|written| step_of(written, Path::new("")).file().is_none())
        {
            Some(step) => Err(io::Error::other(format!(
                "the step `{step}` cannot be replayed"
            ))),
            None => Ok(self),
        }
    }

    pub fn steps(&self, root: &Path) -> Vec<Step> {
        self.touch
            .iter()
            .map(|written| step_of(written, root))
            .collect()
    }

    /// Writes the tree under `root`, an empty folder whose path holds no link.
    pub fn lay_out(&self, root: &Path) -> io::Result<Scene> {
        let root_text = crate::scan::paths::with_slashes(root);
        let cwd = self.cwd.as_deref().unwrap_or("ws");
        let place = |name: &str| {
            let path = crate::scan::paths::join(root, name);
            if !path.starts_with(root) {
                return Err(io::Error::other(format!(
                    "{name} lies outside the case's root"
                )));
            }
            fs::create_dir_all(path.parent().unwrap_or(root)).map(|()| path)
        };
        for folder in ["home", cwd]
            .into_iter()
            .chain(self.dirs.iter().map(String::as_str))
        {
            fs::create_dir_all(place(folder)?)?;
        }
        for (second, (name, content)) in (FIRST_MODIFIED..).zip(&self.files) {
            let path = place(name)?;
            fs::write(&path, content.bytes(&root_text)?)?;
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            fs::File::options()
                .write(true)
                .open(path)?
                .set_modified(time)?;
        }
        for repository in self.git.clone().unwrap_or_else(|| vec!["ws".to_owned()]) {
            make_git_folder(&place(&format!("{repository}/.git"))?)?;
        }
        for (name, target) in &self.symlinks {
            link(
                Path::new(&target.replace("$ROOT", &root_text)),
                &place(name)?,
            )?;
        }
        let env = self
            .env
            .iter()
            .map(|(name, value)| (name.clone(), value.replace("$ROOT", &root_text)))
            .collect();
        let touch = self
            .steps(root)
            .iter()
            .filter_map(Step::file)
            .map(Path::to_owned)
            .collect();
        Ok(Scene {
            root: root.to_owned(),
            home: root.join("home"),
            cwd: root.join(cwd),
            env,
            touch,
        })
    }
}

fn step_of(written: &str, root: &Path) -> Step {
    match written.strip_prefix("subagent:") {
        Some(name) => Step::Subagent(name.to_owned()),
        None if written == "compact:" => Step::Compact,
        None => Step::Read(root.join(written)),
    }
}

/// Makes the least that git takes for a `.git` folder.
pub fn make_git_folder(folder: &Path) -> io::Result<()> {
    for part in ["objects", "refs"] {
        fs::create_dir_all(folder.join(part))?;
    }
    fs::write(folder.join("HEAD"), "ref: refs/heads/main\n")
}

/// Makes a symbolic link at `path`.
pub fn link(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(windows)]
    return match path.with_file_name(target).is_dir() {
        true => std::os::windows::fs::symlink_dir(target, path),
        false => std::os::windows::fs::symlink_file(target, path),
    };
}
