use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn texts(source: &str) -> Vec<&str> {
    read(source)
        .into_iter()
        .map(|passage| &source[passage.span])
        .collect()
}

fn prints(source: &str) -> Vec<u64> {
    read(source).iter().map(|passage| passage.print).collect()
}

#[test]
fn a_passage_is_a_sentence_a_heading_a_row_or_a_line_of_code() {
    let source = "# Top\nOne, e.g. this. Two\nwraps.\n1. Item\n- 甲。乙\n| a | b |\n|---|---|\n```sh\n# c. d\n```\n";
    let expected = [
        "Top",
        "One, e.g. this.",
        "Two\nwraps.",
        "Item",
        "甲。",
        "乙",
        "| a | b |",
        "# c. d",
    ];
    assert_eq!(texts(source), expected);
}

#[test]
fn frontmatter_comments_and_imports_hold_none() {
    assert_eq!(
        texts("---\na: b\n---\n<!-- c\nd -->\n@e.md\nText"),
        ["Text"]
    );
    assert_eq!(texts("---\nText\n\n---\n"), ["---\nText"]);
}

#[test]
fn typography_changes_no_print() {
    for (one, other) in [
        (
            "- Say \"done\" at the end.",
            "1. **Say** “done”\u{a0}at\r\n   the END",
        ),
        ("See [a](../docs/a.md) - now", "See [a](docs/a.md) — now"),
        ("・インデントは２つ（必須）。", "- インデントは 2 つ (必須)"),
    ] {
        assert_eq!(prints(one), prints(other), "{one}");
    }
}

#[test]
fn meaning_does() {
    for (one, other) in [
        ("1.5", "15"),
        ("user_id", "userId"),
        ("a < 3", "a > 3"),
        ("使う", "使わない"),
    ] {
        assert_ne!(prints(one), prints(other), "{one}");
    }
}

#[test]
fn a_rewording_is_found_in_either_language() {
    let ones = ["Use React Router 7.", "Be brief.", "ログは30日間保存する"];
    let others = ["ログは400日間保存する", "Be kind.", "Use React Router 8."];
    assert_eq!(rewordings(&ones, &others), [Some(2), None, Some(0)]);
    assert_eq!(differing_words(ones[0], others[2]), ["7", "8"]);
}

#[test]
fn the_closest_wording_wins() {
    let ones = [
        "Keep old audit rows for 30 days",
        "Keep audit rows for 30 days",
    ];
    assert_eq!(
        rewordings(&ones, &["Keep audit rows for 40 days"]),
        [None, Some(0)]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn passages_are_in_order_and_apart(source in "(---\n|```|<!--|-->|[-#>|.!@ \n\r1a。あＡİ・])*") {
        let mut end = 0;
        for passage in read(&source) {
            prop_assert!(end <= passage.span.start && source.get(passage.span.clone()).is_some());
            end = passage.span.end;
        }
        rewordings(&texts(&source), &texts(&source));
    }

    #[test]
    fn wrapping_changes_no_print(words in prop::collection::vec("[a-d]{1,5}[.,]?", 0..30)) {
        prop_assert_eq!(prints(&words.join(" ")), prints(&words.join("\n")));
    }
}
