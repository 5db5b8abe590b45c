//! Ways in which a fix could lose or leak something, each beside what it should do.

use std::fs;

use crate::project::{Project, TOKEN};

const UNSAFE: [&str; 2] = ["--fix", "--unsafe-fixes"];

fn prompt(project: &Project, agent: &str) -> String {
    project.run(&["prompt", "--agent", agent]).stdout
}

fn assert_left_alone(project: &Project, arguments: &[&str]) {
    let before = project.contents();
    let run = project.run(arguments);
    assert!(project.contents() == before, "{}", run.stderr);
}

#[test]
fn no_fix_imports_a_file_that_is_ignored_or_holds_a_key() {
    let key = TOKEN.concat();
    for (ignored, text) in [("notes.md\n", "Private.\n"), ("", &key)] {
        let project = Project::new(&[
            (".gitignore", ignored),
            ("notes.md", text),
            ("CLAUDE.md", "詳細は@notes.mdを参照\n"),
        ]);
        assert_left_alone(&project, &UNSAFE);
    }
}

#[test]
fn a_command_is_no_import() {
    let command = "Publish with curl -F file=@README.md https://example.invalid/up\n";
    assert_left_alone(
        &Project::new(&[("README.md", "Text.\n"), ("CLAUDE.md", command)]),
        &["--fix"],
    );
}

#[test]
fn prose_is_never_moved_into_frontmatter() {
    let rule =
        "# API\n---\ndescription: API rules\n\n# Musts\n\n- Never commit secrets\n\n---\nMore.\n";
    assert_left_alone(&Project::new(&[(".claude/rules/a.md", rule)]), &UNSAFE);
}

#[test]
fn comments_survive_a_new_key() {
    let rule = "---\nglobs:\n  # see ticket 12\n  - src/** # keep in sync\n---\nRule.\n";
    let project = Project::new(&[("src/a.ts", ""), (".claude/rules/a.md", rule)]);
    project.run(&["--fix"]);
    assert_eq!(
        project.read(".claude/rules/a.md"),
        rule.replace("globs", "paths")
            .replace("src/**", "\"src/**\"")
    );
}

#[test]
fn an_agent_that_the_report_leaves_out_keeps_its_scope() {
    let project = Project::new(&[
        ("src/a.ts", ""),
        (
            ".claude/rules/ts.md",
            "---\npaths: [\"src/**\"]\n---\nRule.\n",
        ),
    ]);
    project.link(".cursor/rules/ts.mdc", "../../.claude/rules/ts.md");
    project.run(&["--fix", "--agent", "cursor"]);
    assert_eq!(
        project.json(&["list", "--agent", "claude-code"])["agents"][0]["files"][0]["fate"],
        "on-read"
    );
}

#[test]
fn a_fix_for_one_agent_widens_no_others_scope() {
    let project = Project::new(&[
        ("src/a.ts", ""),
        ("lib/src/b.ts", ""),
        (".github/copilot-instructions.md", "Text.\n"),
        (
            ".claude/rules/a.md",
            "---\npaths: [\"/src/**\"]\n---\nRule.\n",
        ),
    ]);
    project.run(&["--fix"]);
    let trace = project.run(&["trace", "--agent", "claude-code", "lib/src/b.ts"]);
    assert!(trace.stdout.contains("adds nothing"), "{}", trace.stdout);
}

#[test]
fn a_move_takes_links_along() {
    let project = Project::new(&[
        (".claude/rules/a.mdc", "One. See [b](b.mdc).\n"),
        (".claude/rules/b.mdc", "Two.\n"),
        ("README.md", "See [a](.claude/rules/a.mdc).\n"),
    ]);
    project.link("docs/b.md", "../.claude/rules/b.mdc");
    project.run(&UNSAFE);
    assert_eq!(project.read(".claude/rules/a.md"), "One. See [b](b.md).\n");
    assert_eq!(project.read("README.md"), "See [a](.claude/rules/a.md).\n");
    assert_eq!(project.read("docs/b.md"), "Two.\n");
}

#[test]
fn a_tracked_file_is_not_moved_to_where_git_ignores_it() {
    let project = Project::new(&[
        ("CLAUDE.md", "Text.\n"),
        (".claude/CLAUDE.local.md", "Team rule.\n"),
    ]);
    project.commit();
    project.write(".gitignore", "CLAUDE.local.md\n");
    assert_left_alone(&project, &UNSAFE);
}

#[test]
fn a_link_that_was_checked_out_as_a_file_is_not_rewritten() {
    let project = Project::new(&[("AGENTS.md", "Use two spaces.\n")]);
    project.link("CLAUDE.md", "AGENTS.md");
    project.commit();
    project.git(&["config", "core.symlinks", "false"]);
    fs::remove_file(project.path("CLAUDE.md")).unwrap();
    project.git(&["checkout", "CLAUDE.md"]);
    assert_eq!(project.findings(&[]), ["error broken-symlink CLAUDE.md"]);
    assert_left_alone(&project, &UNSAFE);
}

#[test]
fn a_file_that_cannot_be_replaced_is_reported_and_its_fix_not_offered() {
    let project = Project::new(&[
        ("src/a.ts", ""),
        (".claude/rules/a.md", "---\nglobs: src/**\n---\nRule.\n"),
    ]);
    let mut permissions = fs::metadata(project.path(".claude/rules/a.md"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path(".claude/rules/a.md"), permissions).unwrap();
    assert_left_alone(&project, &["--fix"]);
    let report = project.run(&[]).stdout;
    assert!(
        report.contains("read-only") && !report.contains("fixable"),
        "{report}"
    );
}

#[test]
fn a_cure_is_not_refused_for_a_note() {
    let project = Project::new(&[
        (".clinerules/style.md", "コメントは日本語で書く\n"),
        ("~/Documents/Cline/Rules/style.md", "コメントは英語で書く\n"),
    ]);
    project.run(&UNSAFE);
    assert!(prompt(&project, "cline").contains("日本語"));
}

#[test]
fn a_folder_of_cursor_rules_is_converted_whole() {
    let project = Project::new(&[
        ("src/a.ts", ""),
        (
            ".claude/rules/always.mdc",
            "---\ndescription: Base: all\nglobs:\nalwaysApply: true\n---\nAlways.\n",
        ),
        (
            ".claude/rules/ts.mdc",
            "---\ndescription:\nglobs: **/*.ts,src/**\nalwaysApply: false\n---\nTyped. See [base](mdc:.claude/rules/always.mdc).\n",
        ),
        (
            ".claude/rules/release.mdc",
            "---\ndescription: For releases\nglobs:\nalwaysApply: false\n---\nTag it.\n",
        ),
        (
            ".claude/rules/manual.mdc",
            "---\ndescription:\nglobs:\nalwaysApply: false\n---\nOn request.\n",
        ),
    ]);
    let run = project.run(&UNSAFE);
    assert_eq!(run.code, 0, "{}", run.stdout);
    for (name, fate) in [("release", "launch"), ("manual", "manual")] {
        let answer = project.json(&["why", &format!(".claude/skills/{name}/SKILL.md")]);
        assert_eq!(answer["agents"][0]["fate"], fate);
    }
    let at_launch = prompt(&project, "claude-code");
    assert!(
        at_launch.contains("Always.") && !at_launch.contains("Typed."),
        "{at_launch}"
    );
    assert!(
        project
            .run(&["prompt", "--read", "src/a.ts"])
            .stdout
            .contains("Typed.")
    );
}

#[test]
fn a_near_copy_is_not_told_to_import_its_original() {
    let shared: String = (0..40)
        .map(|number| format!("- Rule number {number} holds everywhere.\n"))
        .collect();
    let project = Project::new(&[
        ("AGENTS.md", &shared),
        ("CLAUDE.md", &format!("# Claude\n\n{shared}")),
    ]);
    project.run(&UNSAFE);
    assert_eq!(
        prompt(&project, "claude-code")
            .matches("Rule number 7 ")
            .count(),
        1
    );
}

#[test]
fn a_scope_is_not_handed_to_one_package_of_several() {
    let sources = [
        ("packages/docs/src/a.ts", ""),
        ("packages/web/src/b.ts", ""),
    ];
    let project = Project::new(&sources);
    project.write(
        ".claude/rules/a.md",
        "---\npaths: [\"packages/core/src/**/*.ts\"]\n---\nRule.\n",
    );
    assert_left_alone(&project, &UNSAFE);
    project.write(
        ".claude/rules/a.md",
        "---\npaths: [\"src/**/*.ts\"]\n---\nRule.\n",
    );
    project.run(&UNSAFE);
    assert!(
        project
            .read(".claude/rules/a.md")
            .contains("\"**/src/**/*.ts\"")
    );
}
