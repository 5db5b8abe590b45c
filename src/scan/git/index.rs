//! The paths that git has, in its index or in a commit.

use std::ops::Range;

use crate::scan::spelling::Folding;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::scan) enum Mode {
    File,
    Link,
    Submodule,
    /// No record has this mode: a folder is there if something in it is.
    Folder,
}

#[derive(Default)]
pub(in crate::scan) struct Index {
    /// As git wrote them. The records point into them, so that reading a large index copies no names.
    pub(super) bytes: Vec<u8>,
    /// In byte order of their ways.
    pub(super) records: Vec<Record>,
    /// The bytes are an index file's, and not the rows that a command printed.
    pub(super) is_binary: bool,
}

pub(in crate::scan) struct Record {
    /// Where it begins in the bytes.
    pub(super) start: u32,
    pub(super) way: Range<u32>,
    pub(in crate::scan) mode: Mode,
    /// git does not expect the file on disk.
    pub(in crate::scan) is_skipped: bool,
}

/// A name in a folder.
pub(in crate::scan) struct Child<'a> {
    pub(in crate::scan) name: &'a str,
    pub(in crate::scan) mode: Mode,
}

impl Record {
    fn way_in<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        &bytes[self.way.start as usize..self.way.end as usize]
    }
}

impl Index {
    /// Reads the rows of `ls-tree -r -z`, and those of `ls-files -z -t --stage`, which begin with a tag.
    pub(super) fn of_rows(bytes: Vec<u8>) -> Self {
        let mut records = Vec::new();
        let mut start = 0;
        for end in memchr::memchr_iter(0, &bytes) {
            let row = &bytes[start..end];
            let mode = match row {
                [_, b' ', b'1', b'2', ..] | [b'1', b'2', ..] => Mode::Link,
                [_, b' ', b'1', b'6', ..] | [b'1', b'6', ..] => Mode::Submodule,
                _ => Mode::File,
            };
            if let Some(tab) = memchr::memchr(b'\t', row) {
                records.push(Record {
                    start: start as u32,
                    way: (start + tab + 1) as u32..end as u32,
                    mode,
                    is_skipped: row.starts_with(b"S "),
                });
            }
            start = end + 1;
        }
        Self::new(bytes, records, false)
    }

    /// A way that is not UTF-8 is kept with U+FFFD, as a listing has it.
    pub(super) fn new(mut bytes: Vec<u8>, mut records: Vec<Record>, is_binary: bool) -> Self {
        let mut is_in_order = true;
        for record in &mut records {
            let way = record.way_in(&bytes);
            if !way.is_ascii() && str::from_utf8(way).is_err() {
                let lossy = String::from_utf8_lossy(way).into_owned();
                record.way = bytes.len() as u32..(bytes.len() + lossy.len()) as u32;
                bytes.extend_from_slice(lossy.as_bytes());
                is_in_order = false;
            }
        }
        if !is_in_order {
            records.sort_by_key(|record| record.way_in(&bytes));
        }
        Self {
            bytes,
            records,
            is_binary,
        }
    }

    pub(in crate::scan) fn records(&self) -> &[Record] {
        &self.records
    }

    pub(in crate::scan) fn way(&self, record: &Record) -> &str {
        str::from_utf8(record.way_in(&self.bytes)).unwrap_or_default()
    }

    /// The object's ID in a row of `ls-tree`.
    pub(super) fn id(&self, record: &Record) -> Option<&str> {
        let row = &self.bytes[record.start as usize..];
        let about = str::from_utf8(&row[..memchr::memchr(b'\t', row)?]).ok()?;
        about.rsplit(' ').next()
    }

    /// The bytes of an index file from this record on.
    pub(super) fn stat_data(&self, record: &Record) -> Option<&[u8]> {
        self.is_binary.then(|| &self.bytes[record.start as usize..])
    }

    pub(super) fn mode(&self, way: &str, folding: Folding) -> Option<Mode> {
        if let Some(record) = self.record(way, folding) {
            return Some(record.mode);
        }
        let inside = self.beginning_with(&as_prefix(way), folding);
        (!inside.is_empty()).then_some(Mode::Folder)
    }

    pub(super) fn record(&self, way: &str, folding: Folding) -> Option<&Record> {
        let exact = self
            .records
            .binary_search_by_key(&way.as_bytes(), |record| record.way_in(&self.bytes));
        if let Ok(number) = exact {
            return Some(&self.records[number]);
        }
        // The shortest way of each run comes first.
        let runs = self.beginning_with(way, folding).into_iter();
        runs.filter_map(|run| {
            run.records
                .first()
                .filter(|first| first.way.len() == run.length)
        })
        .next()
    }

    /// The names in the folder at `way`. One name can come twice, from two spellings of the folder.
    pub(super) fn children(&self, way: &str, folding: Folding) -> Vec<Child<'_>> {
        let runs = self.beginning_with(&as_prefix(way), folding);
        runs.into_iter()
            .flat_map(|run| self.children_of(run))
            .collect()
    }

    fn children_of<'a>(&'a self, mut run: Run<'a>) -> Vec<Child<'a>> {
        let mut children = Vec::new();
        while let Some(first) = run.records.first() {
            let rest = self.way(first).get(run.length..).unwrap_or_default();
            let mut child = Child {
                name: rest,
                mode: first.mode,
            };
            let mut count = 1;
            if let Some(slash) = rest.find('/') {
                child.name = &rest[..slash];
                child.mode = Mode::Folder;
                count = self.narrowed(run, &rest.as_bytes()[..=slash]).records.len();
            }
            children.push(child);
            run.records = &run.records[count.max(1)..];
        }
        children
    }

    /// The records whose ways begin with `prefix`: one run for each spelling of it, and none that is empty.
    fn beginning_with(&self, prefix: &str, folding: Folding) -> Vec<Run<'_>> {
        let mut runs = vec![Run {
            records: &self.records,
            length: 0,
        }];
        if folding == Folding::NONE {
            runs[0] = self.narrowed(runs[0], prefix.as_bytes());
        } else {
            for part in prefix.split_inclusive('/') {
                runs = self.continued(runs, part, folding);
            }
        }
        runs.retain(|run| !run.records.is_empty());
        runs
    }

    /// Narrows `runs` by each spelling of `part`, which is a name with or without a final `/`.
    fn continued<'a>(&'a self, runs: Vec<Run<'a>>, part: &str, folding: Folding) -> Vec<Run<'a>> {
        if part.is_ascii() {
            return self.continued_by_letters(runs, part, folding);
        }
        let name = part.trim_end_matches('/');
        let mut continued = Vec::new();
        for run in runs {
            for child in self.children_of(run) {
                let is_folder = child.mode == Mode::Folder;
                if is_folder == (name != part) && folding.equates(child.name, name) {
                    let spelt = [child.name, &part[name.len()..]].concat();
                    continued.push(self.narrowed(run, spelt.as_bytes()));
                }
            }
        }
        continued
    }

    /// Trying both cases of each letter spares sorting a folded copy of the whole index.
    fn continued_by_letters<'a>(
        &'a self,
        mut runs: Vec<Run<'a>>,
        part: &str,
        folding: Folding,
    ) -> Vec<Run<'a>> {
        for byte in part.bytes() {
            for run in std::mem::take(&mut runs) {
                runs.push(self.narrowed(run, &[byte]));
                if folding.case && byte.is_ascii_alphabetic() {
                    runs.push(self.narrowed(run, &[byte ^ (b'a' ^ b'A')]));
                }
            }
            runs.retain(|run| !run.records.is_empty());
        }
        runs
    }

    /// The part of `run` that goes on with `more`.
    fn narrowed<'a>(&self, run: Run<'a>, more: &[u8]) -> Run<'a> {
        let start = run
            .records
            .partition_point(|record| self.after(record, run.length) < more);
        let from = &run.records[start..];
        let count = from.partition_point(|record| self.after(record, run.length).starts_with(more));
        Run {
            records: &from[..count],
            length: run.length + more.len(),
        }
    }

    fn after(&self, record: &Record, length: usize) -> &[u8] {
        record.way_in(&self.bytes).get(length..).unwrap_or_default()
    }
}

/// Records whose ways have the same first `length` bytes.
#[derive(Clone, Copy)]
struct Run<'a> {
    records: &'a [Record],
    length: usize,
}

fn as_prefix(way: &str) -> String {
    if way.is_empty() {
        String::new()
    } else {
        format!("{way}/")
    }
}

#[cfg(test)]
mod tests {
    use super::{Folding, Index, Mode};

    fn index() -> Index {
        let ways = ["Docs/a.md", "a.b", "a/b/c", "a/d", "a0", "docs/é.md"];
        let rows = ways.map(|way| format!("100644 blob 0\t{way}\0"));
        Index::of_rows(rows.concat().into_bytes())
    }

    fn children(way: &str, folding: Folding) -> Vec<String> {
        let index = index();
        let children = index.children(way, folding).into_iter();
        children.map(|child| child.name.to_owned()).collect()
    }

    #[test]
    fn a_folder_is_not_a_name_that_begins_alike() {
        assert_eq!(index().mode("a", Folding::NONE), Some(Mode::Folder));
        assert_eq!(index().mode("a.", Folding::ALL), None);
        assert_eq!(
            children("", Folding::NONE),
            ["Docs", "a.b", "a", "a0", "docs"]
        );
    }

    #[test]
    fn folding_finds_every_spelling_of_a_folder() {
        assert_eq!(index().mode("docs/a.md", Folding::NONE), None);
        assert_eq!(index().mode("docs/A.md", Folding::ALL), Some(Mode::File));
        assert_eq!(
            index().mode("DOCS/e\u{301}.md", Folding::ALL),
            Some(Mode::File)
        );
        assert_eq!(children("docs", Folding::ALL), ["é.md", "a.md"]);
    }
}
