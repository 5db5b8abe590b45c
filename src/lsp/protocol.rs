//! URIs and positions as LSP writes them.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use crate::report::safe;
use crate::scan::{File, paths};
use crate::syntax::Span;

pub fn path(uri: &Value) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.as_str()?.strip_prefix("file:")?)
        .decode_utf8()
        .ok()?;
    let local = ["//localhost", "//"]
        .iter()
        .filter_map(|host| rest.strip_prefix(host))
        .find(|path| path.starts_with('/'));
    let path = local.unwrap_or(&rest);
    // On Windows it reads `/C:/…`, or `//server/share/…`.
    let path = if cfg!(windows) && !path.starts_with("//") {
        path.trim_start_matches('/')
    } else {
        path
    };
    Some(paths::join(Path::new(""), path)).filter(|path| path.is_absolute())
}

pub fn uri(path: &Path) -> String {
    format!(
        "file:///{}",
        safe::uri_path(paths::with_slashes(path).trim_start_matches('/'))
    )
}

/// Lines count from 0, and characters in UTF-16 code units. An editor's buffer has no BOM.
pub fn range(file: Option<&File>, span: Span) -> Value {
    let position = |offset: usize| {
        let (number, before) = file.map_or((1, ""), |file| {
            let (number, line) = file.line(offset);
            (
                number,
                &file.text[line.start..offset.clamp(line.start, line.end)],
            )
        });
        json!({"line": number - 1, "character": before.encode_utf16().count()})
    };
    json!({"start": position(span.start), "end": position(span.end)})
}
