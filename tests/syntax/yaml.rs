//! Our verdict on a header against that of Cline's YAML library.

use rulelint::syntax::yaml::{self, Dialect, Node, Value};
use serde_json::Value as Json;

fn agrees(node: &Node, json: &Json) -> bool {
    match (&node.value, json) {
        (_, Json::Object(special)) if special.keys().any(|key| key.starts_with('$')) => true,
        (Value::Null, Json::Null) | (Value::Number, Json::Number(_)) => true,
        (Value::Bool(ours), Json::Bool(theirs)) => ours == theirs,
        (Value::String(ours), Json::String(theirs)) => **ours == **theirs,
        (Value::List(ours), Json::Array(theirs)) => {
            ours.len() == theirs.len()
                && ours
                    .iter()
                    .zip(theirs)
                    .all(|(node, json)| agrees(node, json))
        }
        (Value::Map(ours), Json::Object(theirs)) => {
            ours.len() == theirs.len()
                && ours.iter().all(|(key, node)| {
                    key.as_str()
                        .is_none_or(|key| theirs.get(key).is_some_and(|json| agrees(node, json)))
                })
        }
        _ => false,
    }
}

#[test]
fn verdicts_and_values_match_the_npm_package() {
    let rows: Vec<Json> = include_str!("../data/yaml-2.9.1.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let differs = |row: &&Json| {
        let text = row["text"].as_str().unwrap();
        match (
            yaml::parse(text, 0..text.len(), Dialect::default()),
            row.get("value"),
        ) {
            (Ok(node), Some(value)) => !agrees(&node, value),
            (ours, theirs) => ours.is_ok() != theirs.is_some(),
        }
    };
    assert_eq!(rows.len(), 221);
    assert_eq!(
        rows.iter()
            .filter(differs)
            .map(|row| row["id"].as_str().unwrap())
            .collect::<Vec<_>>(),
        [""; 0]
    );
}
