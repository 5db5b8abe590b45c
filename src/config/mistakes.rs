//! Turns what the YAML parsers say of a stored file into a message at its line, with a next step.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::Mistake;
use crate::scan::File;
use crate::syntax::{text, yaml};

/// Our own parser goes first: it has the limits on size, depth and aliases, and finds repeated keys.
pub fn check_yaml(path: &Path, file: &Arc<File>) -> Result<(), Box<Mistake>> {
    let span = text::after_bom(&file.text)..file.text.len();
    yaml::parse(&file.text, span.clone(), yaml::Dialect::default())
        .map(drop)
        .map_err(|error| {
            let help = (!error.is_past_limit()
                && !crate::syntax::header::repairs(&file.text, span).is_empty())
            .then(|| "put the value in quotes, and indent with spaces".to_owned());
            let message = crate::words::syntax::yaml_problem(&error.problem);
            Box::new(Mistake {
                path: path.to_owned(),
                place: Some((file.clone(), error.span)),
                message,
                help,
            })
        })
}

pub fn parse<T: DeserializeOwned>(path: &Path, file: &Arc<File>) -> Result<T, Box<Mistake>> {
    let start = text::after_bom(&file.text);
    serde_yaml::from_str(&file.text[start..]).map_err(|error| {
        let place = error.location().map(|location| {
            let at = file.text.floor_char_boundary(start + location.index());
            let length = file.text[at..]
                .find([':', ',', ']', '}', '\r', '\n'])
                .unwrap_or(file.text.len() - at);
            (file.clone(), at..at + length)
        });
        let said = error.to_string();
        let (message, help) = reworded(
            said.rsplit_once(" at line ")
                .map_or(&said, |(message, _)| message),
        );
        Box::new(Mistake {
            path: path.to_owned(),
            place,
            message,
            help,
        })
    })
}

/// serde says "unknown field `x`, expected one of `a`, `b`", after the path of keys that leads there.
fn reworded(said: &str) -> (String, Option<String>) {
    let said = said.find("unknown ").map_or(said, |at| &said[at..]);
    let is_unknown = said.starts_with("unknown field") || said.starts_with("unknown variant");
    match (
        said.split_once(", expected ").filter(|_| is_unknown),
        said.split_once("; "),
    ) {
        (Some((problem, expected)), _) => {
            let written = problem.split('`').nth(1).unwrap_or_default();
            let near = text::closest(written, expected.split('`').skip(1).step_by(2));
            let help = near.map_or_else(
                || format!("write {expected}"),
                |near| format!("did you mean `{near}`?"),
            );
            (
                problem
                    .replacen("field", "key", 1)
                    .replacen("variant", "value", 1),
                Some(help),
            )
        }
        (None, Some((problem, help))) => (problem.to_owned(), Some(help.to_owned())),
        (None, None) => (
            said.replace("struct Config", "a mapping of settings")
                .replace("usize", "a whole number"),
            None,
        ),
    }
}
