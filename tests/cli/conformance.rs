//! The models against the recordings of the real agents, and `check` against the expected findings.

use rulelint::agents::conversation::Step;
use rulelint::cases::{Case, Expectation, ExpectedRun, markers};

use crate::project::{Project, cases_in, snapshot};

fn options(step: &Step) -> Vec<&str> {
    match step {
        Step::Read(path) => vec!["--read", path.to_str().unwrap()],
        Step::Attach(path) => vec!["--attach", path.to_str().unwrap()],
        Step::Compact => vec!["--compact"],
        Step::Subagent(name) => vec!["--subagent", name],
    }
}

fn differences(name: &str, case: &Case, project: &Project) -> Vec<String> {
    let mut found = Vec::new();
    let steps = case.steps(&project.scene.root);
    let attached: Vec<Step> = case
        .attach
        .iter()
        .map(|path| Step::Attach(project.scene.root.join(path)))
        .collect();
    for (agent, requests) in &case.observed {
        for (step, sent) in requests.iter().enumerate() {
            let reads = attached.iter().chain(&steps[..step]).flat_map(options);
            let run = project.run(
                &["prompt", "--agent", agent]
                    .into_iter()
                    .chain(reads)
                    .collect::<Vec<_>>(),
            );
            let printed = markers(&run.stdout);
            if run.code != 0 || printed != *sent {
                found.push(format!(
                    "{name}: {agent} after {step} steps sent {sent:?}; prompt has {printed:?} {}",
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
    ($($test:ident: $folder:literal,)*) => {
        const RECORDED: &[&str] = &[$($folder),*];
        $(
            #[test]
            fn $test() {
                holds($folder);
            }
        )*
    };
}

recordings! {
    cline: "cases/cline",
    claude_code: "cases/claude-code",
    codex: "cases/codex",
    gemini: "cases/gemini",
    copilot: "cases/copilot",
    opencode: "cases/opencode",
    vscode: "cases/vscode",
    recordings_in_findings: "findings",
}

#[test]
fn each_recorded_agent_has_its_test() {
    for folder in crate::project::case_folders() {
        assert!(
            RECORDED.contains(&&*folder),
            "add {folder} to `recordings!`"
        );
    }
}

/// A finding is `level lint path`. The lint `*` is any.
fn fits(finding: &str, (lint, path): &(String, String)) -> bool {
    let [_, found_lint, found_path] = finding.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        panic!("{finding}");
    };
    (lint == "*" || lint == found_lint) && found_path.starts_with(path)
}

/// Returns the report.
fn check_as_expected(
    name: &str,
    project: &Project,
    expect: &Expectation,
    wanted: &[(String, String)],
) -> String {
    let arguments: Vec<&str> = expect.args.iter().map(String::as_str).collect();
    let found = project.findings(&arguments);
    for wanted in wanted {
        assert!(
            found.iter().any(|finding| fits(finding, wanted)),
            "{name}: no {wanted:?} in {found:?}"
        );
    }
    for finding in found.iter().filter(|finding| !finding.starts_with("note")) {
        assert!(
            wanted.iter().any(|wanted| fits(finding, wanted)),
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
    run.stdout
}

fn run_as_expected(name: &str, project: &Project, expect: &ExpectedRun) {
    let root = project.scene.root.to_str().unwrap();
    let arguments: Vec<String> = expect
        .args
        .iter()
        .map(|word| word.replace("$ROOT", root))
        .collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let said = project.run(&arguments).stdout;
    assert!(
        expect.says.iter().all(|words| said.contains(words)),
        "{name}: {said}"
    );
    assert!(
        !expect.never.iter().any(|words| said.contains(words)),
        "{name}: {said}"
    );
    if let Some(wanted) = &expect.fate {
        let json = project.json(&arguments).to_string();
        let first = json
            .split("\"fate\":\"")
            .nth(1)
            .and_then(|rest| rest.split('"').next());
        assert_eq!(first, Some(&**wanted), "{name}: {json}");
    }
}

#[test]
fn expected_findings() {
    let mut reports = String::new();
    for (name, case) in cases_in("findings") {
        let (project, expect) = (Project::of_case(&case), case.expect.as_ref().unwrap());
        if let Some(wanted) = &expect.findings {
            reports += &format!(
                "===== {name}\n{}\n",
                check_as_expected(&name, &project, expect, wanted)
            );
        }
        for run in &expect.runs {
            run_as_expected(&name, &project, run);
        }
    }
    snapshot("findings", &reports);
}
