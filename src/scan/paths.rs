//! Arithmetic on absolute, normalised paths. Nothing here touches a file.
//!
//! `Path` parses all of a path for each question. A run asks many thousands, so the usual ones go by bytes.

use std::ffi::OsStr;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// `base` joined with `path`, with `.` and `..` taken out as text.
pub fn join(base: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let mut joined = PathBuf::with_capacity(base.as_os_str().len() + path.as_os_str().len() + 1);
    joined.push(base);
    let mut names = path
        .as_os_str()
        .as_encoded_bytes()
        .split(|&byte| byte == b'/');
    if cfg!(unix) && names.all(is_name) {
        joined.push(path);
        return joined;
    }
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(joined.pop()),
            other => joined.push(other),
        }
    }
    joined
}

fn is_name(bytes: &[u8]) -> bool {
    !matches!(bytes, b"" | b"." | b"..")
}

/// The folder and the last name. `None` for a root.
pub fn split(path: &Path) -> Option<(&Path, &OsStr)> {
    split_bytes(path).or_else(|| Some((path.parent()?, path.file_name()?)))
}

/// `None` wherever `Path` might tidy something away, such as a `.` or a second `/`. The caller then asks `Path`.
#[cfg(unix)]
fn split_bytes(path: &Path) -> Option<(&Path, &OsStr)> {
    use std::os::unix::ffi::OsStrExt;
    let bytes = path.as_os_str().as_bytes();
    let slash = bytes.iter().rposition(|&byte| byte == b'/')?;
    let (folder, name) = (&bytes[..slash], &bytes[slash + 1..]);
    let is_plain = is_name(name) && !matches!(folder.last(), None | Some(b'/' | b'.'));
    is_plain.then(|| {
        (
            Path::new(OsStr::from_bytes(folder)),
            OsStr::from_bytes(name),
        )
    })
}

#[cfg(not(unix))]
fn split_bytes(_: &Path) -> Option<(&Path, &OsStr)> {
    None
}

fn above(path: &Path) -> Option<&Path> {
    match split_bytes(path) {
        Some((folder, _)) => Some(folder),
        None => path.parent(),
    }
}

pub fn parent(path: &Path) -> &Path {
    above(path).unwrap_or(path)
}

/// `path`, and each folder above it.
pub fn ancestors(path: &Path) -> impl Iterator<Item = &Path> {
    std::iter::successors(Some(path), |path| above(path))
}

/// The last name, or nothing if it is not UTF-8.
pub fn name(path: &Path) -> &str {
    split(path)
        .and_then(|(_, name)| name.to_str())
        .unwrap_or_default()
}

/// Whether the last names of `path` are those of `way`.
pub fn ends_with(path: &Path, way: &str) -> bool {
    let last = way
        .trim_end_matches('/')
        .bytes()
        .rev()
        .take_while(|&byte| byte != b'/');
    let bytes = path.as_os_str().as_encoded_bytes().iter().copied().rev();
    last.zip(bytes).all(|(one, other)| one == other) && path.ends_with(way)
}

pub fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    if MAIN_SEPARATOR == '/' {
        text.into_owned()
    } else {
        text.replace(MAIN_SEPARATOR, "/")
    }
}

/// Whether `path` is `folder` or lies in it. Bytes are compared, which is much faster than `Path::starts_with`.
pub fn within(path: &Path, folder: &Path) -> bool {
    let folder = folder.as_os_str().as_encoded_bytes();
    let Some(rest) = path.as_os_str().as_encoded_bytes().strip_prefix(folder) else {
        return false;
    };
    rest.first().is_none_or(is_separator) || folder.last().is_some_and(is_separator)
}

fn is_separator(byte: &u8) -> bool {
    std::path::is_separator(char::from(*byte))
}

/// The way from `folder` down to `path`, with `/`.
pub fn below(path: &Path, folder: &Path) -> Option<String> {
    let rest = within(path, folder)
        .then(|| &path.as_os_str().as_encoded_bytes()[folder.as_os_str().len()..])?;
    let separators = rest.iter().take_while(|byte| is_separator(byte)).count();
    let way = match str::from_utf8(&rest[separators..]) {
        Ok(way) => way.to_owned(),
        Err(_) => String::from_utf8_lossy(&rest[separators..]).into_owned(),
    };
    Some(if MAIN_SEPARATOR == '/' {
        way
    } else {
        way.replace(MAIN_SEPARATOR, "/")
    })
}

/// The way from `folder` to `path`, with `/`, going up where it must.
pub fn relative(path: &Path, folder: &Path) -> String {
    let found = ancestors(folder)
        .enumerate()
        .find_map(|(ups, ancestor)| Some("../".repeat(ups) + &below(path, ancestor)?));
    match found.as_deref().map(|way| way.trim_end_matches('/')) {
        Some("") => ".".to_owned(),
        Some(way) => way.to_owned(),
        None => with_slashes(path),
    }
}

/// The folders from `top` down to `bottom`, both included. Empty unless `bottom` is within `top`.
pub fn chain<'a>(top: &Path, bottom: &'a Path) -> Vec<&'a Path> {
    let mut folders: Vec<&Path> = ancestors(bottom)
        .take_while(|folder| within(folder, top))
        .collect();
    folders.reverse();
    folders
}

/// No system opens a longer path, and our own look-ups recurse once for each name in it.
pub fn is_too_long(path: &Path) -> bool {
    path.as_os_str().len() > 4096
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn bytes_give_the_answers_of_the_standard_library(path in "[/.aあ]{0,9}") {
            let path = Path::new(&path);
            let ours: Vec<_> = ancestors(path).map(Path::as_os_str).collect();
            let theirs: Vec<_> = path.ancestors().map(Path::as_os_str).collect();
            prop_assert_eq!(ours, theirs);
            prop_assert_eq!(split(path), path.parent().zip(path.file_name()));
        }
    }

    #[test]
    fn an_end_is_made_of_whole_names() {
        assert!(ends_with(Path::new("/p/.claude/skills"), ".claude/skills"));
        assert!(!ends_with(
            Path::new("/p/a.claude/skills"),
            ".claude/skills"
        ));
        assert!(!ends_with(Path::new("/p/.claude/skill"), ".claude/skills"));
    }
}
