//! What each command shows, and how it takes its arguments.

use crate::project::{Project, snapshot};

fn monorepo() -> Project {
    Project::new(&[
        ("AGENTS.md", "Run `make test` before each commit.\n"),
        ("CLAUDE.md", "@AGENTS.md\n"),
        ("GEMINI.md", "Answer briefly.\n"),
        (
            ".claude/rules/ts.md",
            "---\npaths: \"**/*.ts\"\n---\nNever use `any`.\n",
        ),
        (".clinerules/設計.md", "関数は短く保つ。\n"),
        (".clinerules/old/notes.md", "Use the old client.\n"),
        (".clinerules/workflows/release.md", "Tag it.\n"),
        (
            ".cursor/rules/review.mdc",
            "---\ndescription: Reviews\n---\nRead the tests first.\n",
        ),
        (".github/copilot-instructions.md", "Explain each change.\n"),
        ("opencode.json", "{\"instructions\": [\"api/notes.md\"]}\n"),
        ("api/CLAUDE.md", "Version every endpoint.\n"),
        ("api/notes.md", "Paginate lists.\n"),
        ("api/users.ts", "\n"),
        ("web/index.html", "\n"),
        ("~/.claude/CLAUDE.md", "Be polite.\n"),
    ])
}

#[test]
fn list() {
    let project = monorepo();
    snapshot(
        "list",
        &project.session(&[
            "list",
            "list --agent claude-code --no-global --tokenizer o200k",
            "list --agent cline --format json",
        ]),
    );
}

#[test]
fn the_matrix_fits_100_columns() {
    let project = monorepo();
    project.write(
        &format!("{}/AGENTS.md", "とても長いフォルダー/".repeat(8)),
        "Be brief.\n",
    );
    let list = project.run(&["list"]).stdout;
    let widths = list
        .split("\n\n")
        .next()
        .unwrap()
        .lines()
        .map(unicode_width::UnicodeWidthStr::width);
    assert!((90..=100).contains(&widths.max().unwrap()), "{list}");
}

#[test]
fn prompt() {
    let agents = [
        "cline",
        "claude-code",
        "codex",
        "gemini",
        "copilot",
        "opencode",
        "cursor",
    ];
    let commands = agents.map(|agent| format!("prompt --agent {agent} --read api/users.ts"));
    snapshot(
        "prompt",
        &monorepo().session(&commands.each_ref().map(String::as_str)),
    );
}

#[test]
fn trace() {
    let commands = [
        "trace --agent claude-code,cline api/users.ts web/index.html",
        "trace --agent claude-code api/new.ts --format json",
    ];
    snapshot("trace", &monorepo().session(&commands));
}

#[test]
fn bad_input() {
    let commands = [
        "",
        "--format json",
        "list",
        "missing/folder",
        "lst",
        "-C nowhere",
        "--agent claude",
        "--agent cline@3.89.2",
        "--agent cline@4.1.21",
        "--agent claude-code@two",
        "--agent opencode@2.0.0",
        "--format json list",
        "--unsafe-fixes",
        "prompt",
        "explain id-colision",
    ];
    snapshot("bad-input", &Project::new(&[]).session(&commands));
}

#[test]
fn help_and_reference() {
    let project = Project::new(&[]);
    snapshot(
        "help",
        &project.session(&["-h", "explain", "explain id-collision", "probe -h"]),
    );
    assert!(
        project
            .run(&["man"])
            .stdout
            .contains(".SH \"RULELINT WHY\"")
    );
    assert!(["bash", "zsh", "fish", "powershell"].iter().all(|shell| {
        project
            .run(&["completions", shell])
            .stdout
            .contains("write-baseline")
    }));
}

#[test]
fn paths_choose_the_start_folder_or_narrow_the_report() {
    let project = Project::new(&[
        (".clinerules/a.md", ""),
        (".clinerules/b.md", ""),
        ("app/.clinerules/c.md", ""),
        ("../other/.clinerules/d.md", ""),
    ]);
    assert_eq!(
        project.findings(&[".clinerules/b.md"]),
        ["warning empty-rule .clinerules/b.md"]
    );
    assert_eq!(project.findings(&[".clinerules"]).len(), 2);
    assert_eq!(
        project.findings(&["app"]),
        [
            "warning empty-rule .clinerules/c.md",
            "note nested-workspace ../.clinerules/a.md"
        ]
    );
    assert_eq!(project.findings(&["app"]), project.findings(&["-C", "app"]));
    assert_eq!(
        project.findings(&["../other/.clinerules/d.md"]),
        ["warning empty-rule .clinerules/d.md"]
    );
    assert_eq!(
        project
            .run(&[".clinerules/a.md", "../other/.clinerules/d.md"])
            .code,
        2
    );
}

#[test]
fn fail_on_sets_the_exit_code() {
    let project = Project::new(&[(".clinerules/a.md", "")]);
    let codes =
        ["error", "warning", "note", "never"].map(|level| project.run(&["--fail-on", level]).code);
    assert_eq!(codes, [0, 1, 1, 0]);
}

#[test]
fn colour_reaches_a_pipe_only_on_request() {
    let project = Project::new(&[(".clinerules/a.md", "")]);
    let is_coloured = |arguments: &[&str], variables: &[(&str, &str)]| {
        project
            .finish(
                project
                    .rulelint()
                    .args(arguments)
                    .envs(variables.iter().copied()),
            )
            .stdout
            .contains('\u{1b}')
    };
    assert!(!is_coloured(&[], &[("TERM", "xterm"), ("CI", "true")]));
    assert!(is_coloured(&[], &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(
        &[],
        &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]
    ));
    assert!(is_coloured(&["--color", "always"], &[("NO_COLOR", "1")]));
    assert!(!is_coloured(
        &["--color", "always", "--format", "json"],
        &[]
    ));
}

#[test]
fn agents_in_use() {
    let used = |files: &[&str]| {
        let report = Project::new(
            &files
                .iter()
                .map(|path| (*path, "Be brief.\n"))
                .collect::<Vec<_>>(),
        )
        .json(&[]);
        report["totals"]
            .as_array()
            .unwrap()
            .iter()
            .map(|totals| totals["agent"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(used(&["AGENTS.md"]), "cline claude-code codex");
    assert_eq!(used(&["AGENTS.md", "GEMINI.md"]), "gemini");
    assert_eq!(
        used(&["AGENTS.md", "GEMINI.md", ".codex/config.toml"]),
        "codex gemini"
    );
    assert_eq!(used(&[".clinerule/a.md"]), "cline");
    assert_eq!(
        used(&["CLAUDE.md", "examples/app/.cursorrules", "docs/gemini.md"]),
        "claude-code"
    );
    assert_eq!(
        used(&[
            ".claude/commands/a.md",
            ".clinerules/workflows/b.md",
            "~/.claude/CLAUDE.md"
        ]),
        "cline claude-code"
    );
    assert_eq!(used(&["~/.claude/CLAUDE.md"]), "");
}
