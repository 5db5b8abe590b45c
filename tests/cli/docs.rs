//! The docs against the product.

use std::fs;
use std::path::{Path, PathBuf};

use rulelint::lints;

use crate::project::Project;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Lays out an example: each file is a line with its path and how it is saved, then a code block.
fn example(text: &str, heading: &str) -> Project {
    let section = text
        .split(&format!("\n## {heading}\n"))
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap();
    let project = Project::new(&[]);
    for [caption, block] in section.split("```").collect::<Vec<_>>().as_chunks().0 {
        let (path, manner) = caption
            .trim()
            .trim_start_matches('`')
            .split_once('`')
            .unwrap();
        let content = block.split_once('\n').unwrap().1;
        let bytes = match manner.trim_matches([',', ' ', ':']) {
            "" => content.into(),
            "without the `¦`" => content.replace('¦', "").into_bytes(),
            "with its escapes as characters" => content
                .replace("\\u{e0068}\\u{e0069}", "\u{e0068}\u{e0069}")
                .into_bytes(),
            "saved as shift_jis" => encoding_rs::SHIFT_JIS.encode(content).0.into_owned(),
            times => content
                .repeat(times.strip_suffix(" times over").unwrap().parse().unwrap())
                .into_bytes(),
        };
        project.write(path, bytes);
    }
    project
}

#[test]
fn each_lint_fires_on_its_failing_example_and_not_on_the_mended_one() {
    for lint in lints::Lint::ALL {
        let fires = |findings: &[String]| {
            findings
                .iter()
                .any(|finding| finding.split(' ').nth(1) == Some(lint.name()))
        };
        let (failing, mended) = (
            example(lint.page(), "Fails").findings(&[]),
            example(lint.page(), "Mended").findings(&[]),
        );
        assert!(fires(&failing), "{}: {failing:?}", lint.name());
        assert!(
            !fires(&mended) && mended.iter().all(|finding| finding.starts_with("note")),
            "{}: {mended:?}",
            lint.name()
        );
    }
}

#[test]
fn the_recordings_that_lints_cite_exist() {
    for lint in lints::Lint::ALL {
        let evidence = lint.page().split("## Evidence").nth(1).unwrap();
        for case in evidence
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|cited| cited.contains('/') && !cited.ends_with('/'))
        {
            assert!(
                in_repository(&format!("tests/cases/{case}.json")).exists(),
                "{}: {case}",
                lint.name()
            );
        }
    }
}

#[test]
fn the_lint_index_is_current() {
    let table = rulelint::report::explain::index();
    assert!(
        fs::read_to_string(in_repository("docs/lints/README.md"))
            .unwrap()
            .contains(&table),
        "put this in docs/lints/README.md:\n{table}"
    );
}

#[test]
fn the_schema_is_current() {
    let stored = fs::read_to_string(in_repository("rulelint.schema.json")).unwrap();
    assert_eq!(
        stored,
        Project::new(&[]).run(&["schema"]).stdout,
        "run `cargo run -- schema > rulelint.schema.json`"
    );
}

#[test]
fn the_readme_shows_real_output() {
    let project = Project::new(&[
        (".clinerules/style.md", "Indent with two spaces.\n"),
        ("~/Documents/Cline/Rules/Style.txt", "Be brief.\n"),
    ]);
    let report = project.run(&[]).stdout;
    let diagnostic = report.split("\n\n").next().unwrap();
    assert!(
        fs::read_to_string(in_repository("README.md"))
            .unwrap()
            .contains(diagnostic),
        "{report}"
    );
}

#[test]
fn the_documented_config_is_valid() {
    let page = fs::read_to_string(in_repository("docs/configuration.md")).unwrap();
    let config = page
        .split("```yaml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let run = Project::new(&[(".rulelint.yaml", config), ("CLAUDE.md", "Be brief.\n")]).run(&[]);
    assert_eq!(run.code, 0, "{}", run.stderr);
}

#[test]
fn links_between_pages_lead_somewhere() {
    let pages = walkdir::WalkDir::new(in_repository("docs"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    for page in pages.chain([in_repository("README.md"), in_repository("CONTRIBUTING.md")]) {
        let outline =
            rulelint::syntax::markdown::Outline::new(&fs::read_to_string(&page).unwrap(), 0);
        for (_, target) in outline
            .links
            .iter()
            .filter(|(_, target)| !target.contains("://"))
        {
            let path = target.split('#').next().unwrap();
            assert!(
                page.parent().unwrap().join(path).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
