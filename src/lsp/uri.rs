//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::scan::paths;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');

/// `None` for what is no file, such as an editor's untitled document.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    let decoded = decode(uri)?;
    let local = if cfg!(windows) {
        for_windows(&decoded)
    } else {
        for_unix(decoded)?
    };
    let path = paths::join(Path::new(""), local);
    path.is_absolute().then_some(path)
}

pub(super) fn from_path(path: &Path) -> String {
    encode(&paths::with_slashes(path))
}

/// `/path` on this machine, or `//host/path` on another.
fn decode(uri: &str) -> Option<String> {
    let (scheme, rest) = uri.split_once(':')?;
    if !scheme.eq_ignore_ascii_case("file") {
        return None;
    }
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    for host in ["//localhost/", "///"] {
        if let Some(path) = rest.strip_prefix(host) {
            return Some(format!("/{path}"));
        }
    }
    Some(rest.into_owned())
}

fn for_unix(decoded: String) -> Option<String> {
    (!decoded.starts_with("//")).then_some(decoded)
}

/// VS Code writes a drive in lower case and the system in upper case, and paths are compared as
/// bytes.
fn for_windows(decoded: &str) -> String {
    let mut path = decoded.replace('/', "\\");
    let rest = path.trim_start_matches('\\');
    if let [drive, b':', ..] = rest.as_bytes() {
        path = format!("{}{}", char::from(*drive).to_ascii_uppercase(), &rest[1..]);
    }
    path
}

fn encode(path: &str) -> String {
    if let [drive, b':', ..] = path.as_bytes() {
        let rest = utf8_percent_encode(&path[2..], ESCAPED);
        return format!("file:///{}:{rest}", char::from(*drive));
    }
    let empty_host = if path.starts_with("//") { "" } else { "//" };
    format!("file:{empty_host}{}", utf8_percent_encode(path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_file_has_several_spellings() {
        for uri in ["file:/a%20b", "file:///a b", "FILE://localhost/a%20b"] {
            assert_eq!(decode(uri).and_then(for_unix).unwrap(), "/a b", "{uri}");
        }
    }

    #[test]
    fn other_schemes_and_hosts_name_no_unix_file() {
        for uri in ["untitled:/a", "git:/a.md", "file://host/a", "file:///%ff"] {
            assert_eq!(decode(uri).and_then(for_unix), None, "{uri}");
        }
    }

    #[test]
    fn drives_and_shares_are_read_as_windows_writes_them() {
        for (uri, path) in [
            ("file:///c%3A/a/b.md", r"C:\a\b.md"),
            ("file:///C:/a/b.md", r"C:\a\b.md"),
            ("file://c:/a", r"C:\a"),
            ("file://host/share/a", r"\\host\share\a"),
        ] {
            assert_eq!(for_windows(&decode(uri).unwrap()), path, "{uri}");
        }
    }

    #[test]
    fn paths_of_every_system_are_encoded() {
        assert_eq!(encode("/a b/#é.md"), "file:///a%20b/%23%C3%A9.md");
        assert_eq!(encode("C:/a b"), "file:///C:/a%20b");
        assert_eq!(encode("//host/share/a"), "file://host/share/a");
    }
}
