//! The fates that `list` gives, against what the real agents sent.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use rulelint::cases::markers;

use crate::project::{Project, case_folders, cases_in};

#[derive(Default)]
struct Listed {
    fates: BTreeSet<String>,
    is_cut: bool,
    text: String,
}

/// By real path.
fn listed(project: &Project, agent: &str) -> BTreeMap<PathBuf, Listed> {
    let mut files: BTreeMap<PathBuf, Listed> = BTreeMap::new();
    let answer = project.json(&["list", "--agent", agent]);
    for row in answer["agents"][0]["files"].as_array().unwrap() {
        let path = row["path"]
            .as_str()
            .unwrap()
            .replace("$ROOT", project.scene.root.to_str().unwrap());
        let path = project.path(&path);
        if path.is_file() {
            let file = files
                .entry(dunce::canonicalize(&path).unwrap())
                .or_default();
            file.fates.insert(row["fate"].as_str().unwrap().to_owned());
            file.is_cut |= !row["cut_at_line"].is_null();
            file.text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        }
    }
    files
}

fn contradictions(project: &Project, agent: &str, requests: &[Vec<String>]) -> Vec<String> {
    let files = listed(project, agent);
    let mut deliverable = BTreeSet::new();
    for (path, content) in project.contents() {
        let is_never = files
            .get(&path)
            .is_some_and(|file| file.fates.iter().all(|fate| fate == "never"));
        if let Some(bytes) = content.ok().filter(|_| !is_never) {
            deliverable.extend(markers(&String::from_utf8_lossy(&bytes)));
        }
    }
    let mut found = Vec::new();
    for (path, file) in &files {
        let own = markers(&file.text);
        for marker in own.iter().filter(|&marker| !deliverable.contains(marker)) {
            if requests.iter().any(|sent| sent.contains(marker)) {
                found.push(format!(
                    "{agent} sent {marker}, and list says never of {}",
                    path.display()
                ));
            }
        }
        let is_whole = own == [file.text.trim()] && !file.is_cut && !path.ends_with("SKILL.md");
        if is_whole && file.fates.contains("launch") && !requests[0].contains(&own[0]) {
            found.push(format!(
                "{agent} did not send {} at launch, as list says",
                own[0]
            ));
        }
    }
    found
}

#[test]
fn each_recording_bears_the_fates_out() {
    let mut faults = Vec::new();
    for folder in case_folders() {
        for (name, case) in cases_in(&folder) {
            let project = Project::of_case(&case);
            for (agent, requests) in &case.observed {
                let found = contradictions(&project, agent, requests);
                faults.extend(
                    found
                        .into_iter()
                        .map(|fault| format!("{folder}/{name}: {fault}")),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
