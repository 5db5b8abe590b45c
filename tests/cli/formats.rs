//! The report formats, and what must never reach any of them.

use crate::project::{Project, TOKEN, snapshot};

const FORMATS: [&str; 7] = [
    "human", "concise", "json", "sarif", "github", "gitlab", "markdown",
];

fn flawed() -> Project {
    Project::new(&[
        (
            "app/.clinerules/規約, 1.md",
            "---\ndescription: 🚀 注意: 100%\n---\nText.\n",
        ),
        ("app/.clinerules/style.md", "Indent with tabs.\n"),
        ("app/.clinerules/style.txt", "Indent with care.\n"),
        (
            "app/.clinerules/off.md",
            "---\nenabled: false\n---\nText.\n",
        ),
        ("~/.cline/rules/empty.md", ""),
    ])
}

#[test]
fn each_format() {
    for format in FORMATS.into_iter().filter(|format| *format != "sarif") {
        snapshot(
            &format!("format-{format}"),
            &flawed().session(&[&format!("-C app --max-tokens 2 --format {format}")]),
        );
    }
}

#[test]
fn sarif_fits_the_schema() {
    let schema = serde_json::from_str(include_str!("../data/sarif-2.1.0.schema.json")).unwrap();
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:sarif", schema).unwrap();
    let schema = compiler.compile("urn:sarif", &mut schemas).unwrap();
    let sarif = |project: &Project, start: &str| {
        serde_json::from_str::<serde_json::Value>(
            &project
                .run(&["-C", start, "--max-tokens", "2", "--format", "sarif"])
                .stdout,
        )
        .unwrap()
    };
    let (mut report, clean) = (sarif(&flawed(), "app"), sarif(&Project::new(&[]), "."));
    assert_eq!(
        [&report, &clean].map(|report| schemas
            .validate(report, schema)
            .map_err(|error| error.to_string())),
        [Ok(()), Ok(())]
    );
    snapshot(
        "format-sarif",
        &format!("{:#}", report["runs"][0]["results"]),
    );
    report["runs"][0]["results"][0]["level"] = "fatal".into();
    assert!(schemas.validate(&report, schema).is_err());
}

#[test]
fn fingerprints_differ_and_survive_shifted_lines() {
    let fingerprints = |text: &str| {
        let report: Vec<serde_json::Value> = serde_json::from_str(
            &Project::new(&[("CLAUDE.md", text)])
                .run(&["--format", "gitlab"])
                .stdout,
        )
        .unwrap();
        report
            .iter()
            .map(|issue| issue["fingerprint"].to_string())
            .collect::<Vec<_>>()
    };
    let before = fingerprints("@a.md\n@a.md\n");
    assert_ne!(before[0], before[1]);
    assert_eq!(before, fingerprints("# Title\n\n@a.md\n\n@a.md\n"));
}

#[test]
fn carets_line_up_and_long_lines_are_clipped() {
    let long = format!(
        "{}詳細は @gone.md を参照{}",
        "あ".repeat(5000),
        "ん".repeat(5000)
    );
    snapshot(
        "excerpts",
        &Project::new(&[(
            "CLAUDE.md",
            &format!("日本語と🚀の\t後 @無い.md\n\n{long}\n"),
        )])
        .session(&["--max-tokens 99999"]),
    );
}

/// Everything that any command prints about `path`.
fn all_output(project: &Project, path: &str) -> String {
    project.git(&["commit", "--quiet", "--allow-empty", "--message", "empty"]);
    let mut commands: Vec<Vec<&str>> = FORMATS
        .iter()
        .map(|format| vec!["--format", format])
        .collect();
    for format in ["human", "json"] {
        commands.extend(
            [
                vec!["list"],
                vec!["why", path],
                vec!["trace", path],
                vec!["diff", "HEAD"],
            ]
            .map(|command| [command, vec!["--format", format]].concat()),
        );
    }
    commands.extend([
        vec!["diff", "HEAD", "--format", "markdown"],
        vec!["--diff", "--unsafe-fixes"],
        vec!["--write-baseline"],
        vec!["--fix", "--unsafe-fixes", "--no-baseline"],
    ]);
    let printed = commands
        .iter()
        .map(|command| project.run(command))
        .map(|run| run.stdout + &run.stderr);
    printed.collect::<String>() + &project.read(".rulelint-baseline.yaml")
}

#[test]
fn no_output_shows_a_secret() {
    let token = TOKEN.concat();
    let key = format!(
        "-----BEGIN RSA {0}-----\nMIIEpAIBAAKCAQEAv7Qz3kLw9XbN5tYc2RfH8uJm4ZsD6gVa1PeK0oWiTqBn\nx9Lk2Mq7w==\n-----END RSA {0}-----\n",
        "PRIVATE KEY"
    );
    let project = Project::new(&[
        (
            ".claude/rules/a.md",
            &format!(
                "---\nglobs: \"*.md\" # {token}\n---\n{} {token} @gone.md [x]({token}.md)\n{key}",
                "x".repeat(90)
            ),
        ),
        (
            ".claude/rules/b.md",
            &format!("---\npaths: \"./{}/{token}\"\n---\nText.\n", "y".repeat(45)),
        ),
    ]);
    project.write(
        ".claude/rules/c.md",
        [0xfeff]
            .into_iter()
            .chain(token.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    let prompt = |flags: &[&str]| {
        project
            .run(&[&["prompt", "--agent", "claude-code"], flags].concat())
            .stdout
    };
    let output = (prompt(&[]) + &all_output(&project, ".claude/rules/b.md")).replace("\\u{0}", "");
    for part in [&TOKEN[1][..8], TOKEN[2], "MIIEpAIB", "x9Lk2Mq7w"] {
        assert!(!output.contains(part), "{part}: {output}");
    }
    assert!(output.contains("ghp_****") && output.contains("a private key"));
    assert!(prompt(&["--raw"]).contains(&token));
}

#[cfg(unix)]
#[test]
fn no_output_quotes_a_file_outside_the_project() {
    let private = "---\nname: PRIVATE\npaths: \"./PRIVATE/**\"\n---\n# PRIVATE\n@PRIVATE.md [x](PRIVATE.md) \u{e0041} <!-- rulelint: ignore[PRIVATE] -->\nNever use tabs here.\n";
    let project = Project::new(&[
        ("../secret.md", private),
        ("~/.claude/rules/mine.md", private),
        (".clinerules/b.md", "Use tabs here.\n"),
    ]);
    for link in [
        "CLAUDE.md",
        ".clinerules/a.md",
        ".github/instructions/a.instructions.md",
        ".cursor/rules/a.mdc",
    ] {
        project.link(link, project.path("../secret.md").to_str().unwrap());
    }
    let output = all_output(&project, ".clinerules/a.md");
    assert!(
        !output.contains("PRIVATE") && !output.contains("Never use tabs"),
        "{output}"
    );
}

#[cfg(unix)]
#[test]
fn names_and_text_stay_text() {
    let name = ".claude/rules/a\n::error::x\n  ::warning::y ##[group]z \u{1b}[31m\u{202e}<img src=x>[a](b)|`.md";
    let project = Project::new(&[
        (
            name,
            "---\npaths: \"./##[group]<img>`\"\n---\n::error::x ##[group]y \u{1b}[2J @gone.md\n",
        ),
        ("::error::x/CLAUDE.md", "@gone.md\n"),
    ]);
    let output =
        all_output(&project, name) + &project.run(&["prompt", "--agent", "claude-code"]).stdout;
    let output = output.split("# Findings that rulelint").next().unwrap();
    assert!(
        !output.contains(['\u{1b}', '\u{202e}']) && !output.contains("##["),
        "{output}"
    );
    for line in output
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("::"))
    {
        assert!(line.contains("title=rulelint "), "{line}");
    }
    let markdown = project.run(&["--format", "markdown"]).stdout
        + &project
            .run(&["diff", "HEAD", "--format", "markdown"])
            .stdout;
    use pulldown_cmark::{Event, Tag};
    let is_live = |event: Event| {
        matches!(
            event,
            Event::Html(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::Link { .. } | Tag::Image { .. })
        )
    };
    assert!(
        !pulldown_cmark::Parser::new_ext(&markdown, pulldown_cmark::Options::ENABLE_TABLES)
            .any(is_live),
        "{markdown}"
    );
}

#[test]
fn a_key_after_an_escape_and_the_one_beside_a_key_are_masked() {
    let (token, other) = (TOKEN.concat(), "q8Hn3Bz6Mc1Ks4Vd7Jx2/f9Pg0Ry5Ea3UT5wq8Hn");
    for line in [
        format!("\"a\\n{token}\""),
        format!("?t%3D{token}"),
        format!("ID={}Q7HN3BZ6MC2KS4VD KEY={other}", "AKIA"),
    ] {
        let report = Project::new(&[("CLAUDE.md", &line)]).run(&[]).stdout;
        assert!(
            report.contains("[secret]")
                && !report.contains(TOKEN[2])
                && !report.contains(&other[..12]),
            "{report}"
        );
    }
}
