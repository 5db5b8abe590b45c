//! Writing a recording into a case's file, whose layout has one line for each file and each request.

use std::path::Path;
use std::{fs, io};

use serde_json::{Map, Value};

/// Objects below this depth stay on one line.
const OPEN_DEPTH: usize = 2;

pub fn record(path: &Path, key: &str, requests: &[Vec<String>]) -> io::Result<()> {
    let mut case: Map<String, Value> = serde_json::from_slice(&fs::read(path)?)?;
    case.entry("observed").or_insert(Value::Null)[key] = requests.into();
    fs::write(path, block(&case.into(), 0) + "\n")
}

fn block(value: &Value, depth: usize) -> String {
    let indent = " ".repeat(depth);
    let rows = |rows: Vec<String>| {
        format!(
            "\n{indent} {}\n{indent}",
            rows.join(&format!(",\n{indent} "))
        )
    };
    match value {
        Value::Object(fields) if !fields.is_empty() && depth < OPEN_DEPTH => {
            format!(
                "{{{}}}",
                rows(
                    fields
                        .iter()
                        .map(|(key, value)| field(key, &block(value, depth + 1)))
                        .collect()
                )
            )
        }
        Value::Array(items)
            if items.len() > 1 && items.iter().all(|item| item.is_array() || item.is_object()) =>
        {
            format!("[{}]", rows(items.iter().map(line).collect()))
        }
        other => line(other),
    }
}

fn line(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            format!(
                "{{{}}}",
                fields
                    .iter()
                    .map(|(key, value)| field(key, &line(value)))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        Value::Array(items) => format!(
            "[{}]",
            items.iter().map(line).collect::<Vec<_>>().join(", ")
        ),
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
        let entries = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"))
            .into_iter()
            .flatten();
        let cases: Vec<_> = entries
            .filter(|entry| entry.path().extension().is_some_and(|end| end == "json"))
            .collect();
        assert!(!cases.is_empty());
        for case in cases {
            let text = fs::read_to_string(case.path()).unwrap();
            assert_eq!(
                block(&serde_json::from_str(&text).unwrap(), 0) + "\n",
                text,
                "{}",
                case.path().display()
            );
        }
    }
}
