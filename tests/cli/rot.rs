//! Rules that are no longer true, and copies of rules.

use std::fs;

use serde_json::Value;

use crate::project::{Project, snapshot};

pub(crate) const DATA: &str = "Store money as integer cents, never as floats.\n\
    Wrap every database call in a transaction helper.\n\
    Name migrations after the ticket that needs them.\n\
    Log with the shared logger and never with print.\n";
const JAPANESE: &str = "- 金額は整数のセントで保存する\n- データベースの呼び出しは必ずトランザクションで包む\n\
    - マイグレーションにはチケットの名前を付ける\n";

fn findings_of(project: &Project, lint: &str, arguments: &[&str]) -> Vec<Value> {
    let mut report = project.json(&[&["check"], arguments].concat());
    let mut found = std::mem::take(report["diagnostics"].as_array_mut().unwrap());
    found.retain(|finding| finding["lint"] == lint);
    found
}

/// The path and the help of each.
fn advice(project: &Project, lint: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for finding in findings_of(project, lint, &[]) {
        lines.push(
            ["path", "help"]
                .map(|key| finding[key].as_str().unwrap_or("-"))
                .join(": "),
        );
    }
    lines
}

fn count(project: &Project, lint: &str) -> usize {
    findings_of(project, lint, &[]).len()
}

/// A project with one rule, whose other files each have contents of their own and are committed.
fn committed(rule: &str, files: &[&str]) -> Project {
    let project = Project::new(&[("CLAUDE.md", rule)]);
    for path in files {
        project.write(path, format!("{path}\n").repeat(20));
    }
    project.commit();
    project
}

pub(crate) fn rename(project: &Project, from: &str, to: &str) {
    fs::create_dir_all(project.path(to).parent().unwrap()).unwrap();
    fs::rename(project.path(from), project.path(to)).unwrap();
}

fn delete(project: &Project, path: &str) {
    project.git(&["rm", "-r", "--quiet", path]);
    project.commit();
}

#[test]
fn moves_are_followed_to_the_end_and_fixed() {
    let rule = "See `src/a.ts:3`, `./src/ui/` and `src/a.ts`.\n\n```sh\nsh bin/x.sh\n```\n";
    let project = committed(
        rule,
        &["src/a.ts", "src/ui/b.ts", "src/ui/c.ts", "bin/x.sh"],
    );
    rename(&project, "src/a.ts", "src/core/first.ts");
    rename(&project, "src/ui", "web/view");
    project.commit();
    rename(&project, "src/core/first.ts", "lib/last.ts");
    rename(&project, "bin/x.sh", "tools/y.sh");
    project.write("tools/y.sh", project.read("tools/y.sh") + "edit\n");
    project.commit();
    assert_eq!(count(&project, "stale-path"), 2);
    project.run(&["--fix"]);
    assert_eq!(project.read("CLAUDE.md"), rule);
    project.run(&["--fix", "--unsafe-fixes"]);
    let fixed =
        "See `lib/last.ts:3`, `./web/view/` and `lib/last.ts`.\n\n```sh\nsh tools/y.sh\n```\n";
    assert_eq!(project.read("CLAUDE.md"), fixed);
}

#[test]
fn a_deletion_is_told_with_its_commit() {
    let project = committed(
        "Read `docs/a.md`, `docs/` and `docs/never.md`.\n",
        &["docs/a.md"],
    );
    delete(&project, "docs");
    let head = project.finish(
        project
            .command("git")
            .args(["rev-parse", "--short=10", "HEAD"]),
    );
    let report = project
        .run(&[])
        .stdout
        .replace(head.stdout.trim(), "COMMIT");
    snapshot("stale-path", &report);
}

#[test]
fn paths_that_are_gone_on_purpose_are_not_stale() {
    let rule =
        "Copy `.env`. `old/a.ts` was removed. Each package has `src/index.ts`. See `util.ts`.\n";
    let project = committed(
        rule,
        &[
            ".env",
            "old/a.ts",
            "src/index.ts",
            "util.ts",
            "web/src/index.ts",
        ],
    );
    project.write(".gitignore", ".env\n");
    rename(&project, "util.ts", "lib/util.ts");
    project.git(&["rm", "-r", "--quiet", ".env", "old", "src"]);
    project.commit();
    assert_eq!(advice(&project, "stale-path"), [""; 0]);
}

fn cloned(project: &Project, option: &str) -> Vec<Value> {
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    let origin = format!("file://{}", project.scene.cwd.display());
    project.git(&["clone", "--quiet", option, &origin, "../clone"]);
    findings_of(project, "stale-path", &["-C", "../clone"])
}

#[test]
fn a_shallow_clone_says_once_that_history_is_lacking() {
    let project = committed(
        "`docs/a.md`, `docs/b.md`, `next/image`\n",
        &["docs/a.md", "docs/c.md"],
    );
    delete(&project, "docs/a.md");
    let found = cloned(&project, "--depth=1");
    assert_eq!(found.len(), 1);
    assert!(
        found[0]["message"].as_str().unwrap().contains("2 paths"),
        "{found:?}"
    );
}

#[test]
fn a_partial_clone_shows_a_move_without_fetching() {
    let project = committed("`docs/a.md`\n", &["docs/a.md", "docs/c.md"]);
    rename(&project, "docs/a.md", "docs/b.md");
    project.write("docs/d.md", "New.\n");
    delete(&project, "docs/c.md");
    let found = cloned(&project, "--filter=blob:none");
    assert!(
        found[0]["help"].as_str().unwrap().contains("docs/b.md"),
        "{found:?}"
    );
}

#[test]
fn a_failure_of_git_is_told() {
    let project = committed("`docs/a.md`\n", &["docs/a.md"]);
    delete(&project, "docs");
    let tree = project.finish(project.command("git").args(["rev-parse", "HEAD~^{tree}"]));
    let (folder, name) = tree.stdout.trim().split_at(2);
    rename(
        &project,
        &format!(".git/objects/{folder}/{name}"),
        ".git/lost",
    );
    let found = findings_of(&project, "stale-path", &[]);
    assert!(
        found[0]["message"]
            .as_str()
            .unwrap()
            .contains("not checked"),
        "{found:?}"
    );
}

#[test]
fn commands_are_looked_up_in_every_manifest() {
    let rule = "`npm run dev` `pnpm lint:all` `make docs` `just fmt` `make test-a`\n`cd build && make install`\n";
    let project = Project::new(&[
        ("AGENTS.md", rule),
        ("package.json", r#"{"scripts": {"lint": "", "test": ""}}"#),
        ("web/package.json", r#"{"scripts": {"dev": ""}}"#),
        ("Makefile", "doc:\ntest-%:\n"),
        ("justfile", "format:\n"),
    ]);
    snapshot("stale-command", &project.session(&["--agent codex"]));
    project.write("Makefile", "include more.mk\ndoc:\n");
    project.write("justfile", "format:\nalias fmt := format\n");
    project.write("web/package.json", "{");
    assert_eq!(count(&project, "stale-command"), 0);
}

#[test]
fn copies_are_told_with_their_lines_and_tokens() {
    let project = Project::new(&[
        (
            "AGENTS.md",
            &format!("# Shop\n\n{DATA}Use React Router 7.\n\n{JAPANESE}"),
        ),
        (".clinerules/data.md", &format!("# Data\n\n{DATA}")),
        (".clinerules/ja.md", JAPANESE),
        (
            "CLAUDE.md",
            &format!("{DATA}Use React Router 8.\n\n{JAPANESE}- 日付は協定世界時で保存する\n"),
        ),
        (".codex/config.toml", ""),
    ]);
    snapshot("copies", &project.session(&["check"]));
}

#[test]
fn the_copy_that_another_agent_needs_is_kept() {
    let project = Project::new(&[
        ("CLAUDE.md", DATA),
        (
            ".github/copilot-instructions.md",
            &format!("{DATA}Be brief.\n"),
        ),
    ]);
    assert_eq!(
        advice(&project, "duplicate-rule"),
        [
            ".github/copilot-instructions.md: keep this text only in CLAUDE.md; no agent in use loses it by that"
        ]
    );
}

#[test]
fn pointers_and_the_rules_of_two_packages_are_no_duplicates() {
    let pointer = "Read AGENTS.md in this folder before you change anything.\n";
    let project = Project::new(&[
        ("CLAUDE.md", pointer),
        ("AGENTS.md", "Be brief.\n"),
        ("a/CLAUDE.md", pointer),
        ("a/AGENTS.md", "Be plain.\n"),
        ("b/CLAUDE.md", &format!("{DATA}This is b.\n")),
        ("c/CLAUDE.md", &format!("{DATA}This is c.\n")),
    ]);
    assert_eq!(advice(&project, "duplicate-rule"), [""; 0]);
}

#[test]
fn what_is_written_for_one_agent_is_no_drift() {
    let project = Project::new(&[
        (
            "CLAUDE.md",
            &format!(
                "# CLAUDE.md\nThis file guides Claude Code.\n{DATA}{JAPANESE}## For Claude\nStart in plan mode for large changes.\n"
            ),
        ),
        (
            "GEMINI.md",
            &format!("# GEMINI.md\nThis file guides Gemini.\n{DATA}{JAPANESE}"),
        ),
    ]);
    assert_eq!(count(&project, "drifted-copy"), 0);
    project.write(
        "GEMINI.md",
        format!("{DATA}{JAPANESE}Never push to the main branch.\n"),
    );
    assert_eq!(count(&project, "drifted-copy"), 1);
    project.write(".ruler/AGENTS.md", DATA);
    assert_eq!(count(&project, "drifted-copy"), 0);
}

#[test]
fn private_text_is_in_no_finding_on_copies() {
    let private = format!("{DATA}Keep PRIVATE rows for 30 days in `docs/A.md`.\n");
    let project = Project::new(&[
        ("~/.claude/CLAUDE.md", &private),
        ("CLAUDE.local.md", &format!("PRIVATE {private}")),
        (".gitignore", "CLAUDE.local.md\n"),
        ("docs/a.md", ""),
        (
            "GEMINI.md",
            &format!("{DATA}Keep rows for 40 days in `docs/a.md`.\n"),
        ),
    ]);
    let session = project.session(&[
        "check",
        "check --format json",
        "compare",
        "compare --format json",
    ]);
    assert!(
        session.contains("duplicate-rule") && !session.contains("PRIVATE"),
        "{session}"
    );
}

#[test]
fn a_file_that_rejects_one_choice_and_makes_another_takes_one_side() {
    let project = Project::new(&[
        (".clinerules/a.md", "Use yarn.\n"),
        (".clinerules/b.md", "Never use yarn. Use pnpm.\n"),
    ]);
    assert_eq!(count(&project, "conflicting-rules"), 1);
    project.write(".clinerules/b.md", "Use pnpm.\n\nUse npm.\n");
    assert_eq!(count(&project, "conflicting-rules"), 0);
}

#[test]
fn indentation_may_differ_by_file_type() {
    let project = Project::new(&[
        (
            ".claude/rules/a.md",
            "---\npaths: \"**/*.{ts,tsx}\"\n---\nIndent with 2 spaces.\n",
        ),
        (
            ".claude/rules/b.md",
            "---\npaths: \"**/*.py\"\n---\nIndent with 4 spaces.\n",
        ),
    ]);
    assert_eq!(count(&project, "conflicting-rules"), 0);
    project.write(
        ".claude/rules/c.md",
        "---\npaths: \"src/*.py\"\n---\nIndent with tabs.\n",
    );
    assert_eq!(count(&project, "conflicting-rules"), 1);
}

#[test]
fn an_agent_without_rules_is_told_where_they_are() {
    let project = Project::new(&[
        (".clinerules/a.md", "Be brief.\n"),
        (".clinerules/b c.md", "Be plain.\n"),
    ]);
    let commands = [
        "--agent claude-code,codex,cursor",
        "--agent claude-code --fix --unsafe-fixes",
    ];
    snapshot("no-rules", &project.session(&commands));
    assert_eq!(
        project.read("CLAUDE.md"),
        "@.clinerules/a.md\n@.clinerules/b\\ c.md\n"
    );
}

#[test]
fn the_rules_of_an_unmodelled_agent_are_searched() {
    let project = Project::new(&[
        (
            ".roo/rules-code/a.md",
            &format!("Use {}.\n", crate::project::TOKEN.concat()),
        ),
        (".windsurfrules", "Be\u{202e} brief.\n"),
    ]);
    snapshot("unmodelled-agent", &project.session(&["check"]));
}
