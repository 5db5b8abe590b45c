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
        (".github/instructions/sql.instructions.md", "Text.\n"),
    ]);
    ask(
        "cursor",
        &project,
        &[
            ".cursor/rules/asked.mdc --agent cursor",
            ".cursor/rules/manual.mdc --agent cursor",
            ".cursor/rules/bare.mdc --agent cursor",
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
