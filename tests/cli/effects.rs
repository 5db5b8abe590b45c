//! What `diff` shows of a change's effects.

use std::fs;

use crate::project::{Project, TOKEN, snapshot};
use crate::rot::{DATA, rename};

fn scoped(last: &str) -> String {
    format!("---\npaths: [\"a/**\", \"b/**\", \"c/**\", \"d/**\", \"{last}/**\"]\n---\nBe brief.\n")
}

#[test]
fn each_kind_of_effect() {
    let project = Project::new(&[
        (
            "CLAUDE.md",
            &format!("Use Node 20.\nSee `docs/a.md` and [b](docs/b.md).\n\n{DATA}"),
        ),
        (".claude/rules/typo.md", &scoped("src")),
        (
            ".claude/rules/web.md",
            "---\npaths: web/**\n---\nName props.\n",
        ),
    ]);
    for path in [
        "a/x.ts",
        "src/x.ts",
        "src/y.ts",
        "web/z.ts",
        "docs/a.md",
        "docs/b.md",
    ] {
        project.write(path, "");
    }
    project.commit();
    project.write(
        "CLAUDE.md",
        "Use Node 22.\nSee `docs/a.md` and [b](docs/b.md).\n",
    );
    project.write(
        ".claude/rules/data.md",
        format!("---\npaths: a/**\n---\n{DATA}"),
    );
    project.write(".claude/rules/typo.md", scoped("scr"));
    rename(&project, "web", "app");
    rename(&project, "docs/a.md", "guide/a.md");
    fs::remove_file(project.path("docs/b.md")).unwrap();
    let commands = [
        "diff HEAD",
        "diff HEAD --format markdown",
        "diff HEAD --format json",
    ];
    snapshot("diff-effects", &project.session(&commands));
}

#[test]
fn a_path_that_breaks_is_shown_though_no_prompt_changes() {
    let project = Project::new(&[("AGENTS.md", "Run `bin/check.sh`.\n"), ("bin/check.sh", "")]);
    project.commit();
    fs::remove_file(project.path("bin/check.sh")).unwrap();
    project.commit();
    let report = project.json(&["diff", "HEAD~..HEAD"]);
    assert_eq!(report["broken_paths"][0]["names"], "bin/check.sh");
}

#[test]
fn changed_lines_show_no_secret_and_no_private_text() {
    let project = Project::new(&[
        ("CLAUDE.md", "@notes.md\nOne.\n"),
        ("notes.md", "PRIVATE one.\n"),
    ]);
    project.commit();
    project.git(&["rm", "--cached", "--quiet", "notes.md"]);
    project.write(".gitignore", "notes.md\n");
    project.write("notes.md", "PRIVATE two.\n");
    project.write(
        "CLAUDE.md",
        format!("@notes.md\n::error::Use {}\n", TOKEN.concat()),
    );
    let session = project.session(&[
        "diff HEAD",
        "diff HEAD --format markdown",
        "diff HEAD --format json",
    ]);
    assert!(
        session.contains("One.") && !session.contains("PRIVATE") && !session.contains(TOKEN[2]),
        "{session}"
    );
}
