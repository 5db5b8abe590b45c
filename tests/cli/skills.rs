//! Skills, commands and subagents in each command, and the steps of a conversation.

use crate::project::{Project, TOKEN, snapshot};

const COLON: &str = "---\nname: ship\ndescription: Use when: releasing\n---\nTag, then push.\n";

fn skill(name: &str, more: &str) -> String {
    format!("---\nname: {name}\ndescription: Use for {name}\n{more}---\nDo {name} with care.\n")
}

/// Claude Code, Codex and Copilot are in use.
fn team() -> Project {
    Project::new(&[
        ("AGENTS.md", "Build with make.\n"),
        ("CLAUDE.md", "@AGENTS.md\n"),
        (".codex/config.toml", ""),
        (".github/copilot-instructions.md", "Be brief.\n"),
    ])
}

#[test]
fn the_level_of_a_drop_follows_the_folder() {
    for (folder, level) in [
        (".github", "error"),
        (".agents", "warning"),
        (".claude", "note"),
    ] {
        let (project, path) = (team(), format!("{folder}/skills/ship/SKILL.md"));
        project.write(&path, COLON);
        assert_eq!(
            project.findings(&[]),
            [format!("{level} invalid-frontmatter {path}")]
        );
    }
}

#[test]
fn a_skill_that_every_agent_drops_is_an_error_in_any_folder() {
    let project = team();
    project.write(
        ".agents/skills/ship/SKILL.md",
        COLON.replace("Use when:", "Use\n  when:"),
    );
    assert_eq!(
        project.findings(&["--agent=claude-code,codex,copilot"]),
        ["error invalid-frontmatter .agents/skills/ship/SKILL.md"]
    );
}

#[test]
fn fixes_bring_dropped_files_back() {
    let project = team();
    project.write("GEMINI.md", "Be exact.\n");
    let files = [
        (".agents/skills/ship/SKILL.md", COLON.to_owned()),
        (
            ".agents/skills/hint/SKILL.md",
            skill("hint", "argument-hint: [tag]\n"),
        ),
        (
            ".agents/skills/marked/SKILL.md",
            format!("\u{feff}{}", skill("marked", "")),
        ),
        (
            ".agents/skills/nameless/SKILL.md",
            "---\ndescription: Has none\n---\nText.\n".to_owned(),
        ),
        (
            ".agents/skills/wrapped/SKILL.md",
            skill("wrapped", "  or when: asked\n"),
        ),
        (
            ".claude/agents/plan.md",
            skill(
                "plan",
                "<example>\nuser: plan it\n</example>\nmodel: opus\n",
            ),
        ),
    ];
    for (path, text) in &files {
        project.write(path, text);
    }
    project.commit();
    let mut shown = project.session(&["check", "check --fix"]);
    for (path, _) in &files {
        shown += &format!("\n===== {path}\n{}", project.read(path));
    }
    assert_eq!(project.findings(&[]), [""; 0]);
    snapshot("skills_fixed", &shown);
}

#[test]
fn each_fault_has_its_words() {
    let project = team();
    project.write(".claude/skills/loose.md", skill("loose", ""));
    project.write(".claude/skills/lower/skill.md", skill("lower", ""));
    project.write(".claude/skills/group/deep/SKILL.md", skill("deep", ""));
    project.write(
        ".claude/skills/claude-api/SKILL.md",
        skill("claude-api", ""),
    );
    project.write(".claude/skills/bare/SKILL.md", "# Bare\n\nText.\n");
    project.write(
        ".claude/skills/hash/SKILL.md",
        "---\nname: hash\ndescription: Closes #12 too\n---\nText.\n",
    );
    project.write(
        ".claude/skills/long/SKILL.md",
        format!(
            "---\ndescription: >\n{}---\nText.\n",
            "  More words.\n".repeat(130)
        ),
    );
    project.write(".claude/skills/flat", "../../.agents/skills/quiet");
    project.write(".claude/skills/mine/SKILL.md", skill("mine", ""));
    project.write(
        "~/.claude/skills/mine/SKILL.md",
        skill("mine", "license: MIT\n"),
    );
    project.write(".claude/agents/README.md", "Our subagents.\n");
    project.write(".claude/agents/bare.md", "You plan.\n");
    project.write(
        ".claude/output-styles/short.md",
        "---\nname: Terse\n---\nBe terse.\n",
    );
    project.write(".claude/settings.json", r#"{"outputStyle": "short"}"#);
    project.write(".github/skills/SKILL.md", skill("top", ""));
    project.write(".github/skills/below/SKILL.md", skill("below", ""));
    project.write(
        ".agents/skills/資料/SKILL.md",
        "---\ndescription: 資料を作る\n---\nText.\n",
    );
    project.write(".agents/skills/quiet/SKILL.md", skill("quiet", ""));
    project.write(
        ".agents/skills/quiet/agents/openai.yaml",
        "title: a: b\npolicy:\n  allow_implicit_invocation: false\n",
    );
    snapshot("skills_faults", &project.session(&["check"]));
}

#[test]
fn secrets_and_hidden_text_are_found_in_a_body_and_masked_in_a_listing() {
    let project = Project::new(&[("CLAUDE.md", "Build with make.\n")]);
    let (key, path) = (TOKEN.concat(), ".claude/skills/templates/SKILL.md");
    // The description is cut inside the key.
    project.write(
        path,
        format!(
            "---\ndescription: {} {key}\n---\nText.\u{202e}\n",
            "x".repeat(1510)
        ),
    );
    project.write(".agents/skills/other/SKILL.md", skill("other", "") + &key);
    let found = project.findings(&[]);
    for wanted in [
        format!("error secret {path}"),
        format!("warning hidden-text {path}"),
        "error secret .agents/skills/other/SKILL.md".to_owned(),
    ] {
        assert!(found.contains(&wanted), "{wanted}: {found:?}");
    }
    assert!(
        !project
            .session(&["prompt", "check", "list"])
            .contains(&TOKEN[1][4..12])
    );
}

#[cfg(unix)]
#[test]
fn hundreds_of_linked_skills_are_quiet() {
    let project = team();
    for number in 0..300 {
        project.write(
            &format!(".agents/skills/s{number}/SKILL.md"),
            skill(&format!("s{number}"), ""),
        );
        project.link(
            &format!(".claude/skills/s{number}"),
            &format!("../../.agents/skills/s{number}"),
        );
    }
    let found = project.findings(&[]);
    assert!(
        found.len() <= 1 && found.iter().all(|finding| finding.starts_with("note")),
        "{found:?}"
    );
}

#[test]
fn a_listing_past_its_budget_names_the_skills_and_the_model() {
    let project = Project::new(&[(".claude/settings.json", r#"{"model": "claude-sonnet-4-5"}"#)]);
    for name in ["a", "b", "c", "d"] {
        project.write(
            &format!(".claude/skills/{name}/SKILL.md"),
            skill(name, &"  and for more words\n".repeat(40)),
        );
    }
    snapshot(
        "skills_budget",
        &project.session(&["check", "list", "why .claude/skills/d/SKILL.md"]),
    );
}

#[test]
fn listings_count_towards_max_tokens() {
    let project = Project::new(&[
        ("CLAUDE.md", "Build.\n"),
        (".rulelint.yaml", "max-tokens: 6\n"),
    ]);
    assert_eq!(project.findings(&[]), [""; 0]);
    project.write(".claude/skills/ship/SKILL.md", skill("ship", ""));
    assert_eq!(project.findings(&[]), ["error token-budget -"]);
}

#[test]
fn a_baseline_knows_a_dropped_skill() {
    let project = Project::new(&[(".github/skills/ship/SKILL.md", COLON)]);
    assert_eq!(project.run(&["check"]).code, 1);
    project.run(&["check", "--write-baseline"]);
    assert_eq!(project.run(&["check"]).code, 0);
}

#[test]
fn views_show_skills() {
    let project = team();
    project.write(".agents/skills/ship/SKILL.md", skill("ship", ""));
    project.write(
        ".claude/skills/manual/SKILL.md",
        skill("manual", "disable-model-invocation: true\n"),
    );
    project.write(
        ".claude/skills/scoped/SKILL.md",
        skill("scoped", "paths: src/**\n"),
    );
    project.write(".claude/commands/review.md", "Review the diff.\n");
    project.write(".claude/agents/plan.md", skill("plan", ""));
    project.write("src/a.ts", "");
    project.commit();
    project.write(".agents/skills/ship/SKILL.md", COLON);
    project.write(".claude/commands/review.md", "Review the diff.\n\n# Then\n");
    let commands = [
        "list",
        "why .agents/skills/ship/SKILL.md",
        "why .claude/skills/manual/SKILL.md",
        "why .claude/skills/scoped/SKILL.md --agent claude-code",
        "why .claude/agents/plan.md --agent claude-code",
        "prompt --agent claude-code --read src/a.ts",
        "prompt --agent codex",
        "diff HEAD",
    ];
    snapshot("skills_views", &project.session(&commands));
}

fn nested() -> Project {
    let project = Project::new(&[
        ("src/a.ts", ""),
        (".github/copilot-instructions.md", "Be brief.\n"),
        ("opencode.json", "{}"),
    ]);
    for name in ["AGENTS.md", "CLAUDE.md", "GEMINI.md"] {
        project.write(name, format!("At the root, in {name}.\n"));
        project.write(&format!("src/{name}"), format!("In src/{name}.\n"));
    }
    project
}

#[test]
fn why_says_what_subagents_and_compaction_do() {
    let project = nested();
    for (path, agent, missed_by, compaction) in [
        ("CLAUDE.md", "claude-code", &["Explore", "Plan"][..], "kept"),
        ("src/CLAUDE.md", "claude-code", &[], "returns-on-read"),
        ("src/AGENTS.md", "copilot", &[], "lost"),
        ("src/AGENTS.md", "opencode", &[], "returns-on-read"),
        ("src/GEMINI.md", "gemini", &[], "lost"),
    ] {
        let answer = &project.json(&["why", path, "--agent", agent])["agents"][0];
        assert_eq!(
            answer["missed_by_subagents"],
            serde_json::json!(missed_by),
            "{agent} {path}"
        );
        assert_eq!(answer["after_compaction"], compaction, "{agent} {path}");
    }
}

#[test]
fn steps_are_taken_in_the_order_given() {
    let commands = [
        "trace --agent claude-code src/a.ts --subagent explore src/a.ts --compact",
        "trace --agent copilot src/a.ts --compact src/a.ts --format json",
        "prompt --agent claude-code --subagent Plan --read src/a.ts",
        "prompt --agent claude-code --subagent nobody",
        "prompt --agent cursor --compact",
        "why src/GEMINI.md --agent gemini",
        "why AGENTS.md --agent copilot",
    ];
    snapshot("conversations", &nested().session(&commands));
}
