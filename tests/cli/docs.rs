//! The docs against the product.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::Project;

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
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
