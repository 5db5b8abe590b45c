//! The text of a rule as passages, for all that looks for copies of it.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashSet;

use crate::agents::conversation::{Extract, Form, Part, Scope};
use crate::agents::{self, AGENTS_MD, unmodelled};
use crate::plan::{Delivery, Item};
use crate::scan::{File, View, paths};
use crate::syntax::passages::{self, Passage};
use crate::syntax::tokens::Tokenizer;
use crate::syntax::{Span, markdown, text};

/// A text that only sends the reader on is no longer than this.
const LONGEST_POINTER: usize = 400;

/// The body of an item that loads.
pub struct Text<'a> {
    pub item: &'a Item,
    pub file: &'a Arc<File>,
    pub delivery: &'a Delivery,
    all: Arc<Vec<Passage>>,
}

impl<'a> Text<'a> {
    pub fn of(item: &'a Item) -> Option<Self> {
        let file = item.file.as_ref()?;
        let delivery = item
            .deliveries()
            .iter()
            .find(|delivery| delivery.part == Part::Body)?;
        let all = passages_of(file);
        Some(Self {
            item,
            file,
            delivery,
            all,
        })
    }

    /// Those that are sent.
    pub fn passages(&self) -> impl Iterator<Item = &Passage> {
        let spans = &self.delivery.extract.spans;
        self.all
            .iter()
            .filter(|passage| markdown::holds(spans, passage.span.start))
    }

    pub fn weight(&self) -> usize {
        passages::weight(self.passages())
    }
}

/// Whether the patterns are written alike.
pub fn is_same_scope(one: &Scope, other: &Scope) -> bool {
    let [ones, others] =
        [one, other].map(|scope| scope.patterns.list.iter().map(|pattern| &pattern.text));
    one.base == other.base && ones.eq(others)
}

pub(super) fn passages_of(file: &File) -> Arc<Vec<Passage>> {
    file.memo((), || passages::read(&file.text))
}

pub fn tokens_in(file: &File, spans: Vec<Span>, tokenizer: Tokenizer) -> usize {
    let form = Form::Verbatim;
    Extract { spans, form }.tokens(file, tokenizer)
}

/// The passages of `ones` whose prints `others` lack, without headings.
pub(super) fn lacking<'a>(ones: &'a [Passage], others: &[Passage]) -> Vec<&'a Passage> {
    let known: FxHashSet<u64> = others.iter().map(|passage| passage.print).collect();
    let said = ones.iter().filter(|passage| !passage.is_heading());
    said.filter(|passage| !known.contains(&passage.print))
        .collect()
}

pub(super) fn texts<'a>(file: &'a File, passages: &[&Passage]) -> Vec<&'a str> {
    passages
        .iter()
        .map(|passage| &file.text[passage.span.clone()])
        .collect()
}

/// Whether a third or more of `one` stands in `other` too, in the same words or nearly.
pub(super) fn is_near_copy(one: &File, other: &File) -> bool {
    struct IsNearCopy(bool);
    one.memo(&other.text, || IsNearCopy(shares_a_third(one, other)))
        .0
}

fn shares_a_third(one: &File, other: &File) -> bool {
    let (ones, others) = (passages_of(one), passages_of(other));
    let unmatched = lacking(&ones, &others);
    let rewordings = passages::rewordings(
        &texts(one, &unmatched),
        &texts(other, &lacking(&others, &ones)),
    );
    let own = unmatched
        .iter()
        .zip(rewordings)
        .filter(|(_, rewording)| rewording.is_none());
    let all = passages::weight(&*ones);
    let shared = all - passages::weight(own.map(|(passage, _)| *passage));
    shared > 0 && shared * 3 >= all
}

/// The first passage of each text that the other lacks, unless they differ only where they speak of an agent.
pub fn first_difference(one: &Text, other: &Text) -> Option<[Option<Span>; 2]> {
    if one.file.text == other.file.text {
        return None;
    }
    let firsts = [(one, other), (other, one)].map(|(own, theirs)| {
        let mut lacking = lacking(&own.all, &theirs.all)
            .into_iter()
            .map(|passage| passage.span.clone());
        lacking.find(|span| !names_an_agent(&own.file.text[span.clone()]))
    });
    firsts.iter().any(Option::is_some).then_some(firsts)
}

/// Whether the rule is short and names a page beside it, so that the same words mean another page in another folder.
pub(super) fn points_to_neighbour(view: &View, item: &Item) -> bool {
    let sent = item.text();
    let folder = paths::parent(&item.path);
    let mut words = sent.split(|gap: char| !gap.is_ascii_alphanumeric() && !"./_-".contains(gap));
    sent.len() <= LONGEST_POINTER
        && words
            .any(|word| is_other_page(view, item, &paths::join(folder, word.trim_end_matches('.'))))
}

fn is_other_page(view: &View, item: &Item, path: &Path) -> bool {
    text::extension(paths::name(path)) == Some("md") && path != item.path && view.is_file(path)
}

/// The words by which a rule speaks of an agent or of its files.
static AGENT_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let mut words = vec![text::stem(AGENTS_MD)];
    for agent in agents::ALL {
        words.extend(agent.id.split('-').next());
        for place in agent.places.iter().filter(|place| place.is_own()) {
            words.extend(
                place
                    .path
                    .split(['.', '/'])
                    .find(|word| !word.is_empty() && *word != "github"),
            );
            words.extend(
                place
                    .suffixes
                    .iter()
                    .filter_map(|suffix| suffix.strip_prefix('.'))
                    .filter(|end| *end == "mdc"),
            );
        }
    }
    words.extend(
        unmodelled::AGENTS
            .iter()
            .filter_map(|agent| agent.title.strip_suffix(" Code")),
    );
    words
});

/// The names of tools that only some agents have.
const TOOLS: &[&str] = &[
    "AskUserQuestion",
    "TodoWrite",
    "apply_patch",
    "ask_followup_question",
    "attempt_completion",
    "execute_command",
    "new_task",
    "read_file",
    "replace_in_file",
    "run_shell_command",
    "search_files",
    "write_to_file",
];

fn is_agent_word(word: &str) -> bool {
    AGENT_WORDS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn names_an_agent(text: &str) -> bool {
    text.split(|gap: char| !gap.is_ascii_alphanumeric())
        .any(is_agent_word)
        || TOOLS.iter().any(|tool| text.contains(tool))
}

/// Whether two wordings differ because each speaks of its own agent. A number that differs is never put down to that.
pub fn differ_by_agent(one: &str, other: &str) -> bool {
    let words = passages::differing_words(one, other);
    let is_by_tool = TOOLS
        .iter()
        .any(|tool| one.contains(tool) != other.contains(tool));
    (is_by_tool || words.iter().any(|word| is_agent_word(word)))
        && !words
            .iter()
            .any(|word| word.starts_with(|first: char| first.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> Arc<File> {
        File::new(Path::new("/a.md"), text.into()).unwrap()
    }

    #[test]
    fn a_near_copy_may_be_reworded() {
        let original = file("Store all money as integer cents.\nLog with the shared logger.\n");
        assert!(is_near_copy(
            &original,
            &file("# Mine\n- Store money as integer cents\n")
        ));
        assert!(!is_near_copy(
            &original,
            &file("Answer in short sentences.\n")
        ));
    }

    #[test]
    fn an_agents_own_name_is_no_difference() {
        assert!(differ_by_agent(
            "Guidance for Claude Code (claude.ai).",
            "Guidance for Codex."
        ));
        assert!(differ_by_agent(
            "See .clinerules/a.md",
            "See .cursor/rules/a.mdc"
        ));
        assert!(!differ_by_agent(
            "Claude: use Node 20.",
            "Codex: use Node 22."
        ));
        assert!(!differ_by_agent("Claude uses jest.", "Claude uses vitest."));
    }
}
