//! Writing into the scratch folder.

use std::path::Path;
use std::{fs, io};

use serde_json::Value;

use crate::scan::paths;
use crate::syntax::json::{self, Dialect};

/// Also makes the folders above the file.
pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(paths::parent(path))?;
    fs::write(path, bytes)
}

/// Keeps the keys of a JSON file that `settings` does not set.
pub(super) fn add_settings(path: &Path, settings: Value) -> io::Result<()> {
    let mut all = match fs::read_to_string(path) {
        Ok(text) => json::parse(&text, Dialect::Comments).unwrap_or_default(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Value::Null,
        Err(error) => return Err(error),
    };
    merge(&mut all, settings);
    write(path, all.to_string())
}

fn merge(known: &mut Value, new: Value) {
    match (known, new) {
        (Value::Object(known), Value::Object(new)) => {
            for (key, value) in new {
                merge(known.entry(key).or_insert(Value::Null), value);
            }
        }
        (known, new) => *known = new,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn merging_keeps_the_other_keys_at_every_depth() {
        let mut known = json!({"a": {"kept": 1, "set": 1}, "b": 1});
        merge(&mut known, json!({"a": {"set": 2}}));
        assert_eq!(known, json!({"a": {"kept": 1, "set": 2}, "b": 1}));
    }
}
