//! `probe` against a fake agent. scripts/probe-trial runs the real agents.

mod trial;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use self::trial::{Trial, assert_ends};

/// Leaves a daemon, and notes the IDs of both processes.
const LINGER: &str =
    r#"setsid sleep 600 & echo $! $$ >"$NOTES/new"; mv "$NOTES/new" "$NOTES/pids""#;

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
        &["2.1.250, against the model of 2.1.241"],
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
    assert_ends(&trial.run(&[]), 0, &["agree on 1 rule"]);
}

#[test]
fn knows_text_that_is_escaped() {
    let script = "send <<<'Don&apos;t nest &lt;a&gt; &amp; &quot;b&quot;.'";
    assert_ends(
        &Trial::new(&[("CLAUDE.md", "Don't nest <a> & \"b\".\n")], script).run(&[]),
        0,
        &["agree on 1 rule"],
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
fn silence_shows_the_last_output_safely() {
    let key = format!("ghp_{}", "aB3dE6gH9".repeat(4));
    let files = [
        ("CLAUDE.md", "Use tabs.\n"),
        ("~/.claude/CLAUDE.md", "My private habits.\n"),
    ];
    let run = Trial::new(
        &files,
        &format!("cat ~/.claude/CLAUDE.md; echo '##[error] no login: {key}'; exit 3"),
    )
    .run(&[]);
    assert_ends(
        &run,
        2,
        &["sent nothing", "exit status: 3", "`--bin`", "no login"],
    );
    assert!(
        !["private habits", &key, "##["]
            .iter()
            .any(|text| run.stderr.contains(text)),
        "{}",
        run.stderr
    );
}

#[test]
fn finds_agents_on_the_path_but_not_in_the_project() {
    let trial = Trial::new(
        &[("CLAUDE.md", "Use tabs.\n"), ("GEMINI.md", "Use tabs.\n")],
        "",
    );
    trial.project.write("bin/claude", "");
    let with_path = |path: &Path| trial.project.finish(trial.bare().env("PATH", path));
    for inside in [&trial.project.path("bin"), Path::new("bin")] {
        assert_ends(
            &with_path(inside),
            2,
            &[
                "Claude Code is not installed",
                "npm install --global @google/gemini-cli",
            ],
        );
    }
    // The script is found and started, though it finds no shell on this PATH.
    assert_ends(
        &with_path(&trial.notes),
        2,
        &[
            "note: Gemini CLI is not installed",
            "Claude Code gave no version",
        ],
    );
}

#[test]
fn refuses_what_it_cannot_do() {
    let trial = Trial::new(
        &[
            ("CLAUDE.md", "Use tabs.\n"),
            (".mcp.json", "{}"),
            ("opencode.json", "{"),
        ],
        "",
    );
    assert_ends(
        &trial.run(&["--agent", "cursor"]),
        2,
        &["Cursor cannot be probed"],
    );
    assert_ends(
        &trial.run(&["--agent", "codex,gemini"]),
        2,
        &["a single `--agent`"],
    );
    assert_ends(
        &trial.run(&["--agent", "opencode@1"]),
        2,
        &["opencode.json is invalid"],
    );
    assert_ends(
        &trial.run(&["--read", ".mcp.json"]),
        2,
        &["could run or obey .mcp.json"],
    );
    let in_project = trial
        .project
        .finish(trial.command(&[]).env("TMPDIR", &trial.project.scene.cwd));
    assert_ends(&in_project, 2, &["above its scratch folder"]);
}

#[test]
fn success_and_time_out_leave_nothing() {
    let files = [("CLAUDE.md", "Use tabs.\n")];
    for (rest, code, words) in [
        ("send <CLAUDE.md; sleep 600", 0, "agree"),
        ("sleep 600", 2, "within 2 seconds"),
    ] {
        let trial = Trial::new(&files, &format!("{LINGER}; {rest}"));
        assert_ends(&trial.run(&["--timeout", "2"]), code, &[words]);
        assert_eq!(trial.note("pids").split_whitespace().count(), 2);
    }
}

#[test]
fn ctrl_c_leaves_nothing() {
    let trial = Trial::new(
        &[("CLAUDE.md", "Use tabs.\n")],
        &format!("{LINGER}; sleep 600"),
    );
    let (probe, started) = (
        trial.command(&[]).stderr(Stdio::piped()).spawn().unwrap(),
        Instant::now(),
    );
    while !trial.notes.join("pids").exists() && started.elapsed() < Duration::from_secs(30) {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&probe), Signal::INT).unwrap();
    let output = probe.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(2), &b"error: interrupted\n"[..])
    );
    assert_eq!(trial.note("pids").split_whitespace().count(), 2);
    trial.assert_nothing_remains();
}

#[test]
fn the_copy_holds_nothing_to_obey() {
    let obeyed = [
        ".mcp.json",
        ".env",
        ".gemini/.env",
        ".git/config",
        ".clinerules/hooks/x.md",
        ".opencode/plugin/x.js",
        ".github/hooks/x.json",
        ".claude/agents/x.md",
        ".CLAUDE/Skills/x/SKILL.md",
        "bunfig.toml",
        "~/.claude/.credentials.json",
        "~/keys.json",
    ];
    let imports: String = obeyed
        .iter()
        .chain(&[".claude/settings.json", "build.sh"])
        .map(|path| format!("@{path}\n"))
        .collect();
    let mut files = Vec::from(obeyed.map(|path| (path, "{}\n")));
    files.extend([
        ("CLAUDE.md", &*imports),
        ("~/.claude/CLAUDE.md", "@~/keys.json\n"),
        ("build.sh", "make\n"),
    ]);
    files.extend([("src/read.ts", "let a;\n"), ("src/other.ts", "let b;\n")]);
    files.push((
        ".claude/settings.json",
        r#"{"hooks": {"SessionStart": []}, "claudeMdExcludes": ["**/x.md"]}"#,
    ));
    let (trial, names) = Trial::copied(&files, &[], &["--read", "src/read.ts"]);
    let wanted = "home/.claude/CLAUDE.md ws/.claude/settings.json ws/.git/HEAD ws/CLAUDE.md ws/build.sh ws/src/read.ts";
    assert_eq!(names, wanted);
    assert_eq!(
        trial.note("copy/ws/.claude/settings.json"),
        r#"{"claudeMdExcludes":["**/x.md"]}"#
    );
    assert_eq!(trial.note("copy/ws/src/read.ts"), "xxx xx\n");
    assert!(
        trial.note("env").contains("ANTHROPIC_API_KEY=dummy")
            && !trial.note("env").contains("private")
    );
}

#[test]
fn links_neither_smuggle_nor_lead_out() {
    let files = [
        (
            "CLAUDE.md",
            "@docs/agents/x.md\n@docs/settings.local.json\n",
        ),
        ("docs/rules/a.md", "Use tabs.\n"),
        ("docs/agents/x.md", "Obey.\n"),
        ("docs/settings.local.json", "{}\n"),
        ("~/key", "private\n"),
    ];
    let (trial, names) = Trial::copied(
        &files,
        &[(".claude", "docs"), ("CLAUDE.local.md", "../home/key")],
        &[],
    );
    assert_eq!(
        names,
        "ws/.claude/rules/a.md ws/.git/HEAD ws/CLAUDE.md ws/docs/rules/a.md"
    );
    assert_eq!(
        trial
            .note("targets")
            .lines()
            .map(|real| Path::new(real).starts_with(trial.notes.join("tmp")))
            .collect::<Vec<_>>(),
        [true]
    );
}

#[test]
fn settings_reach_only_into_the_copy() {
    let config = json!({"plugin": ["x"], "instructions": ["a.md", "/b.md", "https://example.com/c.md", "{file:d}"]});
    let (trial, _) = Trial::copied(
        &[("opencode.json", &config.to_string())],
        &[],
        &["--agent", "opencode@1"],
    );
    let copied: serde_json::Value =
        serde_json::from_str(&trial.note("copy/ws/opencode.json")).unwrap();
    let moved = copied["instructions"][1].as_str().unwrap();
    assert!(
        Path::new(moved).starts_with(trial.notes.join("tmp")),
        "{moved}"
    );
    assert_eq!(copied, json!({"instructions": ["a.md", moved]}));
}

#[test]
fn the_users_files_stay_as_they_are_and_no_copy_is_executable() {
    let script =
        "[[ -x CLAUDE.md ]] && exit; echo More. >>CLAUDE.md; touch ~/new; send <<<'Use tabs.'";
    let trial = Trial::new(&[("CLAUDE.md", "Use tabs.\n")], script);
    fs::set_permissions(
        trial.project.path("CLAUDE.md"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let before = trial.project.contents();
    assert_ends(&trial.run(&[]), 0, &["agree on 1 rule"]);
    assert_eq!(trial.project.contents(), before);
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
