//! Rules that ask for a marker in every reply.

use super::{Context, Finding};

const EVERY_REPLY: &[&str] = &[
    "every reply",
    "every response",
    "each reply",
    "each response",
    "every answer",
    "all responses",
    "all replies",
    "every message",
];
const REPLY: &[&str] = &["your reply", "your response", "your answer"];
const VERBS: &[&str] = &[
    "include", "put", "start", "begin", "end ", "append", "prefix", "add ", "say", "print",
    "output",
];
const MARKERS: &[&str] = &[
    "token", "marker", "phrase", "the word", "string", "canary", "\"", "`",
];

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let findings = context
        .lines_sent(|_| true, asks_for_marker)
        .into_iter()
        .map(|(plan, site, _)| {
            Finding::new(
                &[plan],
                "send{s} a rule that models may refuse as a prompt injection",
                "it asks for a marker in every reply",
            )
            .on(site)
            .help("to see whether a rule loads, run `rulelint why` or `rulelint probe`")
        });
    findings.collect()
}

fn asks_for_marker(line: &str) -> bool {
    let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
    let in_english = (has(EVERY_REPLY) || (has(REPLY) && has(&["always"])))
        && has(VERBS)
        && has(MARKERS)
        && !has(&["never", "do not", "don't"]);
    let in_japanese = has(&["回答", "返答", "応答", "返信"])
        && has(&["必ず", "毎回", "常に", "すべての"])
        && has(&["「", "`", "合言葉", "トークン"])
        && has(&["冒頭", "先頭", "末尾", "最初", "最後", "含め"]);
    in_english || in_japanese
}
