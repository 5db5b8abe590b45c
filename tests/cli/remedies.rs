//! The remedies of every case, applied: they cure, they keep what the agents get, and none undoes another.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::project::{Project, case_folders, cases_in};

const FIX: [&str; 3] = ["check", "--fix", "--unsafe-fixes"];

fn diagnostics(project: &Project) -> Vec<Value> {
    project.json(&["check"])["diagnostics"]
        .as_array()
        .unwrap()
        .clone()
}

/// Errors and warnings, for each agent that they concern.
fn failures(diagnostics: &[Value]) -> usize {
    let failing = diagnostics.iter().filter(|found| found["level"] != "note");
    failing
        .map(|found| found["agents"].as_array().unwrap().len().max(1))
        .sum()
}

/// How many files each agent gets, or leaves out because their frontmatter or a setting says so.
fn rule_counts(project: &Project) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for agent in project.json(&["list"])["agents"].as_array().unwrap() {
        let files = agent["files"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|file| file["sent_as"].is_null());
        let as_meant = files.filter(|file| {
            file["reason"].is_null() || file["reason"] == "disabled" || file["reason"] == "excluded"
        });
        counts.insert(agent["agent"].to_string(), as_meant.count());
    }
    counts
}

fn is_same(one: &Value, other: &Value) -> bool {
    ["lint", "path", "line", "column", "message"]
        .iter()
        .all(|&key| one[key] == other[key])
}

/// Returns whether there was anything to apply.
fn apply(name: &str, project: &Project) -> bool {
    // A few cases have a `.git` file that leads nowhere, which the agents accept and git does not.
    if project
        .run(&["check"])
        .stderr
        .contains("not a git repository")
    {
        return false;
    }
    let found = diagnostics(project);
    if found.iter().all(|finding| finding["fix"].is_null()) {
        return false;
    }
    let (before, counts) = (project.contents(), rule_counts(project));
    project.run(&["check", "--diff", "--unsafe-fixes"]);
    assert!(project.contents() == before, "{name}: --diff wrote");

    project.run(&FIX);
    let (after, left) = (project.contents(), diagnostics(project));
    for offered in found.iter().filter(|finding| !finding["fix"].is_null()) {
        assert!(
            !left.iter().any(|finding| is_same(offered, finding)),
            "{name}: {offered} stays"
        );
    }
    assert!(
        left.iter().all(|finding| finding["fix"].is_null()),
        "{name}: {left:?} is still offered"
    );
    assert!(
        failures(&left) <= failures(&found),
        "{name}: {found:?} became {left:?}"
    );
    assert!(
        !left.iter().any(|finding| finding["help"]
            .as_str()
            .is_some_and(|help| help.contains("remove the import")))
            || found
                .iter()
                .any(|finding| finding["lint"] == "duplicate-rule"),
        "{name}: the next advice undoes a fix"
    );
    let now = rule_counts(project);
    for (agent, rules) in &counts {
        assert!(
            now.get(agent).is_none_or(|now| now >= rules),
            "{name}: {counts:?} became {now:?}"
        );
    }
    let root = project
        .scene
        .cwd
        .ancestors()
        .find(|folder| folder.join(".git").exists());
    for (path, content) in &before {
        let is_inside = path.starts_with(root.unwrap_or(&project.scene.cwd));
        assert!(
            is_inside || after.get(path) == Some(content),
            "{name}: {} changed",
            path.display()
        );
    }
    project.run(&FIX);
    assert!(
        project.contents() == after,
        "{name}: a second run changed more"
    );
    true
}

#[test]
fn each_offered_fix_cures_its_finding() {
    let mut applied = 0;
    for folder in case_folders() {
        for (name, case) in cases_in(&folder) {
            applied += usize::from(apply(&format!("{folder}/{name}"), &Project::of_case(&case)));
        }
    }
    assert!(applied > 50, "{applied}");
}
