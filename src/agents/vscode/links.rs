//! The Markdown links and `#file:` references that VS Code follows if a setting says so [import-syntax].

use crate::syntax::{Span, text};

const REFERENCE: &str = "#file:";

/// The targets as they are written, in order. They are looked for line by line, outside code.
pub(super) fn targets(source: &str, body: Span) -> Vec<&str> {
    let mut targets = Vec::new();
    let mut open_fence: Option<&str> = None;
    for (_, line) in text::lines(source, body) {
        match (open_fence, fence(line)) {
            (None, None) => targets.extend(in_line(line)),
            (None, opening) => open_fence = opening,
            (Some(open), Some(closing)) if closing.starts_with(open) && closing == line.trim() => {
                open_fence = None
            }
            _ => {}
        }
    }
    targets
}

fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let mark = line
        .chars()
        .next()
        .filter(|mark| matches!(mark, '`' | '~'))?;
    Some(&line[..line.len() - line.trim_start_matches(mark).len()]).filter(|fence| fence.len() >= 3)
}

/// A line's links come before its references.
fn in_line(line: &str) -> Vec<&str> {
    let (mut links, mut references) = (Vec::new(), Vec::new());
    let mut can_link = true;
    let mut rest = line;
    while let Some(at) = rest.find(['`', '[', '#']) {
        let (is_image, from) = (rest[..at].ends_with('!'), &rest[at..]);
        rest = &from[1..];
        if from.starts_with('`') {
            rest = rest
                .split_once('`')
                .filter(|(code, _)| !code.is_empty())
                .map_or(rest, |(_, after)| after);
        } else if let Some(after) = from.strip_prefix(REFERENCE) {
            references.extend(
                after
                    .split(|end: char| end.is_whitespace() || end == '#')
                    .next(),
            );
        } else if from.starts_with('[') && can_link {
            let link = rest
                .split_once("](")
                .and_then(|(_, after)| after.split_once(')'));
            can_link = link.is_some();
            if let Some((target, after)) = link {
                links.extend((!is_image).then_some(target));
                rest = after;
            }
        }
    }
    links.extend(references);
    links
}
