//! Frontmatter as VS Code's own parser reads it. That refuses nothing, but stops at the first thing that it cannot
//! read, and so loses all later keys [broken-yaml].

use crate::syntax::{Span, text, yaml};

const MOST_DEPTH: usize = 32;

pub(super) struct Key {
    pub name: String,
    pub span: Span,
    pub value: Value,
}

pub(super) enum Value {
    Text(Scalar),
    /// Only its scalars.
    List(Vec<Scalar>),
    Map(Vec<Key>),
}

pub(super) struct Scalar {
    pub text: String,
    pub span: Span,
}

pub(super) struct Keys {
    pub yaml: Span,
    pub body: Span,
    list: Vec<Key>,
}

struct Reader<'a> {
    /// It ends with the frontmatter.
    source: &'a str,
    at: usize,
}

impl Keys {
    /// It must open on line 1, without a BOM, and need not close [frontmatter-fences].
    pub(super) fn read(source: &str) -> Option<Self> {
        let mut lines = text::lines(source, 0..source.len()).peekable();
        lines.next().filter(|(_, line)| line.trim_end() == "---")?;
        let (start, _) = *lines.peek()?;
        let end = lines
            .find(|(_, line)| line.trim_end() == "---")
            .map_or(source.len(), |(at, _)| at);
        let body = lines.next().map_or(source.len(), |(at, _)| at)..source.len();
        let mut reader = Reader {
            source: &source[..end],
            at: start,
        };
        let list = match reader.block(None, 0) {
            Value::Map(list) => list,
            _ => Vec::new(),
        };
        Some(Self {
            yaml: start..end,
            body,
            list,
        })
    }

    /// Of a repeated key the first wins.
    pub(super) fn get(&self, name: &str) -> Option<&Key> {
        self.list.iter().find(|key| key.name == name)
    }

    pub(super) fn text(&self, name: &str) -> Option<&Scalar> {
        match &self.get(name)?.value {
            Value::Text(scalar) => Some(scalar),
            _ => None,
        }
    }
}

fn begins_with_mark(text: &str, mark: char) -> bool {
    text.strip_prefix(mark)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '\r', '\n']))
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn line(&self) -> &'a str {
        self.rest().split(['\r', '\n']).next().unwrap_or_default()
    }

    fn skip_spaces(&mut self) {
        self.at = self.source.len() - self.rest().trim_start_matches([' ', '\t']).len();
    }

    /// Moves past blanks and comments. Returns the indentation, if what follows begins a line.
    fn next_line(&mut self) -> Option<usize> {
        loop {
            self.at = self.source.len()
                - self
                    .rest()
                    .trim_start_matches([' ', '\t', '\r', '\n'])
                    .len();
            if !self.rest().starts_with(['#', '%']) {
                break;
            }
            self.at += self.line().len();
        }
        let before = self.source[..self.at].trim_end_matches([' ', '\t']);
        (before.ends_with(['\r', '\n']) && !self.rest().is_empty())
            .then_some(self.at - before.len())
    }

    fn nothing(&self) -> Value {
        Value::Text(Scalar {
            text: String::new(),
            span: self.at..self.at,
        })
    }

    /// What stands on the next lines, under a key with the indentation `outer`.
    fn block(&mut self, outer: Option<usize>, depth: usize) -> Value {
        let nothing = self.nothing();
        match self.next_line().filter(|_| depth < MOST_DEPTH) {
            Some(indent) if begins_with_mark(self.rest(), '-') && Some(indent) >= outer => {
                self.list(indent, depth)
            }
            Some(indent) if Some(indent) > outer && self.is_at_key() => self.map(indent, depth),
            Some(indent) if Some(indent) > outer => self.inline(outer.unwrap_or(0), depth),
            _ => nothing,
        }
    }

    fn is_at_key(&self) -> bool {
        Self { ..*self }.key().is_some()
    }

    fn key(&mut self) -> Option<Scalar> {
        if self.rest().starts_with(['[', '{']) || begins_with_mark(self.rest(), '-') {
            return None;
        }
        let key = self.quoted().unwrap_or_else(|| self.plain(true, &[]));
        self.skip_spaces();
        begins_with_mark(self.rest(), ':').then(|| self.at += 1)?;
        Some(key)
    }

    /// A key that is indented too far counts all the same.
    fn map(&mut self, indent: usize, depth: usize) -> Value {
        let mut keys = Vec::new();
        while self.is_at_key()
            && let Some(Scalar { text: name, span }) = self.key()
        {
            let value = self.value(indent, depth + 1);
            keys.push(Key { name, span, value });
            if self.next_line() < Some(indent) {
                break;
            }
        }
        Value::Map(keys)
    }

    fn list(&mut self, indent: usize, depth: usize) -> Value {
        let mut items = Vec::new();
        while begins_with_mark(self.rest(), '-') {
            self.at += 1;
            self.skip_spaces();
            if self.is_at_key() {
                self.map(indent + 2, depth + 1);
            } else if let Value::Text(item) =
                self.value(indent + usize::from(self.line().is_empty()), depth + 1)
            {
                items.push(item);
            }
            if self.next_line() < Some(indent) {
                break;
            }
        }
        Value::List(items)
    }

    fn value(&mut self, indent: usize, depth: usize) -> Value {
        self.skip_spaces();
        if self.line().is_empty() || self.rest().starts_with('#') {
            return self.block(Some(indent), depth);
        }
        self.inline(indent, depth)
    }

    fn inline(&mut self, indent: usize, depth: usize) -> Value {
        if self.rest().starts_with(['[', '{']) {
            return self.flow(depth);
        }
        let scalar = self.quoted().or_else(|| self.block_text(indent));
        Value::Text(scalar.unwrap_or_else(|| self.plain_lines(indent)))
    }

    fn plain(&mut self, stops_at_colon: bool, stops: &[char]) -> Scalar {
        let rest = self.rest();
        let end = rest.char_indices().find(|&(at, character)| {
            matches!(character, '\r' | '\n')
                || stops.contains(&character)
                || (character == '#' && rest[..at].ends_with([' ', '\t']))
                || (stops_at_colon && begins_with_mark(&rest[at..], ':'))
        });
        let text = rest[..end.map_or(rest.len(), |(at, _)| at)].trim_end_matches([' ', '\t']);
        let span = self.at..self.at + text.len();
        self.at = span.end;
        Scalar {
            text: text.to_owned(),
            span,
        }
    }

    fn plain_lines(&mut self, indent: usize) -> Scalar {
        let mut scalar = self.plain(false, &[]);
        loop {
            let mut ahead = Self { ..*self };
            let goes_on =
                ahead.next_line() > Some(indent) && !self.source[self.at..ahead.at].contains('#');
            if !goes_on || ahead.is_at_key() || ahead.rest().starts_with(['[', '{']) {
                return scalar;
            }
            scalar.text += &format!(" {}", ahead.plain(false, &[]).text);
            (scalar.span.end, self.at) = (ahead.at, ahead.at);
        }
    }

    /// One that is never closed takes all the rest.
    fn quoted(&mut self) -> Option<Scalar> {
        let (start, rest) = (self.at, self.rest());
        let mark = rest
            .chars()
            .next()
            .filter(|mark| matches!(mark, '"' | '\''))?;
        let mut characters = rest[1..].chars();
        let mut text = String::new();
        while let Some(character) = characters.next() {
            match character {
                '\'' if mark == '\'' && characters.as_str().starts_with('\'') => {
                    text.extend(characters.next())
                }
                _ if character == mark => break,
                '\\' if mark == '"' => push_escape(&mut text, &mut characters),
                '\r' | '\n' => {
                    characters = characters.as_str().trim_start().chars();
                    text.push(' ');
                }
                _ => text.push(character),
            }
        }
        self.at = self.source.len() - characters.as_str().len();
        Some(Scalar {
            text,
            span: start..self.at,
        })
    }

    /// `|` or `>` with the lines under it.
    fn block_text(&mut self, indent: usize) -> Option<Scalar> {
        let (start, line) = (self.at, self.line());
        let after = line
            .strip_prefix(['|', '>'])?
            .trim_start_matches(|mark: char| mark.is_ascii_digit() || "+-".contains(mark));
        if !after.trim().is_empty() && !after.trim().starts_with('#') {
            return None;
        }
        self.at += line.len();
        let mut lines = Vec::new();
        for (at, inner) in text::lines(self.source, self.at..self.source.len())
            .filter(|(_, inner)| !inner.trim().is_empty())
        {
            if inner.len() - inner.trim_start_matches(' ').len() <= indent {
                break;
            }
            lines.push(inner.trim());
            self.at = at + inner.trim_end().len();
        }
        let text = lines.join(if line.starts_with('|') { "\n" } else { " " });
        Some(Scalar {
            text,
            span: start..self.at,
        })
    }

    fn flow_item(&mut self, depth: usize) -> Value {
        if self.rest().starts_with(['[', '{']) && depth < MOST_DEPTH {
            return self.flow(depth + 1);
        }
        Value::Text(
            self.quoted()
                .unwrap_or_else(|| self.plain(true, &[',', '[', ']', '{', '}'])),
        )
    }

    /// `[…]` or `{…}`.
    fn flow(&mut self, depth: usize) -> Value {
        let closing = if self.rest().starts_with('[') {
            ']'
        } else {
            '}'
        };
        let (mut items, mut keys) = (Vec::new(), Vec::new());
        self.at += 1;
        loop {
            self.next_line();
            if self.rest().is_empty() || self.rest().starts_with(closing) {
                break;
            }
            let before = self.at;
            match self.flow_item(depth) {
                // A comma, or a mark that is out of place.
                _ if self.at == before => self.at += 1,
                Value::Text(Scalar { text: name, span })
                    if closing == '}' && self.rest().starts_with(':') =>
                {
                    self.at += 1;
                    self.next_line();
                    keys.push(Key {
                        name,
                        span,
                        value: self.flow_item(depth),
                    });
                }
                Value::Text(item) => items.push(item),
                _ => {}
            }
        }
        self.at = self.source.len().min(self.at + 1);
        if closing == ']' {
            Value::List(items)
        } else {
            Value::Map(keys)
        }
    }
}

/// An escape that YAML does not know stays as it is written.
fn push_escape(text: &mut String, rest: &mut std::str::Chars) {
    let digits = match rest.clone().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        _ => 0,
    };
    let escape: String = rest.clone().take(1 + digits).collect();
    let written = format!("\"\\{escape}\"");
    let parsed = yaml::parse(&written, 0..written.len(), yaml::Dialect::default());
    match parsed.as_ref().ok().and_then(yaml::Node::as_str) {
        Some(meant) => {
            text.push_str(meant);
            rest.nth(digits);
        }
        None => text.push('\\'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scope(yaml: &str) -> Option<String> {
        let keys = Keys::read(&format!("---\n{yaml}\n---\n"))?;
        Some(keys.text("applyTo")?.text.clone())
    }

    #[test]
    fn what_strict_yaml_refuses_is_read() {
        assert_eq!(scope("a: b: c\napplyTo: *.ts # x").as_deref(), Some("*.ts"));
        assert_eq!(scope("applyTo: \"src\\*\"").as_deref(), Some("src\\*"));
    }

    #[test]
    fn keys_after_a_nested_value_count() {
        for nested in [
            "a:\n  b: c\n  d: [e]",
            "a:\n- b\n- c: d\n  e: f",
            "a: |\n  b: 'c",
            "a: b\n  c",
        ] {
            assert_eq!(
                scope(&format!("{nested}\napplyTo: x")).as_deref(),
                Some("x"),
                "{nested}"
            );
        }
    }

    #[test]
    fn keys_after_something_unreadable_are_lost() {
        for broken in ["a: 'b' c", "a: [b] c", "a: b\nstray", "a: \"b"] {
            assert_eq!(scope(&format!("{broken}\napplyTo: x")), None, "{broken}");
        }
    }
}
