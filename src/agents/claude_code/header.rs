//! Claude Code's header: where it lies, and the repair that it tries when the YAML does not parse.

use std::sync::Arc;

use crate::syntax::yaml::{self, Dialect, Node, Value};
use crate::syntax::{Span, text};

pub struct Fences {
    pub yaml: Span,
    pub body_start: usize,
}

/// The header ends at the next `---` anywhere, even in mid-line [fence-dashes-in-value].
pub fn fences(source: &str) -> Option<Fences> {
    let opened = source[text::after_bom(source)..].strip_prefix("---")?;
    let blanks = opened.len() - opened.trim_start_matches(text::is_blank).len();
    let start = source.len() - opened.len() + opened[..blanks].rfind('\n')? + 1;
    let end = start + source[start..].find("---")?;
    Some(Fences {
        yaml: start..end,
        body_start: text::trimmed(source, end + 3..source.len()).start,
    })
}

pub struct Parsed {
    /// The strings under `paths` with their spans in the file, if the key is there.
    pub paths: Option<Paths>,
    pub is_mapping: bool,
    /// What the first parse said, if the repair was needed.
    pub first_error: Option<yaml::Error>,
}

pub struct Paths {
    pub span: Span,
    pub strings: Vec<(Arc<str>, Span)>,
    /// The type of a value or item that is dropped for being no string.
    pub odd_type: Option<&'static str>,
}

pub fn parse(source: &str, yaml: Span, is_new: bool) -> Result<Parsed, yaml::Error> {
    let dialect = Dialect {
        last_duplicate_wins: true,
        merge_keys: true,
        strict_tags: true,
        no_comma_before_margin: !is_new,
        ..Dialect::default()
    };
    let error = match yaml::parse(source, yaml.clone(), dialect) {
        Ok(root) => return Ok(extract(&root, |span| span, None)),
        Err(error) if error.is_past_limit() => return Err(error),
        Err(error) => error,
    };
    let repaired = Repaired::new(source, yaml, is_new, dialect);
    match yaml::parse(&repaired.text, 0..repaired.text.len(), dialect) {
        Ok(root) => Ok(extract(&root, |span| repaired.original(span), Some(error))),
        // What the repair leaves broken is the fault that counts.
        Err(left) => Err(yaml::Error {
            span: repaired.original(left.span),
            ..left
        }),
    }
}

fn extract(
    root: &Node,
    original: impl Fn(Span) -> Span,
    first_error: Option<yaml::Error>,
) -> Parsed {
    let paths = root.entry("paths").map(|(key, value)| {
        let items = value.flattened();
        let string = |item: &&Node| {
            if let Value::String(text) = &item.value {
                Some((text.clone(), original(item.span.clone())))
            } else {
                None
            }
        };
        let odd = items
            .iter()
            .find(|item| !matches!(item.value, Value::String(_) | Value::Null));
        let span = original(odd.map_or(&key.span, |odd| &odd.span).clone());
        Paths {
            span,
            strings: items.iter().filter_map(string).collect(),
            odd_type: odd.map(|odd| crate::words::syntax::yaml_kind(odd.kind())),
        }
    });
    Parsed {
        paths,
        is_mapping: matches!(root.value, Value::Map(_)),
        first_error,
    }
}

struct Repaired {
    text: String,
    /// Each stretch of `text`, by its start, with the span of the file that it stands for.
    origins: Vec<(usize, Span, bool)>,
}

impl Repaired {
    fn new(source: &str, yaml: Span, is_new: bool, dialect: Dialect) -> Self {
        let lines = || text::lines(source, yaml.clone());
        let to_quote = |line| value_to_quote(line, is_new, dialect);
        // With CRLF, old quotes nothing, and new only if no value looks like deliberate YAML [yaml-repair-crlf].
        let quotes = !source[yaml.clone()].contains('\r')
            || (is_new
                && !lines()
                    .filter_map(|(_, line)| to_quote(line))
                    .any(|value| looks_like_yaml(value, dialect)));
        let mut repaired = Self {
            text: String::new(),
            origins: Vec::new(),
        };
        let mut copied = yaml.start;
        for (start, line) in lines() {
            let tabs = line.len() - line.trim_start_matches('\t').len();
            let (span, new) = match to_quote(line).filter(|_| quotes) {
                Some(value) => (
                    text::span_of(source, value),
                    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"")),
                ),
                None if tabs > 0 => (start..start + tabs, "  ".repeat(tabs)),
                None => continue,
            };
            repaired.push(&source[copied..span.start], copied..span.start, false);
            copied = span.end;
            repaired.push(&new, span, true);
        }
        repaired.push(&source[copied..yaml.end], copied..yaml.end, false);
        repaired
    }

    fn push(&mut self, text: &str, origin: Span, is_rewritten: bool) {
        self.origins.push((self.text.len(), origin, is_rewritten));
        self.text.push_str(text);
    }

    fn original(&self, span: Span) -> Span {
        let offset = |at: usize, is_end: bool| {
            let index = self
                .origins
                .partition_point(|(start, ..)| *start < at || (*start == at && !is_end));
            match &self.origins[index.saturating_sub(1)] {
                (_, origin, true) => {
                    if is_end {
                        origin.end
                    } else {
                        origin.start
                    }
                }
                (start, origin, false) => origin.start + (at - start),
            }
        };
        let start = offset(span.start, false);
        start..offset(span.end, true).max(start)
    }
}

/// The value of an unindented `key: value` line, if the repair makes it a literal string [yaml-repair-characters].
fn value_to_quote(line: &str, is_new: bool, dialect: Dialect) -> Option<&str> {
    let (key, rest) = line.split_once(':')?;
    let value = rest.trim_start_matches(text::is_blank);
    let is_key = !key.is_empty()
        && key
            .bytes()
            .all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
    let is_special = value.contains([
        '{', '}', '[', ']', '*', '&', '#', '!', '|', '>', '%', '@', '`',
    ]) || value.contains(": ");
    if !is_key
        || value.len() == rest.len()
        || !is_special
        || text::unquoted(value).len() < value.len()
    {
        return None;
    }
    let is_list = value.starts_with('[') && (is_new || value.ends_with(']'));
    let is_quoted = is_new && value.starts_with(['"', '\'']);
    let is_spared = (is_list || is_quoted)
        && yaml::parse(value, 0..value.len(), dialect)
            .is_ok_and(|node| !matches!(node.value, Value::Map(_)));
    (!is_spared).then_some(value)
}

/// Globs such as `*.ts`, `[**/*.ts]` and `{a,b}/**` do not [yaml-repair-crlf-globs].
fn looks_like_yaml(value: &str, dialect: Dialect) -> bool {
    let value = text::trim(value);
    let is_alias = |rest: &str| {
        let after = rest.trim_start_matches(|inner: char| {
            inner.is_ascii_alphanumeric() || "_-".contains(inner)
        });
        after.len() < rest.len() && (after.is_empty() || after.starts_with([' ', '\t', ',']))
    };
    value.contains(" #")
        || value.starts_with(['#', '!', '&', '|', '>'])
        || (value.starts_with(['"', '\'']) && text::unquoted(value) == value)
        || value.strip_prefix('*').is_some_and(is_alias)
        || (value.starts_with('[') && !value.ends_with(']'))
        || (value.starts_with('{')
            && (!value.contains('}') || yaml::parse(value, 0..value.len(), dialect).is_ok()))
}
