//! Generated repositories. The same shape always gives the same bytes.

use std::path::Path;
use std::{fs, io};

use crate::lifelike;
use crate::prose::Random;

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub name: &'static str,
    pub rules: usize,
    pub files: usize,
    pub rule_bytes: usize,
    pub is_japanese: bool,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Plain,
    /// Most rules have a flaw, or import another.
    Flawed,
    /// Long rules for all agents, so many skills, and nested ignore files.
    Lifelike {
        skills: usize,
    },
}

/// Ten files to a folder, and ten folders to a package.
pub(crate) fn source_file(number: usize) -> String {
    format!(
        "packages/p{}/src/m{}/file{}.{}",
        number / 100,
        number / 10 % 10,
        number,
        ["ts", "tsx", "json", "css", "py"][number % 5]
    )
}

/// Half the rules are Cline's and half Claude Code's, of which every other one is scoped.
pub(crate) fn rule_file(number: usize) -> String {
    format!(
        "{}/rule{number}.md",
        [".clinerules", ".claude/rules"][number % 2]
    )
}

pub(crate) fn generate(root: &Path, shape: Shape) -> io::Result<()> {
    let ignored = "node_modules/\ndist/\n*.log\n.env*\n*.py[cod]\n/coverage\n";
    write(&root.join(".gitignore"), ignored)?;
    for number in 0..shape.files {
        write(&root.join(source_file(number)), "export {};\n")?;
    }
    let mut random = Random(shape.rules as u64);
    for number in 0..shape.rules {
        let package = random.below(shape.files / 100);
        let top = if shape.style == Style::Flawed {
            flawed_top(number, package, shape)
        } else {
            sound_top(number, package)
        };
        let body = match shape.style {
            Style::Lifelike { .. } => random.document(shape.rule_bytes, shape),
            Style::Plain | Style::Flawed => random.body(shape),
        };
        write(&root.join(rule_file(number)), &(top + &body))?;
    }
    if let Style::Lifelike { skills } = shape.style {
        lifelike::add(root, shape, skills, &mut random)?;
    }
    Ok(())
}

fn sound_top(number: usize, package: usize) -> String {
    match number % 8 {
        1 => format!("---\npaths:\n  - \"packages/p{package}/src/**/*.ts\"\n---\n"),
        5 => format!("---\npaths:\n  - \"**/p{package}/**/*.{{tsx,css}}\"\n---\n"),
        _ => String::new(),
    }
}

fn flawed_top(number: usize, package: usize, shape: Shape) -> String {
    let group = number / 8;
    match number % 8 {
        0 | 4 => format!("---\ndescription: Part {number}: rules\n---\n"),
        1 => format!("---\npaths: \"**/gone{number}/**/*.ts\"\n---\n"),
        2 => format!("Never use helper{group}.\n"),
        3 => format!("---\nglobs: packages/p{package}/**\n---\n"),
        5 => format!("@rule{}.md @gone{number}.md\n", (number + 8) % shape.rules),
        6 => format!("Always use helper{group}. See [more](gone{number}.md).\n"),
        _ => String::new(),
    }
}

pub(crate) fn write(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, text)
}
