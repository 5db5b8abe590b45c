//! Settings files in JSON and its looser dialects, with the place of a mistake.

use jsonc_parser::ParseOptions;
use serde_json::Value;

use super::{Span, text};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dialect {
    Strict,
    Comments,
    CommentsAndTrailingCommas,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub span: Span,
    /// In the library's words.
    pub problem: String,
}

pub fn parse(source: &str, dialect: Dialect) -> Result<Value, Error> {
    let options = ParseOptions {
        allow_comments: dialect != Dialect::Strict,
        allow_trailing_commas: dialect == Dialect::CommentsAndTrailingCommas,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    match jsonc_parser::parse_to_ast(source, &Default::default(), &options) {
        Ok(parsed) => Ok(parsed.value.map_or(Value::Null, Value::from)),
        Err(error) => {
            let start = source.floor_char_boundary(error.range().start);
            let end = source.floor_char_boundary(error.range().end);
            Err(Error {
                span: start..end,
                problem: error.kind().to_string().to_lowercase(),
            })
        }
    }
}

/// Where the key or string `word` is written, else the first line.
pub fn locate(source: &str, word: &str) -> Span {
    locate_from(source, 0, word)
}

pub fn locate_from(source: &str, from: usize, word: &str) -> Span {
    let written = Value::from(word).to_string();
    match source[from..].find(&written) {
        Some(at) => from + at..from + at + written.len(),
        None => text::first_line(source),
    }
}

/// Where the string under the top-level `key` is written, with its quote marks.
pub fn string_at(source: &str, key: &str) -> Option<Span> {
    let start = text::after_bom(source);
    let root =
        jsonc_parser::parse_to_ast(&source[start..], &Default::default(), &Default::default())
            .ok()?
            .value?;
    let range = root.as_object()?.get_string(key)?.range;
    Some(start + range.start..start + range.end)
}

/// The items of a list that holds only strings.
pub fn strings(value: &Value) -> Option<Vec<String>> {
    value
        .as_array()?
        .iter()
        .map(|item| item.as_str().map(str::to_owned))
        .collect()
}

pub fn one_or_more_strings(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::String(one) => Some(vec![one.clone()]),
        other => strings(other),
    }
}
