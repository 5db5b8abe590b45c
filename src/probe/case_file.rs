//! Writing a recording into a case's file, whose layout has one line for each file and each request.

use std::path::Path;
use std::{fs, io};

use serde_json::{Map, Value};

/// Objects below this depth stay on one line.
const OPEN_DEPTH: usize = 2;

pub(super) fn record(path: &Path, key: &str, requests: &[Vec<String>]) -> io::Result<()> {
    let mut case: Map<String, Value> = serde_json::from_slice(&fs::read(path)?)?;
    case.entry("observed").or_insert(Value::Null)[key] = requests.into();
    fs::write(path, block(&case.into(), 0) + "\n")
}

fn block(value: &Value, depth: usize) -> String {
    match value {
        Value::Object(fields) if !fields.is_empty() && depth < OPEN_DEPTH => {
            let fields = fields
                .iter()
                .map(|(key, value)| field(key, &block(value, depth + 1)));
            format!("{{{}}}", rows(fields, depth))
        }
        Value::Array(items) if items.len() > 1 && items.iter().all(is_compound) => {
            format!("[{}]", rows(items.iter().map(line), depth))
        }
        other => line(other),
    }
}

fn is_compound(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

fn rows(rows: impl Iterator<Item = String>, depth: usize) -> String {
    let indent = " ".repeat(depth);
    let rows: Vec<String> = rows.map(|row| format!("{indent} {row}")).collect();
    format!("\n{}\n{indent}", rows.join(",\n"))
}

fn line(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let fields: Vec<String> = fields
                .iter()
                .map(|(key, value)| field(key, &line(value)))
                .collect();
            format!("{{{}}}", fields.join(", "))
        }
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(line).collect();
            format!("[{}]", items.join(", "))
        }
        other => other.to_string(),
    }
}

fn field(key: &str, value: &str) -> String {
    format!("{}: {value}", Value::from(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_keeps_its_layout() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
        let mut cases = 0;
        for entry in walkdir::WalkDir::new(folder) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|end| end == "json") {
                let text = fs::read_to_string(&path).unwrap();
                let written = block(&serde_json::from_str(&text).unwrap(), 0) + "\n";
                assert_eq!(written, text, "{}", path.display());
                cases += 1;
            }
        }
        assert!(cases > 0);
    }
}
