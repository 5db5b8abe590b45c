//! git's index file in versions 2 to 4, as `gitformat-index` describes it.

use std::fmt::Write;
use std::time::{Duration, SystemTime};

use super::index::{Index, Mode, Record};

const HEADER_BYTES: usize = 12;
/// Offsets in a record.
const MODIFIED: usize = 8;
const MODE: usize = 24;
const SIZE: usize = 36;
const ID: usize = 40;
/// Among a record's flags: two more bytes of them follow.
const EXTENDED: u16 = 0x4000;
/// Among the further flags.
const SKIP_WORKTREE: u16 = 0x4000;
const NAME_LENGTH: u16 = 0xfff;
/// Version 4 can make each way longer than the last in a few bytes.
const MAX_WAYS_BYTES: usize = 1 << 30;

/// What git saw of a file when it last matched an object.
pub(super) struct Stamp {
    pub(super) id: String,
    pub(super) modified: SystemTime,
    pub(super) size: u64,
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    version: u32,
    id_bytes: usize,
    /// In version 4, the ways in full. They will follow the bytes.
    ways: Vec<u8>,
    /// Where the latest of them begins.
    last_way: usize,
}

/// `None` for a split, sparse or damaged index, which is left to git.
pub(super) fn parse(mut bytes: Vec<u8>, id_bytes: usize) -> Option<Index> {
    let version = number(&bytes, 4)?;
    if !bytes.starts_with(b"DIRC") || !(2..=4).contains(&version) {
        return None;
    }
    let count = number(&bytes, 8)? as usize;
    let mut parser = Parser {
        bytes: &bytes,
        at: HEADER_BYTES,
        version,
        id_bytes,
        ways: Vec::new(),
        last_way: 0,
    };
    let mut records = Vec::with_capacity(count.min(bytes.len() / ID));
    for _ in 0..count {
        records.push(parser.record()?);
    }
    parser.skip_extensions()?;
    let ways = parser.ways;
    bytes.extend(ways);
    Some(Index::new(bytes, records, true))
}

pub(super) fn stamp(record: &[u8], id_bytes: usize) -> Option<Stamp> {
    let mut id = String::new();
    for byte in record.get(ID..ID + id_bytes)? {
        write!(id, "{byte:02x}").ok()?;
    }
    let seconds = number(record, MODIFIED)?;
    let since = Duration::new(seconds.into(), number(record, MODIFIED + 4)?);
    Some(Stamp {
        id,
        modified: SystemTime::UNIX_EPOCH.checked_add(since)?,
        size: number(record, SIZE)?.into(),
    })
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

impl Parser<'_> {
    fn record(&mut self) -> Option<Record> {
        let start = self.at;
        let mode = match number(self.bytes, start + MODE)? >> 12 {
            0o10 => Mode::File,
            0o12 => Mode::Link,
            0o16 => Mode::Submodule,
            _ => return None,
        };
        self.at += ID + self.id_bytes;
        let flags = self.flags()?;
        let is_skipped = flags & EXTENDED != 0 && self.flags()? & SKIP_WORKTREE != 0;
        let way = if self.version == 4 {
            self.shortened_way()?
        } else {
            self.padded_way(start, flags & NAME_LENGTH)?
        };
        Some(Record {
            start: start as u32,
            way: way.start as u32..way.end as u32,
            mode,
            is_skipped,
        })
    }

    fn flags(&mut self) -> Option<u16> {
        let flags = u16::from_be_bytes(*self.bytes.get(self.at..)?.first_chunk()?);
        self.at += 2;
        Some(flags)
    }

    fn next_nul(&self) -> Option<usize> {
        Some(self.at + memchr::memchr(0, self.bytes.get(self.at..)?)?)
    }

    fn padded_way(&mut self, record: usize, length: u16) -> Option<std::ops::Range<usize>> {
        let end = match length {
            NAME_LENGTH => self.next_nul()?,
            _ => self.at + usize::from(length),
        };
        let way = self.at..end;
        self.at = record + (end + 1 - record).next_multiple_of(8);
        (self.bytes.get(end) == Some(&0)).then_some(way)
    }

    /// The previous way, less a number of bytes, and a new end.
    fn shortened_way(&mut self) -> Option<std::ops::Range<usize>> {
        let dropped = self.varying_number()?;
        let end = self.next_nul()?;
        let start = self.ways.len();
        let kept = (start - self.last_way).checked_sub(dropped)?;
        self.ways
            .extend_from_within(self.last_way..self.last_way + kept);
        self.ways.extend_from_slice(&self.bytes[self.at..end]);
        self.last_way = start;
        self.at = end + 1;
        let offset = self.bytes.len();
        (self.ways.len() < MAX_WAYS_BYTES).then(|| offset + start..offset + self.ways.len())
    }

    fn varying_number(&mut self) -> Option<usize> {
        let mut number = 0;
        loop {
            let byte = *self.bytes.get(self.at)?;
            self.at += 1;
            number |= usize::from(byte & 0x7f);
            if byte < 0x80 {
                return Some(number);
            }
            number = number.checked_add(1)?.checked_mul(0x80)?;
        }
    }

    /// Only an extension whose name begins with a capital may be passed over.
    fn skip_extensions(&mut self) -> Option<()> {
        let checksum = self.bytes.len().checked_sub(self.id_bytes)?;
        while self.at < checksum {
            if !self.bytes[self.at].is_ascii_uppercase() {
                return None;
            }
            let length = number(self.bytes, self.at + 4)? as usize;
            self.at = self.at.checked_add(length)?.checked_add(8)?;
        }
        (self.at == checksum).then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    /// A version 4 index of `docs/a.md` and `docs/b.md`.
    fn index(extension: &[u8]) -> Vec<u8> {
        let mut fixed = [0; 62];
        fixed[24..28].copy_from_slice(&0o100644_u32.to_be_bytes());
        let header = b"DIRC\0\0\0\x04\0\0\0\x02";
        let parts: [&[u8]; 7] = [
            header,
            &fixed,
            b"\0docs/a.md\0",
            &fixed,
            b"\x04b.md\0",
            extension,
            &[0; 20],
        ];
        parts.concat()
    }

    #[test]
    fn a_way_is_completed_from_the_one_before() {
        let index = parse(index(b"TREE\0\0\0\x01x"), 20).unwrap_or_default();
        let ways: Vec<&str> = index.records.iter().map(|one| index.way(one)).collect();
        assert_eq!(ways, ["docs/a.md", "docs/b.md"]);
    }

    #[test]
    fn a_split_index_is_left_to_git() {
        assert!(parse(index(b"link\0\0\0\0"), 20).is_none());
    }

    #[test]
    fn so_is_one_that_is_cut_short() {
        let whole = index(b"");
        for length in 0..whole.len() {
            assert!(parse(whole[..length].to_vec(), 20).is_none(), "{length}");
        }
    }
}
