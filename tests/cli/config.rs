//! `.rulelint.yaml`, and suppressions.

use crate::project::{Project, snapshot};

fn with_config(config: &str) -> Project {
    Project::new(&[
        (".rulelint.yaml", config),
        (".clinerules/a.md", ""),
        (".clinerules/b.md", ""),
        (".clinerules/c.md", "Be brief and plain.\n"),
        ("app/x", ""),
    ])
}

#[test]
fn levels_excludes_and_overrides() {
    let config = "lints: {empty-rule: error}\noverrides:\n  - paths: [\"*.md\"]\n    lints: {empty-rule: off}\n  - paths: [\"b.{md,txt}\"]\n    lints: {empty-rule: note}\n";
    assert_eq!(
        with_config(config).findings(&[]),
        ["note empty-rule .clinerules/b.md"]
    );
    assert_eq!(
        with_config("lints: {empty-rule: error}\nexclude: [./.clinerules/b.md]").findings(&[]),
        ["error empty-rule .clinerules/a.md"]
    );
    assert!(
        with_config("exclude: [.clinerules/]")
            .run(&[".clinerules/a.md"])
            .stdout
            .contains("No findings (2 excluded)")
    );
    assert_eq!(with_config("").findings(&[]).len(), 2);
}

#[test]
fn flags_win() {
    let project = with_config(
        "agents: [cline@0.0.86]\nfail-on: never\ntokenizer: o200k\nmax-tokens: {cline: 1}\n",
    );
    let report = project.json(&[]);
    assert_eq!(
        (&report["totals"][0]["agent_version"], &report["tokenizer"]),
        (&"0.0.86".into(), &"o200k".into())
    );
    assert_eq!(project.findings(&[])[0], "error token-budget -");
    assert_eq!(
        [
            &[][..],
            &["--fail-on", "error"],
            &["--fail-on", "error", "--max-tokens", "99"],
            &["--no-config"]
        ]
        .map(|flags| project.run(flags).code),
        [0, 1, 0, 1]
    );
    assert_eq!(
        project.json(&["--agent", "codex", "--tokenizer", "cl100k"])["totals"][0]["agent"],
        "codex"
    );
}

#[test]
fn it_is_found_up_to_the_git_root_and_no_further() {
    let project = with_config("fail-on: note\n");
    assert_eq!(project.run(&["-C", "app"]).code, 1);
    std::fs::rename(
        project.path(".rulelint.yaml"),
        project.path("../.rulelint.yaml"),
    )
    .unwrap();
    assert_eq!(project.run(&["-C", "app"]).code, 0);
    assert_eq!(
        project
            .run(&[
                "-C",
                "app",
                "--no-global",
                "--config",
                "../../.rulelint.yaml"
            ])
            .code,
        1
    );
}

#[test]
fn mistakes() {
    let bomb = (1..30).fold("a0: &a0 [x, x]\n".to_owned(), |text, level| {
        format!("{text}a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)
    });
    let configs = [
        "tokenizer: cl100k\nmax_tokens: 5\n",
        "# 規約\nlints:\n  dead-path: off\n",
        "lints:\n  dead-paths: warn\n",
        "agents:\n  - cline\n  - claude\n",
        "max-tokens: lots\n",
        "max-tokens:\n  codx: 5\n",
        "exclude:\n  - **/old.md\n",
        "fail-on: note\nfail-on: error\n",
        "- a\n",
        &format!("exclude: [\"{}\"]\n", "{a,b}".repeat(12)),
        &bomb,
    ];
    snapshot(
        "config-mistakes",
        &configs
            .map(|config| with_config(config).session(&[""]))
            .join("\n"),
    );
}

#[test]
fn a_config_in_utf16_or_of_a_near_name_is_refused() {
    let project = with_config("");
    project.write(".rulelint.yaml", b"\xff\xfea\0:\0");
    assert!(project.run(&[]).stderr.contains("UTF-16"));
    std::fs::rename(
        project.path(".rulelint.yaml"),
        project.path(".rulelint.yml"),
    )
    .unwrap();
    assert!(
        project
            .run(&[])
            .stderr
            .contains("rename it to .rulelint.yaml")
    );
}

#[test]
fn suppressions() {
    let project = Project::new(&[
        (
            ".clinerules/a.md",
            "---\n# rulelint: ignore[ignored-scope] for the legacy extension\npaths: src/**\n---\nText a.\n",
        ),
        (
            ".clinerules/b.md",
            "<!-- rulelint: ignore[dead-link, secret] generated -->\nSee [x](gone.md).\n",
        ),
        (
            ".clinerules/c.md",
            "See [x](gone.md).\n\n```\n<!-- rulelint: ignore[dead-link] -->\n```\n\n# rulelint: ignore[dead-link]\n",
        ),
        (
            ".clinerules/d.md",
            "Text d. <!-- rulelint: ignore[dead-lnk] -->\n\n<!-- rulelint: ignore -->\n",
        ),
    ]);
    snapshot("suppressions", &project.session(&["--format concise"]));
}

#[test]
fn an_excluded_file_leaves_its_group() {
    let project = Project::new(&[
        (".rulelint.yaml", "exclude: [a.md]"),
        (".clinerules/web/a.md", "Text a.\n"),
        (".clinerules/web/b.md", "Text b.\n"),
    ]);
    assert_eq!(
        project.findings(&[]),
        ["warning ignored-subfolder .clinerules/web/b.md"]
    );
}

#[test]
fn a_limit_on_the_command_line_holds_where_the_config_has_the_lint_off() {
    assert_eq!(
        with_config("lints: {token-budget: off}").findings(&["--max-tokens", "1"])[0],
        "error token-budget -"
    );
}
