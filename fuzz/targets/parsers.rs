//! Any text through each parser alone, which is many times faster than a whole analysis.
#![no_main]

use rulelint::syntax::glob::Dialect;
use rulelint::syntax::matcher::{Alternatives, IgnoreList};
use rulelint::syntax::tokens::Tokenizer;
use rulelint::syntax::{Span, header, json, markdown, secrets, sentences, yaml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for span in [data_spans(text), header_spans(text), prose_spans(text)].concat() {
        assert!(text.get(span.clone()).is_some(), "{span:?}");
    }
    assert_eq!(secrets::mask(text).len(), text.len());
    for tokenizer in [Tokenizer::Cl100k, Tokenizer::O200k] {
        assert!(tokenizer.count(text) <= text.len());
    }
    let (pattern, path) = text.split_once('\n').unwrap_or((text, "a/b"));
    for dialect in [Dialect::NpmIgnore, Dialect::Git, Dialect::GitAnyCase] {
        IgnoreList::new([pattern], dialect).covers(path);
    }
    Alternatives::new([pattern]).matches(path);
});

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
    if let Err(error) = json::parse(text, json::Dialect::Comments) {
        spans.push(error.span);
    }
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
    for sentence in sentences::read(text, 0..text.len()) {
        spans.push(sentence.span);
    }
    for secret in secrets::find(text) {
        assert_eq!(secret.digest(text).len(), 8);
        spans.push(secret.span);
    }
    spans
}
