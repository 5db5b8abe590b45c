//! The public JSON of `compare`.

use serde::Serialize;

use crate::agents::conversation::Kind;
use crate::answers::compare::{self, Comparison, Difference};
use crate::report::{json, safe};
use crate::syntax::tokens::Tokenizer;
use crate::words::{compare as said, remedies};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    tokenizer: Tokenizer,
    agents: Vec<Agent<'a>>,
    gaps: Vec<Gap<'a>>,
}

#[derive(Serialize)]
struct Agent<'a> {
    /// `AGENT` or `AGENT@REV`, by which the rest names it.
    name: String,
    agent: &'static str,
    revision: Option<&'a str>,
    rules: usize,
    tokens: usize,
    skills: Option<usize>,
    subagents: Option<usize>,
    /// In the order of `agents`.
    overlap_percent: &'a [Option<usize>],
}

#[derive(Serialize)]
struct Gap<'a> {
    difference: &'static str,
    kind: &'static str,
    name: Option<&'a str>,
    path: String,
    whole_file: bool,
    tokens: usize,
    sent_to: Vec<String>,
    not_sent_to: Vec<Other>,
    other_path: Option<String>,
    passages: Vec<Passage<'a>>,
}

#[derive(Serialize)]
struct Other {
    name: String,
    help: Option<String>,
}

#[derive(Serialize)]
struct Passage<'a> {
    line: usize,
    end_line: usize,
    tokens: usize,
    /// Its first sentence.
    opening: &'a str,
    other_line: Option<usize>,
    other_text: Option<&'a str>,
}

pub fn json(comparison: &Comparison) -> String {
    safe::json(&Document {
        version: json::VERSION,
        tokenizer: comparison.tokenizer,
        agents: comparison.summaries.iter().map(Agent::new).collect(),
        gaps: comparison
            .gaps
            .iter()
            .map(|gap| Gap::new(comparison, gap))
            .collect(),
    })
}

impl<'a> Agent<'a> {
    fn new(summary: &'a compare::Summary) -> Self {
        Self {
            name: said::column(summary.side),
            agent: summary.side.plan.agent.id,
            revision: summary.side.revision,
            rules: summary.rules,
            tokens: summary.tokens,
            skills: summary.skills,
            subagents: summary.subagents,
            overlap_percent: &summary.overlap,
        }
    }
}

impl<'a> Gap<'a> {
    fn new(comparison: &Comparison, gap: &'a compare::Gap) -> Self {
        Self {
            difference: match gap.difference {
                Difference::Missing => "missing",
                Difference::Wording => "wording",
                Difference::Scope => "scope",
            },
            kind: match gap.item.details.kind {
                Kind::Skill => "skill",
                Kind::Subagent => "subagent",
                _ => "rule",
            },
            name: gap.name(),
            path: comparison.show(&gap.item.path),
            whole_file: gap.is_whole,
            tokens: gap.tokens(),
            sent_to: gap
                .given_to
                .iter()
                .map(|&side| said::column(comparison.side(side)))
                .collect(),
            not_sent_to: gap
                .others
                .iter()
                .map(|other| Other::new(comparison, other))
                .collect(),
            other_path: gap.counterpart.map(|item| comparison.show(&item.path)),
            passages: gap
                .stretches
                .iter()
                .map(|stretch| Passage::new(gap, stretch))
                .collect(),
        }
    }
}

impl Other {
    fn new(comparison: &Comparison, other: &compare::Other) -> Self {
        let side = comparison.side(other.side);
        Self {
            name: said::column(side),
            help: other
                .remedy
                .as_ref()
                .and_then(|remedy| remedies::help(side.view, remedy)),
        }
    }
}

impl<'a> Passage<'a> {
    fn new(gap: &'a compare::Gap, stretch: &compare::Stretch) -> Self {
        let theirs = gap
            .counterpart
            .and_then(|item| item.file.as_ref())
            .zip(stretch.theirs.clone());
        Self {
            line: gap.file.line(stretch.span.start).0,
            end_line: gap.file.line(stretch.span.end.saturating_sub(1)).0,
            tokens: stretch.tokens,
            opening: &gap.file.masked()[stretch.opening.clone()],
            other_line: theirs.as_ref().map(|(file, span)| file.line(span.start).0),
            other_text: theirs.map(|(file, span)| &file.masked()[span]),
        }
    }
}
