//! What the scratch copy holds.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::json;

use super::trial::{Trial, assert_ends};

#[test]
fn the_copy_holds_nothing_to_obey() {
    let obeyed = [
        ".mcp.json",
        ".env",
        ".gemini/.env",
        ".git/config",
        ".clinerules/hooks/x.md",
        ".opencode/plugin/x.js",
        ".github/hooks/x.json",
        ".claude/skills/x/run.sh",
        ".CLAUDE/Skills/x/SKILL.md",
        "bunfig.toml",
        "~/.claude/.credentials.json",
        "~/keys.json",
    ];
    let imports: String = obeyed
        .iter()
        .chain(&[".claude/settings.json", "build.sh"])
        .map(|path| format!("@{path}\n"))
        .collect();
    let mut files = Vec::from(obeyed.map(|path| (path, "{}\n")));
    files.extend([
        ("CLAUDE.md", &*imports),
        ("~/.claude/CLAUDE.md", "@~/keys.json\n"),
        ("build.sh", "make\n"),
    ]);
    files.extend([("src/read.ts", "let a;\n"), ("src/other.ts", "let b;\n")]);
    files.push((
        ".claude/settings.json",
        r#"{"hooks": {"SessionStart": []}, "claudeMdExcludes": ["**/x.md"]}"#,
    ));
    let (trial, names) = Trial::copied(&files, &[], &["--read", "src/read.ts"]);
    let wanted = "home/.claude/CLAUDE.md ws/.claude/settings.json ws/.git/HEAD ws/CLAUDE.md ws/build.sh ws/src/read.ts";
    assert_eq!(names, wanted);
    assert_eq!(
        trial.note("copy/ws/.claude/settings.json"),
        r#"{"claudeMdExcludes":["**/x.md"]}"#
    );
    assert_eq!(trial.note("copy/ws/src/read.ts"), "xxx xx\n");
    assert!(
        trial.note("env").contains("ANTHROPIC_API_KEY=dummy")
            && !trial.note("env").contains("private")
    );
}

#[test]
fn a_skill_is_copied_without_its_scripts_and_hooks() {
    let skill = "---\ndescription: Ships\nhooks:\n  Stop: touch x\nshell: bash\n---\n!`touch y`\n";
    let files = [
        (".claude/skills/a/SKILL.md", skill),
        (".claude/skills/a/run.sh", "touch z\n"),
        (".claude/skills/b/run.js", skill),
    ];
    let (trial, names) = Trial::copied(&files, &[(".claude/skills/b/SKILL.md", "run.js")], &[]);
    assert_eq!(names, "ws/.claude/skills/a/SKILL.md ws/.git/HEAD");
    assert_eq!(
        trial.note("copy/ws/.claude/skills/a/SKILL.md"),
        "---\ndescription: Ships\n\n\nunusedshell: bash\n---\n! `touch y`\n"
    );
}

#[test]
fn links_neither_smuggle_nor_lead_out() {
    let files = [
        (
            "CLAUDE.md",
            "@docs/agents/x.md\n@docs/settings.local.json\n",
        ),
        ("docs/rules/a.md", "Use tabs.\n"),
        ("docs/agents/x.md", "---\nhooks: obey\n---\n"),
        ("docs/settings.local.json", "{}\n"),
        ("~/key", "private\n"),
    ];
    let (trial, names) = Trial::copied(
        &files,
        &[(".claude", "docs"), ("CLAUDE.local.md", "../home/key")],
        &[],
    );
    assert_eq!(
        names,
        "ws/.claude/agents/x.md ws/.claude/rules/a.md ws/.git/HEAD ws/CLAUDE.md ws/docs/agents/x.md ws/docs/rules/a.md"
    );
    assert_eq!(trial.note("copy/ws/docs/agents/x.md"), "---\n\n---\n");
    assert_eq!(
        trial
            .note("targets")
            .lines()
            .map(|real| Path::new(real).starts_with(trial.notes.join("tmp")))
            .collect::<Vec<_>>(),
        [true]
    );
}

#[test]
fn settings_reach_only_into_the_copy() {
    let config = json!({"plugin": ["x"], "instructions": ["a.md", "/b.md", "https://example.com/c.md", "{file:d}"]});
    let (trial, _) = Trial::copied(
        &[("opencode.json", &config.to_string())],
        &[],
        &["--agent", "opencode@1"],
    );
    let copied: serde_json::Value =
        serde_json::from_str(&trial.note("copy/ws/opencode.json")).unwrap();
    let moved = copied["instructions"][1].as_str().unwrap();
    assert!(
        Path::new(moved).starts_with(trial.notes.join("tmp")),
        "{moved}"
    );
    assert_eq!(copied, json!({"instructions": ["a.md", moved]}));
}

#[test]
fn the_users_files_stay_as_they_are_and_no_copy_is_executable() {
    let script =
        "[[ -x CLAUDE.md ]] && exit; echo More. >>CLAUDE.md; touch ~/new; send <<<'Use tabs.'";
    let trial = Trial::new(&[("CLAUDE.md", "Use tabs.\n")], script);
    fs::set_permissions(
        trial.project.path("CLAUDE.md"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    let before = trial.project.contents();
    assert_ends(&trial.run(&[]), 0, &["agree on 1 file"]);
    assert_eq!(trial.project.contents(), before);
}

#[test]
fn auto_memory_lies_where_the_agent_looks_from_the_copy() {
    let script =
        r#"send < <(sed 's/^/> /' ~/.claude/projects/"${PWD//[^a-zA-Z0-9]/-}"/memory/MEMORY.md)"#;
    let trial = Trial::new(&[], script);
    let project = trial.project.scene.cwd.to_str().unwrap();
    let name = project.replace(|character: char| !character.is_ascii_alphanumeric(), "-");
    let memory = format!("~/.claude/projects/{name}/memory/MEMORY.md");
    trial.project.write(&memory, "The tests are slow.\n");
    let row = format!("{memory} at launch at launch agrees");
    assert_ends(&trial.run(&[]), 0, &[&row]);
}

#[test]
fn gemini_gets_the_lists_that_its_read_tool_obeys() {
    let files = [
        ("GEMINI.md", "Use tabs.\n"),
        (".geminiignore", "a/\n"),
        (".git/info/exclude", "b/\n"),
    ];
    let (trial, _) = Trial::copied(&files, &[], &["--agent", "gemini@0.72.0"]);
    assert_eq!(trial.note("copy/ws/.geminiignore"), "a/\n");
    assert_eq!(trial.note("copy/ws/.git/info/exclude"), "b/\n");
}
