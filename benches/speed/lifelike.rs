//! What a real repository has besides rules for two agents.

use std::io;
use std::path::Path;

use crate::inputs::{Shape, write};
use crate::prose::Random;

const SETTINGS: [(&str, &str); 6] = [
    ("package.json", r#"{"scripts": {"test": "vitest"}}"#),
    ("CLAUDE.md", "@AGENTS.md\n"),
    (".codex/config.toml", "model_reasoning_effort = \"high\"\n"),
    (
        ".claude/settings.json",
        r#"{"permissions": {"allow": ["Bash(npm test)"]}}"#,
    ),
    (
        ".gemini/settings.json",
        r#"{"context": {"fileName": ["AGENTS.md"]}}"#,
    ),
    (
        "opencode.json",
        r#"{"instructions": [".clinerules/rule0.md", "**/guidelines.md"]}"#,
    ),
];

pub(crate) fn add(root: &Path, shape: Shape, skills: usize, random: &mut Random) -> io::Result<()> {
    for (path, text) in SETTINGS {
        write(&root.join(path), text)?;
    }
    write(&root.join(".gitignore"), &ignore_file(200))?;
    for path in [
        "AGENTS.md",
        ".github/copilot-instructions.md",
        "docs/guidelines.md",
    ] {
        write(&root.join(path), &random.document(shape.rule_bytes, shape))?;
    }
    for package in 0..shape.files / 100 {
        write(
            &root.join(format!("packages/p{package}/.gitignore")),
            &ignore_file(20),
        )?;
        if package % 4 == 0 {
            add_scoped_rules(root, shape, package, random)?;
        }
    }
    for number in 0..skills {
        let library = [".claude", ".agents"][number % 2];
        let description = random.sentence(false).replace('`', "");
        let text = format!(
            "---\nname: task-{number}\ndescription: {description}\n---\n{}",
            random.document(shape.rule_bytes / 2, shape)
        );
        write(
            &root.join(format!("{library}/skills/task-{number}/SKILL.md")),
            &text,
        )?;
    }
    Ok(())
}

fn add_scoped_rules(
    root: &Path,
    shape: Shape,
    package: usize,
    random: &mut Random,
) -> io::Result<()> {
    let folder = format!("packages/p{package}");
    let rules = [
        (format!("{folder}/AGENTS.md"), String::new()),
        (format!("{folder}/CLAUDE.md"), "@AGENTS.md\n\n".to_owned()),
        (
            format!(".cursor/rules/p{package}.mdc"),
            format!("---\nglobs: {folder}/**\nalwaysApply: false\n---\n"),
        ),
        (
            format!(".github/instructions/p{package}.instructions.md"),
            format!("---\napplyTo: \"{folder}/**/*.ts\"\n---\n"),
        ),
    ];
    for (path, top) in rules {
        write(
            &root.join(path),
            &(top + &random.document(shape.rule_bytes / 4, shape)),
        )?;
    }
    Ok(())
}

fn ignore_file(lines: usize) -> String {
    let mut text = String::from("node_modules/\n");
    for number in 1..lines {
        text += &match number % 5 {
            0 => format!("*.ext{number}\n"),
            1 => format!("cache{number}/\n"),
            2 => format!("**/[Bb]uild{number}/*\n"),
            3 => format!("/out{number}\n"),
            _ => format!(".tool{number}*\n"),
        };
    }
    text
}
