//! One file's text, decoded as the agents decode it, and what has been worked out from it.

use std::any::Any;
use std::borrow::Cow;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Fault;
use super::cache::Memo;
use crate::syntax::markdown::Outline;
use crate::syntax::{Span, secrets, text};

pub const MAX_FILE_BYTES: usize = 16 << 20;

#[derive(Debug)]
pub struct File {
    /// The path with all links resolved, spelt as on disk.
    pub real: PathBuf,
    /// Lossy UTF-8, with any BOM kept.
    pub text: String,
    /// The bytes on disk, if they are not UTF-8.
    raw: Option<Vec<u8>>,
    line_starts: OnceLock<Vec<usize>>,
    /// The text with its secrets masked, if it has any.
    masked: OnceLock<Option<String>>,
    memo: Memo,
}

/// Both count from 1. The column counts characters, without a BOM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Garbling {
    Utf16(&'static encoding_rs::Encoding),
    /// The offset in the text of the first byte that is not UTF-8.
    InvalidAt(usize),
}

impl File {
    pub fn new(real: &Path, bytes: Vec<u8>) -> Result<Arc<Self>, Fault> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Fault::TooLarge);
        }
        let (text, raw) = match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => (
                String::from_utf8_lossy(error.as_bytes()).into_owned(),
                Some(error.into_bytes()),
            ),
        };
        Ok(Arc::new(Self {
            real: real.to_owned(),
            text,
            raw,
            line_starts: OnceLock::new(),
            masked: OnceLock::new(),
            memo: Memo::default(),
        }))
    }

    pub fn bytes(&self) -> &[u8] {
        self.raw.as_deref().unwrap_or(self.text.as_bytes())
    }

    pub fn whole(&self) -> Span {
        0..self.text.len()
    }

    pub fn trimmed(&self) -> Span {
        text::trimmed(&self.text, self.whole())
    }

    pub fn garbling(&self) -> Option<Garbling> {
        match self.bytes() {
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => {
                Some(Garbling::Utf16(encoding_rs::UTF_16LE))
            }
            [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => {
                Some(Garbling::Utf16(encoding_rs::UTF_16BE))
            }
            _ => Some(Garbling::InvalidAt(
                std::str::from_utf8(self.raw.as_ref()?).err()?.valid_up_to(),
            )),
        }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            std::iter::once(text::after_bom(&self.text))
                .chain(breaks.map(|at| at + 1))
                .collect()
        })
    }

    /// The number of the line that holds `offset`, and its span without a BOM or a line end.
    pub fn line(&self, offset: usize) -> (usize, Span) {
        let starts = self.line_starts();
        let number = starts.partition_point(|&start| start <= offset).max(1);
        let start = starts[number - 1];
        let mut end = starts.get(number).map_or(self.text.len(), |next| next - 1);
        if self.text[start..end].ends_with('\r') {
            end -= 1;
        }
        (number, start..end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let (line, span) = self.line(offset);
        Position {
            line,
            column: self.text[span.start..offset.max(span.start)]
                .chars()
                .count()
                + 1,
        }
    }

    /// Works `T` out once for each `key`. Agents share the result, and so do the views that share this file.
    pub fn memo<T: Any + Send + Sync>(&self, key: impl Hash, work: impl FnOnce() -> T) -> Arc<T> {
        self.memo.get_or(key, work)
    }

    /// The Markdown structure of the text from `start` on.
    pub fn outline(&self, start: usize) -> Arc<Outline> {
        self.memo(start, || Outline::new(&self.text, start))
    }

    /// The text with its secrets masked, at the same offsets. Every excerpt is cut from this.
    pub fn masked(&self) -> &str {
        let masked = self.masked.get_or_init(|| match secrets::mask(&self.text) {
            Cow::Owned(masked) => Some(masked),
            Cow::Borrowed(_) => None,
        });
        masked.as_deref().unwrap_or(&self.text)
    }

    pub fn has_secret(&self) -> bool {
        !std::ptr::eq(self.masked(), self.text.as_str())
    }

    /// Whether lints have been over this file, so that little is left to work out.
    pub fn is_warm(&self) -> bool {
        self.masked.get().is_some()
    }

    pub fn holds(&self, needle: &str) -> bool {
        memchr::memmem::find(self.text.as_bytes(), needle.as_bytes()).is_some()
    }
}
