//! The baseline.

use crate::project::{Project, TOKEN, snapshot};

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
        ("version: 2\nother: 1\n", "upgrade rulelint"),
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
    for narrower in [["-C", "app"], ["--agent", "cline"]] {
        assert_eq!(
            project
                .run(&[narrower[0], narrower[1], "--write-baseline"])
                .code,
            0
        );
        assert_eq!(project.read(NAME), before);
    }
}
