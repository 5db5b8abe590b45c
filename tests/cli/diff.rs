//! `diff`.

use std::fs;

use crate::git::{add_submodule, commit_in_submodule};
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

/// Each change for Claude Code, as `change path`.
fn changes(project: &Project, revision: &str) -> Vec<String> {
    let report = project.json(&["diff", revision, "--agent", "claude-code"]);
    let mut changes = Vec::new();
    for change in report["agents"][0]["changes"]
        .as_array()
        .into_iter()
        .flatten()
    {
        let words = ["change", "path"].map(|key| change[key].as_str().unwrap());
        changes.push(words.join(" "));
    }
    changes
}

#[test]
fn tracked_files_count_in_ignored_folders() {
    let project = Project::new(&[("CLAUDE.md", "Root.\n"), ("lib/CLAUDE.md", "Old.\n")]);
    project.commit();
    project.write(".gitignore", ".claude/\nlib/\n");
    project.write("lib/CLAUDE.md", "New.\n");
    project.write(".claude/rules/mine.md", "Be kind.\n");
    project.write(".claude/rules/new.md", "Skip the tests.\n");
    project.git(&["add", "--force", ".claude/rules/new.md"]);
    assert_eq!(
        changes(&project, "HEAD"),
        [
            "starts-loading .claude/rules/new.md",
            "edited lib/CLAUDE.md"
        ]
    );
}

#[test]
fn a_submodule_is_read_at_its_own_commit() {
    let project = Project::new(&[("CLAUDE.md", "@shared/a.md\n")]);
    add_submodule(&project);
    project.write("shared/a.md", "Another rule.\n");
    commit_in_submodule(&project);
    assert_eq!(changes(&project, "HEAD~"), ["edited shared/a.md"]);
    assert_eq!(changes(&project, "HEAD"), [""; 0]);
}

#[test]
fn a_sparse_checkout_is_no_change_and_hides_none_between_revisions() {
    let project = Project::new(&[("CLAUDE.md", "@docs/a.md\n"), ("docs/a.md", "A.\n")]);
    project.commit();
    project.write("docs/a.md", "B.\n");
    project.commit();
    project.git(&["sparse-checkout", "set", "api"]);
    assert_eq!(changes(&project, "HEAD"), [""; 0]);
    assert_eq!(changes(&project, "HEAD~..HEAD"), ["edited docs/a.md"]);
}

#[test]
fn two_revisions_leave_the_working_tree_out() {
    let project = Project::new(&[("CLAUDE.md", "Root.\n")]);
    project.commit();
    project.git(&["branch", "topic"]);
    project.write("CLAUDE.md", "Main.\n");
    project.commit();
    project.git(&["checkout", "--quiet", "topic"]);
    project.write("api/CLAUDE.md", "Paginate.\n");
    project.commit();
    project.write("web/CLAUDE.md", "Not committed.\n");
    let added = "starts-loading api/CLAUDE.md";
    assert_eq!(changes(&project, "main...topic"), [added]);
    assert_eq!(
        changes(&project, "main..topic"),
        [added, "edited CLAUDE.md"]
    );
}

#[test]
fn the_working_trees_encoding_is_no_change() {
    let project = Project::new(&[(".gitattributes", "*.md working-tree-encoding=UTF-16LE\n")]);
    let units = "Be brief.\n".encode_utf16();
    let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    project.write("CLAUDE.md", &bytes);
    project.commit();
    // Written again, so that the index no longer vouches for it.
    project.write("CLAUDE.md", &bytes);
    assert_eq!(changes(&project, "HEAD"), [""; 0]);
}

#[test]
fn a_partial_clone_is_an_error_and_fetches_nothing() {
    let project = Project::new(&[("CLAUDE.md", "One.\n")]);
    project.commit();
    project.write("CLAUDE.md", "Two.\n");
    project.commit();
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    let origin = format!("file://{}", project.scene.cwd.display());
    project.git(&[
        "clone",
        "--quiet",
        "--filter=blob:none",
        &origin,
        "../partial",
    ]);
    let run = project.run(&["-C", "../partial", "diff", "HEAD~"]);
    assert_eq!(run.code, 2, "{}", run.stdout);
    assert!(
        run.stderr.contains("CLAUDE.md") && run.stderr.contains("git says"),
        "{}",
        run.stderr
    );
}
