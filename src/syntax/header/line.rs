//! The parts of one line of YAML, which need not be valid.

/// The key that `line` begins with.
pub(super) fn key(line: &str) -> Option<&str> {
    let (key, _) = line.split_once(':')?;
    let is_word = key
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    (is_word && key.starts_with(|first: char| first.is_ascii_alphabetic())).then_some(key)
}

/// Whether `value` opens a block of text.
pub(super) fn opens_block(value: &str) -> bool {
    matches!(value, "|" | "|-" | "|+" | ">" | ">-" | ">+")
}

#[derive(Clone, Copy)]
pub(super) struct Commented<'a> {
    pub value: &'a str,
    /// With its `#`.
    pub comment: Option<&'a str>,
}

/// Parts `text`, which is trimmed, at the first `#` that follows a blank and is not in quotes.
pub(super) fn split_comment(text: &str) -> Commented<'_> {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let before = bytes[..at].last().copied().unwrap_or(b' ');
        match byte {
            b'#' if matches!(before, b' ' | b'\t') => {
                return Commented {
                    value: text[..at].trim_end(),
                    comment: Some(&text[at..]),
                };
            }
            b'"' | b'\'' if matches!(before, b' ' | b'[' | b',') => {
                at += quoted_length(&bytes[at..]).unwrap_or(1);
            }
            _ => at += 1,
        }
    }
    Commented {
        value: text,
        comment: None,
    }
}

/// The length of the quoted text that `bytes` begin with, if it is closed where a value can end.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let length = memchr::memchr(bytes[0], &bytes[1..])? + 2;
    matches!(bytes.get(length), None | Some(b' ' | b'\t' | b',' | b']')).then_some(length)
}

#[cfg(test)]
mod tests {
    use super::split_comment;

    #[test]
    fn a_comment_follows_a_blank_outside_quotes() {
        for (text, comment) in [
            ("# a", Some("# a")),
            ("a\t#b", Some("#b")),
            ("c#/**", None),
            ("\"a #b\"", None),
            ("['a #b'] # c", Some("# c")),
            ("'open # it's so", Some("# it's so")),
        ] {
            assert_eq!(split_comment(text).comment, comment, "{text}");
        }
    }
}
