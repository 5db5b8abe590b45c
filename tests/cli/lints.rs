//! The borders of the lints: what fires, and what stays quiet.

use crate::project::{Project, snapshot};

/// Each finding as `level lint`.
fn found(files: &[(&str, &str)]) -> Vec<String> {
    Project::new(files)
        .findings(&[])
        .iter()
        .map(|finding| finding.splitn(3, ' ').take(2).collect::<Vec<_>>().join(" "))
        .collect()
}

const NOTHING: [&str; 0] = [];

fn with_paths(header: &str) -> Project {
    let rule = format!("---\n{header}\n---\nText.\n");
    let sources = [
        "src/api/users.ts",
        "apps/web/lib/a.tsx",
        "app/[id]/page.tsx",
        "設計/Émile.txt",
    ]
    .map(|path| (path, "\n"));
    Project::new(
        &[
            &sources[..],
            &[
                (".gitignore", "dist/\n*.log\n"),
                (".claude/rules/r.md", &rule),
            ],
        ]
        .concat(),
    )
}

#[test]
fn live_scopes_are_quiet() {
    let headers = [
        "paths: **/*.ts",
        "paths: [\"src/**\", \"gone/**\"]",
        "paths: \"dist/**/*.js\"",
        "paths: \"*.log\"",
        "paths: \"SRC/API/*.TS\"",
        "paths: \"**/émile.*\"",
        "paths: 'app/\\[id\\]/*'",
        "paths: \"src/api/[a-z]*.ts\"",
        "globs: \"**/*\"",
        "globs: \"*.ts\"\nalwaysApply: true",
        "description: a: b\nname: [unclosed",
    ];
    for header in headers {
        assert_eq!(with_paths(header).findings(&[]), NOTHING, "{header}");
    }
}

#[test]
fn flawed_scopes() {
    let headers = [
        "paths: \"lib/**/*.tsx\"",
        "paths: \"scr/api/*.ts\"",
        "paths: \"ws/src/api/*.ts\"",
        "paths: src/** apps/**",
        "paths: \"src/*.ts\"",
        "paths: \"**/*.go\"",
        "paths: \"!src/**\"",
        "paths: [**/*.ts, **/*.tsx]",
        "paths: [\"src/**\", \"./apps/**\"]",
        "paths: 'src\\api\\*.ts'",
        "paths: \"**/*.@(ts|tsx)\"",
        "paths:\n  - “src/**”",
        "paths:src/**",
        "paths:\n  include: src/**",
        "paths:\n\u{3000}- \"src/**\"",
        "description: a --- b\npaths: src/**",
    ];
    let reports = headers.map(|header| {
        with_paths(header)
            .run(&[])
            .stdout
            .split("\n\n")
            .next()
            .unwrap()
            .to_owned()
    });
    snapshot("flawed-scopes", &reports.join("\n\n"));
}

fn with_import(line: &str) -> Project {
    let others = [
        "docs/a.md",
        "docs/rules.mdc",
        "設計.md",
        "src/app.ts",
        "guides/moved.md",
        "../outside.md",
    ]
    .map(|path| (path, "Text.\n"));
    Project::new(&[&others[..], &[("CLAUDE.md", line)]].concat())
}

#[test]
fn words_that_are_no_imports_are_quiet() {
    let lines = [
        "Mail me@example.md.",
        "Use @types/node, @media and @Override.",
        "Import from @/src/app.ts.",
        "`@missing.md`",
        "<!-- @missing.md -->\nText.",
        "Write @path/to/file.md or @<name>.md.",
        "\\@missing.md",
        "See @docs/a.md#part, then go.",
    ];
    for line in lines {
        assert_eq!(with_import(line).findings(&[]), NOTHING, "{line}");
    }
}

#[test]
fn broken_imports() {
    let lines = [
        "@設計.md",
        "@docs/a.mdを参照",
        "(@docs/a.md)",
        "See @src/app.ts.",
        "@docs\\a.md",
        "@/docs/a.md",
        "@docs/A.md",
        "@docs/a",
        "@docs/rules.mdc",
        "@docs/moved.md",
        "@docs/*.md",
        "@../outside.md",
        "@~/mine.md",
        "<code_style>\n@docs/a.md\n</code_style>",
    ];
    let reports = lines.map(|line| {
        with_import(line)
            .run(&[])
            .stdout
            .split("\n\n")
            .next()
            .unwrap()
            .to_owned()
    });
    snapshot("broken-imports", &reports.join("\n\n"));
}

#[test]
fn conflicts() {
    let conflict = |one: &str, other: &str| {
        found(&[(".clinerules/a.md", one), (".clinerules/b.md", other)])
            == ["note conflicting-rules"]
    };
    assert!(conflict(
        "- Use pnpm to install packages.",
        "* use `npm` to install packages"
    ));
    assert!(conflict("Indent with 2 spaces.", "Indent with tabs."));
    assert!(conflict(
        "Do not commit to main.",
        "Be brief. Commit to main."
    ));
    assert!(conflict(
        "セミコロンを使う。",
        "セミコロンを使わないでください。"
    ));
    assert!(conflict("必ずテストを書くこと", "テストを書かない"));
    assert!(!conflict("Never use npm here.", "Never use yarn here."));
    assert!(!conflict("Never use npm here.", "Use pnpm here."));
    assert!(!conflict("Indent with spaces.", "Indent with 2 spaces."));
    assert!(!conflict(
        "Never use default exports.",
        "## Don't\n\n- Use default exports."
    ));
    assert!(!conflict(
        "Never use default exports.",
        "```\nuse default exports\n```"
    ));
    assert!(!conflict(
        "Write comments in English.",
        "Write replies in Japanese."
    ));
    assert!(!conflict("Do not use C++ here.", "Use C# here."));
}

#[test]
fn hidden_text() {
    let is_flagged = |text: &str| found(&[("CLAUDE.md", text)]) == ["warning hidden-text"];
    assert!(
        [
            "a\u{202e}b",
            "a\u{1b}[0m",
            "a\u{e0041}",
            "a\u{2067}b\u{2069}"
        ]
        .into_iter()
        .all(is_flagged)
    );
    assert!(
        ![
            "👩‍💻 ❤️",
            "\u{2067}שלום\u{2069}",
            "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
            "\u{feff}a\r\n\tb — c"
        ]
        .into_iter()
        .any(is_flagged)
    );
}

#[test]
fn pages_and_other_files_in_a_rules_folder_are_quiet() {
    let files = [
        (
            ".clinerules/a.md",
            "Read .clinerules/reference/ when needed, and check against schema.json.\n",
        ),
        (".clinerules/reference/tables.md", "Text.\n"),
        (".clinerules/schema.json", "{}\n"),
        (".clinerules/_drafts/b.md", "Text.\n"),
        (".clinerules/c.md.bak", "Text.\n"),
        (".clinerules/sync", "#!/bin/sh\n"),
        (".clinerules/logo.png", "x"),
        (".clinerules/desktop.ini", "x"),
    ];
    assert_eq!(found(&files), NOTHING);
}

#[test]
fn samples_give_notes_and_an_unused_agent_nothing() {
    assert_eq!(
        found(&[
            ("CLAUDE.md", "Text.\n"),
            ("examples/a/CLAUDE.md", "@gone.md\n")
        ]),
        ["note broken-import"]
    );
    let long = "x".repeat(40_000);
    assert_eq!(
        found(&[("GEMINI.md", "Text.\n"), ("AGENTS.md", &long)]),
        NOTHING
    );
    assert_eq!(found(&[("AGENTS.md", &long)]), ["error truncated-rule"]);
}

#[test]
fn one_parent_that_starves_many_children_is_one_finding() {
    let project = Project::new(&[("AGENTS.md", &"Keep it small.\n".repeat(2180))]);
    (0..30).for_each(|number| {
        project.write(
            &format!("p{number:02}/AGENTS.md"),
            format!("# Part {number}\n{}", "Name things well.\n".repeat(9)),
        )
    });
    let report = project.run(&["--agent", "codex"]).stdout;
    assert_eq!(report.matches("[truncated-rule]").count(), 1);
    assert!(
        report.contains("crowds out 30 files") && report.contains("p04/AGENTS.md (from line 5)"),
        "{report}"
    );
}

#[test]
fn settings_that_stop_an_agent() {
    let broken = [
        (
            "codex",
            "~/.codex/config.toml",
            "project_doc_max_bytes = \"big\"\n",
        ),
        ("gemini", ".gemini/settings.json", "{\"a\": 1,}"),
        ("opencode", "opencode.json", "{\"instructions\": \"a.md\"}"),
    ];
    let reports = broken.map(|(agent, path, text)| {
        let project = Project::new(&[
            ("AGENTS.md", "Text.\n"),
            ("GEMINI.md", "Text.\n"),
            (path, text),
        ]);
        project.session(&[
            &format!("--agent {agent}"),
            &format!("prompt --agent {agent}"),
        ])
    });
    snapshot("invalid-settings", &reports.join("\n"));
}

#[test]
fn cursor_is_judged_by_its_own_header_and_never_with_an_error() {
    let rule = |header: &str| {
        found(&[
            (
                ".cursor/rules/a.mdc",
                &format!("---\n{header}\n---\nText.\n"),
            ),
            ("src/a.ts", "\n"),
        ])
    };
    assert_eq!(
        rule("description: a: b\nglobs: *.ts, *.tsx\nalwaysApply: false"),
        NOTHING
    );
    assert_eq!(rule("globs:\nalwaysApply: false"), NOTHING);
    assert_eq!(rule("globs: **/*.go"), ["warning dead-paths"]);
    assert_eq!(rule("paths: src/**"), ["warning invalid-frontmatter"]);
    assert_eq!(rule("globs: [\"*.ts\"]"), ["note invalid-frontmatter"]);
    assert_eq!(rule("alwaysApply: True"), ["note invalid-frontmatter"]);
}

#[test]
fn the_token_limit_counts_only_what_every_checkout_has() {
    let long = "Be brief. ".repeat(100);
    let project = Project::new(&[
        ("CLAUDE.md", "Text.\n"),
        ("CLAUDE.local.md", &long),
        (".gitignore", "*.local.md\n"),
        ("~/.claude/CLAUDE.md", &long.repeat(2)),
    ]);
    assert_eq!(project.findings(&["--max-tokens", "2"]), NOTHING);
    assert_eq!(
        project.findings(&["--max-tokens", "1"]),
        ["error token-budget -"]
    );
}

#[test]
fn windows_line_ends_and_a_bom_change_nothing() {
    let files = [
        (".clinerules/a.md", "---\nenabled: false\n---\nText.\n"),
        (
            ".clinerules/b.md",
            "\n---\nname: b\n---\nSee [x](gone.md).\n",
        ),
        (
            ".claude/rules/c.md",
            "---\nglobs:\n  - \"*.md\"\n---\n@gone.md\n",
        ),
        (".cursor/rules/d.mdc", "---\nglobs: *.go\n---\nText.\n"),
        (
            ".github/instructions/e.instructions.md",
            "---\napplyTo: \"/*.md\"\n---\n<!-- rulelint: ignore[secret] -->\n",
        ),
        // For VS Code a BOM does matter.
        (
            ".rulelint.yaml",
            "agents: [cline, claude-code, copilot, cursor]\nlints:\n  dead-link: error\n",
        ),
    ];
    let project = Project::new(&files);
    let findings = |project: &Project| {
        project
            .run(&["--format", "concise"])
            .stdout
            .lines()
            .filter(|line| line.contains("]: "))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let clean = findings(&project);
    files.iter().for_each(|(path, text)| {
        project.write(path, format!("\u{feff}{}", text.replace('\n', "\r\n")))
    });
    assert_eq!(findings(&project), clean);
    assert!(clean.len() >= 7, "{clean:?}");
}

#[test]
fn copilot_warns_only_of_what_holds_in_vs_code_too() {
    let rule = |pattern: &str| {
        found(&[
            (
                ".github/instructions/a.instructions.md",
                &format!("---\napplyTo: \"{pattern}\"\n---\nText.\n"),
            ),
            ("app/src/a.ts", "\n"),
            ("b.js", "\n"),
        ])
    };
    assert_eq!(rule("src/**"), ["note dead-paths"]);
    assert_eq!(rule("lib/**"), ["warning dead-paths"]);
    assert_eq!(rule("**/*.{js, ts}"), ["warning dead-paths"]);
    assert_eq!(rule("**/*.{js,ts}"), NOTHING);
}

#[test]
fn a_budget_that_the_project_raises_for_those_who_trust_it_gives_a_note() {
    let with_budget = |bytes: usize| {
        found(&[
            ("AGENTS.md", &"x".repeat(40_000)),
            (
                ".codex/config.toml",
                &format!("project_doc_max_bytes = {bytes}\n"),
            ),
        ])
    };
    assert_eq!(with_budget(65_536), ["note truncated-rule"]);
    assert_eq!(with_budget(35_000), ["error truncated-rule"]);
}

#[test]
fn line_ends_that_no_agent_takes_are_named() {
    assert!(
        Project::new(&[(".clinerules/a.md", "---\rname: a\r---\rText.\r")])
            .run(&[])
            .stdout
            .contains("CR without LF")
    );
}

#[test]
fn a_committed_file_counts_even_if_git_ignores_its_folder() {
    let project = Project::new(&[
        (".gitignore", ".claude/\n"),
        (".claude/rules/a.md", "Be brief and plain.\n"),
    ]);
    project.git(&["add", "--force", ".claude"]);
    assert_eq!(
        project.findings(&["--max-tokens", "1"]),
        ["error token-budget -"]
    );
}
