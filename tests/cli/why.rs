//! `why`, for every fate.

use crate::project::{Project, snapshot};

fn ask(name: &str, project: &Project, paths: &[&str]) {
    let commands: Vec<String> = paths.iter().map(|path| format!("why {path}")).collect();
    snapshot(
        &format!("why-{name}"),
        &project.session(&commands.iter().map(String::as_str).collect::<Vec<_>>()),
    );
}

#[test]
fn rules_that_load() {
    let project = Project::new(&[
        (
            ".clinerules/style.md",
            "---\nname: House style\n---\nWrite comments in English.\n",
        ),
        ("~/.cline/rules/mine.md", "Write comments in Japanese.\n"),
        ("CLAUDE.md", "@docs/testing.md\n"),
        ("docs/testing.md", "Test the edges.\n"),
        (
            ".claude/rules/ts.md",
            "---\npaths: \"src/**/*.ts\"\n---\nNo any.\n",
        ),
        (
            ".claude/rules/go.md",
            "---\npaths: \"cmd/**/*.go\"\n---\nWrap errors.\n",
        ),
        (
            ".claude/rules/py.md",
            "---\nglobs: \"*.ts\"\n---\nUse type hints.\n",
        ),
        ("src/CLAUDE.md", "Keep modules small.\n"),
        ("src/app.ts", "\n"),
    ]);
    ask(
        "launch",
        &project,
        &[
            ".clinerules/style.md",
            "docs/testing.md --agent claude-code",
            "~/.cline/rules/mine.md --agent cline",
        ],
    );
    ask(
        "on-read",
        &project,
        &[
            ".claude/rules/ts.md --agent claude-code",
            "src/CLAUDE.md --agent claude-code",
        ],
    );
    ask(
        "flawed",
        &project,
        &[
            ".claude/rules/go.md --agent claude-code",
            ".claude/rules/py.md --agent claude-code",
        ],
    );
    ask(
        "source-file",
        &project,
        &["src/app.ts", "src/app.ts --agent claude-code --format json"],
    );
    ask(
        "missing",
        &project,
        &[".clinerules/stlye.md", "style.md", "nothing-alike"],
    );
}

#[test]
fn rules_that_cline_never_sends() {
    let project = Project::new(&[
        (".clinerules/bad.md", "---\nenabled: yes\n---\nText.\n"),
        (".clinerules/empty.md", ""),
        (".clinerules/off.md", "---\nenabled: false\n---\nText.\n"),
        (".clinerules/style.md", "Indent with tabs.\n"),
        ("~/.cline/rules/style.md", "Be brief.\n"),
        (".clinerules/web/react.md", "Text.\n"),
        (".clinerules/extra.mdc", "Text.\n"),
        (".clinerule/typo.md", "Text.\n"),
        (".windsurfrules", "Text.\n"),
        ("app/.clinerules/own.md", "Text.\n"),
        ("notes/rules.md", "Text.\n"),
    ]);
    let never = [
        "bad.md",
        "empty.md",
        "off.md",
        "style.md",
        "web/react.md",
        "extra.mdc",
    ]
    .map(|name| format!(".clinerules/{name}"));
    ask(
        "never-in-rules-folder",
        &project,
        &never.each_ref().map(String::as_str),
    );
    ask(
        "never-elsewhere",
        &project,
        &[
            ".clinerule/typo.md",
            ".windsurfrules",
            "app/.clinerules/own.md",
            "notes/rules.md",
        ],
    );
}

#[test]
fn files_that_are_no_rules() {
    let paths = [
        ".clinerules/workflows/release.md",
        ".clinerules/hooks/TaskStart",
        ".cline/skills/pdf/SKILL.md",
        "memory-bank/progress.md",
        ".clineignore",
    ];
    let project = Project::new(&paths.map(|path| (path, "Text.\n")));
    project.write(".clinerules/a.md", "Text.\n");
    ask("no-rule", &project, &paths);
}

#[test]
fn rules_that_claude_code_never_sends() {
    let project = Project::new(&[
        ("AGENTS.md", "Run make test.\n"),
        ("CLAUDE.local.md", "Be brief.\n"),
        (
            ".claude/settings.json",
            "{\"claudeMdExcludes\": [\"**/old.md\"]}",
        ),
        (".claude/rules/old.md", "Text.\n"),
        (
            ".claude/rules/deep.md",
            &format!(
                "---\npaths: {}\n---\nText.\n",
                "[".repeat(200) + &"]".repeat(200)
            ),
        ),
        (".claude/rules/huge.md", &"Some text.\n".repeat(400_000)),
    ]);
    ask(
        "never-in-claude-code",
        &project,
        &[
            "AGENTS.md",
            ".claude/rules/old.md",
            ".claude/rules/deep.md",
            ".claude/rules/huge.md",
        ],
    );
    ask(
        "versions",
        &Project::new(&[("AGENTS.md", "Run make test.\n")]),
        &[
            "AGENTS.md --agent claude-code",
            "AGENTS.md --agent claude-code@2.1.241",
        ],
    );
}

#[cfg(unix)]
#[test]
fn links_and_unreadable_files() {
    let project = Project::new(&[
        (".claude/rules/a.md", "Text.\n"),
        (".claude/rules/log.md", &" ".repeat(17 << 20)),
    ]);
    project.link(".claude/rules/gone.md", "nowhere.md");
    project.link(".claude/rules/same.md", "a.md");
    ask(
        "links",
        &project,
        &[
            ".claude/rules/gone.md",
            ".claude/rules/same.md",
            ".claude/rules/log.md",
        ],
    );
}

#[test]
fn size_and_trust() {
    let project = Project::new(&[
        (
            "AGENTS.md",
            &("Keep it small.\n".repeat(2200) + "## Testing\nRun it.\n"),
        ),
        ("app/AGENTS.md", "Text.\n"),
    ]);
    ask(
        "cut",
        &project,
        &["AGENTS.md --agent codex", "AGENTS.md -C app --agent codex"],
    );
    project.write(
        "~/.codex/config.toml",
        format!(
            "[projects.{:?}]\ntrust_level = \"untrusted\"\n",
            project.scene.cwd
        ),
    );
    ask("switched-off", &project, &["AGENTS.md --agent codex"]);
}

#[test]
fn other_clients_and_modes() {
    let project = Project::new(&[
        (
            ".cursor/rules/asked.mdc",
            "---\ndescription: Reviews\n---\nText.\n",
        ),
        (
            ".cursor/rules/manual.mdc",
            "---\nalwaysApply: false\n---\nText.\n",
        ),
        (".cursor/rules/bare.mdc", "Text.\n"),
        (
            ".cursor/rules/list.mdc",
            "---\nglobs:\n  - *.mdc\n---\nText.\n",
        ),
        (".github/instructions/sql.instructions.md", "Text.\n"),
    ]);
    ask(
        "cursor",
        &project,
        &[
            ".cursor/rules/asked.mdc --agent cursor",
            ".cursor/rules/manual.mdc --agent cursor",
            ".cursor/rules/bare.mdc --agent cursor",
            ".cursor/rules/list.mdc --agent cursor",
        ],
    );
    ask(
        "copilot",
        &project,
        &[".github/instructions/sql.instructions.md --agent copilot"],
    );
}

#[test]
fn single_lines() {
    let rule =
        "---\ndescription: Mind the tables\n---\nMind the tests.\n\n<!--\nMind the bills.\n-->\n";
    let project = Project::new(&[
        (".claude/rules/a.md", rule),
        ("docs/old.md", "Forgotten page.\n"),
    ]);
    let commands = [
        "why --text mind",
        "why --text forgotten",
        "why --text nowhere",
        "why .claude/rules/a.md:99",
    ];
    snapshot("why-lines", &project.session(&commands));
    let long = Project::new(&[("AGENTS.md", &"Keep it small.\n".repeat(3000))]);
    for (line, fate) in [("AGENTS.md:2000", "launch"), ("AGENTS.md:2900", "never")] {
        assert_eq!(
            long.json(&["why", line, "--agent", "codex"])["agents"][0]["fate"],
            fate
        );
    }
}

fn remedy(project: &Project, path: &str, agent: &str) -> String {
    let answer = &project.json(&["why", path, "--agent", agent])["agents"][0];
    answer["remedy"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn the_place_that_is_advised_works_for_every_agent() {
    for agent in rulelint::agents::ALL {
        for path in ["notes/style.md", "~/notes/style.md"] {
            let text = "---\nalwaysApply: true\n---\nBe brief.\n";
            let project = Project::new(&[(path, text)]);
            let help = remedy(&project, path, agent.id);
            let (_, place) = help
                .split_once("move it to ")
                .unwrap_or_else(|| panic!("{}: {help}", agent.id));
            assert_eq!(
                place.starts_with('~'),
                path.starts_with('~'),
                "{}: {help}",
                agent.id
            );
            project.write(place, text);
            let answer = project.json(&["why", place, "--agent", agent.id]);
            assert_eq!(
                answer["agents"][0]["fate"], "launch",
                "{}: {help}",
                agent.id
            );
        }
    }
}

#[test]
fn a_place_that_would_cost_another_rule_is_not_advised() {
    let project = Project::new(&[
        ("AGENTS.md", "Run make.\n"),
        ("notes/style.md", "Be brief.\n"),
        (".clinerules/style.md", "Use tabs.\n"),
    ]);
    for agent in ["cline", "codex"] {
        assert!(
            remedy(&project, "notes/style.md", agent).ends_with("add its text to AGENTS.md"),
            "{agent}"
        );
    }
}

#[test]
fn files_that_are_almost_in_the_right_place() {
    let project = Project::new(&[
        ("~/ドキュメント/Cline/Rules/tone.md", "Answer politely.\n"),
        ("~/.codex/rules.md", "Be brief.\n"),
        (
            "~/.gemini/settings.json",
            r#"{"context": {"fileName": ["base.md"]}}"#,
        ),
        ("~/.gemini/tools.md", "Use rg.\n"),
        (".clinerules/top.md", "Use tabs.\n"),
        ("app/main.c", "\n"),
        (
            "tools/deploy/SKILL.md",
            "---\nname: deploy\ndescription: Ships it\n---\nRun make.\n",
        ),
    ]);
    ask(
        "right-place",
        &project,
        &[
            "~/ドキュメント/Cline/Rules/tone.md",
            "~/.codex/rules.md",
            "~/.gemini/tools.md",
            "../.clinerules/top.md -C app --agent cline",
            "tools/deploy/SKILL.md",
        ],
    );
    let found = project.json(&["why", "--text", "use rg"]);
    assert_eq!(found["matches"][0]["path"], "~/.gemini/tools.md");
    if !cfg!(target_os = "macos") {
        let found = project.json(&["why", "--text", "politely"]);
        assert_eq!(
            found["matches"][0]["path"],
            "~/ドキュメント/Cline/Rules/tone.md"
        );
    }
}

#[test]
fn an_import_that_is_there_already_is_not_advised() {
    let project = Project::new(&[
        ("CLAUDE.md", "@AGENTS.md\n\n@docs/api.md\n"),
        ("AGENTS.md", "Run make.\n"),
        ("docs/api.md", "Version the routes.\n"),
        ("app/CLAUDE.md", "設計は@design.mdを参照\n"),
        ("app/design.md", "Keep layers apart.\n"),
    ]);
    ask(
        "failed-import",
        &project,
        &[
            "../AGENTS.md -C app",
            "../docs/api.md -C app",
            "design.md -C app",
        ],
    );
}

#[test]
fn the_rules_for_a_folder_or_a_source_file_come_with_the_pattern_that_matched() {
    let project = Project::new(&[
        ("CLAUDE.md", "Run make.\n"),
        (
            ".claude/rules/code.md",
            "---\npaths:\n  - \"lib/**\"\n  - \"src/**/*.ts\"\n---\nNo any.\n",
        ),
        (
            ".claude/rules/docs.md",
            "---\npaths: \"docs/**\"\n---\nWrite plainly.\n",
        ),
        ("docs/a.rst", "\n"),
        ("lib/b.ts", "\n"),
        ("src/CLAUDE.md", "Keep modules small.\n"),
        ("src/api/a.ts", "\n"),
    ]);
    ask(
        "applying",
        &project,
        &[
            "src/api/a.ts",
            "src/api",
            "src",
            ".claude/rules",
            "src/api/a.ts --agent vscode",
        ],
    );
    let applies = &project.json(&["why", "src/api/a.ts"])["agents"][0]["applies"];
    assert!(
        applies
            .as_array()
            .unwrap()
            .iter()
            .any(|rule| rule["pattern"] == "src/**/*.ts"),
        "{applies}"
    );
}

#[test]
fn why_follows_the_installed_extension_and_check_does_not() {
    let project = Project::new(&[(".clinerules/a.md", "Be brief.\n")]);
    let report = project.run(&["check"]).stdout;
    let version = |arguments: &[&str]| {
        project.json(&[&["why", ".clinerules/a.md"], arguments].concat())["agents"][0]["version"]
            .clone()
    };
    let newest = version(&[]);
    let mut session = String::new();
    for release in ["3.0.5", "4.1.21"] {
        project.write(
            &format!("~/.vscode/extensions/saoudrizwan.claude-dev-{release}/package.json"),
            "{}",
        );
        session += &project.session(&["why .clinerules/a.md"]);
    }
    snapshot("why-installed", &session);
    assert_eq!(version(&[]), "0.0.86");
    assert_eq!(project.run(&["check"]).stdout, report);
    assert_eq!(version(&["--no-global"]), newest);
    assert_eq!(version(&["--agent", "cline@latest"]), newest);
    assert_eq!(version(&["--agent", "cline@0.2.2"]), "0.2.2");
    project.write(
        "~/.vscode/extensions/.obsolete",
        r#"{"saoudrizwan.claude-dev-4.1.21": true}"#,
    );
    assert_eq!(version(&[]), newest);
}

#[cfg(unix)]
#[test]
fn why_reads_the_version_of_a_command_without_running_it() {
    let package = "npm/node_modules/@anthropic-ai/claude-code";
    for program in [
        &format!("{package}/cli.js"),
        "share/claude/versions/2.1.250",
    ] {
        let project = Project::new(&[("AGENTS.md", "Run make.\n")]);
        project.write(
            &format!("~/{package}/package.json"),
            r#"{"version": "2.1.250"}"#,
        );
        project.write(&format!("~/{program}"), "");
        project.link("~/bin/claude", &format!("../{program}"));
        let bin = project.path("~/bin");
        let run = project.run_with(
            &[("PATH", bin.to_str().unwrap())],
            &["why", "AGENTS.md", "--agent", "claude-code"],
        );
        for said in [
            "2.1.241: never sent",
            "Version 2.1.250 is installed",
            "was never recorded",
        ] {
            assert!(
                run.stdout.contains(said),
                "{program}: {}{}",
                run.stdout,
                run.stderr
            );
        }
    }
}

#[test]
fn a_line_has_its_own_earliest_fate_and_says_what_of_it_is_left_out() {
    let project = Project::new(&[
        (
            ".cursor/rules/r.mdc",
            "---\ndescription: React\nalwaysApply: false\n---\nUse hooks.\n",
        ),
        (
            ".github/instructions/t.instructions.md",
            "---\napplyTo: \"src/**\"\ndescription: Types\n---\nNo any.\n",
        ),
        (
            "CLAUDE.md",
            "<!-- never yarn --> Use pnpm.\n\nAlways run\nthe tests first.\n",
        ),
        ("src/a.ts", ""),
    ]);
    let answer = |place: &str, agent: &str| {
        project.json(&["why", place, "--agent", agent])["agents"][0].clone()
    };
    assert_eq!(answer(".cursor/rules/r.mdc:2", "cursor")["fate"], "launch");
    assert_eq!(answer(".cursor/rules/r.mdc:3", "cursor")["fate"], "never");
    for agent in ["copilot", "vscode"] {
        assert_eq!(
            answer(".github/instructions/t.instructions.md:3", agent)["fate"],
            "launch"
        );
        assert_ne!(
            answer(".github/instructions/t.instructions.md:5", agent)["fate"],
            "launch"
        );
    }
    let tells_of_a_comment = |place| {
        answer(place, "claude-code")["notes"]
            .to_string()
            .contains("HTML comment")
    };
    assert!(tells_of_a_comment("CLAUDE.md:1") && !tells_of_a_comment("CLAUDE.md:3"));
    assert_eq!(
        project.json(&["why", "--text", "run the tests"])["matches"][0]["line"],
        3
    );
}
