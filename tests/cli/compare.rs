//! `compare`.

use crate::project::{Project, snapshot};
use crate::rot::{DATA, rename};

/// Each gap as `difference path`.
fn gaps(project: &Project, sides: &[&str]) -> Vec<String> {
    let report = project.json(&[&["compare"], sides].concat());
    let mut gaps = Vec::new();
    for gap in report["gaps"].as_array().unwrap() {
        gaps.push(
            ["difference", "path"]
                .map(|key| gap[key].as_str().unwrap())
                .join(" "),
        );
    }
    gaps
}

#[test]
fn each_kind_of_gap() {
    let project = Project::new(&[
        (
            "CLAUDE.md",
            &format!("{DATA}Use React Router 7.\n\n## Reviews\n\nKeep pull requests small.\n"),
        ),
        (
            ".claude/rules/ts.md",
            "---\npaths: \"**/*.ts\"\n---\nNever use the any type.\n",
        ),
        (
            ".clinerules/data.md",
            &format!("{DATA}Use React Router 8.\n"),
        ),
        (".clinerules/ts.md", "Never use the any type.\n"),
        (".clinerules/日本語.md", "返事は短く書く。\n"),
        ("a.ts", ""),
    ]);
    let commands = [
        "compare",
        "compare --format markdown",
        "compare --format json --exit-code",
    ];
    snapshot("compare", &project.session(&commands));
}

#[test]
fn the_same_text_in_other_files_and_dialects_is_no_gap() {
    let project = Project::new(&[
        ("CLAUDE.md", &format!("# CLAUDE.md\n\n{DATA}")),
        (
            ".claude/rules/ts.md",
            "---\npaths: \"src/**/*.{ts,tsx}\"\n---\nNever use the any type.\n",
        ),
        (
            ".cursor/rules/ts.mdc",
            "---\nglobs: src/**/*.ts,src/**/*.tsx\n---\n- Never use the **any** type\n",
        ),
        ("~/.claude/CLAUDE.md", "Call me by my first name.\n"),
        ("src/a.ts", ""),
    ]);
    let run = project.run(&["compare", "--exit-code"]);
    assert_eq!(run.code, 0, "{}", run.stdout);
}

#[test]
fn a_migration_is_held_against_the_past() {
    let project = Project::new(&[
        (".clinerules/data.md", DATA),
        (".clinerules/tone.md", "Skip the greetings.\n"),
    ]);
    project.commit();
    rename(&project, ".clinerules/data.md", "CLAUDE.md");
    std::fs::remove_dir_all(project.path(".clinerules")).unwrap();
    let commands = [
        "compare cline@HEAD claude-code",
        "compare cline@nope claude-code",
        "compare clin codex",
        "compare",
    ];
    snapshot("compare-migration", &project.session(&commands));
    assert_eq!(gaps(&project, &["cline@HEAD"]).len(), 2);
}

#[test]
fn a_gap_that_several_agents_share_is_told_once() {
    let project = Project::new(&[
        ("CLAUDE.md", &format!("{DATA}Use Node 20 everywhere.\n")),
        ("GEMINI.md", &format!("{DATA}Use Node 22 everywhere.\n")),
        (".clinerules", &format!("{DATA}Use Node 20 everywhere.\n")),
        (".codex/config.toml", ""),
        ("AGENTS.override.md", "Use Node 22 everywhere.\n"),
    ]);
    assert_eq!(
        gaps(&project, &[]),
        ["missing .clinerules", "wording .clinerules"]
    );
}

#[test]
fn an_import_that_would_hide_a_rule_is_not_advised() {
    let project = Project::new(&[
        ("AGENTS.md", DATA),
        (".clinerules/tone.md", "Skip the greetings.\n"),
    ]);
    let report = project.run(&["compare", "cline", "claude-code"]).stdout;
    assert!(report.contains("add the text to AGENTS.md"), "{report}");
}

fn skill(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Does the {name}.\n---\n{body}")
}

#[test]
fn skills_and_subagents_go_by_their_names() {
    let project = Project::new(&[
        ("AGENTS.md", "Be brief.\n"),
        (".claude/skills/ship/SKILL.md", &skill("ship", "Tag it.\n")),
        (
            ".claude/skills/data/SKILL.md",
            &skill("data", &format!("{DATA}Keep rows for 30 days.\n")),
        ),
        (
            ".agents/skills/data/SKILL.md",
            &skill("data", &format!("{DATA}Keep rows for 90 days.\n")),
        ),
        (".claude/agents/review.md", &skill("review", "Read it.\n")),
        (".codex/config.toml", ""),
        (".gemini/settings.json", "{}"),
        ("GEMINI.md", "Be brief.\n"),
    ]);
    snapshot("compare-skills", &project.session(&["compare", "check"]));
}

#[test]
fn a_rule_that_becomes_a_skill_has_moved() {
    let project = Project::new(&[("CLAUDE.md", &format!("Be brief.\n{DATA}"))]);
    project.commit();
    project.write("CLAUDE.md", "Be brief.\n");
    project.write(".claude/skills/data/SKILL.md", skill("data", DATA));
    assert_eq!(gaps(&project, &["claude-code@HEAD"])[1], "scope CLAUDE.md");
    let report = project.run(&["diff", "HEAD"]).stdout;
    assert!(
        report.contains("moved to .claude/skills/data/SKILL.md, which is sent as a skill"),
        "{report}"
    );
}
