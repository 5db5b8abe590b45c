//! The models against the recordings of the real agents, and `check` against the expected findings.

use rulelint::cases::{Case, markers};

use crate::project::{Project, cases_in, snapshot};

fn differences(name: &str, case: &Case, project: &Project) -> Vec<String> {
    let mut found = Vec::new();
    for (agent, requests) in &case.observed {
        for (step, sent) in requests.iter().enumerate() {
            let reads = project.scene.touch[..step]
                .iter()
                .flat_map(|path| ["--read", path.to_str().unwrap()]);
            let run = project.run(
                &["prompt", "--agent", agent]
                    .into_iter()
                    .chain(reads)
                    .collect::<Vec<_>>(),
            );
            let printed = markers(&run.stdout);
            if run.code != 0 || printed != *sent {
                found.push(format!(
                    "{name}: {agent} after {step} reads sent {sent:?}; prompt has {printed:?} {}",
                    run.stderr
                ));
            }
        }
    }
    found
}

fn holds(folder: &str) {
    let faults: Vec<String> = cases_in(folder)
        .iter()
        .flat_map(|(name, case)| differences(name, case, &Project::of_case(case)))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

macro_rules! recordings {
    ($($test:ident: $folder:literal,)*) => {$(
        #[test]
        fn $test() {
            holds($folder);
        }
    )*};
}

recordings! {
    cline: "cases/cline",
    claude_code: "cases/claude-code",
    codex: "cases/codex",
    gemini: "cases/gemini",
    copilot: "cases/copilot",
    opencode: "cases/opencode",
    recordings_in_findings: "findings",
}

#[test]
fn expected_findings() {
    let mut reports = String::new();
    for (name, case) in cases_in("findings") {
        let (project, expect) = (Project::of_case(&case), case.expect.as_ref().unwrap());
        let arguments: Vec<&str> = expect.args.iter().map(String::as_str).collect();
        let found = project.findings(&arguments);
        let fits = |finding: &str, (lint, path): &(String, String)| {
            finding
                .split_once(' ')
                .unwrap()
                .1
                .starts_with(&format!("{lint} {path}"))
        };
        for wanted in &expect.findings {
            assert!(
                found.iter().any(|finding| fits(finding, wanted)),
                "{name}: no {wanted:?} in {found:?}"
            );
        }
        for finding in found.iter().filter(|finding| !finding.starts_with("note")) {
            assert!(
                expect.findings.iter().any(|wanted| fits(finding, wanted)),
                "{name}: false alarm {finding}"
            );
        }
        let run = project.run(&arguments);
        assert_eq!(run.code, expect.exit, "{name}");
        let everything = format!("{}{}{}", run.stdout, run.stderr, project.json(&arguments));
        assert!(
            expect.says.iter().all(|words| run.stdout.contains(words)),
            "{name}: {}",
            run.stdout
        );
        assert!(
            !expect.never.iter().any(|words| everything.contains(words)),
            "{name}: {everything}"
        );
        reports += &format!("===== {name}\n{}\n", run.stdout);
    }
    snapshot("findings", &reports);
}
