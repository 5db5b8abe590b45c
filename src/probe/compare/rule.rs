//! One rule file as the lines by which it is known.

use std::sync::Arc;

use super::lines::{Counts, LineId, Lines, times};
use crate::scan::File;
use crate::syntax::{Span, text};

/// A rule's text in one request, where it is new.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    /// 0 for the launch, else the number of the read.
    pub step: usize,
    pub times: usize,
    /// If the file's end is missing, the number of the last line that is there whole; 0 if none is.
    pub cut_after: Option<usize>,
}

impl Delivery {
    /// Which of the reads brought it, counted from 0. `None` for the launch.
    pub fn read(&self) -> Option<usize> {
        self.step.checked_sub(1)
    }
}

pub(super) struct Rule {
    pub(super) file: Arc<File>,
    /// In the file's order.
    lines: Vec<Line>,
    /// Where the last line begins that arrives whole when all does. An agent may put an import in the place of its
    /// line.
    last_start: Option<usize>,
    /// How often each line is in the file.
    pub(super) known: Counts,
}

struct Line {
    span: Span,
    id: LineId,
}

impl Rule {
    pub(super) fn new(file: &Arc<File>, import_starts: &[usize], all: &mut Lines) -> Self {
        let mut rule = Self {
            file: file.clone(),
            lines: Vec::new(),
            last_start: None,
            known: Counts::default(),
        };
        for (start, line) in text::lines(&file.text, file.whole()) {
            let Some(id) = all.add(line) else {
                continue;
            };
            let span = start..start + line.len();
            if !import_starts.iter().any(|import| span.contains(import)) {
                rule.last_start = Some(start);
            }
            *rule.known.entry(id).or_default() += 1;
            rule.lines.push(Line { span, id });
        }
        rule
    }

    /// Learns the lines that the agent makes of the file's own, as at a cut. Each counts once.
    pub(super) fn learn(&mut self, sent: &str, all: &mut Lines) {
        for line in sent.lines() {
            if let Some(id) = all.add(line) {
                self.known.entry(id).or_insert(1);
            }
        }
    }

    /// The lines that touch `span`.
    pub(super) fn lines_in(&self, span: Span) -> impl Iterator<Item = LineId> {
        self.lines
            .iter()
            .filter(move |line| line.span.end >= span.start && line.span.start <= span.end)
            .map(|line| line.id)
    }

    /// The number of the first line that `fits`.
    pub(super) fn first_line(&self, fits: impl Fn(LineId) -> bool) -> Option<usize> {
        let line = self.lines.iter().find(|line| fits(line.id))?;
        Some(self.number_at(line.span.start))
    }

    /// What `counts` of this rule's lines amount to.
    pub(super) fn delivery(&self, step: usize, counts: &Counts) -> Option<Delivery> {
        let copies = counts
            .iter()
            .filter(|(_, count)| **count > 0)
            .map(|(&id, count)| count.div_ceil(times(&self.known, id).max(1)))
            .min()?;
        let last = self.last_present(counts);
        let is_cut = last < self.last_start;
        Some(Delivery {
            step,
            times: copies,
            cut_after: is_cut.then(|| last.map_or(0, |start| self.number_at(start))),
        })
    }

    /// Where the last line begins that `counts` cover. Of equal lines, the earlier ones are taken to have arrived.
    fn last_present(&self, counts: &Counts) -> Option<usize> {
        let mut left = counts.clone();
        let mut last = None;
        for line in &self.lines {
            if let Some(count @ 1..) = left.get_mut(&line.id) {
                *count -= 1;
                last = Some(line.span.start);
            }
        }
        last
    }

    fn number_at(&self, offset: usize) -> usize {
        self.file.position(offset).line
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn delivered(text: &str, import_starts: &[usize], sent: &str) -> Delivery {
        let file = File::new(Path::new("rule.md"), text.into()).unwrap();
        let mut lines = Lines::default();
        let rule = Rule::new(&file, import_starts, &mut lines);
        let counts = lines.into_counter().unwrap().count(sent);
        rule.delivery(0, &counts).unwrap()
    }

    #[test]
    fn a_line_that_the_file_repeats_is_no_second_copy() {
        assert_eq!(delivered("a\na\n", &[], "a\na").times, 1);
    }

    #[test]
    fn a_cut_shows_though_the_last_line_equals_the_first() {
        assert_eq!(delivered("a\nb\na\n", &[], "a\nb").cut_after, Some(2));
    }

    #[test]
    fn a_final_import_that_is_replaced_is_no_cut() {
        assert_eq!(delivered("a\n@b.md\n", &[2], "a").cut_after, None);
    }
}
