//! The syntax of git's config files.

use std::iter::Peekable;
use std::str::Chars;

use crate::syntax::text;

#[derive(Debug, PartialEq)]
pub(super) struct Setting {
    /// Such as `core.ignorecase`. All but a subsection is in lower case.
    pub(super) key: String,
    /// A key that stands alone has none, and means true.
    pub(super) value: Option<String>,
}

type Input<'a> = Peekable<Chars<'a>>;

/// `None` if git would refuse the text.
pub(super) fn parse(text: &str) -> Option<Vec<Setting>> {
    let text = text[text::after_bom(text)..].replace("\r\n", "\n");
    let mut input = text.chars().peekable();
    let mut section = String::new();
    let mut settings = Vec::new();
    while let Some(&next) = input.peek() {
        match next {
            '#' | ';' => skip_line(&mut input),
            '[' => section = read_section(&mut input)?,
            _ if next.is_ascii_alphabetic() => settings.push(read_setting(&mut input, &section)?),
            _ if next.is_ascii_whitespace() => drop(input.next()),
            _ => return None,
        }
    }
    Some(settings)
}

fn skip_line(input: &mut Input) {
    while input.next().is_some_and(|next| next != '\n') {}
}

fn skip_blanks(input: &mut Input) {
    while input.next_if(|next| matches!(next, ' ' | '\t')).is_some() {}
}

fn read_name(input: &mut Input) -> String {
    let mut name = String::new();
    while let Some(next) =
        input.next_if(|next| next.is_ascii_alphanumeric() || ".-".contains(*next))
    {
        name.push(next.to_ascii_lowercase());
    }
    name
}

fn read_section(input: &mut Input) -> Option<String> {
    input.next();
    let mut section = read_name(input);
    skip_blanks(input);
    if input.next_if_eq(&'"').is_some() {
        section.push('.');
        loop {
            match input.next()? {
                '"' => break,
                '\n' => return None,
                '\\' => section.push(input.next()?),
                other => section.push(other),
            }
        }
    }
    (input.next()? == ']').then_some(section)
}

fn read_setting(input: &mut Input, section: &str) -> Option<Setting> {
    let key = format!("{section}.{}", read_name(input));
    skip_blanks(input);
    let value = match input.next() {
        None | Some('\n') => None,
        Some('=') => Some(read_value(input)?),
        Some(_) => return None,
    };
    Some(Setting { key, value })
}

fn read_value(input: &mut Input) -> Option<String> {
    let mut value = String::new();
    // The length without the blanks at the end, which count only in quotes.
    let mut kept = 0;
    let mut is_quoted = false;
    while let Some(next) = input.next() {
        match next {
            '\n' => break,
            '#' | ';' if !is_quoted => {
                skip_line(input);
                break;
            }
            ' ' | '\t' | '\r' if !is_quoted => {
                if !value.is_empty() {
                    value.push(next);
                }
                continue;
            }
            '"' => is_quoted = !is_quoted,
            '\\' => match input.next()? {
                '\n' => {}
                'n' => value.push('\n'),
                't' => value.push('\t'),
                'b' => value.push('\u{8}'),
                escaped @ ('"' | '\\') => value.push(escaped),
                _ => return None,
            },
            other => value.push(other),
        }
        kept = value.len();
    }
    value.truncate(kept);
    (!is_quoted).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::parse;

    fn rows(text: &str) -> Vec<String> {
        let settings = parse(text).unwrap_or_default().into_iter();
        settings
            .map(|setting| {
                format!(
                    "{}={}",
                    setting.key,
                    setting.value.as_deref().unwrap_or("-")
                )
            })
            .collect()
    }

    #[test]
    fn only_a_subsection_keeps_its_case() {
        assert_eq!(
            rows("[Core] IgnoreCase\r\n[includeIf \"gitdir:~/W\\\"/\"]\n\tPath = a"),
            ["core.ignorecase=-", "includeif.gitdir:~/W\"/.path=a"]
        );
    }

    #[test]
    fn quotes_keep_blanks_and_comment_signs() {
        assert_eq!(
            rows("[a]\nb =  x y  # z\nc = \" x;\" \nd = x\\\n y\\\\\n"),
            ["a.b=x y", "a.c= x;", "a.d=x y\\"]
        );
    }

    #[test]
    fn what_git_refuses_is_refused() {
        for text in ["[a", "[a]\nb = \"x\n", "[a]\nb = C:\\Users", "[a]\n= b"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
