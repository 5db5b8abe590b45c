//! Knowing rules in a request by their lines. No marker is put into a rule: that would change its size, and so its fate.

use aho_corasick::{AhoCorasick, AhoCorasickKind, BuildError, MatchKind};
use rustc_hash::FxHashMap;

use crate::syntax::text;

/// From this many bytes on, a line is also known inside a longer one, as behind a line number or a tag.
const DISTINCTIVE_BYTES: usize = 32;

/// Equal lines have one ID, whichever files they are in.
pub type LineId = usize;
pub type Counts = FxHashMap<LineId, usize>;

#[derive(Default)]
pub struct Lines(FxHashMap<String, LineId>);

pub struct Counter {
    lines: Lines,
    distinctive: Vec<LineId>,
    finder: AhoCorasick,
}

/// A line without what agents change on the way: blanks at its ends, and HTML escapes.
fn plain(line: &str) -> String {
    let escapes = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&amp;", "&"),
    ];
    escapes
        .iter()
        .fold(text::trim(line).to_owned(), |line, (escape, character)| {
            line.replace(escape, character)
        })
}

impl Lines {
    /// `None` for a line that says nothing, such as a fence or a rule.
    pub fn add(&mut self, line: &str) -> Option<LineId> {
        let next = self.0.len();
        line.contains(char::is_alphanumeric)
            .then(|| *self.0.entry(plain(line)).or_insert(next))
    }

    pub fn into_counter(self) -> Result<Counter, BuildError> {
        let (texts, distinctive): (Vec<&String>, _) = self
            .0
            .iter()
            .filter(|(line, _)| line.len() >= DISTINCTIVE_BYTES)
            .unzip();
        let mut builder = AhoCorasick::builder();
        let finder = builder
            .match_kind(MatchKind::LeftmostLongest)
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(texts)?;
        Ok(Counter {
            lines: self,
            distinctive,
            finder,
        })
    }
}

impl Counter {
    /// How often each known line occurs in `text`.
    pub fn count(&self, text: &str) -> Counts {
        let mut counts = Counts::default();
        let mut add = |id: LineId| *counts.entry(id).or_default() += 1;
        for line in text.lines().map(plain) {
            match self.lines.0.get(&line) {
                Some(&id) => add(id),
                None => self
                    .finder
                    .find_iter(&line)
                    .for_each(|found| add(self.distinctive[found.pattern()])),
            }
        }
        counts
    }

    /// What each request adds: it repeats the whole conversation so far.
    pub fn count_added(&self, requests: &[String]) -> Vec<Counts> {
        let mut before = Counts::default();
        let added = |request: &String| {
            let now = self.count(request);
            let added = now
                .iter()
                .map(|(&id, count)| (id, count.saturating_sub(times(&before, id))))
                .collect();
            before = now;
            added
        };
        requests.iter().map(added).collect()
    }
}

pub fn times(counts: &Counts, id: LineId) -> usize {
    counts.get(&id).copied().unwrap_or(0)
}
