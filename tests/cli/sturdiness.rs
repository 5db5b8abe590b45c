//! Hostile and odd input gives the right answer or a clear refusal, within a cap on memory and processor time.
#![cfg(unix)]

use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

use crate::project::{Project, Run};

const ALL_AGENTS: &str = "--agent=cline,claude-code,codex,gemini,copilot,opencode,cursor";

/// The caps are far above what any of these needs. They turn a blow-up into a failure, and measure no speed.
fn capped(project: &Project, arguments: &[&str]) -> Run {
    let script = "ulimit -v 2000000 2>/dev/null; ulimit -t 120; exec \"$0\" \"$@\"";
    let run = project.finish(
        project
            .command("sh")
            .args([
                "-c",
                script,
                env!("CARGO_BIN_EXE_rulelint"),
                "--format=concise",
            ])
            .args(arguments),
    );
    assert!((0..=2).contains(&run.code), "{}", run.stderr);
    run
}

fn in_every_header(header: &str) -> Run {
    let rule = format!("---\n{header}\n---\nText.\n");
    capped(
        &Project::new(&[
            (".clinerules/a.md", &rule),
            (".claude/rules/a.md", &rule),
            (".clinerules/b.md", ""),
            ("a.ts", ""),
        ]),
        &[ALL_AGENTS],
    )
}

#[test]
fn headers_past_a_limit_are_refused_and_the_rest_is_checked() {
    let aliases = (1..40).fold("a0: &a0 [x, x]\n".to_owned(), |text, level| {
        format!("{text}a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)
    });
    let indented: String = (0..150)
        .map(|level| format!("{}a:\n", " ".repeat(level)))
        .collect();
    for header in [
        aliases + "paths: *a39",
        indented,
        format!("paths: {}{}", "[".repeat(20_000), "]".repeat(20_000)),
        format!("a: {}", "x".repeat(70_000)),
    ] {
        let run = in_every_header(&header);
        assert_eq!(
            (run.code, run.stdout.matches("[unreadable-file]").count()),
            (1, 2),
            "{}",
            run.stdout
        );
        assert!(run.stdout.contains("rulelint's limit") && run.stdout.contains("[empty-rule]"));
    }
}

#[test]
fn patterns_that_could_explode() {
    for pattern in [
        "{a,b}".repeat(2000),
        "{a}".repeat(15_000),
        "{".repeat(30_000) + &"}".repeat(30_000),
        "*a".repeat(200),
        "**/a/".repeat(200),
        "a,".repeat(25_000),
    ] {
        assert!(
            in_every_header(&format!("paths: \"{pattern}\""))
                .stdout
                .contains("[dead-paths]")
        );
    }
}

#[test]
fn megabyte_lines() {
    for unit in [
        " ",
        "a",
        "あ",
        "@",
        "@a.md ",
        "`",
        "[",
        "<!--",
        "> ",
        "- ",
        "\n",
        "sk-",
        "\u{1b}a",
        "[a](b.md)",
        "rulelint:",
    ] {
        let text = format!(
            "Start.\n{}end\n",
            unit.repeat((1 << 20) / unit.len() / if unit == " " || unit == "a" { 1 } else { 8 })
        );
        let run = capped(
            &Project::new(&[("AGENTS.md", &text), ("GEMINI.md", &text)]),
            &[ALL_AGENTS],
        );
        assert!(
            run.stdout.contains("[truncated-rule]") && run.stdout.len() < 100_000,
            "{unit}"
        );
    }
}

#[test]
fn import_cycles_and_diamonds() {
    let project = Project::new(&[("CLAUDE.md", "@l0.md\n"), ("GEMINI.md", "@l0.md\n")]);
    (0..8).for_each(|level| {
        project.write(
            &format!("l{level}.md"),
            format!(
                "@l0.md {}\n",
                format!("@l{}.md ", (level + 1) % 8).repeat(60)
            ),
        )
    });
    assert!(
        capped(&project, &["--agent=gemini"])
            .stdout
            .contains("its imports expand past rulelint's limit")
    );
    assert_eq!(project.run(&["prompt", "--agent=gemini"]).code, 2);
    assert!(
        capped(&project, &["--agent=claude-code"])
            .stdout
            .contains("Claude Code  5 rules")
    );
    assert!(
        capped(&project, &["--agent=copilot"])
            .stdout
            .contains("Copilot  10 rules")
    );
}

#[test]
fn link_loops() {
    let project = Project::new(&[(".claude/rules/a.md", "Text.\n")]);
    for (link, target) in [
        (".claude/rules/up", ".."),
        (".claude/rules/b.md", "c.md"),
        (".claude/rules/c.md", "b.md"),
        (".clinerules", ".clinerules/x/y"),
    ] {
        project.link(link, target);
    }
    let report = capped(&project, &["--agent=cline,claude-code"]).stdout;
    assert_eq!(
        report.matches("its links form a loop").count(),
        3,
        "{report}"
    );
    assert!(report.contains("Claude Code  1 rule"));
}

#[test]
fn pipes_and_devices_are_never_opened() {
    let project = Project::new(&[
        (".clinerules/a.md", "Text.\n"),
        ("CLAUDE.md", "@.clinerules/x.md\n"),
    ]);
    assert_eq!(
        project
            .finish(project.command("mkfifo").args([
                ".clinerules/x.md",
                ".gitignore",
                "opencode.json"
            ]))
            .code,
        0
    );
    project.link("AGENTS.md", "/dev/zero");
    assert_eq!(
        capped(&project, &[ALL_AGENTS])
            .stdout
            .matches("it is a pipe, socket or device")
            .count(),
        3
    );
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8() {
    let project = Project::new(&[(".clinerules/a.md", "Text.\n")]);
    let odd = std::ffi::OsStr::from_bytes(b"\x8bK\x96\xf1.md");
    std::fs::write(project.path(".clinerules").join(odd), "Text.\n").unwrap();
    std::fs::create_dir(project.path(".").join(odd)).unwrap();
    let report = capped(&project, &[]).stdout;
    assert!(
        report.contains("its name is not UTF-8") && report.contains("Cline  1 rule"),
        "{report}"
    );

    std::fs::write(project.path(".").join(odd).join("CLAUDE.md"), "@gone.md\n").unwrap();
    assert!(
        project
            .finish(project.rulelint().arg("-C").arg(odd))
            .stdout
            .contains("[broken-import]")
    );
}

#[test]
fn unreadable_files_and_folders() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let project = Project::new(&[
        (".clinerules/a.md", "Text.\n"),
        (".clinerules/b.md", "Text.\n"),
        (".claude/rules/team/c.md", "Text.\n"),
        ("private/x", ""),
    ]);
    let set_mode = |mode| {
        [".clinerules/a.md", ".claude/rules/team", "private"].map(|path| {
            std::fs::set_permissions(project.path(path), PermissionsExt::from_mode(mode)).unwrap()
        })
    };
    set_mode(0);
    let mut command = project.rulelint();
    // Root reads everything, so the run becomes another user, who needs a binary within reach.
    if project.scene.root.metadata().unwrap().uid() == 0 {
        let binary = project.path("../rulelint");
        assert_eq!(
            project
                .finish(
                    project
                        .command("cp")
                        .arg(env!("CARGO_BIN_EXE_rulelint"))
                        .arg(&binary)
                )
                .code,
            0
        );
        std::fs::set_permissions(&project.scene.root, PermissionsExt::from_mode(0o755)).unwrap();
        command = project.command(binary.to_str().unwrap());
        command.uid(65534).gid(65534);
    }
    let run = project.finish(command.arg("--format=concise"));
    set_mode(0o700);
    assert_eq!(
        (run.code, run.stdout.matches("permission denied").count()),
        (1, 3),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("1 rule"));
}

#[test]
fn no_home_folder() {
    let project = Project::new(&[("CLAUDE.md", "Text. @~/mine.md\n")]);
    let run = project.finish(
        project
            .rulelint()
            .env("HOME", project.path("../nowhere"))
            .arg(ALL_AGENTS),
    );
    assert!(
        run.code == 0 && run.stdout.contains("1 rule"),
        "{}",
        run.stdout
    );
    let run = project.finish(
        project
            .rulelint()
            .env_remove("HOME")
            .env_remove("USERPROFILE")
            .arg("--no-global"),
    );
    assert!(
        run.code == 0 && run.stdout.contains("1 rule"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_closed_pipe_is_silent_and_keeps_the_exit_code() {
    let project = Project::new(&[(".clinerules/a.md", "")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = project.finish(project.rulelint().stdout(Stdio::from(writer)));
    assert_eq!((run.code, &*run.stderr), (1, ""));
}

#[test]
fn a_path_of_twenty_thousand_names_is_merely_missing() {
    let path = "a/".repeat(20_000) + "x.md";
    let rule = format!("---\npaths: {path}\n---\nText.\n");
    let project = Project::new(&[
        ("CLAUDE.md", &format!("[x]({path})\n\n@{path}\n")),
        (".claude/rules/a.md", &rule),
    ]);
    assert_eq!(project.run(&[]).code, 1);
}

#[test]
fn a_link_does_not_bring_an_ignored_file_into_the_report() {
    let project = Project::new(&[(".gitignore", ".env\n"), (".env", "PASSWORD=hunter2\n")]);
    project.link(".clinerules/x.rst", "../.env");
    for format in ["human", "json", "sarif", "gitlab"] {
        let report = project.run(&["--format", format]).stdout;
        assert!(
            report.contains("x.rst") && !report.contains("hunter2"),
            "{report}"
        );
    }
}

#[test]
fn a_key_is_an_error_in_utf16_and_in_any_folder_that_is_sent() {
    let key = crate::project::TOKEN.concat();
    let project = Project::new(&[
        ("CLAUDE.md", "@docs/examples/a.md\n"),
        ("docs/examples/a.md", &key),
        (
            ".claude/rules/templates/a.md",
            &format!("---\npaths: docs/**\n---\n{key}\n"),
        ),
    ]);
    project.write(
        ".claude/rules/wide.md",
        key.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    let found = project.findings(&[]);
    for path in [
        "docs/examples/a.md",
        ".claude/rules/templates/a.md",
        ".claude/rules/wide.md",
    ] {
        assert!(found.contains(&format!("error secret {path}")), "{found:?}");
    }
}

#[test]
fn a_baseline_of_nested_brackets_is_refused_at_the_limit() {
    let nested = format!(
        "version: 1\n\"findings\": {}{}\n",
        "[".repeat(4000),
        "]".repeat(4000)
    );
    let run = Project::new(&[
        ("CLAUDE.md", "Text.\n"),
        (".rulelint-baseline.yaml", &nested),
    ])
    .run(&[]);
    assert!(
        run.code == 2 && run.stderr.contains("deep"),
        "{}",
        run.stderr
    );
}

#[test]
fn rules_that_share_a_dead_pattern_are_each_judged_by_their_others() {
    let rule = |name: &str| {
        format!("---\npaths: [\"**/src/*.py\", \"**/{name}/*.ts\"]\n---\nOn {name}.\n")
    };
    let project = Project::new(&[
        (".claude/rules/a.md", &rule("gone")),
        (".claude/rules/b.md", &rule("last")),
    ]);
    (0..30).for_each(|number| project.write(&format!("p{number}/src/a.ts"), ""));
    project.write("z/last/a.ts", "");
    assert_eq!(
        project.findings(&[]),
        ["warning dead-paths .claude/rules/a.md"]
    );
}

#[test]
fn findings_past_those_that_are_kept_are_counted_and_get_no_fix() {
    let project = Project::new(&[
        ("CLAUDE.md", &"See(@a.md) now\n".repeat(1234)),
        ("a.md", "Notes.\n"),
    ]);
    let report = capped(&project, &[]).stdout;
    assert!(
        report.contains("100 errors, 1 note (1,134 more of the same)"),
        "{report}"
    );
}

#[test]
fn many_patterns_for_any_depth_each_find_their_files() {
    let entries: Vec<String> = (0..40).map(|number| format!("**/g{number}/*.md")).collect();
    let config = serde_json::json!({"instructions": entries}).to_string();
    let project = Project::new(&[("opencode.json", &config), (".gitignore", "p1\n")]);
    for number in 0..40 {
        project.write(
            &format!("p{number}/g{number}/a.md"),
            format!("Rule {number}.\n"),
        );
        project.write(&format!("p{number}/g{number}x/a.md"), "Not this.\n");
    }
    let prompt = project.run(&["prompt"]).stdout;
    assert_eq!(prompt.matches("Rule ").count(), 40, "{prompt}");
    assert!(!prompt.contains("Not this"));
}

/// The budget has room for only some of these skills, which no single fix is to blame for.
#[test]
fn fixes_past_the_limit_of_attempts_are_not_offered() {
    let project = Project::new(&[
        (".codex/config.toml", ""),
        (".rulelint.yaml", "max-tokens: 300"),
    ]);
    for number in 0..200 {
        let skill = format!("---\nname: s{number}\ndescription: Does a thing.\n---\nText.\n");
        project.write(&format!(".agents/skills/s{number}/skill.md"), skill);
    }
    let report = project.json(&["check"]);
    let findings = report["diagnostics"].as_array().unwrap();
    let offered = findings
        .iter()
        .filter(|finding| !finding["fix"].is_null())
        .count();
    assert!((1..200).contains(&offered), "{offered}");
    let last = findings[findings.len() - 1]["notes"].to_string();
    assert!(last.contains("limit of trials"), "{last}");
    project.run(&["check", "--fix", "--unsafe-fixes"]);
    let moved = project
        .contents()
        .keys()
        .filter(|path| path.ends_with("SKILL.md"))
        .count();
    assert_eq!(moved, offered);
}
