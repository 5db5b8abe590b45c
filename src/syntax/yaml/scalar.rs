//! The type of a single value, by YAML's core schema.

use granit_parser::{ScalarStyle, Tag};

use super::Value;

pub(super) fn value(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Value {
    match (tag.map(Tag::core_suffix), core_value(text)) {
        (None, Some(typed)) if matches!(style, ScalarStyle::Plain { .. }) => typed,
        (Some(Some("bool")), Some(typed @ Value::Bool(_)))
        | (Some(Some("null")), Some(typed @ Value::Null))
        | (Some(Some("int" | "float")), Some(typed @ Value::Number)) => typed,
        _ => Value::String(text.into()),
    }
}

/// What unquoted text stands for, unless that is a string.
fn core_value(text: &str) -> Option<Value> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "true" | "True" | "TRUE" => Some(Value::Bool(true)),
        "false" | "False" | "FALSE" => Some(Value::Bool(false)),
        _ => is_number(text).then_some(Value::Number),
    }
}

fn is_number(text: &str) -> bool {
    if let Some(digits) = text.strip_prefix("0x") {
        return is_in_radix(digits, 16);
    }
    if let Some(digits) = text.strip_prefix("0o") {
        return is_in_radix(digits, 8);
    }
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    // Rust would also read `inf` and `nan`.
    let is_decimal = unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        && text.parse::<f64>().is_ok();
    is_decimal
        || matches!(text, ".nan" | ".NaN" | ".NAN")
        || matches!(unsigned, ".inf" | ".Inf" | ".INF")
}

fn is_in_radix(digits: &str, radix: u32) -> bool {
    !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix))
}

#[cfg(test)]
mod tests {
    use super::is_number;

    #[test]
    fn numbers_are_those_of_the_core_schema() {
        for text in ["1", "-1.5e3", ".5", "0x1F", "0o17", "-.inf", ".nan"] {
            assert!(is_number(text), "{text}");
        }
        for text in ["inf", "nan", "0x", "0o8", "1_000", "1.2.3", "-.nan"] {
            assert!(!is_number(text), "{text}");
        }
    }
}
