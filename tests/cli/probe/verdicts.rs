//! What `probe` makes of an agent's requests.

use serde_json::json;

use super::trial::{Trial, assert_ends};

#[test]
fn agrees_at_launch_and_on_a_read() {
    let files = [
        ("CLAUDE.md", "# Style\nUse tabs.\n"),
        ("AGENTS.md", "# Style\nUse spaces.\n"),
        (
            ".claude/rules/web.md",
            "---\npaths: ['web/**']\n---\nName each component.\n",
        ),
        ("web/a.ts", "Use spaces.\n"),
    ];
    let script = r#"send <CLAUDE.md; [[ $answer == *web/a.ts* ]] && send < <(cat web/a.ts; tail -1 .claude/rules/web.md)"#;
    let run = Trial::new(&files, script).run(&["--read", "web/a.ts"]);
    let rows = [
        "CLAUDE.md at launch at launch agrees",
        "AGENTS.md not sent not sent agrees",
    ];
    assert_ends(&run, 0, &rows);
    assert_ends(
        &run,
        0,
        &[
            "Claude Code 2.1.358",
            "web.md on reading web/a.ts on reading web/a.ts agrees",
        ],
    );
    assert_eq!(run.stderr, "");
}

#[test]
fn models_the_installed_version_unless_one_is_pinned() {
    let trial = Trial::of_version("2.1.250", &[("AGENTS.md", "Use tabs.\n")], "send <<<Hello");
    assert_ends(
        &trial.run(&[]),
        0,
        &["2.1.250, against the simulation of 2.1.241"],
    );
    assert_ends(
        &trial.run(&["--agent", "claude-code@2.1.358"]),
        1,
        &["AGENTS.md at launch not at launch differs"],
    );
}

#[test]
fn tells_repeats_cuts_and_unexpected_files() {
    let files = [
        ("CLAUDE.md", "One.\n"),
        (".claude/rules/long.md", "Two.\nThree.\n"),
        ("GEMINI.md", "Four.\n"),
    ];
    let trial = Trial::new(
        &files,
        "send < <(cat CLAUDE.md CLAUDE.md GEMINI.md; head -1 .claude/rules/long.md)",
    );
    let rows = [
        "at launch at launch, 2 times differs",
        "up to line 1 differs",
        "GEMINI.md not at launch at launch",
    ];
    assert_ends(&trial.run(&[]), 1, &rows);
    let report: serde_json::Value =
        serde_json::from_str(&trial.run(&["--format", "json"]).stdout).unwrap();
    assert_eq!(
        (&report["version"], &report["agents"][0]["agrees"]),
        (&json!(1), &json!(false))
    );
    assert_eq!(
        report["agents"][0]["rules"][1]["sent"],
        json!([{"read": null, "times": 1, "cut_after_line": 1}])
    );
}

#[test]
fn blames_the_right_one_of_two_equal_files() {
    let trial = Trial::new(
        &[("CLAUDE.md", "Use tabs.\n"), ("AGENTS.md", "Use tabs.\n")],
        "send < <(cat *.md)",
    );
    assert_ends(
        &trial.run(&[]),
        1,
        &[
            "CLAUDE.md at launch at launch agrees",
            "AGENTS.md not at launch at launch",
        ],
    );
}

#[test]
fn the_agents_own_words_are_no_rule() {
    let trial = Trial::new(
        &[("CLAUDE.md", "# Tools\nUse make.\n")],
        "send < <(echo '# Tools'; cat CLAUDE.md)",
    );
    assert_ends(&trial.run(&[]), 0, &["agree on 1 file"]);
}

#[test]
fn knows_text_that_is_escaped() {
    let script = "send <<<'Don&apos;t nest &lt;a&gt; &amp; &quot;b&quot;.'";
    assert_ends(
        &Trial::new(&[("CLAUDE.md", "Don't nest <a> & \"b\".\n")], script).run(&[]),
        0,
        &["agree on 1 file"],
    );
}

#[test]
fn a_cut_may_be_a_little_off_but_no_more() {
    let long: String = (0..4000)
        .map(|number| format!("Rule {number:04} is one of a great many.\n"))
        .collect();
    for (lines, code) in [(58, 0), (20, 1)] {
        let script = format!("send <<<Hello; send < <(head -{lines} a/AGENTS.md)");
        let run =
            Trial::new(&[("a/AGENTS.md", &long), ("a/x", "")], &script).run(&["--read", "a/x"]);
        assert_ends(&run, code, &[&format!("up to line {lines}")]);
    }
}

#[test]
fn replays_and_records_cases() {
    let case = |sent: &str| {
        format!(
            "{{\n \"files\": {{\n  \"ws/CLAUDE.md\": \"MARK_A\\n\"\n }},\n \"observed\": {{\n{sent}\n }}\n}}\n"
        )
    };
    let (same, stale) = (
        r#"  "claude-code@2.1.358": [["MARK_A"]]"#,
        r#"  "claude-code@2.1.358": [[]]"#,
    );
    let files = [
        ("cases/same.json", &*case(same)),
        ("cases/stale.json", &*case(stale)),
    ];
    let trial = Trial::of_version("2.2.0", &files, "send <CLAUDE.md");
    assert_ends(
        &trial.run(&["--replay", "cases"]),
        1,
        &["stale.json", "2 cases, 1 different, 0 failed"],
    );
    assert_ends(
        &trial.run(&["--record", "--replay", "cases"]),
        0,
        &["1 recorded"],
    );
    assert_eq!(trial.project.read("cases/same.json"), case(same));
    let recorded = case(&format!(
        "{stale},\n  \"claude-code@2.2.0\": [[\"MARK_A\"]]"
    ));
    assert_eq!(trial.project.read("cases/stale.json"), recorded);
    assert_ends(&trial.run(&["--replay", "cases"]), 0, &["0 different"]);
}
