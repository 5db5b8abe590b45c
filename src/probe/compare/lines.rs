//! Knowing rules in a request by their lines. No marker is put into a rule: that would change its size, and so its fate.

use aho_corasick::{AhoCorasick, AhoCorasickKind, BuildError, MatchKind};
use rustc_hash::FxHashMap;

use crate::syntax::text;

/// From this many bytes on, a line is also known inside a longer one, as behind a line number or a tag.
const DISTINCTIVE_BYTES: usize = 32;

/// Equal lines have one ID, whichever files they are in.
pub(super) type LineId = usize;
pub(super) type Counts = FxHashMap<LineId, usize>;

#[derive(Default)]
pub(super) struct Lines {
    ids: FxHashMap<String, LineId>,
}

pub(super) struct Counter {
    ids: FxHashMap<String, LineId>,
    /// The line of each of the finder's patterns.
    distinctive: Vec<LineId>,
    finder: AhoCorasick,
}

impl Lines {
    /// `None` for a line that says nothing, such as a code fence.
    pub(super) fn add(&mut self, line: &str) -> Option<LineId> {
        if !line.contains(char::is_alphanumeric) {
            return None;
        }
        let next = self.ids.len();
        Some(*self.ids.entry(plain(line)).or_insert(next))
    }

    pub(super) fn into_counter(self) -> Result<Counter, BuildError> {
        let mut patterns = Vec::new();
        let mut distinctive = Vec::new();
        for (line, &id) in &self.ids {
            if line.len() >= DISTINCTIVE_BYTES {
                patterns.push(line);
                distinctive.push(id);
            }
        }
        let finder = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .kind(Some(AhoCorasickKind::NoncontiguousNFA))
            .build(patterns)?;
        Ok(Counter {
            ids: self.ids,
            distinctive,
            finder,
        })
    }
}

impl Counter {
    /// How often each known line occurs in `text`.
    pub(super) fn count(&self, text: &str) -> Counts {
        let mut counts = Counts::default();
        for line in text.lines().map(plain) {
            if let Some(&id) = self.ids.get(&line) {
                *counts.entry(id).or_default() += 1;
                continue;
            }
            for found in self.finder.find_iter(&line) {
                *counts.entry(self.distinctive[found.pattern()]).or_default() += 1;
            }
        }
        counts
    }

    /// What each request adds: it repeats the whole conversation so far.
    pub(super) fn count_added(&self, requests: &[String]) -> Vec<Counts> {
        let mut added = Vec::new();
        let mut before = Counts::default();
        for request in requests {
            let now = self.count(request);
            let new = now
                .iter()
                .map(|(&id, count)| (id, count.saturating_sub(times(&before, id))));
            added.push(new.collect());
            before = now;
        }
        added
    }
}

pub(super) fn times(counts: &Counts, id: LineId) -> usize {
    counts.get(&id).copied().unwrap_or(0)
}

/// A line without what agents change on the way: blanks at its ends, HTML escapes, and the `> ` of a quotation.
fn plain(line: &str) -> String {
    text::trim(line)
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&apos;", "'")
        .replace("&amp;", "&")
        .trim_start_matches("> ")
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counter_of(line: &str) -> Counter {
        let mut lines = Lines::default();
        assert_eq!(lines.add(line), Some(0));
        lines.into_counter().unwrap()
    }

    #[test]
    fn only_a_long_line_is_known_inside_another() {
        for (line, wanted) in [
            ("Use tabs.", 0),
            ("Name each function for what it does.", 1),
        ] {
            let counts = counter_of(line).count(&format!("12: {line}"));
            assert_eq!(times(&counts, 0), wanted, "{line}");
        }
    }

    #[test]
    fn a_quoted_line_is_the_same_line() {
        assert_eq!(times(&counter_of("Use tabs.").count("> Use tabs."), 0), 1);
    }

    #[test]
    fn a_request_adds_only_what_the_one_before_lacked() {
        let requests = ["a", "a\nb", "a\nb\na"].map(String::from);
        let added = counter_of("a").count_added(&requests);
        let added: Vec<usize> = added.iter().map(|counts| times(counts, 0)).collect();
        assert_eq!(added, [1, 0, 1]);
    }
}
