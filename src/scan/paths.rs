//! Arithmetic on absolute, normalised paths. Nothing here touches a file.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// `base` joined with `path`, with `.` and `..` taken out as text.
pub fn join(base: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let mut joined = PathBuf::with_capacity(base.as_os_str().len() + path.as_os_str().len() + 1);
    joined.push(base);
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(joined.pop()),
            other => joined.push(other),
        }
    }
    joined
}

pub fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The last name, or nothing if it is not UTF-8.
pub fn name(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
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
    let rest = String::from_utf8_lossy(rest);
    Some(with_slashes(Path::new(
        rest.trim_start_matches(std::path::is_separator),
    )))
}

/// The way from `folder` to `path`, with `/`, going up where it must.
pub fn relative(path: &Path, folder: &Path) -> String {
    let found = folder
        .ancestors()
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
    let mut folders: Vec<&Path> = bottom
        .ancestors()
        .take_while(|folder| within(folder, top))
        .collect();
    folders.reverse();
    folders
}

/// No system opens a longer path, and our own look-ups recurse once for each name in it.
pub fn is_too_long(path: &Path) -> bool {
    path.as_os_str().len() > 4096
}
