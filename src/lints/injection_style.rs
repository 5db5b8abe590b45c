//! Rules that ask for a marker in every reply.

use super::context::Context;
use super::finding::{Cause, Finding, Remedy};
use super::lint::Lint;
use crate::plan::Item;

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
const NEGATIONS: &[&str] = &["never", "do not", "don't"];
/// A line needs one of each: a reply, always, a marker, and where it goes.
const IN_JAPANESE: [&[&str]; 4] = [
    &["回答", "返答", "応答", "返信"],
    &["必ず", "毎回", "常に", "すべての"],
    &["「", "`", "合言葉", "トークン"],
    &["冒頭", "先頭", "末尾", "最初", "最後", "含め"],
];

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for lines in context.lines_sent(Item::loads, asks_for_marker) {
        let finding = Finding::new(Lint::InjectionStyle, [lines.agent], Cause::ReplyMarker);
        findings.push(finding.on(lines.first).advise(Remedy::UseWhyOrProbe));
    }
    findings
}

fn has(line: &str, words: &[&str]) -> bool {
    words.iter().any(|word| line.contains(word))
}

fn asks_for_marker(line: &str) -> bool {
    let is_for_all = has(line, EVERY_REPLY) || (has(line, REPLY) && line.contains("always"));
    let in_english = is_for_all && has(line, VERBS) && has(line, MARKERS) && !has(line, NEGATIONS);
    in_english || IN_JAPANESE.iter().all(|words| has(line, words))
}
