//! Any text through each parser alone, which is many times faster than a whole analysis.
#![no_main]

use rulelint::syntax::glob::Dialect;
use rulelint::syntax::matcher::{Alternatives, IgnoreList};
use rulelint::syntax::tokens::Tokenizer;
use rulelint::syntax::{header, json, markdown, secrets, sentences, yaml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let whole = 0..text.len();
    let is_span = |span: &std::ops::Range<usize>| text.get(span.clone()).is_some();
    for strict_tags in [false, true] {
        let span = yaml::parse(
            text,
            whole.clone(),
            yaml::Dialect {
                strict_tags,
                merge_keys: true,
                ..Default::default()
            },
        );
        assert!(is_span(
            &span.map_or_else(|error| error.span, |node| node.span)
        ));
    }
    assert!(
        header::repairs(text, whole.clone())
            .iter()
            .all(|(span, _)| is_span(span))
    );
    header::fields(text, whole.clone())
        .iter()
        .for_each(|field| drop(field.patterns(text)));
    assert!(header::stray(text).is_none_or(|stray| is_span(&stray.inner)));
    assert!(markdown::Outline::new(text, 0).prose.iter().all(is_span));
    assert!(
        sentences::read(text, whole)
            .iter()
            .all(|sentence| is_span(&sentence.span))
    );
    assert!(
        json::parse(text, json::Dialect::Comments)
            .err()
            .is_none_or(|(span, _)| is_span(&span))
    );
    assert_eq!(secrets::mask(text).len(), text.len());
    assert!(
        [Tokenizer::Cl100k, Tokenizer::O200k]
            .iter()
            .all(|tokenizer| tokenizer.count(text) <= text.len())
    );
    let (pattern, path) = text.split_once('\n').unwrap_or((text, "a/b"));
    IgnoreList::new([pattern], Dialect::NpmIgnore).covers(path);
    Alternatives::new([pattern]).matches(path);
});
