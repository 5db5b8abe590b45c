//! `diff`.

use std::fs;

use crate::project::{Project, snapshot};

#[test]
fn each_kind_of_change() {
    let project = Project::new(&[
        ("AGENTS.md", "Run make test.\n"),
        (".clinerules/db.md", "---\ndescription: Database\n---\nTables are plural.\n"),
        (".clinerules/gone.md", "Use the old client.\n"),
        (".clinerules/old-name.md", "Name things well.\n"),
        (".claude/rules/ts.md", "---\npaths: \"*.ts\"\n---\nNo any.\n"),
    ]);
    project.commit();
    project.write("AGENTS.md", "Run make test, then make lint.\n");
    project.write(".clinerules/db.md", "---\ndescription: Database: naming\n---\nTables are plural.\n");
    project.write(".clinerules/web/react.md", "Prefer hooks.\n");
    project.write(".claude/rules/ts.md", "---\nglobs: \"*.ts\"\n---\nNo any.\n");
    project.write("CLAUDE.md", "Be brief.\n");
    fs::remove_file(project.path(".clinerules/gone.md")).unwrap();
    fs::rename(project.path(".clinerules/old-name.md"), project.path(".clinerules/naming.md")).unwrap();
    let before = project.contents();
    snapshot(
        "diff",
        &project.session(&["diff HEAD", "diff HEAD --format markdown", "diff HEAD --agent codex --format json"]),
    );
    assert!(project.contents() == before);
}

#[test]
fn global_and_ignored_files_are_the_same_on_both_sides() {
    let project = Project::new(&[("CLAUDE.md", "Be brief.\n"), ("app/CLAUDE.md", "Be plain.\n")]);
    #[cfg(unix)]
    project.link("app/.claude/rules/a.md", "../../CLAUDE.md");
    project.commit();
    for path in ["~/.claude/CLAUDE.md", "CLAUDE.local.md", ".claude/rules/mine.local.md"] {
        project.write(path, format!("From {path}.\n"));
    }
    project.write(".gitignore", "*.local.md\n");
    project.write("CLAUDE.md", "Be brief.\r\n");
    for start in [".", "app"] {
        assert_eq!(project.run(&["-C", start, "diff", "HEAD"]).stdout, "No agent's prompt differs from HEAD.\n");
    }
}

#[test]
fn an_agent_whose_last_file_goes_is_still_shown() {
    let project = Project::new(&[("GEMINI.md", "Be brief.\n")]);
    project.commit();
    fs::remove_file(project.path("GEMINI.md")).unwrap();
    assert_eq!(project.json(&["diff", "HEAD"])["agents"][0]["changes"][0]["change"], "stops-loading");
}

#[test]
fn revisions_that_cannot_be_read() {
    let project = Project::new(&[("CLAUDE.md", "One.\n")]);
    project.commit();
    project.write("CLAUDE.md", "Two.\n");
    project.commit();
    project.git(&["clone", "--quiet", "--depth=1", &format!("file://{}", project.scene.cwd.display()), "../shallow"]);
    snapshot(
        "diff-refusals",
        &project.session(&["diff nope", "-C ../shallow diff HEAD~1", "-C ../home diff HEAD", "diff -- --output=x"]),
    );
}
