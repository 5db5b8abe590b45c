//! Where the two Copilots agree and differ.

use crate::project::{Project, snapshot};

const RULE: &str = ".github/instructions/a.instructions.md";

fn with_rule(rule: &str) -> Project {
    Project::new(&[(RULE, rule), ("src/a.ts", ""), ("app/[id]/b.ts", "")])
}

#[test]
fn each_remedy_works_in_both() {
    for (frontmatter, file) in [
        ("---\napplyTo: [\"**/*.ts\", \"**/*.tsx\"]\n---", "src/a.ts"),
        ("---\napplyTo:\n  - src/** # code\n---", "src/a.ts"),
        ("\u{feff}---\napplyTo: src/**\n---", "src/a.ts"),
        ("---\napplyTo: ./src/**\n---", "src/a.ts"),
        ("---\npaths: src/**\n---", "src/a.ts"),
        ("---\nglobs: src/**\n---", "src/a.ts"),
        (
            "---\ndescription: [draft] rules\napplyTo: src/**\n---",
            "src/a.ts",
        ),
        ("---\napplyTo: app/[id]/**\n---", "app/[id]/b.ts"),
    ] {
        let project = with_rule(&format!("{frontmatter}\nThe rule.\n"));
        assert_eq!(project.findings(&[]).len(), 1, "{frontmatter}");
        let run = project.run(&["--fix", "--unsafe-fixes"]);
        assert_eq!(run.code, 0, "{}", run.stdout);
        for (agent, option) in [("copilot", "--read"), ("vscode", "--attach")] {
            assert!(
                !project
                    .run(&["prompt", "--agent", agent])
                    .stdout
                    .contains("The rule."),
                "{agent}: {frontmatter}"
            );
            assert!(
                project
                    .run(&["prompt", "--agent", agent, option, file])
                    .stdout
                    .contains("The rule."),
                "{agent}: {frontmatter}"
            );
        }
    }
}

#[test]
fn being_only_listed_is_no_fault() {
    let project = with_rule("---\ndescription: For releases\n---\nThe rule.\n");
    assert!(project.findings(&[]).is_empty());
    assert_eq!(
        project.json(&["why", RULE, "--agent", "vscode"])["agents"][0]["fate"],
        "agent-decides"
    );
}

#[test]
fn a_pattern_in_another_letter_case_is_alive() {
    let project = with_rule("---\napplyTo: SRC/*.TS\n---\nThe rule.\n");
    assert!(project.findings(&["--agent", "vscode"]).is_empty());
}

#[test]
fn attachments() {
    let project = with_rule("---\napplyTo: src/**\n---\nThe rule.\n");
    let commands = [
        "list",
        "trace --attach src/a.ts app/[id]/b.ts",
        &format!("why {RULE} --agent vscode"),
        "prompt --agent copilot --attach src/a.ts",
    ];
    snapshot("vscode", &project.session(&commands));
}

#[test]
fn a_rule_that_is_listed_and_sent_has_one_row() {
    let answer =
        with_rule("---\napplyTo: '**'\n---\nThe rule.\n").json(&["list", "--agent", "vscode"]);
    let files = answer["agents"][0]["files"].as_array().unwrap();
    assert!(
        files.len() == 1 && files[0]["fate"] == "launch",
        "{files:?}"
    );
}
