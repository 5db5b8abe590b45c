//! The lints' pages, in both languages, against each other and against the product.

use std::collections::BTreeSet;
use std::fs;

use rulelint::lints::Lint;
use unicode_width::UnicodeWidthStr;

use crate::docs::in_repository;
use crate::project::{Project, TOKEN, snapshot};

const LANGUAGES: [&str; 2] = ["en", "ja"];

/// What a page cannot show of a file, the `remark` in its caption tells the reader.
fn saved(content: &str, remark: &str) -> Vec<u8> {
    let text = content
        .replace("ghp_…", &TOKEN.concat())
        .replace("<U+E0068><U+E0069>", "\u{e0068}\u{e0069}");
    if remark.contains("Shift-JIS") {
        encoding_rs::SHIFT_JIS.encode(&text).0.into_owned()
    } else if remark.contains(",000") {
        let lines: String = remark.matches(char::is_numeric).collect();
        text.repeat(lines.parse().unwrap()).into_bytes()
    } else {
        text.into_bytes()
    }
}

/// The description, the example that is reported, the mended one, and the evidence.
fn sections(page: &str) -> [&str; 4] {
    let sections = page.split("\n## ");
    let bodies: Vec<&str> = sections
        .map(|section| section.split_once('\n').unwrap().1)
        .collect();
    bodies.try_into().unwrap()
}

/// Each file is a caption that begins with its path, then a code block.
fn files(example: &str) -> Vec<(&str, Vec<u8>)> {
    let mut files = Vec::new();
    for [caption, block] in example.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (path, remark) = caption.trim()[1..].split_once('`').unwrap();
        let content = block.split_once('\n').unwrap().1;
        files.push((path, saved(content, remark)));
    }
    files
}

fn laid_out(example: &str) -> Project {
    let project = Project::new(&[]);
    for (path, bytes) in files(example) {
        project.write(path, bytes);
    }
    project
}

fn code_spans(prose: &str) -> impl Iterator<Item = &str> {
    prose.split('`').skip(1).step_by(2)
}

/// What a translation leaves as it is: code and figures.
fn facts(prose: &str) -> BTreeSet<&str> {
    let runs = prose.split(|other: char| !other.is_ascii_digit() && !matches!(other, ',' | '.'));
    // English spells out a number of one digit.
    let figures = runs
        .map(|run| run.trim_matches([',', '.']))
        .filter(|figure| figure.len() > 1);
    figures.chain(code_spans(prose)).collect()
}

fn has_kana(text: &str) -> bool {
    text.contains(|letter| matches!(letter, 'ぁ'..='ヿ'))
}

fn page(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

#[test]
fn each_lint_reports_its_example_and_not_the_mended_one() {
    for lint in Lint::ALL {
        let [_, reported, mended, _] = sections(lint.page().english);
        let [reported, mended] = [reported, mended].map(|example| laid_out(example).findings(&[]));
        let is_its = |finding: &String| finding.split(' ').nth(1) == Some(lint.name());
        assert!(reported.iter().any(is_its), "{}: {reported:?}", lint.name());
        for finding in &mended {
            let is_harmless = finding.starts_with("note") && !is_its(finding);
            assert!(is_harmless, "{}: {finding}", lint.name());
        }
    }
}

#[test]
fn a_page_names_the_fix_that_its_example_gets() {
    for lint in Lint::ALL {
        let [description, reported, ..] = sections(lint.page().english);
        let report = laid_out(reported).json(&["check"]);
        for finding in report["diagnostics"].as_array().unwrap() {
            let flag = match finding["fix"].as_str() {
                Some("safe") => "`--fix`",
                Some(_) => "--unsafe-fixes`",
                None => continue,
            };
            let is_named = finding["lint"] != lint.name() || description.contains(flag);
            assert!(is_named, "{}: {flag}", lint.name());
        }
    }
}

#[test]
fn the_recordings_that_lints_cite_exist() {
    for lint in Lint::ALL {
        let [.., evidence] = sections(lint.page().english);
        for case in code_spans(evidence).filter(|cited| !cited.ends_with('/')) {
            let is_there = in_repository(&format!("tests/cases/{case}.json")).exists();
            assert!(is_there || !case.contains('/'), "{}: {case}", lint.name());
        }
    }
}

#[test]
fn both_languages_have_the_same_examples() {
    for lint in Lint::ALL {
        let (english, japanese) = (
            sections(lint.page().english),
            sections(lint.page().japanese),
        );
        for example in [1, 2] {
            let is_same = files(english[example]) == files(japanese[example]);
            assert!(is_same, "{}", lint.name());
        }
    }
}

#[test]
fn both_languages_have_the_same_paragraphs_code_and_figures() {
    for lint in Lint::ALL {
        let (english, japanese) = (
            sections(lint.page().english),
            sections(lint.page().japanese),
        );
        for prose in [0, 3] {
            let english: Vec<&str> = english[prose].split("\n\n").collect();
            let japanese: Vec<&str> = japanese[prose].split("\n\n").collect();
            assert_eq!(english.len(), japanese.len(), "{}", lint.name());
            for (english, japanese) in english.iter().zip(japanese) {
                assert!(has_kana(japanese), "{}: {japanese}", lint.name());
                let english = english.replace('\n', " ");
                assert_eq!(facts(&english), facts(japanese), "{}", lint.name());
            }
        }
    }
}

/// A line break within Japanese prose would show as a space.
#[test]
fn a_japanese_paragraph_is_one_line() {
    for lint in Lint::ALL {
        let [description, .., evidence] = sections(lint.page().japanese);
        for block in [description, evidence].concat().split("\n\n") {
            let mut later_lines = block.trim().lines().skip(1);
            assert!(
                later_lines.all(|line| line.starts_with(['|', '-'])),
                "{block}"
            );
        }
    }
}

#[test]
fn the_indexes_are_current() {
    let (mut english, mut japanese) = (String::new(), String::new());
    for lint in Lint::ALL {
        english += &index_row(*lint, lint.page().english);
        japanese += &index_row(*lint, lint.page().japanese);
    }
    for (index, rows) in [
        ("docs/lints/README.md", english),
        ("docs/lints/ja/README.md", japanese),
    ] {
        assert!(page(index).ends_with(&rows), "end {index} with:\n{rows}");
    }
}

fn index_row(lint: Lint, page: &str) -> String {
    let name = lint.name();
    let level = lint.level().map_or("off", |level| level.code());
    let summary = page.split("\n\n").nth(1).unwrap().replace('\n', " ");
    format!("| [`{name}`]({name}.md) | {level} | {summary} |\n")
}

#[test]
fn the_page_of_unmodelled_agents_names_each() {
    for agent in rulelint::agents::unmodelled::AGENTS {
        let row = format!("| {} |", agent.title);
        assert!(Lint::UnmodelledAgent.page().english.contains(&row), "{row}");
    }
}

fn explained(project: &Project, arguments: &[&str], columns: usize) -> String {
    let mut command = project.rulelint();
    command.arg("explain").args(arguments);
    let run = project.finish(command.env("COLUMNS", columns.to_string()));
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout
}

#[test]
fn explain_fits_the_terminal_and_shows_no_markup() {
    let project = Project::new(&[]);
    for language in LANGUAGES {
        for columns in [80, 120] {
            let mut text = explained(&project, &["--lang", language], columns);
            for lint in Lint::ALL {
                text += &explained(&project, &[lint.name(), "--lang", language], columns);
            }
            for line in text.lines() {
                assert!(line.width() <= columns, "{columns}: {line}");
                let is_example = line.starts_with("    ");
                let has_markup = ["```", "](", "## ", "| "]
                    .iter()
                    .any(|mark| line.contains(mark));
                assert!(is_example || !has_markup, "{line}");
            }
        }
    }
}

#[test]
fn explain_in_both_languages() {
    let project = Project::new(&[]);
    let mut text = String::new();
    for (language, columns) in [("en", 80), ("ja", 80), ("ja", 120)] {
        text += &format!("$ COLUMNS={columns} rulelint explain truncated-rule --lang {language}\n");
        text += &explained(&project, &["truncated-rule", "--lang", language], columns);
        text.push('\n');
    }
    snapshot("explain", &text);
}

#[test]
fn sarif_describes_each_lint_in_whole_sentences_of_the_chosen_language() {
    for language in LANGUAGES {
        let run = Project::new(&[]).run(&["--format", "sarif", "--lang", language]);
        let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        let rules = report["runs"][0]["tool"]["driver"]["rules"]
            .as_array()
            .unwrap();
        assert_eq!(rules.len(), Lint::ALL.len());
        for rule in rules {
            let [short, full, help] = ["shortDescription", "fullDescription", "help"]
                .map(|key| rule[key]["text"].as_str().unwrap());
            assert_eq!(has_kana(short), language == "ja", "{short}");
            assert!(
                full.starts_with(short) && full.ends_with(['.', '。']),
                "{full}"
            );
            assert!(full.chars().count() <= 1024, "{full}");
            assert!(!help.contains("](../"), "{help}");
        }
    }
}

/// Each section is a project of its own: files under their paths, and commands with a part of what they print.
#[test]
fn the_japanese_quick_start_shows_real_output() {
    let mut commands = 0;
    for section in page("docs/quick-start.ja.md").split("\n## ") {
        let project = Project::new(&[]);
        for [prose, block] in section.split("```").collect::<Vec<_>>().as_chunks().0 {
            let content = block.split_once('\n').unwrap().1;
            if let Some(caption) = prose.trim_end().strip_suffix("`:") {
                project.write(caption.rsplit('`').next().unwrap(), content);
            } else if let Some(session) = content.strip_prefix("$ rulelint") {
                let (arguments, quoted) = session.split_once('\n').unwrap();
                let printed = in_japanese(&project, arguments);
                let is_real = !quoted.is_empty() && printed.contains(quoted);
                assert!(is_real, "`rulelint{arguments}` now prints:\n{printed}");
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}

fn in_japanese(project: &Project, arguments: &str) -> String {
    let mut command = project.rulelint();
    command.args(arguments.split_whitespace());
    let run = project.finish(command.env("LANG", "ja_JP.UTF-8").env("COLUMNS", "100"));
    run.stderr + &run.stdout
}

/// The quick start's table says that `--fix` mends each of these.
#[test]
fn slips_of_japanese_text_are_fixed() {
    let project = Project::new(&[
        ("CLAUDE.md", "詳細は@docs/test.mdを参照\n\n@設計.md\n"),
        ("docs/test.md", "境界をテストする。\n"),
        ("設計.md", "層を分ける。\n"),
        (
            ".claude/rules/a.md",
            "---\npaths:\n\u{3000}- \"docs/**\"\n---\n短く書く。\n",
        ),
        (
            ".claude/rules/b.md",
            "---\npaths：docs/**\n---\n例を示す。\n",
        ),
    ]);
    let wide = "\u{feff}型を書く。\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    project.write(".claude/rules/c.md", wide.collect::<Vec<u8>>());
    assert_eq!(project.findings(&[]).len(), 5);
    project.run(&["check", "--fix"]);
    assert_eq!(project.findings(&[]), [""; 0]);
}
