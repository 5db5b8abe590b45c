//! `--fix`, and the rules that every fix must keep.

#[cfg(unix)]
use std::fs;

use crate::project::{Project, snapshot};

const FIX: [&str; 3] = ["check", "--fix", "--unsafe-fixes"];

#[test]
fn what_each_fix_does() {
    let project = Project::new(&[
        (
            ".clinerules/colon.md",
            "---\ndescription: Database: naming\nenabled: yes\n---\nTables are plural.\n",
        ),
        (
            ".clinerules/late.md",
            "# Title\n---\nname: Late\n---\nText.\n",
        ),
        (".clinerules/web/react.md", "Prefer hooks.\n"),
        (
            ".clinerules/scoped.md",
            "---\npaths: **/*.ts\n---\nNo any.\n",
        ),
        (
            ".claude/rules/globs.md",
            "---\nglobs: **/*.ts, **/*.{tsx,jsx}\n---\nName props.\n",
        ),
        (
            ".claude/rules/items.md",
            "---\npaths:\n  - **/*.ts # sources\n  - **/*.tsx\n---\nExport by name.\n",
        ),
        (
            ".claude/rules/route.md",
            "---\npaths: [\"./app/**/*.tsx\", \"app/[id]/*\"]\n---\nValidate the id.\n",
        ),
        (".claude/rules/style.mdc", "Keep functions short.\n"),
        (
            ".claude/CLAUDE.md",
            "@docs/a.md\n詳細は@../docs/b.mdを参照\n",
        ),
        ("CLAUDE.md", "docs/c.md"),
        ("docs/a.md", "A.\n"),
        ("docs/b.md", "B.\n"),
        ("docs/c.md", "C.\n"),
        ("app/[id]/page.tsx", "\n"),
    ]);
    snapshot(
        "fixes",
        &project.session(&[
            "--diff",
            "--diff --unsafe-fixes .clinerules/web",
            "--fix --format concise",
            "--fix --unsafe-fixes --format concise",
        ]),
    );
}

#[test]
fn only_an_unsafe_fix_lets_frontmatter_switch_its_rule_off() {
    let project = Project::new(&[(
        ".clinerules/old.md",
        "\n---\nenabled: false\n---\nUse the old client.\n",
    )]);
    assert_eq!(project.run(&["--fix"]).code, 1);
    assert_eq!(project.run(&FIX).code, 0);
    assert_eq!(
        project.read(".clinerules/old.md"),
        "---\nenabled: false\n---\nUse the old client.\n"
    );
}

#[test]
fn utf16_becomes_utf8() {
    let project = Project::new(&[]);
    project.write(
        "CLAUDE.md",
        "\u{feff}日本語で書く。\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    assert_eq!(project.run(&["--fix"]).code, 0);
    assert_eq!(project.read("CLAUDE.md"), "日本語で書く。\r\n");
}

#[cfg(unix)]
#[test]
fn line_ends_bom_mode_and_links_stay() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new(&[
        (
            "docs/ts.md",
            "\u{feff}---\r\nglobs: *.ts\r\n---\r\nNo any.\r\n",
        ),
        ("a.ts", ""),
    ]);
    project.link(".claude/rules/ts.md", "../../docs/ts.md");
    fs::set_permissions(project.path("docs/ts.md"), PermissionsExt::from_mode(0o640)).unwrap();
    assert_eq!(project.run(&["--fix"]).code, 0);
    assert_eq!(
        project.read("docs/ts.md"),
        "\u{feff}---\r\npaths:\r\n  - \"*.ts\"\r\n---\r\nNo any.\r\n"
    );
    assert_eq!(
        fs::metadata(project.path("docs/ts.md"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
    assert!(project.path(".claude/rules/ts.md").is_symlink());
}

#[cfg(unix)]
#[test]
fn nothing_is_overwritten_and_nothing_outside_is_written() {
    let broken = "---\nenabled: yes\n---\nText.\n";
    let project = Project::new(&[
        ("../out/a.md", broken),
        ("../out/b.mdc", "Text.\n"),
        ("~/.cline/rules/c.md", broken),
        (".clinerules/web/d.md", "One.\n"),
        (".clinerules/web-d.md", "Two.\n"),
    ]);
    project.link(".clinerules/e.md", "../../out/a.md");
    project.link(".cline/rules", "../../out");
    let before = project.contents();
    assert_eq!(project.run(&FIX).code, 1);
    assert!(project.contents() == before);
}

#[cfg(unix)]
#[test]
fn a_fix_that_would_harm_another_agent_is_refused() {
    let project = Project::new(&[
        ("docs/rules.md", "@a.md\n"),
        ("docs/GEMINI.md", "Text.\n"),
        ("a.md", "Text a.\n"),
    ]);
    // Claude Code reads the import from the link's target, and Gemini CLI from the link.
    project.link("CLAUDE.md", "docs/rules.md");
    project.link("GEMINI.md", "docs/rules.md");
    let run = project.run(&FIX);
    assert!(run.stderr.starts_with("not fixed"), "{}", run.stderr);
    assert_eq!(project.read("docs/rules.md"), "@a.md\n");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_loses_nothing() {
    let text = format!("---\nenabled: yes\n---\n{}", "Some text.\n".repeat(1000));
    let project = Project::new(&[(".clinerules/a.md", &text)]);
    let limited = |script: &str| {
        project.finish(
            project
                .command("sh")
                .args(["-c", script, env!("CARGO_BIN_EXE_rulelint")]),
        )
    };
    // Past the limit on file size a write fails, as on a full disk, or the signal kills the process.
    let failed = limited("trap '' XFSZ; ulimit -f 2; exec \"$0\" --fix");
    assert!(
        failed.code == 2 && failed.stderr.contains("nothing there is lost"),
        "{}",
        failed.stderr
    );
    assert_eq!(
        fs::read_dir(project.path(".clinerules")).unwrap().count(),
        1
    );
    assert_eq!(
        limited("ulimit -c 0; ulimit -f 2; exec \"$0\" --fix").code,
        -1
    );
    assert_eq!(project.read(".clinerules/a.md"), text);
    assert_eq!(
        project.findings(&[]),
        ["error invalid-frontmatter .clinerules/a.md"]
    );
}

#[test]
fn more_findings_than_are_shown_are_all_fixed() {
    let project = Project::new(&[
        ("CLAUDE.md", &"見て@a.mdを\n".repeat(150)),
        ("a.md", "Text.\n"),
    ]);
    assert_eq!(project.run(&["--fix"]).code, 0);
    assert_eq!(project.read("CLAUDE.md"), "見て @a.md を\n".repeat(150));
}

#[test]
fn a_full_width_colon_is_mended() {
    let project = Project::new(&[
        (".claude/rules/a.md", "---\npaths：src/**\n---\nText.\n"),
        ("src/a.ts", ""),
    ]);
    assert_eq!(
        project.findings(&[]),
        ["error invalid-frontmatter .claude/rules/a.md"]
    );
    project.run(&["--fix"]);
    assert_eq!(
        project.read(".claude/rules/a.md"),
        "---\npaths: src/**\n---\nText.\n"
    );
}

#[test]
fn code_is_not_imported_and_a_personal_file_is_not_exposed() {
    let project = Project::new(&[
        (
            "CLAUDE.md",
            "Import from \"@lib/db.ts\", and see @lib/db.ts.\n",
        ),
        ("lib/db.ts", "export {};\n"),
    ]);
    let before = project.contents();
    project.run(&["--fix"]);
    assert!(project.contents() == before);

    let project = Project::new(&[
        (".gitignore", ".claude/\n"),
        (".claude/CLAUDE.local.md", "Be brief.\n"),
    ]);
    let before = project.contents();
    assert!(project.run(&FIX).stdout.contains("[misplaced-file]"));
    assert!(project.contents() == before);
}

#[test]
fn a_file_that_is_named_to_keep_it_out_is_never_imported() {
    let project = Project::new(&[
        ("CLAUDE.md", "Never read (@.env).\n"),
        (".gitignore", ".env\n"),
        (".env", "PASSWORD=1\n"),
    ]);
    let before = project.contents();
    assert_eq!(project.run(&FIX).code, 0);
    assert!(project.contents() == before);
}

#[test]
fn utf16_with_utf8_appended_is_not_recoded() {
    let wide = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let project = Project::new(&[]);
    for appended in ["Never push to main.\n", "日本語で書く。\r\n\n"] {
        project.write(
            "CLAUDE.md",
            [wide("Use tabs.\r\n"), appended.into()].concat(),
        );
        let before = project.contents();
        assert!(project.run(&FIX).stdout.contains("another encoding added"));
        assert!(project.contents() == before);
    }
    project.write("CLAUDE.md", wide("出来るだけ上に書く。以上"));
    project.run(&FIX);
    assert_eq!(project.read("CLAUDE.md"), "出来るだけ上に書く。以上");
}

#[test]
fn only_parentheses_around_choices_become_braces() {
    let rule = |pattern: &str| format!("---\npaths: \"{pattern}\"\n---\nText.\n");
    let project = Project::new(&[
        (".claude/rules/a.md", &rule("app/(auth)/*.@(ts|tsx)")),
        ("app/(auth)/p.tsx", ""),
    ]);
    assert_eq!(project.run(&["--fix"]).code, 0);
    assert_eq!(
        project.read(".claude/rules/a.md"),
        rule("app/(auth)/*.{ts,tsx}")
    );
}
