//! Faults that must not pass unseen, and private text that must.

use crate::project::{Project, TOKEN};

#[test]
fn a_key_fails_in_any_folder() {
    for path in [
        ".context/CLAUDE.md",
        "src/email-templates/CLAUDE.md",
        "examples/a/CLAUDE.md",
    ] {
        let project = Project::new(&[("CLAUDE.md", "Root.\n"), (path, &TOKEN.concat())]);
        assert_eq!(project.findings(&[]), [format!("error secret {path}")]);
    }
}

#[test]
fn a_near_miss_is_found_though_it_is_the_only_file() {
    let findings = Project::new(&[("CLAUDE.md.txt", "Use tabs.\n")]).findings(&[]);
    assert_eq!(findings, ["warning misplaced-file CLAUDE.md.txt"]);
}

#[test]
fn a_bare_name_in_a_rule_points_to_no_file_in_a_subfolder() {
    let project = Project::new(&[
        (".clinerules/rules/testing.md", "Write tests first.\n"),
        (
            ".clinerules/main.md",
            "Name rule files like `testing.md`.\n",
        ),
    ]);
    assert_eq!(
        project.findings(&[]),
        ["warning ignored-subfolder .clinerules/rules/testing.md"]
    );
}

#[test]
fn a_level_from_the_config_holds_for_a_minor_finding() {
    let project = Project::new(&[
        ("CLAUDE.md", "Root.\n"),
        ("AGENTS.md", "Shared.\n"),
        (".rulelint.yaml", "lints:\n  shadowed-file: error\n"),
    ]);
    assert_eq!(project.findings(&[]), ["error shadowed-file AGENTS.md"]);
}

#[test]
fn a_limit_fails_for_an_agent_that_rests_on_documents() {
    let project = Project::new(&[(".cursorrules", "Keep every change small.\n")]);
    assert_eq!(
        project
            .run(&["--max-tokens", "1", "--fail-on", "error"])
            .code,
        1
    );
}

#[test]
fn an_import_that_git_does_not_have_is_named() {
    let project = Project::new(&[("CLAUDE.md", "@docs/new.md\n"), ("docs/new.md", "New.\n")]);
    project.git(&["add", "CLAUDE.md"]);
    assert!(
        project
            .run(&[])
            .stdout
            .contains("git does not have docs/new.md")
    );
}

#[test]
fn a_full_width_at_sign_is_reported_and_fixed() {
    let project = Project::new(&[("CLAUDE.md", "＠docs/a.md\n"), ("docs/a.md", "Text.\n")]);
    assert_eq!(project.run(&[]).code, 1);
    project.run(&["--fix"]);
    assert_eq!(project.read("CLAUDE.md"), "@docs/a.md\n");
}

#[test]
fn a_global_file_or_one_above_is_examined_in_a_project_without_rules() {
    let project = Project::new(&[("~/.claude/CLAUDE.md", "@gone.md\n")]);
    let global = project.path("~/.claude/CLAUDE.md");
    assert!(
        project
            .run(&[global.to_str().unwrap()])
            .stdout
            .contains("[broken-import]")
    );
    project.write("../CLAUDE.md", "Be brief.\n");
    assert!(project.run(&[]).stdout.contains("Claude Code  2 rules"));
}

#[test]
fn a_global_pattern_is_shown_by_why_alone() {
    let rule = "---\npaths:\n  - \"./src/**\"\n---\nUse types.\n";
    let project = Project::new(&[
        ("src/a.py", ""),
        ("CLAUDE.md", "Root.\n"),
        ("~/.claude/rules/py.md", rule),
    ]);
    let report = project.run(&[]).stdout;
    assert!(
        !report.contains("src/**") && report.contains("rulelint why ~/.claude/rules/py.md"),
        "{report}"
    );
    assert!(
        project
            .run(&["why", "~/.claude/rules/py.md"])
            .stdout
            .contains("write `src/**`")
    );
}

#[test]
fn a_key_stays_masked_when_it_is_cut_or_lowercased() {
    let project = Project::new(&[(
        "AGENTS.md",
        &format!("{}abc {} tail\n", "word\n".repeat(6545), TOKEN.concat()),
    )]);
    let prompt = project.run(&["prompt", "--agent", "codex"]).stdout;
    assert!(prompt.contains("abc ") && !prompt.contains(TOKEN[1]));

    let rule = format!("---\nname: {}\n---\nRule.\n", TOKEN.concat());
    let report = Project::new(&[
        (".clinerules/a.md", &rule),
        (".clinerules/b.md", &format!("{rule}More.\n")),
    ])
    .run(&[])
    .stdout;
    assert!(
        report.contains("[id-collision]")
            && !report.to_lowercase().contains(&TOKEN[1].to_lowercase())
    );
}

#[test]
fn a_bad_argument_is_masked_and_no_command() {
    let run = Project::new(&[]).run(&["--format", &format!("{}\n::error::x", TOKEN.concat())]);
    assert_eq!(run.code, 2);
    assert!(
        !run.stderr.contains(TOKEN[2]) && !run.stderr.contains("\n::"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_file_that_is_sent_through_a_link_is_not_listed_as_never() {
    let project = Project::new(&[("AGENTS.md", "Shared.\n")]);
    project.link("CLAUDE.md", "AGENTS.md");
    let answer = project.json(&["list", "--agent", "claude-code"]);
    let files = answer["agents"][0]["files"].as_array().unwrap();
    assert!(
        files.iter().all(|file| file["fate"] == "launch"),
        "{files:?}"
    );
}

#[test]
fn why_keeps_the_start_folder_for_a_file_above_the_project() {
    let project = Project::new(&[
        ("../CLAUDE.md", "@AGENTS.md\n"),
        ("../AGENTS.md", "Use tabs.\n"),
    ]);
    assert_eq!(
        project.json(&["why", "../AGENTS.md", "--agent", "claude-code"])["agents"][0]["fate"],
        "never"
    );
}
