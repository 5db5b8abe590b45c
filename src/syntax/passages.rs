//! Text cut into pieces by which its copies can be found with a hash.
//!
//! A *passage* is a sentence, a heading, a row of a table or a line of code. Its *print* overlooks all that copying
//! changes by the way: wrapping, list markers, emphasis, letter case, quotation marks and the width of characters.

mod print;
#[cfg(test)]
mod tests;
mod wording;

use self::print::Printer;
pub use self::wording::{Wording, differing_words, rewordings, rewordings_among};
use super::snippets::Fences;
use super::{Span, text};

#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub span: Span,
    pub print: u64,
    /// The bytes that went into the print. A Japanese character has three, and says about as much as three letters.
    pub weight: usize,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Prose,
    Heading { level: usize },
    Code,
}

impl Passage {
    pub fn is_heading(&self) -> bool {
        matches!(self.form, Form::Heading { .. })
    }
}

/// The weight of all but the headings, which are alike by nature.
pub fn weight<'a>(passages: impl IntoIterator<Item = &'a Passage>) -> usize {
    let said = passages.into_iter().filter(|passage| !passage.is_heading());
    said.map(|passage| passage.weight).sum()
}

/// In order. Frontmatter, comments and lines that only import hold none.
pub fn read(source: &str) -> Vec<Passage> {
    let mut reader = Reader {
        source,
        found: Vec::with_capacity(source.len() / 48),
        printer: Printer::default(),
        open: None,
        fences: Fences::default(),
        in_comment: false,
    };
    for (_, line) in text::lines(source, body_start(source)..source.len()) {
        reader.read_line(line.trim_ascii());
    }
    reader.close(Form::Prose);
    reader.found
}

/// After the frontmatter, in any agent's dialect.
fn body_start(source: &str) -> usize {
    let top = text::after_bom(source);
    let mut lines = text::lines(source, top..source.len());
    if lines
        .next()
        .is_none_or(|(_, line)| line.trim_ascii_end() != "---")
    {
        return top;
    }
    let mut has_key = false;
    for (start, line) in lines {
        if line.trim_ascii_end() == "---" {
            return start + line.len();
        }
        has_key |= line
            .split(' ')
            .next()
            .is_some_and(|word| word.ends_with(':'));
        // The dashes were a rule above prose.
        if !has_key && !line.is_empty() && !line.starts_with('#') {
            break;
        }
    }
    top
}

struct Reader<'a> {
    source: &'a str,
    found: Vec<Passage>,
    printer: Printer,
    /// What has been read of a passage that may go on.
    open: Option<Span>,
    fences: Fences,
    in_comment: bool,
}

impl Reader<'_> {
    fn read_line(&mut self, line: &str) {
        let was_in_code = self.fences.is_open();
        if !self.in_comment && self.fences.read(line) {
            return self.close(Form::Prose);
        }
        if was_in_code {
            return self.read_whole(line, Form::Code);
        }
        let line = self.after_comment(line);
        let level = line.bytes().take_while(|&byte| byte == b'#').count();
        if line.is_empty() || (line.starts_with('@') && !line.contains(' ') && line.is_ascii()) {
            self.close(Form::Prose);
        } else if level > 0 && line[level..].starts_with(' ') {
            self.read_whole(line[level..].trim_ascii_start(), Form::Heading { level });
        } else if line.starts_with('|') {
            self.read_whole(line, Form::Prose);
        } else {
            self.read_prose(line);
        }
    }

    /// What follows a comment that begins the line, or began above it.
    fn after_comment<'l>(&mut self, line: &'l str) -> &'l str {
        if !self.in_comment && !line.starts_with("<!--") {
            return line;
        }
        let rest = line.split_once("-->").map(|(_, rest)| rest);
        self.in_comment = rest.is_none();
        rest.unwrap_or_default().trim_ascii_start()
    }

    fn read_whole(&mut self, line: &str, form: Form) {
        self.close(Form::Prose);
        self.add(line);
        self.close(form);
    }

    fn read_prose(&mut self, line: &str) {
        let mut rest = line.trim_start_matches(['>', ' ']);
        if let Some(item) = list_item(rest) {
            self.close(Form::Prose);
            rest = item;
        }
        while let Some(end) = sentence_end(rest) {
            self.add(&rest[..end]);
            self.close(Form::Prose);
            rest = rest[end..].trim_ascii_start();
        }
        self.add(rest);
        // Japanese is not wrapped, and its rules often lack a full stop.
        if rest.ends_with(|last| last == ':' || (last >= '\u{3040}' && last != '，')) {
            self.close(Form::Prose);
        }
    }

    fn add(&mut self, part: &str) {
        if part.is_empty() {
            return;
        }
        let span = text::span_of(self.source, part);
        self.open.get_or_insert(span.clone()).end = span.end;
        self.printer.add(part);
    }

    fn close(&mut self, form: Form) {
        let Some(span) = self.open.take() else {
            return;
        };
        let weight = self.printer.weight();
        let print = self.printer.take_print();
        if weight > 0 {
            self.found.push(Passage {
                span,
                print,
                weight,
                form,
            });
        }
    }
}

/// The text after a list's marker.
fn list_item(line: &str) -> Option<&str> {
    let after_number = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let rest = if after_number.len() < line.len() {
        after_number.strip_prefix(['.', ')'])?
    } else {
        line.strip_prefix(['-', '*', '+', '•', '・'])?
    };
    (rest.starts_with([' ', '\t', '\u{a0}']) || line.starts_with('・')).then(|| rest.trim_start())
}

/// The offset after the first full stop, and after the marks that close with it.
fn sentence_end(line: &str) -> Option<usize> {
    const FULL_STOP: &str = "。";
    const SHORTENED: [&str; 4] = ["e.g.", "i.e.", "etc.", " vs."];
    let bytes = line.as_bytes();
    for at in memchr::memchr3_iter(b'.', b'!', FULL_STOP.as_bytes()[2], bytes) {
        if bytes[..=at].ends_with(FULL_STOP.as_bytes()) {
            return Some(at + 1);
        }
        if !bytes[at].is_ascii() || bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric) {
            continue;
        }
        let rest = line[at + 1..].trim_start_matches(['*', '_', '"', '”', '\'', '’', ')']);
        let is_shortened = SHORTENED.iter().any(|word| line[..=at].ends_with(word));
        if rest.chars().next().is_none_or(char::is_whitespace) && !is_shortened {
            return Some(line.len() - rest.len());
        }
    }
    None
}
