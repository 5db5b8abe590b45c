//! English and Japanese: how one is chosen, and that both are complete.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::project::{Project, cases_in, snapshot};

const JAPANESE: (&str, &str) = ("LC_MESSAGES", "ja_JP.UTF-8");

fn is_japanese(text: &str) -> bool {
    text.chars()
        .any(|character| matches!(character, '\u{3001}'..='\u{9fff}' | '（'))
}

fn flawed_project() -> Project {
    Project::new(&[
        (
            ".clinerules/規約.md",
            "---\npaths: src/**\n---\nコメントは日本語で書く。\n",
        ),
        (".clinerules/style.md", "インデントはタブにする。\n"),
        ("~/Documents/Cline/Rules/style.md", "簡潔に答える。\n"),
        (
            ".claude/rules/ts.md",
            "---\nglobs:\n  - \"src/**/*.ts\"\n  - \"test/**\"\n---\nany は使わない。\n",
        ),
        (
            ".claude/rules/api.md",
            "---\npaths: src/**\n---\n入力は検証する。\n",
        ),
        (
            "CLAUDE.md",
            "設計は @設計.md を参照。\n\n<!-- 請求テーブルは変更しない -->\n",
        ),
        ("設計.md", "層を分ける。\n"),
        ("src/app.ts", "\n"),
    ])
}

#[test]
fn the_option_comes_before_the_locale() {
    let project = Project::new(&[]);
    let speaks_japanese = |variables: &[(&str, &str)], arguments: &[&str]| {
        is_japanese(&project.run_with(variables, arguments).stdout)
    };
    assert!(speaks_japanese(&[("LANG", "ja_JP.UTF-8")], &["--help"]));
    assert!(speaks_japanese(&[("LC_ALL", ""), JAPANESE], &["--help"]));
    assert!(!speaks_japanese(&[("LC_ALL", "C"), JAPANESE], &["--help"]));
    assert!(!speaks_japanese(&[("LANG", "de_DE.UTF-8")], &["--help"]));
    assert!(!speaks_japanese(&[JAPANESE], &["--lang", "en", "--help"]));
    assert!(speaks_japanese(&[], &["list", "--help", "--lang=ja"]));
    assert!(!speaks_japanese(&[], &["why", "--", "--lang=ja"]));
}

#[test]
fn findings_why_and_help_in_japanese() {
    let project = flawed_project();
    let variables = [JAPANESE, ("COLUMNS", "80")];
    for (name, commands) in [
        ("findings", &["check", "check --diff --unsafe-fixes"][..]),
        (
            "why",
            &[
                "why .claude/rules/api.md",
                "why .clinerules/style.md --agent cline",
                "why --text 請求",
                "why 設計.md --agent claude-code",
                "why src/app.ts",
            ],
        ),
        (
            "help",
            &[
                "-h",
                "why --help",
                "--format xml",
                "list --fromat json",
                "--max-tokens many",
                "why",
                "why a --text b",
            ],
        ),
    ] {
        snapshot(
            &format!("ja-{name}"),
            &project.session_with(&variables, commands),
        );
    }
}

#[test]
fn why_fits_the_terminal_in_both_languages() {
    let project = flawed_project();
    let commands = [
        "why .claude/rules/api.md",
        "why .clinerules/規約.md",
        "why 設計.md",
        "why --text る",
        "why src",
    ];
    for locale in ["en_GB.UTF-8", "ja_JP.UTF-8"] {
        for columns in [80, 120] {
            let variables = [("LC_MESSAGES", locale), ("COLUMNS", &columns.to_string())];
            for line in project.session_with(&variables, &commands).lines() {
                assert!(
                    unicode_width::UnicodeWidthStr::width(line) <= columns,
                    "{columns}: {line}"
                );
            }
        }
    }
}

/// Without the values that are sentences.
fn without_prose(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(without_prose),
        Value::Object(fields) => {
            for (key, field) in fields {
                match key.as_str() {
                    "message" | "help" | "notes" | "label" | "description" | "verdict"
                    | "detail" | "remedy" | "when" => *field = Value::Null,
                    _ => without_prose(field),
                }
            }
        }
        _ => {}
    }
}

#[test]
fn keys_codes_and_fingerprints_are_the_same_in_both() {
    let project = flawed_project();
    for command in [
        "check --format json",
        "check --format gitlab",
        "why .claude/rules/ts.md --format json",
        "why src/app.ts --format json",
    ] {
        let arguments: Vec<&str> = command.split(' ').collect();
        let [mut english, mut japanese] = [&[][..], &[JAPANESE]].map(|variables| {
            serde_json::from_str::<Value>(&project.run_with(variables, &arguments).stdout).unwrap()
        });
        assert_ne!(english, japanese, "{command}");
        without_prose(&mut english);
        without_prose(&mut japanese);
        assert_eq!(english, japanese, "{command}");
    }
}

#[test]
fn a_baseline_is_the_same_file_in_both() {
    let [english, japanese] = ["en", "ja"].map(|language| {
        let project = flawed_project();
        project.run(&["check", "--write-baseline", "--lang", language]);
        project.read(".rulelint-baseline.yaml")
    });
    assert!(english.contains("ignored-scope"), "{english}");
    assert_eq!(english, japanese);
}

#[test]
fn the_server_follows_its_client_unless_the_option_is_given() {
    let answer = |locale: &str, flags: &[&str]| {
        let project = Project::new(&[]);
        let mut command = project.rulelint();
        command
            .arg("server")
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut input = server.stdin.take().unwrap();
        for (id, method) in ["initialize", "no/such"].iter().enumerate() {
            let body =
                json!({"jsonrpc": "2.0", "id": id, "method": method, "params": {"locale": locale}})
                    .to_string();
            write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
        drop(input);
        String::from_utf8(server.wait_with_output().unwrap().stdout).unwrap()
    };
    assert!(is_japanese(&answer("ja", &[])));
    assert!(answer("ja", &["--lang", "en"]).contains("does not answer"));
    assert!(is_japanese(&answer("en-us", &["--lang", "ja"])));
}

/// Every second part of `text`, where `marks` open and close the others.
fn outside(text: &str, marks: &[char]) -> String {
    text.split(marks).step_by(2).collect::<Vec<_>>().join("|")
}

/// The first two words in a row of which the second is in lower case, outside code, that `is_known` rejects.
fn english_in(line: &str, is_known: impl Fn(&str) -> bool) -> Option<String> {
    let prose = outside(line, &['`']);
    let words: Vec<&str> = prose.split(' ').collect();
    for pair in words.windows(2) {
        let (first, second) = (
            pair[0].trim_start_matches('('),
            pair[1].trim_end_matches(['.', ',', ':', ';', ')']),
        );
        let is_word =
            |word: &str, test: fn(&u8) -> bool| word.len() > 1 && word.as_bytes().iter().all(test);
        let phrase = format!("{first} {second}");
        if is_word(first, u8::is_ascii_alphabetic)
            && is_word(second, u8::is_ascii_lowercase)
            && !is_known(&phrase)
        {
            return Some(phrase);
        }
    }
    None
}

#[test]
fn no_english_is_left_in_japanese_answers() {
    let mut left = BTreeSet::new();
    for (_, case) in cases_in("findings") {
        let project = Project::of_case(&case);
        let files = project.contents();
        let texts: String = files
            .values()
            .flatten()
            .map(|bytes| String::from_utf8_lossy(bytes))
            .collect();
        let mut commands = vec![vec!["check", "-v"], vec!["list"], vec!["compare"]];
        for path in files
            .keys()
            .filter(|path| path.extension().is_some_and(|end| end == "md"))
            .take(2)
        {
            commands.push(vec!["why", path.to_str().unwrap()]);
        }
        for command in commands {
            let run = project.run_with(&[JAPANESE], &command);
            for line in run.stdout.lines().chain(run.stderr.lines()) {
                // A numbered line of an excerpt is the user's text.
                let is_excerpt = line
                    .trim_start()
                    .starts_with(|first: char| first.is_ascii_digit())
                    && line.contains('│');
                if !is_excerpt
                    && let Some(phrase) = english_in(line, |phrase| texts.contains(phrase))
                {
                    left.insert(format!("{phrase}: {line}"));
                }
            }
        }
    }
    assert!(left.is_empty(), "{left:#?}");
}

#[test]
fn no_english_is_left_in_japanese_help() {
    let project = Project::new(&[]);
    let overview = project.run_with(&[JAPANESE], &["-h"]).stdout;
    let names = overview
        .lines()
        .skip_while(|line| *line != "コマンド:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let mut pages = vec![
        project
            .run_with(&[JAPANESE], &["man"])
            .stdout
            .replace("\\-", "-"),
    ];
    for name in names.filter_map(|line| line.split_whitespace().next()) {
        pages.push(project.run_with(&[JAPANESE], &["help", name]).stdout);
        pages.push(project.run_with(&[JAPANESE], &[name, "-h"]).stdout);
    }
    assert!(pages.len() > 20);
    for line in pages
        .iter()
        .chain([&overview])
        .flat_map(|page| page.lines())
        .filter(|line| !line.starts_with('.'))
    {
        assert_eq!(
            english_in(line, |phrase| phrase.starts_with("rulelint ")),
            None,
            "{line}"
        );
    }
}

/// The string literals of a source file up to its tests, each with whether it is a pattern of a `match`.
fn literals(source: &str) -> Vec<(&str, bool)> {
    let mut rest = source.split("#[cfg(test)]").next().unwrap();
    let mut found = Vec::new();
    while let Some(at) = rest.find(['"', '/']) {
        rest = &rest[at..];
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap()
        } else if rest.starts_with('/') || rest.starts_with("\"'") {
            1
        } else {
            let mut end = 1;
            while rest.as_bytes()[end] != b'"' {
                end += if rest.as_bytes()[end] == b'\\' { 2 } else { 1 };
            }
            found.push((&rest[1..end], rest[end + 1..].starts_with(" =>")));
            end + 1
        };
        rest = &rest[length..];
    }
    found
}

/// The runs above cannot reach every sentence.
#[test]
fn each_sentence_in_the_source_is_followed_by_its_translation() {
    // These are never shown, or are the same in both languages on purpose.
    let exempt = [", expected ", "# Findings that rulelint does not report."];
    let (mut alone, mut pairs) = (Vec::new(), 0);
    for entry in walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/words")) {
        let path = entry.unwrap().into_path();
        let source = fs::read_to_string(&path).unwrap_or_default();
        let literals = literals(&source);
        for (index, &(text, is_pattern)) in literals.iter().enumerate() {
            let is_prose =
                english_in(&outside(text, &['{', '}']).replace('|', "X"), |_| false).is_some();
            if !is_prose
                || is_pattern
                || is_japanese(text)
                || exempt.iter().any(|start| text.starts_with(start))
            {
                continue;
            }
            match literals.get(index + 1) {
                Some((next, _)) if is_japanese(next) => pairs += 1,
                _ => alone.push(format!("{}: {text}", path.file_name().unwrap().display())),
            }
        }
    }
    assert!(alone.is_empty() && pairs > 500, "{pairs} pairs; {alone:#?}");
}
