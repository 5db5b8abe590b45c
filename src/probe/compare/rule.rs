//! One rule file as the lines by which it is known.

use std::sync::Arc;

use super::lines::{Counts, LineId, Lines, times};
use super::{pieces_of, steps};
use crate::plan::{Imports, Plan};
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

pub struct Rule {
    pub file: Arc<File>,
    /// In the file's order.
    lines: Vec<(Span, LineId)>,
    /// Where the last line begins that arrives whole when all does. An agent may put an import in the place of its line.
    end: Option<usize>,
    /// How often each line is in the file. A part of a line that the model sends, as at a cut, counts once.
    pub known: Counts,
}

impl Rule {
    pub fn new(file: &Arc<File>, plan: &Plan, all: &mut Lines) -> Self {
        let identified =
            |(start, line): (usize, &str)| Some((start..start + line.len(), all.add(line)?));
        let lines: Vec<(Span, LineId)> = text::lines(&file.text, file.whole())
            .filter_map(identified)
            .collect();
        let mut known = Counts::default();
        lines
            .iter()
            .for_each(|(_, id)| *known.entry(*id).or_default() += 1);
        for piece in steps(plan).flat_map(|pieces| pieces_of(file, pieces)) {
            piece
                .text()
                .lines()
                .filter_map(|line| all.add(line))
                .for_each(|id| _ = known.entry(id).or_insert(1));
        }
        let imports = match plan
            .sender_of(&file.real)
            .map(|candidate| &candidate.imports)
        {
            Some(Imports::Followed { found, .. }) => &found[..],
            _ => &[],
        };
        let has_import = |line: &Span| {
            imports
                .iter()
                .any(|import| line.contains(&import.span.start))
        };
        let end = lines
            .iter()
            .rfind(|(line, _)| !has_import(line))
            .map(|(line, _)| line.start);
        Self {
            file: file.clone(),
            lines,
            end,
            known,
        }
    }

    /// The lines that touch `span`.
    pub fn lines_in(&self, span: Span) -> impl Iterator<Item = LineId> {
        self.lines
            .iter()
            .filter(move |(line, _)| line.end >= span.start && line.start <= span.end)
            .map(|(_, id)| *id)
    }

    /// The number of the first line that `fits`.
    pub fn first_line(&self, fits: impl Fn(LineId) -> bool) -> Option<usize> {
        self.lines
            .iter()
            .find(|(_, id)| fits(*id))
            .map(|(span, _)| self.file.line(span.start).0)
    }

    /// What `counts` of this rule's lines amount to.
    pub fn delivery(&self, step: usize, counts: &Counts) -> Option<Delivery> {
        let present = counts.iter().filter(|(_, count)| **count > 0);
        let copies = present
            .map(|(&id, count)| count.div_ceil(times(&self.known, id).max(1)))
            .min()?;
        let mut left = counts.clone();
        let mut take = |id: &LineId| {
            left.get_mut(id)
                .filter(|count| **count > 0)
                .map(|count| *count -= 1)
                .is_some()
        };
        let last = self.lines.iter().fold(None, |last, line| {
            if take(&line.1) {
                Some(line.0.start)
            } else {
                last
            }
        });
        let cut_after = (last < self.end).then(|| last.map_or(0, |start| self.file.line(start).0));
        Some(Delivery {
            step,
            times: copies,
            cut_after,
        })
    }
}
