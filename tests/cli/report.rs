//! The layout of the human report: its width, what it folds, and what it says of the tokens.

use std::collections::BTreeSet;
use std::fs;

use unicode_width::UnicodeWidthStr;

use crate::docs::in_repository;
use crate::project::{Project, cases_in, snapshot};

const LOCALES: [(&str, &str); 2] = [("en", "en_GB.UTF-8"), ("ja", "ja_JP.UTF-8")];

/// `count` sentences that no other `topic` shares, of about 15 tokens each.
fn sentences(topic: &str, count: usize) -> String {
    (0..count)
        .map(|number| {
            format!("Check item {number} of the {topic} list before you hand the work in.\n\n")
        })
        .collect()
}

fn with_ignored_scopes(project: &Project, count: usize) {
    for number in 0..count {
        project.write(
            &format!(".claude/rules/area-{number:02}.md"),
            format!("---\nglobs: area{number}/**\n---\nRule {number}.\n"),
        );
        project.write(&format!("area{number}/a.ts"), "\n");
    }
}

fn with_dead_links(project: &Project, count: usize) {
    for number in 0..count {
        project.write(
            &format!(".claude/rules/link-{number}.md"),
            format!("See [the guide](guide-{number}.md).\n"),
        );
    }
}

/// Each has a cause of its own.
fn with_broken_imports(project: &Project, count: usize) {
    let imports = (0..count).map(|number| format!("@docs/missing-{number}.md\n\n"));
    project.write("CLAUDE.md", imports.collect::<String>());
}

/// Two agents over the usual budget, by different amounts.
fn heavy_project() -> Project {
    let guide = format!(
        "# Guide\n\n## Building\n\n{}## Releases\n\n{}",
        sentences("build", 260),
        sentences("release", 100)
    );
    let testing = sentences("test", 30) + &sentences("release", 20);
    Project::new(&[
        ("AGENTS.md", &guide),
        ("CLAUDE.md", "@AGENTS.md\n"),
        (".claude/rules/testing.md", &testing),
        (".clinerules/style.md", "Indent with tabs.\n"),
    ])
}

#[test]
fn each_command_at_two_widths_in_two_languages() {
    let project = heavy_project();
    project.write(
        ".claude/rules/frontend/設計の方針とコンポーネントの分け方.md",
        "---\npaths: packages/web/src/components/**/*.tsx\n---\n部品は小さく保つ。\n",
    );
    project.write("packages/web/src/components/forms/input.tsx", "\n");
    project.commit();
    with_ignored_scopes(&project, 3);
    project.write(
        ".clinerules/style.md",
        "インデントはタブにする。長い行は、意味の切れ目で折り返す。詳しい決まりは、[スタイルガイド](docs/style.md) を参照する。\n",
    );
    let commands = [
        "check",
        "list",
        "trace --agent claude-code packages/web/src/components/forms/input.tsx area0/a.ts area1/a.ts",
        "diff HEAD",
        "compare",
        "diff no-such-revision-of-this-repository-or-of-any-other-one",
    ];
    for (language, locale) in LOCALES {
        for columns in [80, 120] {
            let variables = [("LC_MESSAGES", locale), ("COLUMNS", &columns.to_string())];
            let session = project.session_with(&variables, &commands);
            for line in session.lines().filter(|line| !line.starts_with("$ ")) {
                assert!(line.width() <= columns, "{columns}: {line}");
            }
            snapshot(&format!("width-{columns}-{language}"), &session);
        }
    }
}

/// A path or a stretch of code that is too long for a line stays whole.
fn is_unbreakable(line: &str) -> bool {
    let mut stretches = line.split('`').skip(1).step_by(2).chain(line.split(' '));
    stretches.any(|stretch| stretch.width() > 50 && stretch.contains(['/', '.', ' ']))
}

#[test]
fn every_case_fits_eighty_columns() {
    for (name, case) in cases_in("findings") {
        let project = Project::of_case(&case);
        for (_, locale) in LOCALES {
            let variables = [("LC_MESSAGES", locale), ("COLUMNS", "80")];
            for line in project.run_with(&variables, &["-v"]).stdout.lines() {
                assert!(line.width() <= 80 || is_unbreakable(line), "{name}: {line}");
            }
        }
    }
}

#[test]
fn only_the_human_format_is_wrapped() {
    let project = heavy_project();
    for format in ["concise", "json", "sarif", "github", "gitlab", "markdown"] {
        let arguments = ["--format", format];
        assert_eq!(
            project.run_with(&[("COLUMNS", "40")], &arguments).stdout,
            project.run(&arguments).stdout,
            "{format}"
        );
    }
    let piped = project.run(&[]).stdout;
    assert!(piped.lines().any(|line| line.len() > 100), "{piped}");
    for nonsense in ["", "0", "wide"] {
        assert_eq!(
            project.run_with(&[("COLUMNS", nonsense)], &[]).stdout,
            piped
        );
    }
    assert_eq!(project.run_with(&[("COLUMNS", "1")], &[]).code, 0);
}

#[test]
fn a_shared_cause_is_shown_once_and_notes_fold() {
    let project = Project::new(&[]);
    with_ignored_scopes(&project, 12);
    with_dead_links(&project, 7);
    snapshot("folding", &project.session(&["check", "check -q"]));
    let full = project.run(&["-v"]).stdout;
    assert_eq!(full.matches("warning[ignored-scope]").count(), 12);
    assert_eq!(full.matches("note[dead-link]").count(), 7);
    for flags in [&[][..], &["-q"]] {
        assert_eq!(project.findings(flags).len(), 19);
    }
}

#[test]
fn places_that_need_different_edits_each_get_their_help() {
    let files = ["a", "b", "c"].map(|name| format!("docs/{name}.md"));
    let project = Project::new(&[("CLAUDE.md", "＠docs/a.md\n\n＠docs/b.md\n\n＠docs/c.md\n")]);
    for file in &files {
        project.write(file, "Be brief.\n");
    }
    let report = project.run(&[]).stdout;
    assert_eq!(report.matches("[broken-import]").count(), 1, "{report}");
    for file in &files {
        assert!(report.contains(&format!("`@{file}`")), "{report}");
    }
}

#[test]
fn a_long_report_keeps_to_a_hundred_lines_and_names_every_lint() {
    let project = heavy_project();
    with_broken_imports(&project, 40);
    with_ignored_scopes(&project, 30);
    with_dead_links(&project, 9);
    let findings = project.findings(&[]);
    for (_, locale) in LOCALES {
        let run = project.run_with(&[("LC_MESSAGES", locale), ("COLUMNS", "80")], &[]);
        let report = &run.stdout;
        assert!((70..=100).contains(&report.lines().count()), "{report}");
        assert_eq!(run.code, 1);
        for finding in &findings {
            let words: Vec<&str> = finding.split(' ').collect();
            let heading = format!("{}[{}]", words[0], words[1]);
            assert!(report.contains(&heading), "{heading}: {report}");
        }
    }
}

#[test]
fn quiet_keeps_the_notes_that_fail_the_run() {
    let project = Project::new(&[]);
    with_dead_links(&project, 1);
    for format in ["human", "concise", "github", "markdown"] {
        let quiet = project.run(&["-q", "--format", format]).stdout;
        assert!(
            !quiet.contains("dead-link") && quiet.contains("1 note"),
            "{quiet}"
        );
    }
    let failing = project.run(&["-q", "--fail-on", "note"]);
    assert!(failing.code == 1 && failing.stdout.contains("note[dead-link]"));
}

#[test]
fn the_summary_names_the_next_step() {
    let next = |lay: fn(&Project, usize), count: usize| {
        let project = Project::new(&[("CLAUDE.md", "Be brief.\n")]);
        lay(&project, count);
        let report = project.run(&[]).stdout;
        report.lines().last().unwrap().to_owned()
    };
    assert!(next(with_ignored_scopes, 1).contains("`--fix`"));
    assert!(next(with_broken_imports, 1).contains("`rulelint explain broken-import`"));
    assert!(next(with_broken_imports, 10).contains("--write-baseline"));
    assert_eq!(next(with_dead_links, 0), "No findings");
}

fn budget_findings(project: &Project, arguments: &[&str]) -> Vec<serde_json::Value> {
    let report = project.json(arguments);
    let mut findings = report["diagnostics"].as_array().unwrap().clone();
    findings.retain(|finding| finding["lint"] == "token-budget");
    findings
}

#[test]
fn one_note_covers_all_agents_and_a_limit_is_each_ones_own() {
    let project = heavy_project();
    let notes = budget_findings(&project, &[]);
    assert_eq!(notes.len(), 1);
    assert_eq!(
        notes[0]["agents"],
        serde_json::json!(["cline", "claude-code"])
    );
    assert_eq!(project.json(&[])["hidden"]["repeated"], 0);
    let errors = budget_findings(&project, &["--max-tokens", "5000"]);
    assert_eq!(errors.len(), 2);
    assert!(errors.iter().all(|finding| finding["level"] == "error"));
}

#[test]
fn a_baseline_knows_the_note_agent_by_agent() {
    let project = heavy_project();
    project.run(&["check", "--write-baseline"]);
    for arguments in [&[][..], &["--agent", "cline"], &["--agent", "claude-code"]] {
        assert!(
            budget_findings(&project, arguments).is_empty(),
            "{arguments:?}"
        );
    }
    project.write(
        ".rulelint-baseline.yaml",
        "version: 2\nfindings:\n- lint: token-budget\n  key: cline\n  level: note\n",
    );
    let notes = budget_findings(&project, &[]);
    assert_eq!(notes[0]["agents"], serde_json::json!(["claude-code"]));
}

#[test]
fn the_note_quotes_no_private_heading_and_scopes_no_import() {
    let private = format!("## Salaries\n\n{}## Other\n", sentences("pay", 400));
    let project = Project::new(&[
        ("~/.claude/CLAUDE.md", &private),
        ("CLAUDE.md", "@.claude/rules/imported.md\n"),
        (".claude/rules/imported.md", &sentences("import", 30)),
    ]);
    let report = project.run(&[]).stdout;
    assert!(report.contains("note[token-budget]"), "{report}");
    assert!(
        !report.contains("Salaries") && !report.contains("scoped"),
        "{report}"
    );
}

#[test]
fn what_is_plainly_deliberate_gets_no_note() {
    let project = Project::new(&[
        (".clinerules/main.md", "Be brief.\n"),
        ("api/.clinerules/a.md", "Version every endpoint.\n"),
        (
            ".github/instructions/review.instructions.md",
            "---\napplyTo: \"**\"\nexcludeAgent: coding-agent\n---\nReview kindly.\n",
        ),
    ]);
    let notes = |project: &Project| project.findings(&[]).join("\n");
    assert!(notes(&project).contains("nested-workspace"));
    project.write(
        ".clinerules/main.md",
        "For the API, read api/.clinerules/ first.\n",
    );
    assert!(!notes(&project).contains("nested-workspace"));
    assert!(!notes(&project).contains("disabled-rule"));
}

#[test]
fn trace_names_a_carried_rule_once() {
    let project = Project::new(&[]);
    let reads: Vec<String> = (0..20).map(|number| format!("p{number}/a.ts")).collect();
    let mut arguments = vec!["trace", "--agent", "claude-code"];
    for (number, read) in reads.iter().enumerate() {
        project.write(&format!("p{number}/CLAUDE.md"), format!("Rule {number}.\n"));
        project.write(read, "\n");
        arguments.push(read);
    }
    let trace = project.run(&arguments).stdout;
    assert_eq!(trace.matches("p0/CLAUDE.md").count(), 2, "{trace}");
    assert!(trace.contains("still carried over: 18 rules"), "{trace}");
    let carried = &project.json(&arguments)["agents"][0]["steps"][19]["carried"];
    assert_eq!(carried.as_array().unwrap().len(), 19);
}

#[test]
fn the_docs_list_every_reason_code() {
    let source = fs::read_to_string(in_repository("src/agents/conversation/reason.rs")).unwrap();
    let (_, function) = source.split_once("pub fn code(").unwrap();
    let (function, _) = function.split_once("\n    }").unwrap();
    let codes: BTreeSet<&str> = function.split('"').skip(1).step_by(2).collect();
    let page = fs::read_to_string(in_repository("docs/commands.md")).unwrap();
    let (_, table) = page.split_once("| `reason` |").unwrap();
    let rows = table.lines().skip(2).take_while(|row| !row.is_empty());
    let listed: BTreeSet<&str> = rows.filter_map(|row| row.split('`').nth(1)).collect();
    assert!(codes.len() > 20);
    assert_eq!(listed, codes);
}

#[test]
fn a_finding_on_this_machine_only_stands_for_no_tracked_file() {
    let project = Project::new(&[(".gitignore", "a.md\n"), ("src/a.ts", "")]);
    for name in ["a", "b", "c", "d"] {
        project.write(
            &format!(".claude/rules/{name}.md"),
            format!("---\nglobs: src/**\n---\nOn {name}.\n"),
        );
    }
    let report = project.run(&[]).stdout;
    assert_eq!(
        report.matches("warning[ignored-scope]").count(),
        2,
        "{report}"
    );
    assert!(report.contains("the same in 2 more places"), "{report}");
}
