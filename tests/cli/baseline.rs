//! The baseline.

use std::fs;

use rulelint::cases::Case;

use crate::project::{Project, TOKEN, in_tests, snapshot};

const NAME: &str = ".rulelint-baseline.yaml";

fn adopted() -> Project {
    let project = Project::new(&[
        (
            "CLAUDE.md",
            &format!("@gone.md\n\nUse {}.\n", TOKEN.concat()),
        ),
        (".clinerules/empty.md", ""),
        (".clinerules/web/a.md", "Text.\n"),
        (".clinerules/style.md", "Indent with tabs.\n"),
        ("~/.cline/rules/style.md", "Be brief.\n"),
        ("~/.cline/rules/private-name.md", ""),
        ("app/x", ""),
    ]);
    assert_eq!(project.run(&["check", "--write-baseline"]).code, 0);
    project
}

#[test]
fn it_holds_no_secret_and_nothing_from_the_home_folder() {
    let stored = adopted().read(NAME);
    assert!(
        !stored.contains(TOKEN[2]) && !stored.contains("private-name") && !stored.contains('~')
    );
    snapshot("baseline", &stored);
}

#[test]
fn it_survives_shifted_lines_and_reports_what_is_new() {
    let project = adopted();
    project.write(
        "CLAUDE.md",
        format!("# Title\n\n{}@also-gone.md\n", project.read("CLAUDE.md")),
    );
    assert_eq!(
        project.findings(&["--no-global"]),
        ["error broken-import CLAUDE.md"]
    );
    assert_eq!(
        project.findings(&["--no-global", "-C", "app", "--agent", "claude-code"]),
        ["error broken-import ../CLAUDE.md"]
    );
    assert_eq!(project.findings(&["--no-baseline"]).len(), 7);
}

#[test]
fn a_finding_that_grows_is_reported_again() {
    let project = adopted();
    project.write(".clinerules/web/b.md", "More text.\n");
    assert_eq!(
        project.findings(&["--no-global"]),
        ["warning ignored-subfolder .clinerules/web/a.md"]
    );
}

#[test]
fn stale_entries_are_counted() {
    let project = adopted();
    project.write(".clinerules/empty.md", "Text now.\n");
    let run = project.run(&[]);
    assert!(
        run.code == 0 && run.stdout.contains("4 in the baseline; 1 stale"),
        "{}",
        run.stdout
    );
}

/// Files that users have stored must open in every later release. Do not edit this text; add another.
#[test]
fn version_1_opens() {
    let stored = "version: 1\nfindings:\n- path: CLAUDE.md\n  lint: broken-import\n  text: '@gone.md'\n  level: error\n- lint: token-budget\n  text: claude-code\n  level: error\n  up-to: 50\n";
    let run =
        Project::new(&[("CLAUDE.md", "@gone.md\n"), (NAME, stored)]).run(&["--max-tokens", "1"]);
    assert!(
        run.stdout.contains("No findings (2 in the baseline)"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

#[test]
fn a_newer_or_broken_one_is_refused() {
    for (stored, advice) in [
        ("version: 3\nother: 1\n", "upgrade rulelint"),
        ("<<<<<<< HEAD\nversion: 1\n", "--write-baseline"),
    ] {
        let run = Project::new(&[("CLAUDE.md", "Text.\n"), (NAME, stored)]).run(&[]);
        assert!(
            run.code == 2 && run.stderr.contains(advice),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn mending_part_of_a_finding_does_not_bring_it_back() {
    let project = Project::new(&[
        (".clinerules/web/a.md", "Text a.\n"),
        (".clinerules/web/b.md", "Text b.\n"),
    ]);
    project.run(&["--write-baseline"]);
    std::fs::remove_file(project.path(".clinerules/web/a.md")).unwrap();
    assert!(
        project
            .run(&[])
            .stdout
            .contains("No findings (1 in the baseline)")
    );
}

#[test]
fn a_narrower_run_keeps_the_entries_that_it_cannot_see() {
    let project = adopted();
    let before = project.read(NAME);
    assert!(!project.run(&["-C", "app"]).stdout.contains("stale"));
    assert_eq!(
        project.run(&["--agent", "cline", "--write-baseline"]).code,
        0
    );
    assert_eq!(project.read(NAME), before);
}

#[test]
fn a_config_and_a_baseline_of_format_1_hide_all_but_the_secret() {
    let project = Project::of_case(&Case::read(&in_tests("stored/project.json")).unwrap());
    project.write("keys/CLAUDE.md", TOKEN.concat());
    project.write(
        ".rulelint.yaml",
        fs::read(in_tests("stored/config-1.yaml")).unwrap(),
    );
    let stored = fs::read_to_string(in_tests("stored/baseline-1.yaml")).unwrap();
    assert!(project.findings(&[]).len() > 12);
    project.write(NAME, &stored);
    assert_eq!(project.findings(&[]), ["error secret keys/CLAUDE.md"]);
    assert_eq!(project.json(&[])["tokenizer"], "o200k");
    project.run(&["--write-baseline"]);
    assert!(project.read(NAME).contains("version: 2") && project.findings(&[]).is_empty());
}

#[test]
fn another_key_and_another_fault_in_a_garbled_file_are_new() {
    let project = Project::new(&[("CLAUDE.md", &TOKEN.concat())]);
    project.write("a/CLAUDE.md", b"Caf\xe9 rules.\n");
    project.run(&["--write-baseline"]);
    project.write("CLAUDE.md", TOKEN.concat().replace('k', "x"));
    project.write("a/CLAUDE.md", b"Caf\xe9 rules.\n@gone.md\n");
    assert_eq!(
        project.findings(&[]),
        ["error secret CLAUDE.md", "error broken-import a/CLAUDE.md"]
    );
}

#[test]
fn it_holds_no_text_of_an_ignored_file() {
    let project = Project::new(&[
        ("CLAUDE.md", "Root.\n"),
        (".gitignore", "CLAUDE.local.md\n"),
        ("CLAUDE.local.md", "See @job-offer.md\n"),
    ]);
    project.run(&["--write-baseline"]);
    assert!(
        project.read(NAME).contains("broken-import") && !project.read(NAME).contains("job-offer")
    );
}

#[test]
fn a_large_one_may_have_comments() {
    let imports: String = (0..900)
        .map(|page| format!("@docs/page{page}.md\n"))
        .collect();
    let project = Project::new(&[("CLAUDE.md", &imports)]);
    project.run(&["--write-baseline"]);
    project.write(
        NAME,
        project
            .read(NAME)
            .replacen(".md'", ".md' # see ticket 12", 1),
    );
    assert_eq!(project.run(&[]).code, 0);
}
