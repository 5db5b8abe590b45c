//! JSON-RPC messages in LSP's frames. A bad message costs only itself: reading goes on at the
//! next header.

use std::io::{self, BufRead, Read, Write};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Room for the largest file that rulelint reads, with every byte of it escaped.
const MAX_MESSAGE_BYTES: u64 = 128 << 20;
const LENGTH_HEADER: &str = "content-length:";
const HIGH_SURROGATES: RangeInclusive<u16> = 0xd800..=0xdbff;
const LOW_SURROGATES: RangeInclusive<u16> = 0xdc00..=0xdfff;
const REPLACEMENT: &str = r"\ufffd";

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged)]
pub(super) enum Id {
    Number(i64),
    Text(String),
}

/// A request has a method and an id, a notification only a method, and a response only an id.
#[derive(Debug, Deserialize)]
pub(super) struct Message {
    pub(super) id: Option<Id>,
    pub(super) method: Option<String>,
    /// Its type depends on the method.
    #[serde(default)]
    pub(super) params: Value,
}

#[derive(Debug)]
pub(super) enum Frame {
    Message(Message),
    /// A header with no length, or with one that cannot be right.
    BadHeader,
    BadBody(serde_json::Error),
}

#[derive(Clone, Copy)]
pub(super) enum ErrorCode {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    NotInitialized = -32002,
    Cancelled = -32800,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outgoing<'a, T> {
    Request { id: Id, method: &'a str, params: T },
    Notification { method: &'a str, params: T },
    Success { id: Id, result: T },
    Failure { id: Option<Id>, error: T },
}

#[derive(Serialize)]
struct Envelope<'a, T> {
    jsonrpc: &'a str,
    #[serde(flatten)]
    message: Outgoing<'a, T>,
}

#[derive(Serialize)]
struct ResponseError {
    code: i32,
    message: String,
}

pub(super) struct Outbox<W>(pub(super) W);

impl<W: Write> Outbox<W> {
    /// The answer is never awaited, so the method's name serves as the id.
    pub(super) fn request(&mut self, method: &str, params: impl Serialize) -> io::Result<()> {
        let id = Id::Text(method.to_owned());
        self.send(Outgoing::Request { id, method, params })
    }

    pub(super) fn notify(&mut self, method: &str, params: impl Serialize) -> io::Result<()> {
        self.send(Outgoing::Notification { method, params })
    }

    pub(super) fn answer(&mut self, id: Id, result: impl Serialize) -> io::Result<()> {
        self.send(Outgoing::Success { id, result })
    }

    pub(super) fn refuse(
        &mut self,
        id: Option<Id>,
        code: ErrorCode,
        message: String,
    ) -> io::Result<()> {
        let code = code as i32;
        let error = ResponseError { code, message };
        self.send(Outgoing::Failure { id, error })
    }

    fn send(&mut self, message: Outgoing<impl Serialize>) -> io::Result<()> {
        let jsonrpc = "2.0";
        let body = serde_json::to_string(&Envelope { jsonrpc, message })?;
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.0.write_all(frame.as_bytes())?;
        self.0.flush()
    }
}

/// The next frame, or `None` at the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Frame>> {
    let mut length = None;
    let mut has_header = false;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if !line.trim_ascii().is_empty() {
            has_header = true;
            length = content_length(&line).or(length);
        } else if has_header {
            break;
        }
    }
    let Some(length) = length else {
        return Ok(Some(Frame::BadHeader));
    };
    let mut body = Vec::new();
    if (input.take(length).read_to_end(&mut body)? as u64) < length {
        return Ok(None);
    }
    Ok(Some(parse(&body)))
}

/// The name is sought anywhere in the line, since what is left of a bad message comes before it.
fn content_length(line: &[u8]) -> Option<u64> {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    let (_, value) = line.rsplit_once(LENGTH_HEADER)?;
    let length = value.trim().parse().ok()?;
    (length <= MAX_MESSAGE_BYTES).then_some(length)
}

fn parse(body: &[u8]) -> Frame {
    let mut json = String::from_utf8_lossy(body).into_owned();
    replace_lone_surrogates(&mut json);
    match serde_json::from_str(&json) {
        Ok(message) => Frame::Message(message),
        Err(error) => Frame::BadBody(error),
    }
}

/// An editor's text can hold half an emoji, and a Rust string cannot. U+FFFD is what saving would
/// write, and it is as wide in UTF-16, so positions stay right.
fn replace_lone_surrogates(json: &mut String) {
    let width = REPLACEMENT.len();
    let mut at = 0;
    while let Some(distance) = next_backslash(json, at) {
        at += distance;
        let Some(unit) = escaped_unit(json, at) else {
            at += 2;
            continue;
        };
        let is_high = HIGH_SURROGATES.contains(&unit);
        let next = escaped_unit(json, at + width);
        if is_high && next.is_some_and(|next| LOW_SURROGATES.contains(&next)) {
            at += width;
        } else if is_high || LOW_SURROGATES.contains(&unit) {
            json.replace_range(at..at + width, REPLACEMENT);
        }
        at += width;
    }
}

fn next_backslash(json: &str, from: usize) -> Option<usize> {
    memchr::memchr(b'\\', json.as_bytes().get(from..)?)
}

fn escaped_unit(json: &str, at: usize) -> Option<u16> {
    let escape = json.get(at..at + REPLACEMENT.len())?;
    u16::from_str_radix(escape.strip_prefix(r"\u")?, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &str = "Content-Length: 14\r\n\r\n{\"method\":\"x\"}";

    fn frames(input: &str) -> Vec<&'static str> {
        let mut input = input.as_bytes();
        let mut kinds = Vec::new();
        while let Some(frame) = read(&mut input).unwrap() {
            kinds.push(match frame {
                Frame::Message(_) => "message",
                Frame::BadHeader => "bad header",
                Frame::BadBody(_) => "bad body",
            });
        }
        kinds
    }

    #[test]
    fn headers_may_differ_in_case_order_and_line_end() {
        let input = "\r\ncontent-length:14\nContent-Type: a\n\n{\"method\":\"x\"}";
        assert_eq!(frames(input), ["message"]);
    }

    #[test]
    fn reading_goes_on_after_a_bad_header() {
        for header in [
            "Length: 2",
            "Content-Length: x",
            "Content-Length: 9999999999",
        ] {
            let input = format!("{header}\r\n\r\n{{}}{GOOD}");
            assert_eq!(frames(&input), ["bad header", "message"], "{header}");
        }
    }

    #[test]
    fn reading_goes_on_after_a_length_that_is_too_short() {
        let input = GOOD.replace("14", "5") + GOOD;
        assert_eq!(frames(&input), ["bad body", "message"]);
    }

    #[test]
    fn a_body_that_breaks_off_ends_the_input() {
        assert!(frames(&GOOD[..GOOD.len() - 1]).is_empty());
    }

    #[test]
    fn only_lone_surrogates_are_replaced() {
        for (json, expected) in [
            (r"a\ud83d", r"a\ufffd"),
            (r"\ude80\uD83D\n", r"\ufffd\ufffd\n"),
            (r"\ud83d\ud83d\ude80", r"\ufffd\ud83d\ude80"),
            (r"\\ud83d \u00e9 \é \", r"\\ud83d \u00e9 \é \"),
        ] {
            let mut replaced = json.to_owned();
            replace_lone_surrogates(&mut replaced);
            assert_eq!(replaced, expected, "{json}");
        }
    }
}
