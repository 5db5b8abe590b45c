//! What must hold for any text in each parser alone, which is many times faster than a whole analysis.

use rulelint::syntax::braces::{self, Nesting};
use rulelint::syntax::glob::Dialect;
use rulelint::syntax::manifests::Runner;
use rulelint::syntax::matcher::{Alternatives, IgnoreList};
use rulelint::syntax::tokens::Tokenizer;
use rulelint::syntax::{
    Span, header, json, markdown, passages, secrets, sentences, snippets, text, yaml,
};

pub(super) fn hold_for(text: &str) {
    let spans = [
        data_spans(text),
        header_spans(text),
        prose_spans(text),
        passage_spans(text),
        snippet_spans(text),
    ];
    for span in spans.concat() {
        assert!(text.get(span.clone()).is_some(), "{span:?}");
    }
    assert_eq!(secrets::mask(text).len(), text.len());
    for tokenizer in [Tokenizer::Cl100k, Tokenizer::O200k] {
        assert!(tokenizer.count(text) <= text.len());
    }
    manifests_know_their_names(text);
    rewordings_are_given_once(text);
    let (pattern, path) = text.split_once('\n').unwrap_or((text, "a/b"));
    patterns_can_be_tried(pattern, path);
}

fn manifests_know_their_names(text: &str) {
    for runner in [Runner::Package, Runner::Make, Runner::Just] {
        if let Some(names) = runner.names(text) {
            assert!(names.plain.iter().all(|name| names.has(name)));
        }
    }
}

fn rewordings_are_given_once(text: &str) {
    let lines: Vec<&str> = text.lines().collect();
    let (ones, others) = lines.split_at(lines.len() / 2);
    let mut is_given = vec![false; others.len()];
    for (one, other) in ones.iter().zip(passages::rewordings(ones, others)) {
        let Some(other) = other else { continue };
        assert!(!is_given[other]);
        is_given[other] = true;
        for word in passages::differing_words(one, others[other]) {
            assert!(one.contains(word) || others[other].contains(word));
        }
    }
}

fn patterns_can_be_tried(pattern: &str, path: &str) {
    for dialect in [Dialect::NpmIgnore, Dialect::Git, Dialect::GitAnyCase] {
        IgnoreList::new([pattern], dialect).covers(path);
    }
    Alternatives::new([pattern]).matches(path);
    for nesting in [Nesting::Paired, Nesting::FirstClose] {
        assert!(braces::expand(pattern, nesting, 8).is_none_or(|all| all.len() <= 8));
    }
}

fn data_spans(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for strict_tags in [false, true] {
        let dialect = yaml::Dialect {
            strict_tags,
            merge_keys: true,
            ..Default::default()
        };
        spans.push(match yaml::parse(text, 0..text.len(), dialect) {
            Ok(node) => node.span,
            Err(error) => error.span,
        });
    }
    for dialect in [json::Dialect::Strict, json::Dialect::Comments] {
        spans.extend(json::parse(text, dialect).err().map(|error| error.span));
    }
    spans.push(json::locate(text, "a"));
    spans.extend(json::string_at(text, "a"));
    spans
}

fn header_spans(text: &str) -> Vec<Span> {
    let mut edits = header::repairs(text, 0..text.len());
    for field in header::fields(text, 0..text.len()) {
        edits.extend(field.as_list(text, "paths"));
        edits.extend(field.as_one_line(text, "globs", true));
    }
    let mut spans: Vec<Span> = edits.into_iter().map(|(span, _)| span).collect();
    spans.extend(header::stray(text).map(|stray| stray.inner));
    spans
}

fn prose_spans(text: &str) -> Vec<Span> {
    let mut spans = markdown::Outline::new(text, 0).prose;
    let sentences = sentences::read(text, 0..text.len());
    for [one, other] in sentences.array_windows() {
        assert_eq!(one.contradicts(other), other.contradicts(one));
    }
    spans.extend(sentences.into_iter().map(|sentence| sentence.span));
    for secret in secrets::find(text) {
        assert_eq!(secret.digest(text).len(), 8);
        spans.push(secret.span);
    }
    spans
}

fn passage_spans(text: &str) -> Vec<Span> {
    let passages = passages::read(text).into_iter();
    let spans: Vec<Span> = passages.map(|passage| passage.span).collect();
    for [one, next] in spans.array_windows() {
        assert!(one.end <= next.start, "{one:?} overlaps {next:?}");
    }
    spans
}

fn snippet_spans(text: &str) -> Vec<Span> {
    let snippets = snippets::read(text, &markdown::outside_comments(text, 0..text.len()));
    let mut spans = Vec::new();
    for path in snippets.iter().flat_map(|snippet| snippet.paths()) {
        spans.push(text::span_of(text, path));
    }
    for call in snippets::calls(&snippets) {
        spans.extend([call.command, call.name].map(|part| text::span_of(text, part)));
    }
    for span in &spans {
        snippets::speaks_of_absence(text, span);
    }
    spans
}
