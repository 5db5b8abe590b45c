//! `diff`.

use std::fs;

use crate::project::{Project, snapshot};

#[test]
fn each_kind_of_change() {
    let project = Project::new(&[
        ("AGENTS.md", "Run make test.\n"),
        (
            ".clinerules/db.md",
            "---\ndescription: Database\n---\nTables are plural.\n",
        ),
        (".clinerules/gone.md", "Use the old client.\n"),
        (".clinerules/old-name.md", "Name things well.\n"),
        (
            ".claude/rules/ts.md",
            "---\npaths: \"*.ts\"\n---\nNo any.\n",
        ),
    ]);
    project.commit();
    project.write("AGENTS.md", "Run make test, then make lint.\n");
    project.write(
        ".clinerules/db.md",
        "---\ndescription: Database: naming\n---\nTables are plural.\n",
    );
    project.write(".clinerules/web/react.md", "Prefer hooks.\n");
    project.write(
        ".claude/rules/ts.md",
        "---\nglobs: \"*.ts\"\n---\nNo any.\n",
    );
    project.write("CLAUDE.md", "Be brief.\n");
    fs::remove_file(project.path(".clinerules/gone.md")).unwrap();
    fs::rename(
        project.path(".clinerules/old-name.md"),
        project.path(".clinerules/naming.md"),
    )
    .unwrap();
    let before = project.contents();
    snapshot(
        "diff",
        &project.session(&[
            "diff HEAD",
            "diff HEAD --format markdown",
            "diff HEAD --agent codex --format json",
        ]),
    );
    assert!(project.contents() == before);
}

#[test]
fn global_and_ignored_files_are_the_same_on_both_sides() {
    let project = Project::new(&[
        ("CLAUDE.md", "Be brief.\n"),
        ("app/CLAUDE.md", "Be plain.\n"),
    ]);
    #[cfg(unix)]
    project.link("app/.claude/rules/a.md", "../../CLAUDE.md");
    project.commit();
    for path in [
        "~/.claude/CLAUDE.md",
        "CLAUDE.local.md",
        ".claude/rules/mine.local.md",
    ] {
        project.write(path, format!("From {path}.\n"));
    }
    project.write(".gitignore", "*.local.md\n");
    project.write("CLAUDE.md", "Be brief.\r\n");
    for start in [".", "app"] {
        assert_eq!(
            project.run(&["-C", start, "diff", "HEAD"]).stdout,
            "No agent's prompt differs from HEAD.\n"
        );
    }
}

#[test]
fn an_agent_whose_last_file_goes_is_still_shown() {
    let project = Project::new(&[("GEMINI.md", "Be brief.\n")]);
    project.commit();
    fs::remove_file(project.path("GEMINI.md")).unwrap();
    assert_eq!(
        project.json(&["diff", "HEAD"])["agents"][0]["changes"][0]["change"],
        "stops-loading"
    );
}

#[test]
fn revisions_that_cannot_be_read() {
    let project = Project::new(&[("CLAUDE.md", "One.\n")]);
    project.commit();
    project.write("CLAUDE.md", "Two.\n");
    project.commit();
    project.git(&[
        "clone",
        "--quiet",
        "--depth=1",
        &format!("file://{}", project.scene.cwd.display()),
        "../shallow",
    ]);
    snapshot(
        "diff-refusals",
        &project.session(&[
            "diff nope",
            "-C ../shallow diff HEAD~1",
            "-C ../home diff HEAD",
            "diff -- --output=x",
        ]),
    );
}

#[test]
fn three_dots_leave_out_what_happened_on_the_other_branch() {
    let project = Project::new(&[("AGENTS.md", "Be brief.\n")]);
    project.commit();
    project.git(&["branch", "topic"]);
    project.write("AGENTS.md", "Be plain.\n");
    project.commit();
    project.git(&["checkout", "--quiet", "topic"]);
    project.write("api/AGENTS.md", "Paginate.\n");
    let changes =
        project.json(&["diff", "main...", "--agent", "codex"])["agents"][0]["changes"].take();
    assert_eq!(
        (changes.as_array().unwrap().len(), &changes[0]["change"]),
        (1, &"elsewhere".into())
    );
}
