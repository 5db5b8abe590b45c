//! Commands that run a package script, a make target or a just recipe.

use super::Snippet;
use crate::syntax::manifests::Runner;
use crate::syntax::text;

/// After `pnpm`, `yarn` or `bun run`, any other word may be a program or one of their own commands.
const USUAL_SCRIPTS: &[&str] = &[
    "build",
    "coverage",
    "dev",
    "e2e",
    "format",
    "lint",
    "test",
    "typecheck",
    "type-check",
];
/// Placeholders, and the words that follow "make" and "just" in English.
const NO_NAMES: &[&str] = &[
    "a",
    "an",
    "bar",
    "command",
    "foo",
    "it",
    "name",
    "recipe",
    "script",
    "script-name",
    "sure",
    "target",
    "task",
    "the",
    "x",
    "xxx",
    "xyz",
];
/// These send a command to another manifest, or let it do without one.
const ELSEWHERE: &[&str] = &[
    "-C",
    "-f",
    "--directory",
    "--file",
    "--if-present",
    "--justfile",
    "--prefix",
];

#[derive(Debug, PartialEq)]
pub struct Call<'a> {
    pub runner: Runner,
    /// From the program to the name.
    pub command: &'a str,
    pub name: &'a str,
    /// Where the last `cd` before it leads.
    pub folder: Option<&'a str>,
}

pub fn calls<'a>(snippets: &[Snippet<'a>]) -> Vec<Call<'a>> {
    let mut found = Vec::new();
    for together in snippets.chunk_by(|one, next| one.block.is_some() && one.block == next.block) {
        let mut folder = None;
        // Most code spans are one word.
        let lines = together
            .iter()
            .map(|snippet| snippet.text)
            .filter(|line| line.as_bytes().contains(&b' '));
        for command in lines.flat_map(|line| line.split(['&', ';', '|'])) {
            let command = command
                .trim_start_matches(['$', '(', ' '])
                .trim_end_matches([')', ' ']);
            match command.strip_prefix("cd ") {
                Some(target) => folder = Some(target),
                None => found.extend(call(command, folder)),
            }
        }
    }
    found
}

fn call<'a>(command: &'a str, folder: Option<&'a str>) -> Option<Call<'a>> {
    let mut words = command
        .split_ascii_whitespace()
        .skip_while(|word| word.contains('='));
    let program = words.next()?;
    let (runner, name) = match (program, words.next()?) {
        ("npm" | "pnpm", "run" | "run-script") => (Runner::Package, words.next()?),
        ("yarn" | "bun", "run") => (
            Runner::Package,
            words.next().filter(|name| is_surely_script(name))?,
        ),
        ("npm", name @ "test") => (Runner::Package, name),
        ("pnpm" | "yarn", name) if is_surely_script(name) => (Runner::Package, name),
        ("bun", name) if name.contains(':') => (Runner::Package, name),
        ("make", name) => (Runner::Make, name),
        ("just", name) => (Runner::Just, name),
        _ => return None,
    };
    let rest: Vec<&str> = words.collect();
    let is_sentence = runner != Runner::Package
        && rest.len() > 1
        && rest.iter().all(|word| !word.contains(['=', '-']));
    if !is_name(name) || is_sentence || rest.iter().any(|word| ELSEWHERE.contains(word)) {
        return None;
    }
    let [first, last] = [program, name].map(|word| text::span_of(command, word));
    let command = &command[first.start..last.end];
    Some(Call {
        runner,
        command,
        name,
        folder,
    })
}

fn is_surely_script(name: &str) -> bool {
    name.contains(':') || USUAL_SCRIPTS.contains(&name)
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_lowercase())
        && word.ends_with(|last: char| last.is_ascii_alphanumeric())
        && word
            .chars()
            .all(|inner| inner.is_ascii_alphanumeric() || "-_:".contains(inner))
        && !word.contains("::")
        && !NO_NAMES.contains(&word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::snippets::read;

    fn found(source: &str) -> Vec<Call<'_>> {
        calls(&read(source, &[0..source.len()]))
    }

    #[test]
    fn each_command_of_a_line_counts() {
        let commands: Vec<_> = found("`CI=1 npm run a:b -- -u && make c V=1; yarn lint`")
            .iter()
            .map(|call| call.command)
            .collect();
        assert_eq!(commands, ["npm run a:b", "make c", "yarn lint"]);
    }

    #[test]
    fn programs_placeholders_and_english_are_no_calls() {
        let source = "`pnpm install` `yarn tsc` `bun test` `npm run <x>` `make sure` `make b -C c` `just do this one`";
        assert_eq!(found(source), []);
    }

    #[test]
    fn cd_holds_to_the_end_of_its_block() {
        let folders: Vec<_> = found("```\ncd web\nmake b\n```\n`make c`")
            .iter()
            .map(|call| call.folder)
            .collect();
        assert_eq!(folders, [Some("web"), None]);
    }
}
