//! The lines of a rule that a change removes and adds.

use similar::DiffTag;

use crate::plan::Item;
use crate::scan::View;
use crate::syntax::{changes, text};

/// Comparing lines takes quadratic time at worst, so of a longer rewrite all lines count as changed.
const MOST_COMPARED: usize = 4000;

pub(crate) struct Line {
    pub is_added: bool,
    /// In the old file if it is removed, and else in the new one.
    pub number: usize,
    /// With its secrets masked.
    pub text: String,
}

#[derive(Clone, Copy)]
struct Numbered<'a> {
    number: usize,
    text: &'a str,
}

/// Empty if either file may not be quoted.
pub(crate) fn changed_lines(then: &View, old: &Item, now: &View, new: &Item) -> Vec<Line> {
    let (Some(old), Some(new)) = (lines(then, old), lines(now, new)) else {
        return Vec::new();
    };
    let head = old
        .iter()
        .zip(&new)
        .take_while(|(old, new)| old.text == new.text)
        .count();
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(old, new)| old.text == new.text)
        .count();
    let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
    let mut changed = Vec::new();
    if old.len() + new.len() > MOST_COMPARED {
        add(old, new, &mut changed);
        return changed;
    }
    let [old_texts, new_texts] =
        [old, new].map(|lines| lines.iter().map(|line| line.text).collect::<Vec<_>>());
    for step in changes::between(&old_texts, &new_texts) {
        if step.tag() != DiffTag::Equal {
            add(&old[step.old_range()], &new[step.new_range()], &mut changed);
        }
    }
    changed
}

fn add(removed: &[Numbered], added: &[Numbered], changed: &mut Vec<Line>) {
    for (is_added, lines) in [(false, removed), (true, added)] {
        changed.extend(lines.iter().map(|line| Line {
            is_added,
            number: line.number,
            text: line.text.to_owned(),
        }));
    }
}

/// Those that are sent and not blank. A skill's frontmatter is sent too, in a list.
fn lines<'a>(view: &View, item: &'a Item) -> Option<Vec<Numbered<'a>>> {
    let file = item.file.as_ref().filter(|file| view.may_quote(file))?;
    let whole = [file.trimmed()];
    let spans = if item.is_rule() && item.loads() {
        item.spans()
    } else {
        &whole
    };
    let mut lines: Vec<Numbered> = Vec::new();
    for (start, sent) in spans
        .iter()
        .flat_map(|span| text::lines(file.masked(), span.clone()))
    {
        let (number, line) = file.line(start);
        if !text::trim(sent).is_empty() && lines.last().is_none_or(|last| last.number != number) {
            lines.push(Numbered {
                number,
                text: file.masked()[line].trim_end(),
            });
        }
    }
    Some(lines)
}
